import { setFlagsFromString } from "node:v8";
import { printReports } from "./reports.ts";

export default function read(
  plugin: string,
  files: string[],
  { json, annotate, model }: { json?: boolean; annotate?: string; model?: string },
): Promise<number> {
  // Reading makes megabytes of short-lived data; with V8's small first nursery, collecting it takes a fifth of the time.
  setFlagsFromString("--semi-space-growth-factor=32");
  return printReports(files, {
    plugin,
    verb: "read",
    model,
    flags: {},
    timeoutMs: Number.POSITIVE_INFINITY,
    json,
    picture: annotate,
  });
}
