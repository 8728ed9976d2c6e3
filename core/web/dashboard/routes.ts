import { readdir } from "node:fs/promises";
import express, { type Request, type RequestHandler, Router } from "express";
import { z } from "zod";
import { BotError } from "../../base/errors.ts";
import { packagePath, readBytes } from "../../base/files.ts";
import type { Frame } from "../../base/frame.ts";
import { discoverTargets } from "../../device/discover.ts";
import { loadProfile } from "../../runtime/profile/load.ts";
import { shippedProfiles } from "../../runtime/profile/source.ts";
import { parseTrace, type Trace } from "../../runtime/trace/reader.ts";
import { MAX_TRACE_BYTES } from "../../runtime/trace/writer.ts";
import { planRun, type RunRequest } from "../../runtime/worker/fleet.ts";
import { decodeImage, imageFormat, MAX_IMAGE_BYTES } from "../../vision/image-file.ts";
import { newToken, requireToken } from "../guards.ts";
import { openEventStream, packageFile, queryOf, readBody, sendJson } from "../messages.ts";
import { type LocalServer, listen } from "../server.ts";
import { Inspector } from "./inspector.ts";
import { Runs } from "./runs.ts";

const PAGES: Record<string, string> = {
  "/": "core/web/dashboard/page/index.html",
  "/style.css": "core/web/dashboard/page/style.css",
  "/base/describe.js": "dist/core/base/describe.js",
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
  request: Request,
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

type Answer = (request: Request, query: URLSearchParams) => unknown;

/** Sends what `answer` gives: a buffer as it is, and anything else as JSON. */
function answering(answer: Answer): RequestHandler {
  return async (request, response) => {
    const result = await answer(request, queryOf(request));
    if (result instanceof Buffer) response.send(result);
    else sendJson(response, result ?? null);
  };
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

  const api = Router();
  api.get("/events", (_, response) => {
    const post = openEventStream(response);
    const stopWatching = runs.watch((update) => post(JSON.stringify(update)));
    response.on("close", stopWatching);
  });
  const get = (path: string, answer: Answer): void => void api.get(path, answering(answer));
  const post = (path: string, answer: Answer): void => void api.post(path, answering(answer));
  get("/profiles", profilesOnOffer);
  get("/targets", async () =>
    (await discoverTargets(signal)).flatMap(({ targets }) => targets.map(({ target }) => target)),
  );
  get("/frame", async (_, query) => {
    const look = await liveLook(query.get("target"));
    return look && look.id !== Number(query.get("unless")) ? packed(look.frame, look.id) : null;
  });
  post("/start", async (request) =>
    start(
      await bodyAs(request, { profile: z.string(), targets: z.array(z.string()), count: z.int().min(1).optional() }),
    ),
  );
  post("/again", () => runs.view && start(runs.view.request));
  post("/pause", async (request) => runs.pause((await bodyAs(request, { paused: z.boolean() })).paused));
  post("/cancel", () => runs.fleet?.cancel());
  get("/frozen", () => freeze(inspector.frozen));
  post("/freeze", async (request) => {
    const { target, profile } = await bodyAs(request, { target: z.string(), profile: z.string() });
    if (runs.isLive) return freeze((await liveLook(target))?.frame);
    const loaded = target && !profile ? undefined : await loadProfile(profile);
    return freeze(await inspector.capture(target || (loaded?.targets[0] ?? ""), loaded, signal));
  });
  post("/screenshot", async (request, query) =>
    freeze(await decodeImage(await readBody(request, MAX_IMAGE_BYTES), query.get("name") ?? "The file")),
  );
  get("/words", (_, query) => inspector.words(query.get("profile")));
  post("/template", async (request) => {
    const { name, box } = await bodyAs(request, { name: z.string(), box: rect });
    return inspector.saveTemplate(name, box);
  });
  post("/attempt", async (request) => {
    const shape = { kind: z.enum(["text", "colour", "image"]), value: z.string(), profile: z.string().optional() };
    const { kind, value, profile } = await bodyAs(request, shape);
    return inspector.attempt(kind, value, profile);
  });
  get("/trace", timeline);
  post("/trace", async (request, query) => {
    trace = parseTrace(await readBody(request, 2 * MAX_TRACE_BYTES), query.get("name") ?? "The file");
    return timeline();
  });
  get("/trace-frame", (_, query) => trace && packed(trace.frame(Number(query.get("id")))));
  post("/inspect-trace-frame", (_, query) => freeze(trace?.frame(Number(query.get("id")))));

  const routes = Router();
  for (const [path, file] of Object.entries(PAGES)) routes.get(path, packageFile(file));
  routes.get(
    /^\/web\/dashboard\/page\/[a-z-]+\.js$/,
    express.static(packagePath("dist/core"), { cacheControl: false }),
  );
  routes.use(requireToken(token));
  routes.use("/api", api);
  const server = await listen(routes, port);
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
