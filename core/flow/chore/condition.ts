import { isDeepStrictEqual } from "node:util";
import { BotError } from "../../base/errors.ts";
import { gone, isMiss, type Locator, locator, miss } from "../../screen/locator.ts";
import type { Match } from "../../screen/match.ts";
import type { NumberMatch } from "../../screen/number.ts";
import type { Bot } from "../bot.ts";
import { scopeOf } from "../scope.ts";
import { journalKeyOf, type StepOptions } from "./gesture-step.ts";
import { awaitReady } from "./readiness.ts";
import { arrivalOf, awaitInChore, OPTIONAL_WAIT_MS, waitMsOf } from "./waiting.ts";

const COMPARISONS = {
  atLeast: (value: number, limit: number) => value >= limit,
  atMost: (value: number, limit: number) => value <= limit,
  moreThan: (value: number, limit: number) => value > limit,
  lessThan: (value: number, limit: number) => value < limit,
  equals: (value: number, limit: number) => value === limit,
};

export type Comparison = keyof typeof COMPARISONS;
export const COMPARISON_NAMES = Object.keys(COMPARISONS) as Comparison[];
export type Limit = [comparison: Comparison, limit: (() => number) | Locator<NumberMatch>];

/** Whether a step is to be made. `isAgain`: it has just been made, and the screen may not have caught up. */
export type Condition = (bot: Bot, isAgain: boolean) => Promise<boolean>;

type Reading = { value: number; limits: number[] };

/** A counter that rolls moves on within this time. */
const STOPPED_MS = 1200;
/** A screen that is still loading often shows 0. */
const ZERO_MS = 8000;

export function whileShowing(wanted: Locator, { timeoutMs }: StepOptions): Condition {
  return async (bot) => !isMiss(await awaitInChore(bot, wanted, { timeoutMs, optional: true }));
}

/** It holds once the screen has loaded, nothing hides the thing, and it has stayed away for a while. */
export function whileAbsent(unwanted: Locator, options: StepOptions): Condition {
  const isShowing = whileShowing(unwanted, {
    timeoutMs: Math.min(options.timeoutMs ?? OPTIONAL_WAIT_MS, OPTIONAL_WAIT_MS),
  });
  const hasGone = whileShowing(gone(unwanted), options);
  return async (bot, isAgain) => {
    if (!(await isShowing(bot, isAgain))) return true;
    return (await hasGone(bot, isAgain)) && !(await isShowing(bot, isAgain));
  };
}

/** All on one frame, so that a price and the funds belong together. */
function readingOf(subject: Locator<NumberMatch>, limits: Limit[]): Locator<Reading> {
  return locator(subject.description, async (frame, eyes) => {
    const values: number[] = [];
    for (const source of [subject, ...limits.map(([, limit]) => limit)]) {
      const found = typeof source === "function" ? { value: source() } : await source.find(frame, eyes);
      if (isMiss(found)) return source === subject ? found : miss(`${(source as Locator).description}: ${found.why}`);
      values.push(found.value);
    }
    return { value: values[0], limits: values.slice(1) };
  });
}

/** The first comparison that does not hold, or -1. */
function unmetOf(limits: Limit[], { value, limits: values }: Reading): number {
  return limits.findIndex(([comparison], i) => !COMPARISONS[comparison](value, values[i]));
}

/** A reading that has stopped, or is only moving further into what the limits ask for. */
function settled({ clock }: Bot, reading: Locator<Reading>, limits: Limit[]): Locator<Reading> {
  let since: { reading: Reading; time: number } | undefined;
  const confirms = (earlier: Reading, now: Reading): boolean => {
    if (!isDeepStrictEqual(earlier.limits, now.limits)) return false;
    const way = now.value > earlier.value ? ["atLeast", "moreThan"] : ["atMost", "lessThan"];
    const movesInwards =
      limits.length > 0 && unmetOf(limits, earlier) < 0 && limits.every(([comparison]) => way.includes(comparison));
    return now.value === earlier.value || movesInwards;
  };
  return {
    description: reading.description,
    async find(frame, eyes) {
      const time = clock.now();
      const now = await reading.find(frame, eyes);
      if (isMiss(now)) return now;
      if (!since || !confirms(since.reading, now)) since = { reading: now, time };
      const waitMs = [now.value, ...now.limits.filter((_, i) => typeof limits[i][1] !== "function")].includes(0)
        ? ZERO_MS
        : STOPPED_MS;
      return time - since.time >= waitMs ? now : miss("it is still changing");
    },
  };
}

async function settledReading(
  bot: Bot,
  reading: Locator<Reading>,
  limits: Limit[],
  options: StepOptions,
): Promise<Match<Reading> | undefined> {
  await awaitReady(bot);
  if (!(await arrivalOf(bot, reading, options))) return undefined;
  const timeoutMs = Math.max(waitMsOf(bot, { timeoutMs: options.timeoutMs }), ZERO_MS + STOPPED_MS);
  const stopped = await awaitInChore(bot, settled(bot, reading, limits), { timeoutMs });
  // No counter rolls for so long, so this one runs for ever, and its present value is the truth.
  return isMiss(stopped) ? arrivalOf(bot, reading, options) : stopped;
}

/** Undefined if it is optional and does not show. */
export function settledNumber(
  bot: Bot,
  subject: Locator<NumberMatch>,
  options: StepOptions,
): Promise<Match<Reading> | undefined> {
  return settledReading(bot, readingOf(subject, []), [], options);
}

/** A run that goes on where another stopped takes the branches that that one took. */
export function onceAPeriod(condition: Condition): Condition {
  return async (bot, isAgain) => {
    const { journal, step = "if" } = scopeOf(bot);
    const key = journalKeyOf(bot, "if");
    const earlier = journal?.takeEarlier(key);
    if (earlier) return earlier.outcome === "held";
    const holds = await condition(bot, isAgain);
    await journal?.add({ key, step, outcome: holds ? "held" : "failed" });
    return holds;
  };
}

/** A number that cannot be read fails the step, unless that is optional: it is never taken for enough, or too little. */
export function whileNumber(subject: Locator<NumberMatch>, limits: Limit[], options: StepOptions): Condition {
  const reading = readingOf(subject, limits);
  let last: Reading | undefined;
  const isSpending = limits.some(([comparison]) => comparison === "atLeast" || comparison === "moreThan");
  /** Funds that have only grown have not yet paid for the last round. */
  const caughtUp = locator("the number to answer", async (frame, eyes) => {
    const now = await reading.find(frame, eyes);
    if (isMiss(now) || !last) return now;
    const hasAnswered = isSpending ? now.value < last.value : now.value !== last.value;
    return hasAnswered || !isDeepStrictEqual(now.limits, last.limits) ? now : undefined;
  });
  return async (bot, isAgain) => {
    const timeoutMs = waitMsOf(bot, { timeoutMs: options.timeoutMs });
    if (isAgain) await awaitInChore(bot, caughtUp, { timeoutMs });
    const now = await settledReading(bot, reading, limits, options);
    if (isAgain && isSpending && now && isDeepStrictEqual([now.value, now.limits], [last?.value, last?.limits]))
      throw new BotError(
        "no-effect",
        `After the last round, ${subject.description} is still ${now.value}, so it may be out of date.`,
      );
    last = now;
    if (!now) return false;
    const unmet = unmetOf(limits, now);
    if (unmet < 0) return true;
    const wanted = limits[unmet][0].replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`);
    bot.log(
      `Passed over a step that wants ${wanted} ${now.limits[unmet]}, since ${subject.description} is ${now.value}.`,
    );
    return false;
  };
}
