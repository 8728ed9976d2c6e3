import { BotError, codeOf } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import { centreOf, type Point, type Rect } from "../../base/geometry.ts";
import type { Gesture } from "../../base/gestures.ts";
import type { AnyKey } from "../../base/keys.ts";
import { isMiss, type Locator, locator } from "../../screen/locator.ts";
import type { Match } from "../../screen/match.ts";
import { type AimedTap, tap } from "../../screen/moves.ts";
import type { ScrollOptions } from "../../screen/scroll.ts";
import type { Action, Bot } from "../bot.ts";
import { sequence } from "../sequence.ts";
import { anyEffect } from "./effect.ts";
import { awaitInChore } from "./waiting.ts";

/** How a step waits, and what it must bring about. */
export interface StepOptions {
  /** What must show afterwards, or false if nothing need. Default: any change that the screen was not making by itself. */
  expect?: Locator | false;
  /** For its locator, and again for its effect. Default 15,000. */
  timeoutMs?: number;
  /** If its locator does not show, the step is passed over. The wait is then 3,000 by default. */
  optional?: boolean;
  /** Make the gesture once more if nothing at all changed. Never for a purchase. */
  retry?: boolean;
}

export const STEP_WAIT_MS = 15_000;
export const OPTIONAL_WAIT_MS = 3000;
const CHORE = Symbol.for("tapwright.chore");
const MOST_AIMS = 5;
const SWIPE_STEPS = 10;
/** A button's hover could pass for the step's effect, so the pointer goes to the screen's edge. */
const NO_AREA = { x: 0, y: 0, width: 0, height: 0 };
const SETTLING = { stillMs: 300, timeoutMs: 1500 };
/** It matches any screen, and its name is what the log shows. */
const anything = (name: string): Locator => locator(name, () => ({}));

/** From and to, in shares of the screen. */
export type Swipe = { from: readonly [number, number]; to: readonly [number, number] };

export function swipePath({ from, to }: Swipe, { width, height }: Frame): Point[] {
  return Array.from({ length: SWIPE_STEPS + 1 }, (_, step) => {
    const along = (axis: number): number => from[axis] + ((to[axis] - from[axis]) * step) / SWIPE_STEPS;
    return { x: along(0) * (width - 1), y: along(1) * (height - 1) };
  });
}

/** Undefined if it is optional and does not show. */
export async function arrivalOf<T extends object>(
  bot: Bot,
  wanted: Locator<T>,
  { optional, timeoutMs }: StepOptions,
): Promise<Match<T> | undefined> {
  const waitMs = timeoutMs ?? (optional ? OPTIONAL_WAIT_MS : STEP_WAIT_MS);
  const found = await awaitInChore(bot, wanted, waitMs);
  if (!isMiss(found)) return found;
  if (!optional) throw new BotError("timeout", `Waited ${waitMs / 1000} s for ${wanted.description}: ${found.why}.`);
  bot.log(`Passed over an optional step, since ${wanted.description} does not show.`);
  return undefined;
}

/** Makes a gesture once, and waits for its effect. False if the screen moved first, and it was not made. */
async function make(bot: Bot, gesture: Gesture | AimedTap, options: StepOptions): Promise<boolean> {
  const { expect, timeoutMs = STEP_WAIT_MS, retry = false } = options;
  const until = expect === undefined ? await anyEffect(bot, await bot.screen.look()) : expect || anything("any screen");
  const acted = await bot.act([{ gestures: [gesture], until, retry }], { timeoutMs, pointerAwayFrom: NO_AREA });
  if (acted.outcome === "moved") return false;
  if (acted.outcome !== "expected")
    throw new BotError("no-effect", `The gesture was made, and is not made again. ${acted.why}`);
  bot.progress();
  await bot.screen.waitUntilStill(SETTLING).catch(() => bot.signal.throwIfAborted());
  return true;
}

function blind(name: string, gestureOn: (frame: Frame) => Gesture, options: StepOptions = {}): Action {
  return async (bot) => {
    for (let tries = 0; tries < MOST_AIMS; tries++) {
      const { frame } = (await arrivalOf(bot, anything(name), {})) as Match<object>;
      if (await make(bot, gestureOn(frame), options)) return;
    }
    throw new BotError("timeout", "The screen kept moving where the gesture would begin.");
  };
}

/** What a person does, as actions. Each waits for its locator, makes its gesture once, and verifies the effect. */
export const step = {
  tap(target: Locator<{ box: Rect }>, options: StepOptions = {}): Action {
    return async (bot) => {
      for (let tries = 0; tries < MOST_AIMS; tries++) {
        const found = await arrivalOf(bot, target, options);
        if (!found || (await make(bot, tap(target), options))) return;
      }
      throw new BotError("timeout", `${target.description} kept moving, and was not tapped.`);
    };
  },
  waitFor(wanted: Locator, options: StepOptions = {}): Action {
    return async (bot) => {
      await arrivalOf(bot, wanted, options);
    };
  },
  /** `in` is something on the list, whose column is then the region. */
  scrollUntil(goal: Locator, options: ScrollOptions & StepOptions & { in?: Locator<{ box: Rect }> } = {}): Action {
    return async (bot) => {
      await arrivalOf(bot, anything(`scroll until ${goal.description}`), {});
      if (await bot.screen.find(goal)) return;
      const onList = options.in && (await arrivalOf(bot, options.in, options));
      if (options.in && !onList) return;
      const region = onList ? columnOf(onList) : options.region;
      await bot.screen.scrollUntil(goal, { ...options, region }).catch((error: unknown) => {
        if (!options.optional || codeOf(error) !== "end-of-list") throw error;
      });
      bot.progress();
    };
  },
  swipe: (swipe: Swipe, options?: StepOptions): Action =>
    blind("swipe", (frame) => ({ kind: "drag", path: swipePath(swipe, frame) }), options),
  key: (key: AnyKey, options?: StepOptions): Action => blind(`press ${key}`, () => ({ kind: "key", key }), options),
  type: (text: string, options?: StepOptions): Action => blind("type", () => ({ kind: "type", text }), options),
};

function columnOf({ box, frame }: Match<{ box: Rect }>): Rect {
  const middle = centreOf(box).x / frame.width;
  const half = Math.min(box.width / frame.width, middle, 1 - middle);
  return { x: middle - half, y: 0, width: 2 * half, height: 1 };
}

/** Steps in turn, which count as one completion if they run to their end. */
export function chore(...steps: Action[]): Action {
  return Object.assign(
    sequence(...steps, (bot) => bot.complete()),
    { [CHORE]: true },
  );
}

export function isChore(action: Action): boolean {
  return CHORE in action;
}
