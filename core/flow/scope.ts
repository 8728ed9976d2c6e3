import type { End } from "../base/ending.ts";
import type { Frame } from "../base/frame.ts";
import type { Rect } from "../base/geometry.ts";
import type { Effect } from "../screen/effect.ts";
import type { Locator } from "../screen/locator.ts";
import type { RunContext } from "../screen/run-context.ts";
import type { LiveScreen } from "../screen/screen.ts";
import type { Bot } from "./bot.ts";
import type { Journal } from "./chore/journal.ts";
import type { State } from "./state.ts";
import type { Progress } from "./stuck.ts";

/** What machines share through a run, and plugins do not see. */
export interface Run extends RunContext {
  readonly screen: LiveScreen;
  readonly progress: Progress;
  wins: number;
  losses: number;
  /** The number of wins that ends the run. */
  readonly count?: number;
  /** The states that have counted a win and still show, each with the run's number of gestures at the time. */
  readonly counted: Map<string, number>;
}

/** One run of a machine, as far as the machines nested in it need to know. */
export interface Owner {
  readonly context: unknown;
  readonly end: End;
}

export interface Interrupt {
  readonly name: string;
  readonly state: State;
  /** The machine that it ends if it is final. A profile's own belong to the outermost machine that is running. */
  readonly owner?: Owner;
}

/** A screen that belongs further out, and the way to hand it over. */
export interface Exit {
  readonly when: Locator;
  readonly end: End;
  /** An inner machine takes any exit on a screen that it does not know. It may also take one when stuck, or at once. */
  readonly taken?: "when stuck" | "at once";
}

/** A step's gesture that has had its effect. */
export interface MadeGesture {
  before: Frame;
  after: Frame;
  effect?: Effect;
  box?: Rect;
}

/** What a machine inherits from those round it. */
export interface Scope {
  readonly run: Run;
  readonly interrupts: readonly Interrupt[];
  readonly exits: readonly Exit[];
  /** The profile's step that is being made, as an error names it. */
  readonly step?: string;
  /** The same, as the journal knows it. */
  readonly stepKey?: string;
  /** Only a chore that has a schedule keeps one. */
  readonly journal?: Journal;
  /** Someone other than the user gives the steps, so even their keys and swipes are guarded. */
  readonly witness?: { beforeGesture(frame: Frame): void; afterGesture(made: MadeGesture): void };
}

const SCOPE = Symbol.for("tapwright.scope");

export function scopeOf(bot: Bot): Scope {
  return (bot as unknown as { [SCOPE]: Scope })[SCOPE];
}

/** A copy of the bot with these parts of its scope changed. */
export function within<T extends Bot>(bot: T, changes: Partial<Scope>): T {
  return { ...bot, [SCOPE]: { ...scopeOf(bot), ...changes } };
}
