import { availableParallelism } from "node:os";
import { type Request, type Response, Router } from "express";
import { Piscina } from "piscina";
import { packagePath } from "../../base/files.ts";
import { builtInPlugins, loadPlugin, loadTools } from "../../plugin/load.ts";
import type { Flags, PluginTools } from "../../plugin/plugin.ts";
import { HttpError } from "../errors.ts";
import { requireToken } from "../guards.ts";
import { packageFile, queryOf, readBody, sendAs, sendJson } from "../messages.ts";
import { type LocalServer, listen } from "../server.ts";
import { MAX_REQUEST_BYTES } from "./limits.ts";
import type { Answer, Task } from "./task.ts";

export interface EndpointOptions {
  host?: string;
  port?: number;
  token?: string;
  /** Plugins to offer beside the built-in ones. */
  plugins?: string[];
  deadlineMs?: number;
  /** How many requests may wait for a worker. */
  queue?: number;
}

const FILES: Record<string, string> = {
  "/": "core/web/endpoint/page.html",
  "/page.js": "dist/core/web/endpoint/page.js",
  "/limits.js": "dist/core/web/endpoint/limits.js",
  "/style.css": "core/web/dashboard/page/style.css",
};
const STATUS_BY_CODE: Record<string, number> = {
  "not-an-image": 415,
  "bad-image": 415,
  "too-large": 413,
  timeout: 504,
  unsupported: 404,
  failed: 500,
};
/** A solver is given less time than there is, so that it can give its best answer before it is stopped. */
const SOLVER_SHARE = 0.7;

const STALLED_MS = 10_000;

function timeoutIn(query: URLSearchParams): number {
  const given = query.get("timeout");
  if (given === null) return Number.POSITIVE_INFINITY;
  if (Number(given) > 0) return Number(given) * 1000;
  throw new HttpError(400, "usage", `"${given}" is not a timeout. Give a number of seconds above 0.`);
}

/** The body itself, or the first file of a form. */
async function uploadIn(request: Request): Promise<{ bytes: Uint8Array; name: string }> {
  const bytes = await readBody(request, MAX_REQUEST_BYTES);
  const type = request.headers["content-type"] ?? "";
  if (!type.startsWith("multipart/form-data")) return { bytes, name: queryOf(request).get("name") ?? "The upload" };
  const form = await new globalThis.Response(new Uint8Array(bytes), { headers: { "content-type": type } })
    .formData()
    .catch(() => undefined);
  const file = [...(form?.values() ?? [])].find((value) => typeof value !== "string");
  if (!file) throw new HttpError(400, "no-file", "The form holds no file. Attach one, or send it as the whole body.");
  return { bytes: new Uint8Array(await file.arrayBuffer()), name: file.name };
}

/** A plugin's own flags come as query parameters of the same names. */
function flagsIn(query: URLSearchParams, { solveFlags = [] }: PluginTools): Flags {
  return Object.fromEntries(
    solveFlags.flatMap(({ flag, choices }) => {
      const name = flag.match(/--([\w-]+)/)?.[1] ?? "";
      const value = query.get(name);
      if (value === null) return [];
      if (choices && !choices.includes(value))
        throw new HttpError(400, "usage", `"${value}" is not a ${name}. Choose from ${choices.join(", ")}.`);
      return [
        [name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()), flag.includes("<") ? value : value !== "false"],
      ];
    }),
  );
}

export async function serveEndpoint({
  host,
  port,
  token,
  plugins = [],
  deadlineMs = 30_000,
  queue = 100,
}: EndpointOptions): Promise<LocalServer> {
  const offered = new Map(builtInPlugins().map((name) => [name, name]));
  for (const path of plugins) offered.set((await loadPlugin(path, ".")).name, path);
  const threads = Math.min(8, availableParallelism());
  // sharp's shared libraries must outlive any worker that is stopped at its deadline.
  await import("sharp").catch(() => undefined);
  const pool = new Piscina<Task, Answer[]>({
    filename: packagePath("dist/core/web/endpoint/task.js"),
    minThreads: 1,
    maxThreads: threads,
    idleTimeout: 300_000,
    atomics: "disabled",
  });
  let admitted = 0;

  const refuseIfBusy = (response: Response): void => {
    if (admitted < threads + queue) return;
    response.setHeader("retry-after", "1");
    throw new HttpError(429, "too-busy", "The server is too busy. Try again in a moment.");
  };

  async function taskIn(request: Request, plugin: string, verb: Task["verb"]): Promise<Task> {
    const query = queryOf(request);
    const flags = flagsIn(query, await loadTools(plugin, "."));
    const timeoutMs = Math.min(deadlineMs * SOLVER_SHARE, timeoutIn(query));
    request.socket.setTimeout(STALLED_MS);
    const upload = await uploadIn(request);
    request.socket.setTimeout(0);
    return { plugin, verb, flags, timeoutMs, shown: query.has("shown"), ...upload };
  }

  /** It stops if the client leaves. */
  function work(task: Task, response: Response): Promise<Answer[]> {
    const left = new AbortController();
    response.on("close", () => left.abort());
    const signal = AbortSignal.timeout(deadlineMs);
    return pool.run(task, { signal: AbortSignal.any([signal, left.signal]) }).catch((error: unknown) => {
      throw signal.aborted
        ? new HttpError(
            504,
            "timeout",
            `No answer came within ${deadlineMs / 1000} s. Send less at once, or start the server with a longer --timeout.`,
          )
        : error;
    });
  }

  const noSuchRoute = (): HttpError =>
    new HttpError(
      404,
      "not-found",
      `Use POST /v1/<plugin>/read or /solve, with one of ${[...offered.keys()].join(", ")}.`,
    );
  const routes = Router();
  for (const [path, file] of Object.entries(FILES)) routes.get(path, packageFile(file));
  if (token) routes.use(requireToken(token));
  routes.all("/v1/plugins", (_, response) => void sendJson(response, [...offered.keys()]));
  routes.all("/v1/:name/:verb", async (request, response) => {
    const { name, verb } = request.params;
    const plugin = offered.get(name);
    if (!plugin || (verb !== "read" && verb !== "solve")) throw noSuchRoute();
    if (request.method !== "POST")
      throw new HttpError(405, "bad-method", "Use POST, with the picture or puzzle as the body.");
    refuseIfBusy(response);
    // An upload holds no place until it is whole, so one that stalls keeps no one out.
    const task = await taskIn(request, plugin, verb);
    refuseIfBusy(response);
    admitted++;
    const answers = await work(task, response).finally(() => admitted--);
    const [{ error }] = answers;
    if (answers.length === 1) sendJson(response.status(error ? (STATUS_BY_CODE[error.code] ?? 422) : 200), answers[0]);
    else sendAs(response, "application/x-ndjson", answers.map((answer) => `${JSON.stringify(answer)}\n`).join(""));
  });
  routes.use(() => {
    throw noSuchRoute();
  });
  const server = await listen(routes, port, host).catch(async (error: unknown) => {
    await pool.destroy();
    throw error;
  });
  return { url: server.url, close: () => server.close().then(() => pool.destroy()) };
}
