import type { Rect } from "./geometry.ts";
import type { Gesture } from "./gestures.ts";

/** A practice game's own count, apart from the bot's. */
export interface PracticeScore {
  solved: number;
  /** Gestures that the game would punish or ignore, taps on adverts and purchases included. */
  mistakes: number;
  /** On a slow target, wrong touches that were on their way when a surprise appeared. They are not among the mistakes. */
  overtaken?: number;
}

/** A run's totals, and its last event. */
export interface Summary {
  type: "summary";
  completed: number;
  /** Boards that were played and lost. */
  lost?: number;
  /** Wins as a share of wins and losses, once there has been either. */
  winRate?: number;
  gestures: number;
  seconds: number;
  practice?: PracticeScore;
}

/** Plain JSON, so that events can cross processes, files and sockets. `frame` is a frame's number in its run. */
export type EventBody =
  | { type: "started"; plugin: string; machine: string }
  | { type: "state"; machine: string; state: string; frame: number; box?: Rect }
  | { type: "miss"; frame: number; misses: { locator: string; why: string; places?: Rect[] }[] }
  | { type: "gesture"; gesture: Gesture; frame: number; dryRun?: true }
  | { type: "board"; rows: string[] }
  | { type: "completed"; completed: number }
  | { type: "lost"; lost: number }
  /** Which of a convention's ways this game has. */
  | { type: "learned"; convention: string; way: string; message: string }
  /** The guard finds nothing on screen safe to tap. */
  | { type: "withheld"; reason: string; frame: number }
  | { type: "recovery"; step: string; reason: string }
  | { type: "paused"; reason: string }
  | { type: "resumed" }
  /** A browser's own alert, confirm or prompt. */
  | { type: "dialog"; kind: string; message: string; accepted: boolean }
  | { type: "log"; message: string }
  /** A chore of a routine. */
  | { type: "chore"; name: string; status: "started" | "done" | "failed" | "cancelled" }
  /** `isOld`: an earlier run of this period failed so, and this one played nothing of it. */
  | {
      type: "error";
      code: string;
      message: string;
      chore?: string;
      isOld?: true;
      frameFile?: string;
      traceFile?: string;
    }
  /** With several targets, one target's own summary. */
  | (Omit<Summary, "type"> & { type: "ended" })
  | Summary;

/** `time` is milliseconds on the run's clock. */
export type BotEvent = EventBody & { time: number; target?: string };

export type Emit = (event: EventBody) => void;

export function scoreOf(completed: number, lost: number): Pick<Summary, "completed" | "lost" | "winRate"> {
  return completed + lost ? { completed, lost, winRate: completed / (completed + lost) } : { completed };
}
