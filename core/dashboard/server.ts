import { readdir, readFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { z } from "zod";
import { discoverTargets } from "../device/discover.ts";
import { BotError } from "../errors.ts";
import { packagePath, readBytes } from "../files.ts";
import {
  type LocalServer,
  listen,
  newToken,
  openEventStream,
  readBody,
  requireToken,
  send,
  sendJson,
} from "../http.ts";
import { planRun, type RunRequest } from "../runtime/fleet.ts";
import { loadProfile } from "../runtime/profile/load.ts";
import { shippedProfiles } from "../runtime/profile/source.ts";
import { parseTrace, type Trace } from "../runtime/trace/reader.ts";
import { MAX_TRACE_BYTES } from "../runtime/trace/writer.ts";
import type { Frame } from "../vision/frame.ts";
import { decodeImage, imageFormat, MAX_IMAGE_BYTES } from "../vision/image-file.ts";
import { Inspector } from "./inspector.ts";
import { Runs } from "./runs.ts";

const PAGES: Record<string, string> = {
  "/": "core/dashboard/page/index.html",
  "/style.css": "core/dashboard/page/style.css",
  "/runtime/describe.js": "dist/core/runtime/describe.js",
};
const rect = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

async function profilesOnOffer(): Promise<string[]> {
  const inFolder = async (folder: string): Promise<string[]> =>
    (await readdir(folder || ".").catch(() => []))
      .filter((file) => /^[^.].*\.ya?ml$/.test(file))
      .map((file) => folder + file);
  const own = [...(await inFolder("")), ...(await inFolder("profiles/"))];
  return [...own, ...shippedProfiles().filter((name) => !own.includes(`profiles/${name}.yaml`))];
}

async function bodyAs<Shape extends z.ZodRawShape>(
  request: IncomingMessage,
  shape: Shape,
): Promise<z.output<z.ZodObject<Shape>>> {
  const { data, error } = z.object(shape).safeParse(JSON.parse(String(await readBody(request, 2 ** 20))));
  if (error) throw new BotError("usage", z.prettifyError(error));
  return data;
}

/** Raw pixels after the width, height and number: over loopback, that is cheaper than any encoding. */
function packed({ width, height, data }: Frame, id = 0): Buffer {
  return Buffer.concat([new Uint8Array(Uint32Array.of(width, height, id).buffer), data]);
}

/** On loopback only, behind a token. `file` is a trace or a screenshot to open. */
export async function serveDashboard({
  port,
  file,
}: {
  port?: number;
  file?: string;
} = {}): Promise<LocalServer & { runs: Runs }> {
  const [token, runs, inspector, closing] = [newToken(), new Runs(), new Inspector(), new AbortController()];
  const { signal } = closing;
  let trace: Trace | undefined;
  const opened = file === undefined ? undefined : await readBytes(file, 2 * MAX_TRACE_BYTES);
  if (opened && imageFormat(opened)) inspector.frozen = await decodeImage(opened, file as string);
  else if (opened) trace = parseTrace(opened, file as string);
  const start = async (request: RunRequest): Promise<void> => void runs.start(await planRun(request, signal));
  const freeze = (frame: Frame | undefined): Buffer | null => {
    inspector.frozen = frame;
    return frame ? packed(frame) : null;
  };
  const liveLook = (target: string | null) =>
    (runs.fleet?.workers.get(target ?? "") ?? runs.fleet?.workers.values().next().value)?.latestFrame();
  const timeline = (): object | null =>
    trace
      ? {
          cutShort: trace.cutShort,
          events: trace.timeline.filter(({ type }) => type !== "look" && type !== "board"),
          lastFrame: trace.timeline.findLast((record) => record.type === "look")?.frame,
        }
      : null;

  const routes: Record<string, (request: IncomingMessage, query: URLSearchParams) => unknown> = {
    "GET profiles": profilesOnOffer,
    "GET targets": async () =>
      (await discoverTargets(signal)).flatMap(({ targets }) => targets.map(({ target }) => target)),
    "GET frame": async (_, query) => {
      const look = await liveLook(query.get("target"));
      return look && look.id !== Number(query.get("unless")) ? packed(look.frame, look.id) : null;
    },
    "POST start": async (request) =>
      start(
        await bodyAs(request, { profile: z.string(), targets: z.array(z.string()), count: z.int().min(1).optional() }),
      ),
    "POST again": () => runs.view && start(runs.view.request),
    "POST pause": async (request) => runs.pause((await bodyAs(request, { paused: z.boolean() })).paused),
    "POST cancel": () => runs.fleet?.cancel(),
    "GET frozen": () => freeze(inspector.frozen),
    "POST freeze": async (request) => {
      const { target, profile } = await bodyAs(request, { target: z.string(), profile: z.string() });
      if (runs.isLive) return freeze((await liveLook(target))?.frame);
      const loaded = target && !profile ? undefined : await loadProfile(profile);
      return freeze(await inspector.capture(target || (loaded?.targets[0] ?? ""), loaded, signal));
    },
    "POST screenshot": async (request, query) =>
      freeze(await decodeImage(await readBody(request, MAX_IMAGE_BYTES), query.get("name") ?? "The file")),
    "GET words": () => inspector.words(),
    "POST template": (request) =>
      bodyAs(request, { name: z.string(), box: rect }).then(({ name, box }) => inspector.saveTemplate(name, box)),
    "POST attempt": (request) =>
      bodyAs(request, { kind: z.enum(["text", "colour", "image"]), value: z.string() }).then(({ kind, value }) =>
        inspector.attempt(kind, value),
      ),
    "GET trace": timeline,
    "POST trace": async (request, query) => {
      trace = parseTrace(await readBody(request, 2 * MAX_TRACE_BYTES), query.get("name") ?? "The file");
      return timeline();
    },
    "GET trace-frame": (_, query) => trace && packed(trace.frame(Number(query.get("id")))),
    "POST inspect-trace-frame": (_, query) => freeze(trace?.frame(Number(query.get("id")))),
  };

  const server = await listen(async (request, response, url) => {
    const page =
      PAGES[url.pathname] ?? (/^\/dashboard\/page\/[a-z-]+\.js$/.test(url.pathname) && `dist/core${url.pathname}`);
    const content = page && (await readFile(packagePath(page)).catch(() => undefined));
    if (page && content) return send(response, page.split(".").pop() as string, content);
    requireToken(request, url, token);
    if (url.pathname === "/api/events") {
      const post = openEventStream(response);
      return void response.on(
        "close",
        runs.watch((update) => post(JSON.stringify(update))),
      );
    }
    const route = routes[`${request.method} ${url.pathname.replace("/api/", "")}`];
    if (!route) return;
    const result = await route(request, url.searchParams);
    if (result instanceof Buffer) send(response, "bin", result);
    else sendJson(response, result ?? null);
  }, port);
  return {
    runs,
    url: `${server.url}?token=${token}${trace ? "#trace" : inspector.frozen ? "#inspector" : ""}`,
    async close() {
      closing.abort();
      runs.fleet?.cancel();
      await Promise.all([runs.fleet?.outcome, server.close(), inspector.close()]);
    },
  };
}
