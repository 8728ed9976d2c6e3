// Runs in the endpoint's worker threads.
import { stripVTControlCharacters } from "node:util";
import { BotError, codeOf, messageOf } from "../../base/errors.ts";
import type { Eyes } from "../../recognition/eyes.ts";
import { answerOf, pictureOf, reportsOf } from "../../runtime/plugin/answers.ts";
import { eyesFor } from "../../runtime/plugin/eyes.ts";
import { loadTools } from "../../runtime/plugin/load.ts";
import type { Flags } from "../../runtime/plugin/plugin.ts";
import { sourceFromBytes } from "../../runtime/plugin/sources.ts";
import { decodeImage, encodePng } from "../../vision/image-file.ts";

export interface Task {
  /** As `loadTools` takes it. */
  plugin: string;
  verb: "read" | "solve";
  bytes: Uint8Array;
  name: string;
  flags: Flags;
  timeoutMs: number;
  /** Add `text` and `picture`, for a person. */
  shown: boolean;
}

export type Answer = Record<string, unknown> & { error?: { code: string; message: string } };

const eyes = new Map<string, Promise<Eyes>>();

export default async function run({ plugin, verb, bytes, name, flags, timeoutMs, shown }: Task): Promise<Answer[]> {
  const answers: Answer[] = [];
  let began = performance.now();
  try {
    const tools = await loadTools(plugin, ".");
    if (!eyes.has(plugin)) eyes.set(plugin, eyesFor(tools));
    const sight = await (eyes.get(plugin) as Promise<Eyes>);
    const source = verb === "read" ? { frame: await decodeImage(bytes, name) } : await sourceFromBytes(bytes, name);
    const frame = "frame" in source ? source.frame : undefined;
    if (!tools[verb]) throw new BotError("unsupported", `The plugin ${plugin} cannot ${verb}. Choose another.`);
    for await (const result of reportsOf(tools, verb, { name, source, flags, timeoutMs, eyes: sight })) {
      const answer = answerOf(result, name, performance.now() - began);
      if (shown && !(result instanceof Error)) {
        answer.text = stripVTControlCharacters(result.text());
        answer.legend = result.legend?.();
        if (result.drawing && !answers.length)
          answer.picture = `data:image/png;base64,${(await encodePng(await pictureOf(result, frame))).toString("base64")}`;
      }
      answers.push(answer);
      began = performance.now();
    }
  } catch (error) {
    answers.push(answerOf(new BotError(codeOf(error), messageOf(error)), name, performance.now() - began));
  }
  return answers;
}
