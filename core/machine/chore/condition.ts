import { isDeepStrictEqual } from "node:util";
import { isMiss, type Locator, locator, miss } from "../../screen/locator.ts";
import type { NumberMatch } from "../../screen/number.ts";
import type { Bot } from "../bot.ts";
import { arrivalOf, OPTIONAL_WAIT_MS, STEP_WAIT_MS, type StepOptions } from "./steps.ts";
import { awaitInChore } from "./waiting.ts";

const COMPARISONS = {
  atLeast: (value: number, limit: number) => value >= limit,
  atMost: (value: number, limit: number) => value <= limit,
  moreThan: (value: number, limit: number) => value > limit,
  lessThan: (value: number, limit: number) => value < limit,
  equals: (value: number, limit: number) => value === limit,
};

export type Comparison = keyof typeof COMPARISONS;
export const COMPARISON_NAMES = Object.keys(COMPARISONS) as Comparison[];
export type Limit = [comparison: Comparison, limit: number | Locator<NumberMatch>];

/** Whether a step is to be made. `isAgain`: it has just been made, and the screen may not have caught up. */
export type Condition = (bot: Bot, isAgain: boolean) => Promise<boolean>;

export function whileShowing(wanted: Locator, { timeoutMs = OPTIONAL_WAIT_MS }: StepOptions): Condition {
  return async (bot) => !isMiss(await awaitInChore(bot, wanted, timeoutMs));
}

/** All on one frame, so that a price and the funds belong together. */
function readingOf(subject: Locator<NumberMatch>, limits: Limit[]): Locator<{ value: number; limits: number[] }> {
  return locator(subject.description, async (frame, eyes) => {
    const values: number[] = [];
    for (const source of [subject, ...limits.map(([, limit]) => limit)]) {
      const found = typeof source === "number" ? { value: source } : await source.find(frame, eyes);
      if (isMiss(found)) return source === subject ? found : miss(`${(source as Locator).description}: ${found.why}`);
      values.push(found.value);
    }
    return { value: values[0], limits: values.slice(1) };
  });
}

/** A number that cannot be read fails the step, unless that is optional: it is never taken for enough, or too little. */
export function whileNumber(subject: Locator<NumberMatch>, limits: Limit[], options: StepOptions): Condition {
  const reading = readingOf(subject, limits);
  let last: { value: number; limits: number[] } | undefined;
  /** Funds that have only grown have not yet paid for the last round. */
  const caughtUp = locator("the number to answer", async (frame, eyes) => {
    const now = await reading.find(frame, eyes);
    if (isMiss(now) || !last) return now;
    const isSpending = limits.some(([comparison]) => comparison === "atLeast" || comparison === "moreThan");
    const hasAnswered = isSpending ? now.value < last.value : now.value !== last.value;
    return hasAnswered || !isDeepStrictEqual(now.limits, last.limits) ? now : undefined;
  });
  return async (bot, isAgain) => {
    if (isAgain) await awaitInChore(bot, caughtUp, options.timeoutMs ?? STEP_WAIT_MS);
    const now = await arrivalOf(bot, reading, options);
    last = now;
    if (!now) return false;
    const unmet = limits.findIndex(([comparison], i) => !COMPARISONS[comparison](now.value, now.limits[i]));
    if (unmet < 0) return true;
    const wanted = limits[unmet][0].replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`);
    bot.log(
      `Passed over a step that wants ${wanted} ${now.limits[unmet]}, since ${subject.description} is ${now.value}.`,
    );
    return false;
  };
}
