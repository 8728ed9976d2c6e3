// Runs in the endpoint's worker threads.
import { stripVTControlCharacters } from "node:util";
import { BotError } from "../../base/errors.ts";
import { loadTools } from "../../plugin/load.ts";
import { sourceFromBytes } from "../../plugin/sources.ts";
import { eyesFor, failureOf, type Result, resultsOf, type ToolRequest } from "../../plugin/tool-request.ts";
import type { Eyes } from "../../recognition/eyes.ts";
import { decodeImage, encodePng } from "../../vision/image-file.ts";

export interface Task extends Pick<ToolRequest, "plugin" | "verb" | "flags" | "timeoutMs"> {
  bytes: Uint8Array;
  name: string;
  /** Add `text` and `picture`, for a person. */
  shown: boolean;
}

export type Answer = Record<string, unknown> & { error?: { code: string; message: string } };

const eyes = new Map<string, Eyes>();

async function answerOf(result: Result): Promise<Answer> {
  if ("error" in result) return result;
  const { fields, text, legend, drawing } = result;
  const picture = drawing && `data:image/png;base64,${(await encodePng(drawing)).toString("base64")}`;
  return text === undefined ? fields : { ...fields, text: stripVTControlCharacters(text), legend, picture };
}

export default async function run({ bytes, name, shown, ...asked }: Task): Promise<Answer[]> {
  const { plugin, verb } = asked;
  const request = { ...asked, wantsText: shown, wantsDrawing: shown };
  const answers: Answer[] = [];
  let began = performance.now();
  async function add(result: Result): Promise<void> {
    answers.push({ file: name, ms: Math.round((performance.now() - began) * 100) / 100, ...(await answerOf(result)) });
    // Of a list of puzzles, only the first is drawn.
    request.wantsDrawing = false;
    began = performance.now();
  }
  try {
    const tools = await loadTools(plugin, ".");
    const pluginEyes = eyes.get(plugin) ?? (await eyesFor(tools));
    eyes.set(plugin, pluginEyes);
    const source = verb === "read" ? { frame: await decodeImage(bytes, name) } : await sourceFromBytes(bytes, name);
    if (!tools[verb]) throw new BotError("unsupported", `The plugin ${plugin} cannot ${verb}. Choose another.`);
    for await (const result of resultsOf(tools, request, { name, source, eyes: pluginEyes })) await add(result);
  } catch (error) {
    await add(failureOf(error));
  }
  return answers;
}
