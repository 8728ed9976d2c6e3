// A plugin's `read` and `solve`, for the command line and the endpoint, as plain data that can cross threads.
import { BotError, codeOf, messageOf, UsageError } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import { type Eyes, standardEyes } from "../recognition/eyes.ts";
import { drawOn } from "../vision/drawing/render.ts";
import { loadImage } from "../vision/image-file.ts";
import { loadTools } from "./load.ts";
import type { Flags, Plugin, PluginTools, Report, SolveRequest } from "./plugin.ts";
import { sourceFromFile } from "./sources.ts";

export interface ToolRequest {
  /** As `loadTools` takes it. */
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
export type Result =
  | Failure
  | { fields: Report["fields"]; text?: string; legend?: Record<string, string>; progress?: number; drawing?: Frame };

/** Serves one request for file after file. */
export interface Runner {
  resultsOf(file: string): AsyncIterable<Result>;
  close(): Promise<void>;
}

export const failureOf = (error: unknown): Failure => ({ error: { code: codeOf(error), message: messageOf(error) } });

/** Vision with no game, with a plugin's own replacements. Without any, it starts at once. */
export async function eyesFor({ services }: Pick<Plugin, "services">, modelFile?: string): Promise<Eyes> {
  const standard = standardEyes(modelFile);
  if (!services) return standard;
  const { buildContainer, eyesIn, recipesFor } = await import("./container.ts");
  return eyesIn(buildContainer(recipesFor(standard), [services]));
}

/** A report's drawing, on the picture that it is about or else on a white sheet. */
async function pictureOf(report: Report, frame?: Frame): Promise<Frame | undefined> {
  if (!report.drawing) return undefined;
  const { shapes, width = 1, height = 1 } = report.drawing();
  return drawOn(frame ?? { width, height, data: new Uint8Array(width * height * 4).fill(255) }, shapes);
}

/** What a plugin makes of one input. To `read`, that is a picture. Having nothing to say is an error. */
export async function* resultsOf(
  tools: PluginTools,
  request: ToolRequest,
  input: Pick<SolveRequest, "name" | "source" | "eyes">,
): AsyncIterable<Result> {
  const { verb, flags, timeoutMs } = request;
  const frame = "frame" in input.source ? input.source.frame : undefined;
  const reports =
    verb === "read" && frame ? [await tools.read?.(frame, input.eyes)] : tools.solve?.({ ...input, flags, timeoutMs });
  let hasAnswered = false;
  for await (const report of reports ?? []) {
    if (!report) continue;
    hasAnswered = true;
    if (report instanceof Error) yield failureOf(report);
    else {
      const shown = request.wantsText && { text: report.text(), legend: report.legend?.() };
      const drawing = request.wantsDrawing ? await pictureOf(report, frame) : undefined;
      yield { fields: report.fields, progress: report.progress, drawing, ...shown };
    }
  }
  if (!hasAnswered)
    throw new BotError("no-answer", `The plugin's ${verb} gave no answer. Have it give a report, or throw a BotError.`);
}

/** In this thread. */
export async function openRunner(request: ToolRequest): Promise<Runner> {
  const { plugin, verb } = request;
  const tools = await loadTools(plugin, ".");
  if (!tools[verb])
    throw new UsageError(
      `The plugin ${plugin} cannot ${verb === "read" ? "read pictures" : "solve puzzles"}. Give it a "${verb}" function.`,
    );
  const eyes = await eyesFor(tools, request.model);
  return {
    async *resultsOf(name) {
      const source = verb === "read" ? { frame: await loadImage(name) } : await sourceFromFile(name);
      yield* resultsOf(tools, request, { name, source, eyes });
    },
    close: async () => eyes.ocr.close?.(),
  };
}
