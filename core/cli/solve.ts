import { UsageError } from "../base/errors.ts";
import { eyesFor } from "../runtime/plugin/eyes.ts";
import { loadTools } from "../runtime/plugin/load.ts";
import type { Flags } from "../runtime/plugin/plugin.ts";
import { sourceFromFile } from "../runtime/plugin/sources.ts";
import { printReports, type Result } from "./reports.ts";

interface Options {
  json?: boolean;
  out?: string;
  model?: string;
  timeout?: number;
}

export default async function solve(
  name: string,
  files: string[],
  { json, out, model, timeout, ...flags }: Options,
): Promise<number> {
  const tools = await loadTools(name, ".");
  if (!tools.solve) throw new UsageError(`The plugin ${name} cannot solve puzzles. Give it a "solve" function.`);
  const eyes = await eyesFor(tools, model);
  const timeoutMs = (timeout ?? Number.POSITIVE_INFINITY) * 1000;
  async function* resultsOf(file: string): AsyncGenerator<Result> {
    const source = await sourceFromFile(file);
    const frame = "frame" in source ? source.frame : undefined;
    for await (const result of tools.solve?.({ name: file, source, timeoutMs, flags: flags as Flags, eyes }) ?? [])
      yield { result, frame };
  }
  try {
    return await printReports(files, resultsOf, { json, picture: out });
  } finally {
    await eyes.ocr.close?.();
  }
}
