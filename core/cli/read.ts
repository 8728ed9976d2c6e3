import { UsageError } from "../errors.ts";
import { loadTools } from "../runtime/load-plugin.ts";
import { eyesFor } from "../runtime/plugin-eyes.ts";
import { loadImage } from "../vision/image-file.ts";
import { printReports, type Result } from "./reports.ts";

export default async function read(
  name: string,
  files: string[],
  options: { json?: boolean; annotate?: string; model?: string },
): Promise<number> {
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
