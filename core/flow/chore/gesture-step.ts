// A step that makes one gesture: noted in the journal before it is made, and after.
import { BotError, codeOf, messageOf } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import type { Rect } from "../../base/geometry.ts";
import type { Gesture } from "../../base/gestures.ts";
import type { DialogAnswer } from "../../device/device.ts";
import { act } from "../../screen/act.ts";
import type { Effect } from "../../screen/effect.ts";
import { showsRealPrice } from "../../screen/guard/harms.ts";
import { type Locator, locator, type Miss } from "../../screen/locator.ts";
import type { AimOptions } from "../../screen/match.ts";
import type { AimedTap } from "../../screen/moves.ts";
import { stillFrame } from "../../screen/stillness.ts";
import type { Action, Bot } from "../bot.ts";
import { scopeOf, within } from "../scope.ts";
import type { JournalEntry } from "./journal.ts";
import { announcesReward, noteEffect, noteUsed, PopUps, type Unconfirmed } from "./pop-ups.ts";
import { awaitReady } from "./readiness.ts";
import { revealer } from "./reveal.ts";
import { namesPlace, onlyChangedScreen } from "./undoable.ts";
import { announce, OPTIONAL_WAIT_MS, type Patience, STEP_WAIT_MS, waitMsOf } from "./waiting.ts";

/** How a step waits, what it may do, and what it must bring about. */
export interface StepOptions extends Patience, AimOptions {
  /** What must show afterwards, or false if nothing need. Default: a lasting change that the screen was not making by itself. */
  expect?: Locator | false;
  /** Make the gesture once more if nothing at all changed. Never for a purchase. */
  retry?: boolean;
  /** The answer to a browser's own question: true for OK, false for Cancel, or the text to give. */
  answer?: DialogAnswer;
  /** Whether a later run in the same period may make it again. Default: only if it was seen to do no more than change the screen. */
  repeatable?: boolean;
}

const MOST_AIMS = 5;
/** A button's hover could pass for the step's effect, so the pointer goes to the screen's edge. */
const NO_AREA = { x: 0, y: 0, width: 0, height: 0 };
const SETTLING = { stillMs: 150, timeoutMs: 1500 };
export const anyScreen = locator("any screen", () => ({}));

/** What the journal knows a step by. */
export function journalKeyOf(bot: Bot, what: string): string {
  return `${scopeOf(bot).stepKey ?? ""} ${what}`;
}

/** Makes a gesture once, and waits for its effect. False if the screen moved first, and it was not made. */
async function make(bot: Bot, what: string, gesture: Gesture | AimedTap, options: StepOptions): Promise<boolean> {
  const { run, journal, step, witness } = scopeOf(bot);
  const { expect, timeoutMs = STEP_WAIT_MS, retry = false, repeatable = namesPlace(what) || undefined } = options;
  const waitMs = waitMsOf(bot, options);
  const popUps = new PopUps(bot, waitMs, options.optional);
  const reveal = gesture.kind === "aimed-tap" && !options.optional ? revealer(bot, gesture.on, popUps) : undefined;
  const whenBlocked = async (frame: Frame, why: Miss): Promise<boolean> =>
    (await popUps.whenBlocked(frame, why)) || Boolean(await reveal?.(frame, why));
  const isBack = gesture.kind === "key" && /^(back|escape)$/i.test(gesture.key);
  let made: Unconfirmed | undefined;
  let entry: JournalEntry | undefined;
  const onAimed = async ({ frame, box }: { frame: Frame; box?: Rect }): Promise<void> => {
    witness?.beforeGesture(frame);
    made = { what, step, before: frame, target: box };
    // Back closes a pop-up as well as a dialog of the chore's own, so it confirms neither.
    if (!isBack) noteUsed(bot);
    announce(bot, what, box);
    const isAllowed = (question: string): boolean => options.spendRealMoney || !showsRealPrice(question, run.gameMoney);
    run.input.answerNextDialog?.((question) => (isAllowed(question) ? options.answer : undefined));
    const outcome = repeatable ? "screen" : "unknown";
    entry = await journal?.add({ key: journalKeyOf(bot, what), step: step ?? what, outcome });
  };
  const move = { gestures: [gesture], until: expect === false ? anyScreen : expect, retry };
  const hooks = { timeoutMs: waitMs, interrupts: popUps.interrupts, whenBlocked, onAimed, mustChange: Boolean(expect) };
  const acted = await act(run, [move], { timeoutMs, pointerAwayFrom: NO_AREA }, hooks).finally(() =>
    run.input.answerNextDialog?.(undefined),
  );
  if (acted.outcome === "moved") {
    if (entry) await journal?.withdraw(entry);
    return false;
  }
  if (acted.outcome !== "expected" || !made)
    throw new BotError("no-effect", `The gesture was made, and is not made again. ${"why" in acted ? acted.why : ""}`);
  const effect = acted.match as Effect & { frame: Frame };
  const mayBePopUp = effect.isDialog && !(await announcesReward(bot, effect.frame));
  const after = (await stillFrame(run, SETTLING)) ?? effect.frame;
  const open = entry?.outcome === "unknown" ? entry : undefined;
  const onConfirmed = (): void => void Object.assign(open ?? {}, { outcome: "made" });
  if (open && !mayBePopUp) {
    // Judging takes time, and a kill meanwhile must not leave it unknown.
    onConfirmed();
    await journal?.save();
    if (repeatable === undefined && (await onlyChangedScreen(bot, what, { before: made.before, after, effect })))
      open.outcome = "screen";
    await journal?.save();
  }
  witness?.afterGesture({
    before: made.before,
    after,
    box: made.target,
    effect: expect === false ? undefined : effect,
  });
  bot.progress();
  noteEffect(bot, after, mayBePopUp ? { ...made, onConfirmed } : undefined);
  return true;
}

/** The step's target never showed, or may not be tapped, so it made no gesture. */
function isAbsence(error: unknown): boolean {
  return ["timeout", "withheld", "end-of-list"].includes(codeOf(error));
}

/** An optional step is passed over only if its target is absent from a screen that is ready. */
async function unlessAbsent(bot: Bot, action: () => Promise<void>): Promise<void> {
  for (const isLastTry of [false, true]) {
    try {
      return await action();
    } catch (error) {
      if (!isAbsence(error)) throw error;
      if (isLastTry || !(await awaitReady(bot))) return bot.log(`Passed over an optional step. ${messageOf(error)}`);
    }
  }
}

/**
 * A step that an earlier run of this period made is left out. If it only changed the screen, it is made again where it
 * can be, since the game may be on any screen by now.
 */
export function asStep(
  what: string,
  options: StepOptions,
  play: (bot: Bot, options: StepOptions) => Promise<void>,
): Action {
  return async (bot) => {
    const { journal } = scopeOf(bot);
    const earlier = journal?.takeEarlier(journalKeyOf(bot, what));
    if (!journal || !earlier)
      return options.optional ? unlessAbsent(bot, () => play(bot, options)) : play(bot, options);
    if (earlier.outcome === "screen") {
      await awaitReady(bot);
      await play(within(bot, { journal: undefined }), {
        ...options,
        optional: true,
        timeoutMs: OPTIONAL_WAIT_MS,
      }).catch((error: unknown) => {
        if (!isAbsence(error) && codeOf(error) !== "no-effect") throw error;
      });
    } else {
      journal.leftOut++;
      const known = earlier.outcome === "made" ? "it was made" : "it may have been made";
      bot.log(`Left out ${earlier.step}, since ${known} earlier in this period.`);
    }
    bot.progress();
  };
}

/** Notes a step that makes no gesture, or only scrolls. A later run does not fail for want of its screen. */
export async function notePassed(bot: Bot, what: string): Promise<void> {
  const { journal, step = what } = scopeOf(bot);
  await journal?.add({ key: journalKeyOf(bot, what), step, outcome: "screen" });
}

/** `gestureOn` is asked again if the screen moves first. */
export function gestureStep(
  what: string,
  gestureOn: (bot: Bot) => Promise<Gesture | AimedTap> | AimedTap,
  options: StepOptions,
): Action {
  return asStep(what, options, async (bot, present) => {
    for (let tries = 0; tries < MOST_AIMS; tries++) if (await make(bot, what, await gestureOn(bot), present)) return;
    throw new BotError("timeout", `The screen kept moving, so the gesture for ${what} was not made.`);
  });
}
