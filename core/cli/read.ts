import { setFlagsFromString } from "node:v8";
import { UsageError } from "../base/errors.ts";
import { eyesFor } from "../runtime/plugin/eyes.ts";
import { loadTools } from "../runtime/plugin/load.ts";
import { loadImage } from "../vision/image-file.ts";
import { printReports, type Result } from "./reports.ts";

export default async function read(
  name: string,
  files: string[],
  options: { json?: boolean; annotate?: string; model?: string },
): Promise<number> {
  // Reading makes megabytes of short-lived data; with V8's small first nursery, collecting it takes a fifth of the time.
  setFlagsFromString("--semi-space-growth-factor=32");
  const tools = await loadTools(name, ".");
  if (!tools.read) throw new UsageError(`The plugin ${name} cannot read pictures. Give it a "read" function.`);
  const eyes = await eyesFor(tools, options.model);
  async function* resultsOf(file: string): AsyncGenerator<Result> {
    const frame = await loadImage(file);
    if (tools.read) yield { frame, result: await tools.read(frame, eyes) };
  }
  try {
    return await printReports(files, resultsOf, { json: options.json, picture: options.annotate });
  } finally {
    await eyes.ocr.close?.();
  }
}
