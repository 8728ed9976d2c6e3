import { BotError } from "../../base/errors.ts";
import type { Rect } from "../../base/geometry.ts";
import { isMiss, type Locator, type Miss } from "../../screen/locator.ts";
import type { Match } from "../../screen/match.ts";
import type { Bot } from "../bot.ts";
import { scopeOf } from "../scope.ts";
import { PopUps } from "./pop-ups.ts";
import { awaitReady } from "./readiness.ts";

/** How long a step waits for its locator. */
export interface Patience {
  /** For its locator, and again for its effect. Default 15,000. */
  timeoutMs?: number;
  /** If its locator does not show, the step is passed over. The wait is then 3,000 by default. */
  optional?: boolean;
}

export const STEP_WAIT_MS = 15_000;
export const OPTIONAL_WAIT_MS = 3000;

export function waitMsOf({ dryRun }: Bot, { optional, timeoutMs }: Patience): number {
  const waitMs = timeoutMs ?? (optional ? OPTIONAL_WAIT_MS : STEP_WAIT_MS);
  return dryRun ? Math.min(waitMs, OPTIONAL_WAIT_MS) : waitMs;
}

/** Names the step in the log. */
export function announce(bot: Bot, state: string, box?: Rect): void {
  const { history, emit } = scopeOf(bot).run;
  emit({ type: "state", machine: "steps", state, frame: history.latest?.id ?? 0, box });
}

/** Waits, dealing with interrupts and pop-ups meanwhile. Gives the last miss if it does not come. */
export async function awaitInChore<T extends object>(
  bot: Bot,
  wanted: Locator<T>,
  patience: Patience,
): Promise<Match<T> | Miss> {
  const { screen, history, emit } = scopeOf(bot).run;
  const timeoutMs = waitMsOf(bot, patience);
  const popUps = new PopUps(bot, timeoutMs, patience.optional);
  const look = (): Promise<Match<T> | Miss> =>
    screen.poll(wanted, { timeoutMs, interrupt: popUps.whileWaitingFor(wanted) });
  let found = await look();
  // What is missing from a screen that is still loading may yet come.
  if (isMiss(found) && patience.optional && (await awaitReady(bot))) found = await look();
  if (isMiss(found)) {
    emit({ type: "miss", frame: history.latest?.id ?? 0, misses: [{ locator: wanted.description, why: found.why }] });
  } else announce(bot, wanted.description, (found as { box?: Rect }).box);
  return found;
}

/** Undefined if it is optional and does not show. */
export async function arrivalOf<T extends object>(
  bot: Bot,
  wanted: Locator<T>,
  patience: Patience,
): Promise<Match<T> | undefined> {
  const found = await awaitInChore(bot, wanted, patience);
  if (!isMiss(found)) return found;
  const seconds = waitMsOf(bot, patience) / 1000;
  if (!patience.optional) throw new BotError("timeout", `Waited ${seconds} s for ${wanted.description}: ${found.why}.`);
  bot.log(`Passed over an optional step, since ${wanted.description} does not show.`);
  return undefined;
}
