import { BotError, codeOf, messageOf } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import { drawOn } from "../../vision/drawing/render.ts";
import type { PluginTools, Report, SolveRequest } from "./plugin.ts";

/** What `--json` and the endpoint give for one input. */
export function answerOf(result: Report | Error, file: string, ms: number): Record<string, unknown> {
  const rounded = Math.round(ms * 100) / 100;
  return result instanceof Error
    ? { file, ms: rounded, error: { code: codeOf(result), message: messageOf(result) } }
    : { file, ms: rounded, ...result.fields };
}

/** A report's drawing, on the picture that it is about or else on a white sheet. */
export function pictureOf(report: Report, frame?: Frame): Promise<Frame> {
  if (!report.drawing)
    throw new BotError("no-drawing", "There is nothing to draw for this input. Leave out the option.");
  const { shapes, width = 1, height = 1 } = report.drawing();
  return drawOn(frame ?? { width, height, data: new Uint8Array(width * height * 4).fill(255) }, shapes);
}

/** What a plugin makes of one input. To `read`, that is a picture. Having nothing to say is an error. */
export async function* reportsOf(
  tools: PluginTools,
  verb: "read" | "solve",
  request: SolveRequest,
): AsyncIterable<Report | Error> {
  const { source, eyes } = request;
  const reports =
    verb === "read" && "frame" in source ? [await tools.read?.(source.frame, eyes)] : tools.solve?.(request);
  let hasAnswered = false;
  for await (const report of reports ?? []) {
    if (!report) continue;
    hasAnswered = true;
    yield report;
  }
  if (!hasAnswered)
    throw new BotError("no-answer", `The plugin's ${verb} gave no answer. Have it give a report, or throw a BotError.`);
}
