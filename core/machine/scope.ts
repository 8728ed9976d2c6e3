import type { Locator } from "../screen/locator.ts";
import type { Rig } from "../screen/rig.ts";
import type { LiveScreen } from "../screen/screen.ts";
import type { Bot } from "./bot.ts";
import type { State } from "./state.ts";

/** What machines share through a run, and plugins do not see. */
export interface Run extends Rig {
  readonly screen: LiveScreen;
  /** Counts calls of `progress` and `complete`. */
  advances: number;
  wins: number;
  /** The number of wins that ends the run. */
  readonly count?: number;
  /** The states that have counted a win and still show, each with the run's number of gestures at the time. */
  readonly counted: Map<string, number>;
}

/** One run of a machine, as far as the machines nested in it need to know. */
export interface Owner {
  readonly context: unknown;
  isOver: boolean;
}

export interface Interrupt {
  readonly name: string;
  readonly state: State;
  /** The machine that it ends if it is final. A profile's own belong to the outermost machine that is running. */
  readonly owner?: Owner;
}

/** What a machine inherits from those round it. */
export interface Scope {
  readonly run: Run;
  readonly interrupts: readonly Interrupt[];
  /** Screens that belong further out. A machine gives way to them when it knows nothing on screen. */
  readonly outer: readonly Locator[];
  /** Screens that end a step further out. A machine gives way to them at once, unless it is about to end anyway. */
  readonly exits: readonly Locator[];
}

/** Unwinds nested machines up to the one that knows this locator, or is this owner. */
export class GiveWay extends Error {
  constructor(readonly to: Locator | Owner) {
    super("A nested machine gave way. Let this error pass.");
  }
}

const SCOPE = Symbol.for("tapwright.scope");

export function scopeOf(bot: Bot): Scope {
  return (bot as unknown as { [SCOPE]: Scope })[SCOPE];
}

/** A copy of the bot with these parts of its scope changed. */
export function within<T extends Bot>(bot: T, changes: Partial<Scope>): T {
  return { ...bot, [SCOPE]: { ...scopeOf(bot), ...changes } };
}
