import type { ZodType } from "zod";
import type { Frame } from "../base/frame.ts";
import type { PracticeFactory } from "../device/practice/game.ts";
import type { Action } from "../flow/bot.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { Shape } from "../vision/drawing/scene.ts";
import type { Replacements } from "./tokens.ts";

/** The answer for one picture or puzzle. */
export interface Report {
  /** What `--json` prints. */
  fields: Record<string, unknown>;
  /** For an input of many puzzles, the share of it that is done. */
  progress?: number;
  /** What a person is shown. */
  text(): string;
  /** The colour, as #rrggbb, of each word in `text` that names one. The drop page shows them. */
  legend?(): Record<string, string>;
  /** What `--annotate` and `--out` draw: on the picture if there is one, else on a white sheet of this size. */
  drawing?(): { shapes: Shape[]; width?: number; height?: number };
}

/** A command-line option, written as commander takes it: `--solver <name>`. */
export interface Flag {
  flag: string;
  description: string;
  choices?: readonly string[];
}

/** The flags that were given, by their names in camel case. */
export type Flags = Readonly<Record<string, string | boolean | undefined>>;

/** One input of `bot solve`, or of the endpoint. */
export interface SolveRequest {
  /** The file's name, for messages and for telling formats apart. */
  name: string;
  /** A picture, or the file's text. */
  source: { frame: Frame } | { text(): Promise<string>; lines(): AsyncIterable<string>; size: number };
  /** Per puzzle. Infinite if none was given. */
  timeoutMs: number;
  flags: Flags;
  eyes: Eyes;
}

/** A command of a plugin's own. */
export interface PluginCommand {
  description: string;
  /** As commander takes them: `<from> [to]`. */
  arguments?: string;
  flags?: readonly Flag[];
  /** Ctrl+C ends the process at once, unless `untilCancelled` was called; then it aborts the signal that this gave. */
  run(input: { args: string[]; flags: Flags; untilCancelled(): AbortSignal }): Promise<void>;
}

/** What a plugin offers without a running game. */
export interface PluginTools {
  /** Throw a `BotError` to refuse a picture. */
  read?(frame: Frame, eyes: Eyes): Promise<Report> | Report;
  /** A report for each puzzle in the input, or an error for one that fails while the rest can go on. */
  solve?(request: SolveRequest): AsyncIterable<Report | Error>;
  solveFlags?: readonly Flag[];
  /** Run as `bot <plugin> <command>`. */
  commands?: Record<string, PluginCommand>;
}

/** A game's bot: its machines, and whatever else it offers. */
export interface Plugin<Options = unknown> extends PluginTools {
  name: string;
  /** Checks a profile's `options`, and gives their defaults and help. */
  options?: ZodType<Options>;
  /** A function is called once for each run, so what it closes over belongs to that run. */
  machines: Record<string, Action> | ((options: Options) => Record<string, Action>);
  services?: Replacements;
  practice?: PracticeFactory;
}

/** Types a plugin, whose file exports the result as its default. */
export function definePlugin<Options = unknown>(plugin: Plugin<Options>): Plugin<Options> {
  return plugin;
}

export function machinesOf<Options>(plugin: Plugin<Options>, options: Options): Record<string, Action> {
  return typeof plugin.machines === "function" ? plugin.machines(options) : plugin.machines;
}
