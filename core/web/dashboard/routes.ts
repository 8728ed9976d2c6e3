import { stat } from "node:fs/promises";
import { basename } from "node:path";
import express, { Router } from "express";
import { packagePath, readBytes } from "../../base/files.ts";
import type { Recorder } from "../../recorder/recorder.ts";
import { parseTrace } from "../../trace/reader.ts";
import { MAX_TRACE_BYTES } from "../../trace/writer.ts";
import { decodeImage, imageFormat } from "../../vision/image-file.ts";
import { newToken, requireToken } from "../guards.ts";
import { packageFile } from "../messages.ts";
import { type LocalServer, listen } from "../server.ts";
import { Api } from "./api.ts";
import { addHomeRoutes } from "./home-routes.ts";
import { Inspector } from "./inspector.ts";
import { addInspectorRoutes } from "./inspector-routes.ts";
import { addRecordRoutes } from "./record-routes.ts";
import { RecorderSlot } from "./recorder-slot.ts";
import { addRunRoutes } from "./run-routes.ts";
import { Runs } from "./runs.ts";
import { addTraceRoutes, Traces } from "./traces.ts";

const PAGES: Record<string, string> = {
  "/": "core/web/dashboard/page/index.html",
  "/style.css": "core/web/dashboard/page/style.css",
  "/base/describe.js": "dist/core/base/describe.js",
};

interface Options {
  port?: number;
  /** A trace or a screenshot to open. */
  file?: string;
  recorder?: Recorder;
}

/** On loopback only, behind a token. */
export async function serveDashboard({ port, file, recorder }: Options = {}): Promise<LocalServer & { runs: Runs }> {
  const token = newToken();
  const runs = new Runs();
  const closing = new AbortController();
  const slot = new RecorderSlot(recorder, closing.signal);
  const inspector = new Inspector(slot);
  const traces = new Traces();
  const opened = file === undefined ? undefined : await readBytes(file, 2 * MAX_TRACE_BYTES);
  if (opened && imageFormat(opened)) inspector.freeze(await decodeImage(opened, file as string));
  else if (opened && file)
    traces.first = traces.add(parseTrace(opened, file), {
      name: basename(file),
      date: (await stat(file)).mtime.toISOString(),
    });

  const api = new Api();
  addRunRoutes(api, runs, closing.signal);
  addInspectorRoutes(api, inspector, runs, closing.signal);
  addTraceRoutes(api, traces, inspector);
  addRecordRoutes(api, slot);
  addHomeRoutes(api, traces, slot);

  const routes = Router();
  for (const [path, page] of Object.entries(PAGES)) routes.get(path, packageFile(page));
  routes.get(
    /^\/web\/dashboard\/page\/[a-z-]+\.js$/,
    express.static(packagePath("dist/core"), { cacheControl: false }),
  );
  routes.use(requireToken(token));
  routes.use("/api", api.router);
  const server = await listen(routes, port);
  let tab = "";
  if (recorder) tab = "#record";
  else if (opened) tab = traces.first ? "#trace" : "#inspector";
  return {
    runs,
    url: `${server.url}?token=${token}${tab}`,
    async close() {
      const unsaved = await slot.close();
      if (unsaved) console.error(`Your unsaved steps are kept. Go on with: npx tapwright record "${unsaved}"`);
      closing.abort();
      runs.pool?.cancel();
      await Promise.all([runs.pool?.outcome, server.close(), inspector.close()]);
    },
  };
}
