import { BotError, codeOf, messageOf } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import type { Point, Rect } from "../../base/geometry.ts";
import { type Gesture, LONG_PRESS_MS, pathBetween } from "../../base/gestures.ts";
import type { Key } from "../../base/keys.ts";
import { act } from "../../screen/act.ts";
import type { Effect } from "../../screen/effect.ts";
import { type Locator, locator, type Miss } from "../../screen/locator.ts";
import type { AimOptions } from "../../screen/match.ts";
import type { AimedTap } from "../../screen/moves.ts";
import { type ScrollOptions, scrollUntil } from "../../screen/scroll.ts";
import { stillFrame } from "../../screen/stillness.ts";
import type { Action, Bot } from "../bot.ts";
import { scopeOf } from "../scope.ts";
import { sequence } from "../sequence.ts";
import { announcesReward, confirmLastGesture, noteEffect, noteUsed, PopUps, type Unconfirmed } from "./pop-ups.ts";
import { awaitReady } from "./readiness.ts";
import { revealer } from "./reveal.ts";
import { announce, arrivalOf, type Patience, STEP_WAIT_MS, waitMsOf } from "./waiting.ts";

/** How a step waits, what it may do, and what it must bring about. */
export interface StepOptions extends Patience, AimOptions {
  /** What must show afterwards, or false if nothing need. Default: a lasting change that the screen was not making by itself. */
  expect?: Locator | false;
  /** Make the gesture once more if nothing at all changed. Never for a purchase. */
  retry?: boolean;
}

type Target = Locator<{ box: Rect }>;

const MOST_AIMS = 5;
/** A button's hover could pass for the step's effect, so the pointer goes to the screen's edge. */
const NO_AREA = { x: 0, y: 0, width: 0, height: 0 };
const SETTLING = { stillMs: 150, timeoutMs: 1500 };
const anyScreen = locator("any screen", () => ({}));

/** From and to, in shares of the screen. */
export type Swipe = { from: readonly [number, number]; to: readonly [number, number] };

export function swipePath({ from, to }: Swipe, { width, height }: Frame): Point[] {
  const inPixels = ([x, y]: readonly [number, number]): Point => ({ x: x * (width - 1), y: y * (height - 1) });
  return pathBetween(inPixels(from), inPixels(to));
}

/** The step's target never showed, or may not be tapped, so it made no gesture. */
function isAbsence(error: unknown): boolean {
  return ["timeout", "withheld", "end-of-list"].includes(codeOf(error));
}

/** Makes a gesture once, and waits for its effect. False if the screen moved first, and it was not made. */
async function make(bot: Bot, what: string, gesture: Gesture | AimedTap, options: StepOptions): Promise<boolean> {
  const { run } = scopeOf(bot);
  const { expect, timeoutMs = STEP_WAIT_MS, retry = false } = options;
  const waitMs = waitMsOf(bot, options);
  const popUps = new PopUps(bot, waitMs, options.optional);
  const { interrupts } = popUps;
  const reveal = gesture.kind === "aimed-tap" && !options.optional ? revealer(bot, gesture.on, popUps) : undefined;
  const whenBlocked = async (frame: Frame, why: Miss): Promise<boolean> =>
    (await popUps.whenBlocked(frame, why)) || Boolean(await reveal?.(frame, why));
  const isBack = gesture.kind === "key" && /^(back|escape)$/i.test(gesture.key);
  let made: Unconfirmed | undefined;
  const onAimed = ({ frame, box }: { frame: Frame; box?: Rect }): void => {
    made = { what, step: scopeOf(bot).step, before: frame, target: box };
    // Back closes a pop-up as well as a dialog of the chore's own, so it confirms neither.
    if (!isBack) noteUsed(bot);
    announce(bot, what, box);
  };
  const move = { gestures: [gesture], until: expect === false ? anyScreen : expect, retry };
  const hooks = { timeoutMs: waitMs, interrupts, whenBlocked, onAimed, mustChange: Boolean(expect) };
  const acted = await act(run, [move], { timeoutMs, pointerAwayFrom: NO_AREA }, hooks);
  if (acted.outcome === "moved") return false;
  if (acted.outcome !== "expected")
    throw new BotError("no-effect", `The gesture was made, and is not made again. ${acted.why}`);
  const { isDialog, frame } = acted.match as Effect & { frame: Frame };
  const mayBePopUp = isDialog && !(await announcesReward(bot, frame));
  bot.progress();
  noteEffect(bot, (await stillFrame(run, SETTLING)) ?? frame, mayBePopUp ? made : undefined);
  return true;
}

/** Clears the screen of offers and interrupts, for a step that has no target. */
async function clearScreen(bot: Bot): Promise<Frame> {
  const { screen } = scopeOf(bot).run;
  const first = await screen.look();
  const interrupt = new PopUps(bot, STEP_WAIT_MS).whileShadedSince(first);
  return ((await screen.poll(anyScreen, { from: first, interrupt })) as { frame: Frame }).frame;
}

function blind(name: string, gestureOn: (frame: Frame) => Gesture, options: StepOptions = {}): Action {
  return async (bot) => {
    for (let tries = 0; tries < MOST_AIMS; tries++)
      if (await make(bot, name, gestureOn(await clearScreen(bot)), options)) return;
    throw new BotError("timeout", "The screen kept moving where the gesture would begin.");
  };
}

/** An optional step is passed over only if its target is absent from a screen that is ready. */
function unlessAbsent({ optional }: StepOptions, action: Action): Action {
  if (!optional) return action;
  return async (bot) => {
    for (const isLastTry of [false, true]) {
      try {
        return await action(bot);
      } catch (error) {
        if (!isAbsence(error)) throw error;
        if (isLastTry || !(await awaitReady(bot))) return bot.log(`Passed over an optional step. ${messageOf(error)}`);
      }
    }
  };
}

function aimed(how: Omit<AimedTap, "kind">, options: StepOptions = {}): Action {
  const { spendRealMoney, watchAdvert, greyed } = options;
  const gesture: AimedTap = { kind: "aimed-tap", ...how, spendRealMoney, watchAdvert, greyed };
  const { description } = how.on;
  return unlessAbsent(options, async (bot) => {
    for (let tries = 0; tries < MOST_AIMS; tries++) if (await make(bot, description, gesture, options)) return;
    throw new BotError("timeout", `${description} kept moving, and was not tapped.`);
  });
}

/** What a person does, as actions. Each waits for its locator, makes its gesture once, and verifies the effect. */
export const step = {
  tap: (target: Target, options?: StepOptions): Action => aimed({ on: target }, options),
  longPress: (target: Target, options?: StepOptions): Action => aimed({ on: target, holdMs: LONG_PRESS_MS }, options),
  rightClick: (target: Target, options?: StepOptions): Action => aimed({ on: target, button: "right" }, options),
  drag: (from: Target, to: Target, options?: StepOptions): Action => aimed({ on: from, dragTo: to }, options),
  waitFor(wanted: Locator, options: StepOptions = {}): Action {
    return async (bot) => {
      const found = await arrivalOf(bot, wanted, options);
      if (!found) return;
      noteUsed(bot);
      noteEffect(bot, found.frame);
      bot.progress();
    };
  },
  scrollUntil(goal: Locator, options: ScrollOptions & StepOptions = {}): Action {
    return unlessAbsent(options, async (bot) => {
      const timeoutMs = waitMsOf(bot, options);
      const interrupts = new PopUps(bot, timeoutMs).whileShadedSince(await clearScreen(bot));
      announce(bot, `scroll until ${goal.description}`);
      const { frame } = await scrollUntil(scopeOf(bot).run, goal, { ...options, timeoutMs }, interrupts);
      noteUsed(bot);
      noteEffect(bot, frame);
      bot.progress();
    });
  },
  swipe: (swipe: Swipe, options?: StepOptions): Action =>
    blind("swipe", (frame) => ({ kind: "drag", path: swipePath(swipe, frame) }), options),
  key: (key: Key, options?: StepOptions): Action => blind(`press ${key}`, () => ({ kind: "key", key }), options),
  type: (text: string, options?: StepOptions): Action => blind("type", () => ({ kind: "type", text }), options),
};

/** Steps in turn, which count as one completion if they run to their end. */
export function chore(...steps: Action[]): Action {
  return sequence(...steps, confirmLastGesture, (bot) => bot.complete());
}
