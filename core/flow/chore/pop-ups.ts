// What a chore does about pop-ups that its profile does not name.

import { StaleFrameError } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import type { Rect } from "../../base/geometry.ts";
import { isCoveredSince, isShadedSince } from "../../layout/layers.ts";
import { allPanels, panelsOf } from "../../layout/panels.ts";
import { Covered } from "../../screen/aim.ts";
import { OwnEffect } from "../../screen/effect.ts";
import { closeMark } from "../../screen/guard/close-mark.ts";
import { showsRealPrice, speaksOfAdvert } from "../../screen/guard/harms.ts";
import { popUpExit } from "../../screen/guard/ways-out.ts";
import { ACKNOWLEDGEMENTS, REFUSALS } from "../../screen/guard/words.ts";
import { currentInterrupts, type Interrupts } from "../../screen/interrupts.ts";
import { either, isMiss, type Locator, locator, type Miss, Refusal } from "../../screen/locator.ts";
import { DIMMED, linesOn } from "../../screen/text.ts";
import { hasChanged } from "../../vision/changes.ts";
import { says } from "../../vision/text/wording.ts";
import type { Bot } from "../bot.ts";
import { perRun } from "../per-run.ts";
import { scopeOf } from "../scope.ts";
import { StepFailure } from "./step-failure.ts";

/** A gesture after which only a dialog showed. It had an effect if a step uses that dialog, or the screen under it changed. */
export interface Unconfirmed {
  what: string;
  step?: string;
  before: Frame;
  target?: Rect;
  onConfirmed?(): void;
}

/** `after` is the screen as the last step left it. */
const lastGesture = perRun<{ unconfirmed?: Unconfirmed; after?: Frame }>(() => ({}));

/** A dialog may still be sliding in, or about to leave by itself. */
const GRACE_MS = 700;
const STAYING_MS = 2000;
const CLOSING_MS = 3000;
const MOST_POP_UPS = 5;
const REWARD =
  /\b(?:received?|earned|claimed|collected|obtained|purchased|success\w*|thank you|you got|you won)\b|获得/i;

const wayOut = either(popUpExit(), closeMark());

/** An offer or a notice. A dialog that is closed by a cross, "Close" or "Cancel" may be a screen of the game. */
function isUninvited(way: object): boolean {
  return "text" in way && says(String(way.text), [...REFUSALS, ...ACKNOWLEDGEMENTS]);
}

/** A step has found its target, so whatever dialog that is on belongs to the chore. */
export function noteUsed(bot: Bot): void {
  lastGesture(bot).unconfirmed?.onConfirmed?.();
  lastGesture(bot).unconfirmed = undefined;
}

/** The game has been started afresh, or another chore begins. */
export function forgetLastGesture(bot: Bot): void {
  Object.assign(lastGesture(bot), { unconfirmed: undefined, after: undefined });
}

export function noteEffect(bot: Bot, after: Frame, unconfirmed?: Unconfirmed): void {
  const last = lastGesture(bot);
  last.after = after;
  last.unconfirmed = unconfirmed ?? last.unconfirmed;
}

const hasDialog = (frame: Frame): boolean => allPanels(panelsOf(frame)).some(({ kind }) => kind === "dialog");

/** A dialog shows that no step opened. */
export async function showsPopUp(bot: Bot, frame: Frame): Promise<boolean> {
  const { after } = lastGesture(bot);
  if (after ? !isShadedSince(after, frame) : !hasDialog(frame)) return false;
  const hasDimmed = (await linesOn(frame, bot.eyes)).some(({ dimmed }) => dimmed);
  return hasDimmed || (after !== undefined && hasDialog(frame));
}

const isStillCovered = ({ before, target }: Unconfirmed, frame: Frame): boolean =>
  isCoveredSince(before, frame, target);

/** Once the dialog has gone, the screen must show what the gesture did. */
async function confirmIfUncovered(bot: Bot, frame: Frame, interrupt: Interrupts): Promise<void> {
  const { run } = scopeOf(bot);
  const { unconfirmed } = lastGesture(bot);
  if (!unconfirmed || isStillCovered(unconfirmed, frame)) return;
  lastGesture(bot).unconfirmed = undefined;
  const effect = new OwnEffect(run, unconfirmed.before, { target: unconfirmed.target });
  const seen = await run.screen.poll(effect, {
    timeoutMs: OwnEffect.LONGEST_REST_MS + CLOSING_MS,
    from: frame,
    interrupt,
  });
  if (!isMiss(seen)) {
    // The next pop-up is no effect either. A copy tells the caller that its frame is old.
    if (seen.isDialog) lastGesture(bot).unconfirmed = { ...unconfirmed };
    else unconfirmed.onConfirmed?.();
    return;
  }
  throw new StepFailure(
    unconfirmed.step,
    "no-effect",
    `A pop-up came over the gesture for ${unconfirmed.what}, and under it ${seen.why}. The gesture is not made again. If it was meant to open that dialog, name it with "expect".`,
  );
}

/** For an error: why the pop-up that shows was left open, and the lines of a profile that would close it. */
export async function adviceOnPopUp(bot: Bot): Promise<string> {
  const { screen, history } = scopeOf(bot).run;
  const frame = history.latest?.frame;
  const way = frame && (await showsPopUp(bot, frame)) ? await screen.locate(wayOut, frame) : undefined;
  if (!(way instanceof Refusal)) return "";
  const lines = way.allowedBy ? `\nIf that tap is safe, add this to the profile:\n${way.allowedBy}` : "";
  return ` A pop-up was left open, because ${way.why}.${lines}`;
}

/** One step's dealings with what comes between it and its target. */
export class PopUps {
  readonly #named = currentInterrupts();
  readonly #began: number;
  #blockedSince: number | undefined;
  #closed = 0;
  #hasGoneBack = false;

  constructor(
    private readonly bot: Bot,
    private readonly waitMs: number,
    private readonly isOptional = false,
  ) {
    this.#began = bot.clock.now();
  }

  /** The profile's own interrupts. */
  readonly interrupts: Interrupts = async (frame) => {
    if (await this.#named(frame)) return true;
    const wasUnconfirmed = lastGesture(this.bot).unconfirmed;
    await confirmIfUncovered(this.bot, frame, this.#named);
    return wasUnconfirmed !== lastGesture(this.bot).unconfirmed;
  };

  /**
   * Closes a pop-up by a safe way out, if it plainly hides the target or is uninvited. Any other dialog may be the
   * chore's own, so it is closed only when the step would otherwise fail.
   */
  readonly whenBlocked = async (frame: Frame, why: Miss): Promise<boolean> => {
    const { screen, clock } = this.bot;
    this.#blockedSince ??= clock.now();
    if (this.#closed >= MOST_POP_UPS || clock.now() - this.#blockedSince < GRACE_MS) return false;
    const way = await screen.find(wayOut, frame);
    const hidesTarget = why instanceof Covered || why.why.includes(DIMMED) || (await showsPopUp(this.bot, frame));
    if (!way) return hidesTarget && this.#goBack(frame);
    const isLastResort = !this.isOptional && (why instanceof Refusal || clock.now() - this.#began > this.waitMs / 2);
    if (!hidesTarget && !isUninvited(way) && !isLastResort) return false;
    return this.close(way, frame);
  };

  /** Back is safe anywhere, but it may leave a screen, so it is tried once, on a pop-up that has stayed. */
  async #goBack(frame: Frame): Promise<boolean> {
    const { clock, input } = this.bot;
    if (this.#hasGoneBack || clock.now() - (this.#blockedSince ?? 0) < STAYING_MS) return false;
    this.#hasGoneBack = true;
    return this.close({ tap: () => input.press("back") }, frame);
  }

  async close(way: { tap(): Promise<void> }, frame: Frame): Promise<boolean> {
    const { screen, log } = this.bot;
    this.#closed++;
    this.#blockedSince = undefined;
    try {
      await way.tap();
    } catch (error) {
      if (error instanceof StaleFrameError) return true;
      throw error;
    }
    log("Closed a pop-up.");
    const departure = locator("the pop-up to close", (now) => (hasChanged(frame, now, "clear") ? {} : undefined));
    await screen.watchFor(departure, { timeoutMs: CLOSING_MS });
    return true;
  }

  whileWaitingFor(wanted: Locator): Interrupts {
    return async (frame) => {
      if (await this.interrupts(frame)) return true;
      const found = await scopeOf(this.bot).run.screen.locate(wanted, frame);
      return isMiss(found) && this.whenBlocked(frame, found);
    };
  }

  /** Closes what has shaded the screen since `clear`, for a step that has no target to miss. */
  whileShadedSince(clear: Frame): Interrupts {
    return async (frame) => {
      if (await this.interrupts(frame)) return true;
      // Reading a whole screen is slow, so it is done only where something may have come.
      const { after } = lastGesture(this.bot);
      const isNew = frame === clear && (!after || hasChanged(after, frame, "clear"));
      if (!isNew && !isShadedSince(clear, frame) && !hasDialog(frame)) return false;
      const way = await this.bot.screen.find(wayOut, frame);
      if (!way || this.#closed >= MOST_POP_UPS || !(isUninvited(way) || isShadedSince(clear, frame))) return false;
      return this.close(way, frame);
    };
  }
}

/** A chore is not done while its last gesture may only have met a pop-up. */
export async function confirmLastGesture(bot: Bot): Promise<void> {
  const { unconfirmed } = lastGesture(bot);
  if (!unconfirmed) return;
  const popUps = new PopUps(bot, CLOSING_MS);
  const uncovered = locator("the dialog to close", (frame) => (isStillCovered(unconfirmed, frame) ? undefined : {}));
  const interrupt = popUps.whileShadedSince(unconfirmed.before);
  if (!isMiss(await scopeOf(bot).run.screen.poll(uncovered, { timeoutMs: CLOSING_MS, interrupt }))) return;
  throw new StepFailure(
    unconfirmed.step,
    "no-effect",
    `After the gesture for ${unconfirmed.what} a dialog shows, which may only be a pop-up. If it is the right one, give "expect" words that only it has.`,
  );
}

/** A dialog that announces a reward is the gesture's own. */
export async function announcesReward({ eyes }: Bot, frame: Frame): Promise<boolean> {
  const lit = (await linesOn(frame, eyes)).filter(({ dimmed }) => !dimmed).map(({ text }) => text);
  return (
    lit.some((text) => REWARD.test(text)) &&
    !lit.some((text) => says(text, REFUSALS)) &&
    !lit.some((text) => showsRealPrice(text) || speaksOfAdvert(text))
  );
}
