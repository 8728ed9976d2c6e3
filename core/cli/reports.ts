import { once } from "node:events";
import { join, parse, resolve } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import { answerOf, pictureOf } from "../runtime/answers.ts";
import type { Report } from "../runtime/plugin.ts";

import type { Frame } from "../vision/frame.ts";
import { saveImage } from "../vision/image-file.ts";
import { EXIT } from "./exit.ts";
import { printable } from "./printable.ts";

export interface Result {
  result: Report | Error;
  frame?: Frame;
}

const FLUSH_EVERY_MS = 50;
const PROGRESS_AFTER_MS = 300;

/** Prints a line or a block for each result, in order. One bad input does not stop the rest. */
export async function printReports(
  files: string[],
  resultsOf: (file: string) => AsyncIterable<Result>,
  { json, picture }: { json?: boolean; picture?: string },
): Promise<number> {
  if (picture && files.some((file) => resolve(file) === resolve(picture)))
    throw new UsageError(`${picture} is also an input, and would be overwritten. Choose another name.`);
  const { dir, name, ext } = parse(picture ?? "");
  let [status, drawn, pending, flushedAt]: [number, number, string, number] = [EXIT.done, 0, "", 0];
  // Results are gathered for a moment, since a write for each would cost more than solving a sudoku.
  const flush = async (): Promise<void> => {
    const isFull = pending && !process.stdout.write(pending);
    [pending, flushedAt] = ["", performance.now()];
    if (isFull) await once(process.stdout, "drain");
  };
  for (const file of files) {
    const opened = performance.now();
    let [began, done] = [opened, 0];
    const print = async (item: Result): Promise<void> => {
      const { result } = item;
      const ms = performance.now() - began;
      if (picture && !(result instanceof Error))
        await saveImage(
          await pictureOf(result, item.frame),
          ++drawn > 1 || files.length > 1 ? join(dir, `${name}-${drawn}${ext}`) : picture,
        );
      if (result instanceof Error) status = EXIT.failed;
      if (json) pending += `${JSON.stringify(answerOf(result, file, ms))}\n`;
      else if (!(result instanceof Error))
        pending += printable(`${files.length > 1 && !done ? `${file}\n` : ""}${result.text()}\n`);
      else
        await flush().then(() =>
          console.error(printable(result.message.includes(file) ? result.message : `${file}: ${result.message}`)),
        );
      done++;
      if (performance.now() - flushedAt > FLUSH_EVERY_MS) {
        await flush();
        const progress = result instanceof Error ? undefined : result.progress;
        if (progress !== undefined && process.stderr.isTTY && flushedAt - opened > PROGRESS_AFTER_MS)
          showProgress(progress, done);
      }
      began = performance.now();
    };
    try {
      for await (const item of resultsOf(file)) await print(item);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      await print({ result: error instanceof Error ? error : new Error(messageOf(error)) });
    }
    if (process.stderr.isTTY && done > 1) process.stderr.write("\x1b[K");
    await flush();
  }
  return status;
}

/** Leaves the cursor at the line's start, so that the next output overwrites it. */
function showProgress(share: number, done: number): void {
  const filled = Math.round(Math.min(1, share) * 30);
  process.stderr.write(
    `\x1b[K${"█".repeat(filled)}${"░".repeat(30 - filled)} ${Math.floor(Math.min(1, share) * 100)}% ${done} solved\r`,
  );
}
