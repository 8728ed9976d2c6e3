import type { Locator } from "../screen/locator.ts";
import type { Match } from "../screen/screen.ts";
import type { Action, Bot } from "./bot.ts";
import { describeAs } from "./outline.ts";
import { runMachine } from "./run-machine.ts";

/** "When this is on screen, do that." */
// biome-ignore lint/suspicious/noExplicitAny: a list of states holds matches of any type
export interface State<T extends object = any, Name extends string = string> {
  when: Locator<T>;
  do?: Action<Bot & { match: Match<T> }>;
  /** The machine ends after this state. */
  final?: boolean;
  /** Its action waits for its own effects, so the machine need not wait for the screen to change. */
  verifies?: boolean;
  /** It counts only once it has shown for this long. */
  afterMs?: number;
  /** The states that usually follow, for diagrams. The screen still decides. */
  next?: readonly Name[];
}

/** A step of the ladder that a stuck machine climbs. */
export interface Rung {
  name: string;
  do: Action;
  /** How long its effect may take. Default 10,000. */
  waitMs?: number;
}

/** What a machine does beyond its states. */
export interface MachineOptions {
  /** Checked before the states, here and in every machine nested in this one. */
  interrupts?: Record<string, State>;
  /** Tried in order when stuck, each once until there is progress. Then the run stops. */
  recover?: readonly Rung[];
  /** How long nothing may happen before the machine is stuck. Default 45,000, which outlasts an advert. */
  patienceMs?: number;
}

/** Types a state that is written apart from its machine. */
export function state<T extends object, const Name extends string = never>(
  definition: State<T, Name>,
): State<T, NoInfer<Name>> {
  return definition;
}

/** Looks at the screen, acts on the first state that it shows, and looks again, until a final state. */
export function machine<Seen extends Record<string, object>>(
  name: string,
  states: { [Name in keyof Seen]: State<Seen[Name], NoInfer<keyof Seen & string>> },
  options: MachineOptions = {},
): Action {
  const entries = Object.entries<State>(states);
  return describeAs((bot) => runMachine(bot, name, entries, options), {
    kind: "machine",
    name,
    states: entries,
    interrupts: Object.entries(options.interrupts ?? {}),
  });
}
