import type { Rect } from "../base/geometry.ts";
import type { Locator } from "../screen/locator.ts";
import type { Match } from "../screen/match.ts";
import type { Action, Bot } from "./bot.ts";

/** A bot within a machine, which has that machine's data. */
export type BotWith<Context> = Bot & { readonly context: Context };

/** "When this is on screen, do that." */
// biome-ignore lint/suspicious/noExplicitAny: a list of states holds matches and contexts of any type
export interface State<T extends object = any, Name extends string = string, Context = any> {
  when: Locator<T>;
  /** The state is passed over unless this holds too. */
  onlyIf?: (bot: BotWith<Context> & { match: Match<T> }) => boolean;
  do?: Action<BotWith<Context> & { match: Match<T> }>;
  /** The machine ends after this state. */
  final?: boolean;
  /** Its action waits for its own effects, so the machine need not wait for the screen to change. */
  verifies?: boolean;
  /** It counts only once it has shown for this long. */
  afterMs?: number;
  /** The states that usually follow: for diagrams, and to save a look where captures are slow. The screen still decides. */
  next?: readonly Name[];
}

export type NamedState = readonly [name: string, state: State];

/** A step of the ladder that a stuck machine climbs. */
export interface Rung {
  name: string;
  /** It is passed over unless this holds. */
  onlyIf?: (bot: Bot) => unknown;
  do: Action;
  /** How long its effect may take. Default 10,000. */
  waitMs?: number;
}

/** What a machine does beyond its states. */
// biome-ignore lint/suspicious/noExplicitAny: as for a state
export interface MachineOptions<Context = any, Input = void, Output = void> {
  /** Makes `bot.context`, anew for each run of the machine, from that run's input. */
  context?: (input: Input) => Context;
  /** Makes what `run` gives, once the machine has ended. */
  output?: (context: Context) => Output;
  /** Checked before the states, here and in every machine nested in this one. */
  // biome-ignore lint/suspicious/noExplicitAny: as for a state
  interrupts?: Record<string, State<any, string, NoInfer<Context>>>;
  /** Tried in order when stuck, each once until there is progress. Then the run stops. */
  recover?: readonly Rung[];
  /** How long nothing may happen before the machine is stuck. Default 45,000, which outlasts an advert. */
  patienceMs?: number;
}

/** Types a state that is written apart from its machine. */
// biome-ignore lint/suspicious/noExplicitAny: as for a state
export function state<T extends object, const Name extends string = never, Context = any>(
  definition: State<T, Name, Context>,
): State<T, NoInfer<Name>, Context> {
  return definition;
}

/** A state that taps what `when` finds. */
export function menuState<const Name extends string = never>(
  when: Locator<{ box: Rect }>,
  next?: readonly Name[],
): State<{ box: Rect }, NoInfer<Name>> {
  return { when, next, do: ({ match }) => match.tap() };
}
