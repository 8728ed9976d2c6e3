import { BotError, codeOf, messageOf } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import { drawOn } from "../../vision/drawing/render.ts";
import type { Report } from "./plugin.ts";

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
