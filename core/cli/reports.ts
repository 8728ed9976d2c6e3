import { join, parse, resolve } from "node:path";
import { messageOf, UsageError } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import { answerOf, pictureOf } from "../runtime/plugin/answers.ts";
import type { Report } from "../runtime/plugin/plugin.ts";
import { saveImage } from "../vision/image-file.ts";
import { EXIT } from "./exit.ts";
import { Output } from "./output.ts";
import { printable } from "./printable.ts";

export interface Result {
  result: Report | Error;
  frame?: Frame;
}

const PROGRESS_AFTER_MS = 300;

/** Saves each drawing as `picture`, or where there are several, under its name with a number. */
function drawingSaver(picture: string, files: string[]): (report: Report, frame?: Frame) => Promise<void> {
  if (files.some((file) => resolve(file) === resolve(picture)))
    throw new UsageError(`${picture} is also an input, and would be overwritten. Choose another name.`);
  const { dir, name, ext } = parse(picture);
  let drawn = 0;
  return async (report, frame) => {
    const drawing = await pictureOf(report, frame);
    await saveImage(drawing, ++drawn > 1 || files.length > 1 ? join(dir, `${name}-${drawn}${ext}`) : picture);
  };
}

/** Prints a line or a block for each result, in order. One bad input does not stop the rest. */
export async function printReports(
  files: string[],
  resultsOf: (file: string) => AsyncIterable<Result>,
  { json, picture }: { json?: boolean; picture?: string },
): Promise<number> {
  const saveDrawing = picture ? drawingSaver(picture, files) : undefined;
  const output = new Output();
  let status: number = EXIT.done;

  async function printFailure(error: Error, file: string, ms: number): Promise<void> {
    status = EXIT.failed;
    if (json) return output.add(`${JSON.stringify(answerOf(error, file, ms))}\n`);
    await output.flush();
    console.error(printable(error.message.includes(file) ? error.message : `${file}: ${error.message}`));
  }

  for (const file of files) {
    const opened = performance.now();
    let began = opened;
    let done = 0;
    try {
      for await (const { result, frame } of resultsOf(file)) {
        const ms = performance.now() - began;
        if (result instanceof Error) await printFailure(result, file, ms);
        else {
          if (saveDrawing) await saveDrawing(result, frame);
          const heading = files.length > 1 && !done ? `${file}\n` : "";
          output.add(`${json ? JSON.stringify(answerOf(result, file, ms)) : printable(heading + result.text())}\n`);
        }
        done++;
        if (output.isDue) {
          await output.flush();
          if ("progress" in result && result.progress !== undefined && began - opened > PROGRESS_AFTER_MS)
            output.showProgress(Math.min(1, result.progress), done);
        }
        began = performance.now();
      }
    } catch (error) {
      if (error instanceof UsageError) throw error;
      await printFailure(error instanceof Error ? error : new Error(messageOf(error)), file, performance.now() - began);
    }
    await output.flush();
  }
  return status;
}
