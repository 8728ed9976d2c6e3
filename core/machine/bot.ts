import type { DependencyContainer } from "tsyringe";
import type { Clock } from "../clock.ts";
import type { Emit } from "../events.ts";
import type { Hands } from "../screen/hands.ts";
import type { Eyes, Locator } from "../screen/locator.ts";
import type { LiveScreen, Screen } from "../screen/screen.ts";
import type { State } from "./machine.ts";

/** All that an action can see and do. */
export interface Bot {
  readonly screen: Screen;
  readonly input: Hands;
  readonly eyes: Eyes;
  readonly clock: Clock;
  /** Aborts when the run is cancelled. */
  readonly signal: AbortSignal;
  /** The run's container, for services of your own. */
  readonly services: DependencyContainer;
  /** The run ends at its first gestures, showing them and making none. */
  readonly dryRun: boolean;
  log(message: string): void;
  /** Shows a person the board as it stands, a string per row. */
  showBoard(rows: string[]): void;
  /** The last gestures got somewhere, so the bot is not stuck. */
  progress(): void;
  /** A board or level was won. Ends the run when `--count` is reached. */
  complete(): void;
}

/** A machine is an action too, so machines nest. Returning "done" ends the machine or `repeat` that called it. */
// biome-ignore lint/suspicious/noConfusingVoidType: any async function that returns nothing is an action
export type Action<Context = Bot> = (bot: Context) => Promise<void | "done"> | void | "done";

/** Thrown to end a run well, from any depth. */
export class Finished extends Error {}

/** What machines share through a run, and plugins do not see. */
export interface Run {
  readonly screen: LiveScreen;
  readonly emit: Emit;
  /** Counts calls of `progress`. */
  advances: number;
  gestures: number;
  /** Where the latest gestures landed, roughly, to notice the same ones being made again and again. */
  trail: string;
  /** Throws `Finished` past the time limit. */
  checkTime(): void;
}

/** What a machine inherits from those round it. */
export interface Scope {
  readonly run: Run;
  readonly interrupts: readonly (readonly [name: string, state: State])[];
  /** The other states of the machines round it. */
  readonly outer: readonly Locator[];
}

const SCOPE = Symbol.for("tapwright.scope");

export function scopeOf(bot: Bot): Scope {
  return (bot as unknown as { [SCOPE]: Scope })[SCOPE];
}

export function within<T extends Bot>(bot: T, scope: Scope): T {
  return { ...bot, [SCOPE]: scope };
}
