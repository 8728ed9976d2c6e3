import { dirname } from "node:path";
import { BotError } from "../../base/errors.ts";
import { makePrivateFolder } from "../../base/files.ts";
import type { Frame } from "../../base/frame.ts";
import type { Point, Rect } from "../../base/geometry.ts";
import { type Gesture, LONG_PRESS_MS, pathBetween } from "../../base/gestures.ts";
import type { Key } from "../../base/keys.ts";
import { refusalOfBlindGesture } from "../../screen/guard/purchases.ts";
import type { Locator } from "../../screen/locator.ts";
import type { AimedTap } from "../../screen/moves.ts";
import type { NumberMatch } from "../../screen/number.ts";
import type { Placed } from "../../screen/placed.ts";
import { type ScrollOptions, scrollUntil } from "../../screen/scroll.ts";
import { saveImage } from "../../vision/image-file.ts";
import type { Action, Bot } from "../bot.ts";
import { scopeOf } from "../scope.ts";
import { sequence } from "../sequence.ts";
import { settledNumber } from "./condition.ts";
import { anyScreen, asStep, gestureStep, notePassed, type StepOptions } from "./gesture-step.ts";
import { confirmLastGesture, forgetLastGesture, noteEffect, noteUsed, PopUps } from "./pop-ups.ts";
import { awaitReady } from "./readiness.ts";
import { tapEach } from "./tap-each.ts";
import { announce, arrivalOf, STEP_WAIT_MS, waitMsOf } from "./waiting.ts";

type Target = Locator<{ box: Rect }>;

/** A run that does not look for too long is taken to have hung. */
const LONGEST_SLEEP_MS = 20_000;

/** From and to, in shares of the screen. */
export type Swipe = { from: readonly [number, number]; to: readonly [number, number] };

export function swipePath({ from, to }: Swipe, { width, height }: Frame): Point[] {
  const inPixels = ([x, y]: readonly [number, number]): Point => ({ x: x * (width - 1), y: y * (height - 1) });
  return pathBetween(inPixels(from), inPixels(to));
}

/** Clears the screen of offers and interrupts, for a step that has no target. */
async function clearScreen(bot: Bot): Promise<Frame> {
  const { screen } = scopeOf(bot).run;
  const first = await screen.look();
  const interrupt = new PopUps(bot, STEP_WAIT_MS).whileShadedSince(first);
  return ((await screen.poll(anyScreen, { from: first, interrupt })) as { frame: Frame }).frame;
}

function blind(what: string, gestureOn: (frame: Frame) => Gesture, options: StepOptions = {}): Action {
  return gestureStep(
    what,
    async (bot) => {
      const frame = await clearScreen(bot);
      const gesture = gestureOn(frame);
      const { witness, run } = scopeOf(bot);
      const refused =
        witness && (await refusalOfBlindGesture(frame, bot.eyes, gesture, { ...options, gameMoney: run.gameMoney }));
      if (refused) throw new BotError("withheld", `It was not made, because ${refused.why}.`);
      return gesture;
    },
    options,
  );
}

function aimed(how: Omit<AimedTap, "kind">, options: StepOptions = {}): Action {
  const { spendRealMoney, watchAdvert, greyed } = options;
  return gestureStep(
    how.on.description,
    () => ({ kind: "aimed-tap", ...how, spendRealMoney, watchAdvert, greyed }),
    options,
  );
}

/** A step that came to what it was looking for. */
async function arrived(bot: Bot, what: string, frame: Frame): Promise<void> {
  noteUsed(bot);
  noteEffect(bot, frame);
  await notePassed(bot, what);
  bot.progress();
}

/** What a person does, as actions. Each waits for its locator, makes its gesture once, and verifies the effect. */
export const step = {
  tap: (target: Target, options?: StepOptions): Action => aimed({ on: target }, options),
  longPress: (target: Target, options?: StepOptions): Action => aimed({ on: target, holdMs: LONG_PRESS_MS }, options),
  rightClick: (target: Target, options?: StepOptions): Action => aimed({ on: target, button: "right" }, options),
  drag: (from: Target, to: Target, options?: StepOptions): Action => aimed({ on: from, dragTo: to }, options),
  tapEach: (kind: Placed<{ box: Rect }>, options: ScrollOptions & StepOptions = {}): Action =>
    tapEach(kind, options, (one) => aimed({ on: one }, { ...options, optional: false, repeatable: false })),
  waitFor: (wanted: Locator, options: StepOptions = {}): Action =>
    asStep(wanted.description, options, async (bot, present) => {
      const found = await arrivalOf(bot, wanted, present);
      if (found) await arrived(bot, wanted.description, found.frame);
    }),
  scrollUntil(goal: Locator, options: ScrollOptions & StepOptions = {}): Action {
    const what = `scroll until ${goal.description}`;
    return asStep(what, options, async (bot, present) => {
      const timeoutMs = waitMsOf(bot, present);
      const interrupts = new PopUps(bot, timeoutMs).whileShadedSince(await clearScreen(bot));
      announce(bot, what);
      await arrived(
        bot,
        what,
        (await scrollUntil(scopeOf(bot).run, goal, { ...options, timeoutMs }, interrupts)).frame,
      );
    });
  },
  swipe: (swipe: Swipe, options?: StepOptions): Action =>
    blind("swipe", (frame) => ({ kind: "drag", path: swipePath(swipe, frame) }), options),
  key: (key: Key, options?: StepOptions): Action =>
    blind(`press ${key}`, () => ({ kind: "key", key }), {
      ...options,
      repeatable: options?.repeatable ?? /^(back|escape)$/i.test(key),
    }),
  type: (text: string, options?: StepOptions): Action => blind("type", () => ({ kind: "type", text }), options),
  /** Hands a number to `use` once it has stopped changing. */
  read: (subject: Locator<NumberMatch>, use: (value: number) => void, options: StepOptions = {}): Action =>
    asStep(`read ${subject.description}`, options, async (bot, present) => {
      const found = await settledNumber(bot, subject, present);
      if (!found) return;
      use(found.value);
      await arrived(bot, `read ${subject.description}`, found.frame);
    }),
  log:
    (message: string): Action =>
    ({ log, progress }) => {
      log(message);
      progress();
    },
  wait:
    (seconds: number): Action =>
    async ({ clock, screen, dryRun, progress }) => {
      const end = clock.now() + (dryRun ? 0 : seconds * 1000);
      while (clock.now() < end) {
        await clock.sleep(Math.min(LONGEST_SLEEP_MS, end - clock.now()));
        await screen.look();
      }
      progress();
    },
  /** Starts the app afresh, or loads the page again. */
  startApp: (): Action => async (bot) => {
    if (!bot.input.canRestart)
      throw new BotError(
        "unsupported",
        "This target cannot start its game. Use a browser, or adb with device.adb.app.",
      );
    await bot.input.perform([{ kind: "restart" }]);
    forgetLastGesture(bot);
    await awaitReady(bot);
    bot.progress();
  },
  screenshot:
    (file: string): Action =>
    async ({ screen, log, dryRun, progress }) => {
      if (dryRun) return;
      await makePrivateFolder(dirname(file));
      await saveImage(await screen.look(), file);
      log(`Saved the screen as ${file}.`);
      progress();
    },
};

/** A job is not done while it is not known whether one of its steps worked. */
const requireKnown: Action = (bot) => {
  const unknown = scopeOf(bot).journal?.unknown ?? [];
  if (unknown.length)
    throw new BotError(
      UNKNOWN_OUTCOME,
      `The rest is done, but it cannot know whether this worked: ${unknown.join("; ")}. It is not made again in this period. Look in the game; --from-start plays it all again.`,
    );
};

export const UNKNOWN_OUTCOME = "unknown-outcome";

/** Steps in turn, which count as one completion if they run to their end. */
export function chore(...steps: Action[]): Action {
  return sequence(...steps, confirmLastGesture, requireKnown, (bot) => bot.complete());
}
