import { BotError, UsageError } from "../base/errors.ts";
import { builtInPlugins } from "../plugin/load.ts";
import { failureOf, openRunner, type Result, type Runner, type ToolRequest } from "../plugin/tool-request.ts";
import { EXIT, exitWhenCancelled } from "./exit.ts";
import { Output } from "./output.ts";
import { pictureSaver } from "./pictures.ts";
import { printable } from "./printable.ts";

const PROGRESS_AFTER_MS = 300;

type Request = Omit<ToolRequest, "wantsText" | "wantsDrawing"> & { json?: boolean; picture?: string };

/** A built-in runs in this thread, which saves the start of another. */
async function runnerFor(request: ToolRequest): Promise<Runner> {
  const isBuiltIn = builtInPlugins().includes(request.plugin);
  // A built-in solver holds this thread, so only the signal's own effect can end it.
  if (!isBuiltIn || request.verb === "read") exitWhenCancelled();
  if (isBuiltIn) return openRunner(request);
  const runner = new (await import("../process/threaded-tools.ts")).ThreadedTools(request);
  await runner.open();
  return runner;
}

/** Prints a line or a block for each result, in order. One bad input does not stop the rest. */
export async function printReports(files: string[], { json, picture, ...request }: Request): Promise<number> {
  const savePicture = picture ? pictureSaver(picture, files) : undefined;
  const runner = await runnerFor({ ...request, wantsText: !json, wantsDrawing: Boolean(picture) });
  const output = new Output();
  let status: number = EXIT.done;

  async function print(result: Result, file: string, began: number, isFirst: boolean): Promise<void> {
    const ms = Math.round((performance.now() - began) * 100) / 100;
    if ("error" in result) status = EXIT.failed;
    else if (result.drawing) await savePicture?.(result.drawing);
    else if (savePicture)
      throw new BotError("no-drawing", "There is nothing to draw for this input. Leave out the option.");
    if (json) output.add(`${JSON.stringify({ file, ms, ...("error" in result ? result : result.fields) })}\n`);
    else if ("fields" in result)
      output.add(`${printable(`${files.length > 1 && isFirst ? `${file}\n` : ""}${result.text}`)}\n`);
    else {
      const { message } = result.error;
      await output.flush();
      console.error(printable(message.includes(file) ? message : `${file}: ${message}`));
    }
  }

  async function printAll(file: string): Promise<void> {
    const opened = performance.now();
    let [began, done] = [opened, 0];
    try {
      for await (const result of runner.resultsOf(file)) {
        await print(result, file, began, done++ === 0);
        if (output.isDue) {
          await output.flush();
          const progress = "fields" in result ? result.progress : undefined;
          if (progress !== undefined && began - opened > PROGRESS_AFTER_MS)
            output.showProgress(Math.min(1, progress), done);
        }
        began = performance.now();
      }
    } catch (error) {
      if (error instanceof UsageError) throw error;
      await print(failureOf(error), file, began, false);
    }
    await output.flush();
  }

  try {
    for (const file of files) await printAll(file);
  } finally {
    await runner.close();
  }
  return status;
}
