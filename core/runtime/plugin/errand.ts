// `bot read` and `bot solve`, for one file, as plain data that can cross threads.

import { codeOf, messageOf, UsageError } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import { loadImage } from "../../vision/image-file.ts";
import { pictureOf, reportsOf } from "./answers.ts";
import { eyesFor } from "./eyes.ts";
import { loadTools } from "./load.ts";
import type { Flags, Report } from "./plugin.ts";
import { sourceFromFile } from "./sources.ts";

export interface Errand {
  plugin: string;
  verb: "read" | "solve";
  model?: string;
  flags: Flags;
  /** For each puzzle. */
  timeoutMs: number;
  wantsText: boolean;
  wantsDrawing: boolean;
}

export type Failure = { error: { code: string; message: string } };
export type Result = Failure | { fields: Report["fields"]; text?: string; progress?: number; drawing?: Frame };

/** Does one errand for file after file. */
export interface Runner {
  resultsOf(file: string): AsyncIterable<Result>;
  close(): Promise<void>;
}

export const failureOf = (error: unknown): Failure => ({ error: { code: codeOf(error), message: messageOf(error) } });

/** In this thread. */
export async function openRunner({
  plugin,
  verb,
  model,
  flags,
  timeoutMs,
  wantsText,
  wantsDrawing,
}: Errand): Promise<Runner> {
  const tools = await loadTools(plugin, ".");
  if (!tools[verb])
    throw new UsageError(
      `The plugin ${plugin} cannot ${verb === "read" ? "read pictures" : "solve puzzles"}. Give it a "${verb}" function.`,
    );
  const eyes = await eyesFor(tools, model);
  return {
    async *resultsOf(file) {
      const source = verb === "read" ? { frame: await loadImage(file) } : await sourceFromFile(file);
      const frame = "frame" in source ? source.frame : undefined;
      for await (const report of reportsOf(tools, verb, { name: file, source, timeoutMs, flags, eyes })) {
        if (report instanceof Error) yield failureOf(report);
        else {
          const drawing = wantsDrawing ? await pictureOf(report, frame) : undefined;
          yield {
            fields: report.fields,
            text: wantsText ? report.text() : undefined,
            progress: report.progress,
            drawing,
          };
        }
      }
    },
    close: async () => eyes.ocr.close?.(),
  };
}
