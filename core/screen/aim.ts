// The first half of an action: a target that is found, on top, enabled, still and safe, just before the finger lands.
import { BotError, StaleFrameError } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import { centreOf, distance, grown, type Rect } from "../base/geometry.ts";
import { isOnNewLayer } from "../layout/layers.ts";
import { hasChanged } from "../vision/changes.ts";
import type { RecordedEffect } from "./effect.ts";
import { isApproved } from "./guard/game-bounds.ts";
import { refusalOfPurchase } from "./guard/purchases.ts";
import { currentInterrupts, type Interrupts } from "./interrupts.ts";
import { isMiss, type Locator, type Miss, miss, Refusal, Undecided } from "./locator.ts";
import type { AimOptions } from "./match.ts";
import type { Seeing } from "./run-context.ts";

/** A place to tap, on the very latest frame. */
export interface Aim {
  frame: Frame;
  box: Rect;
  recordedEffect?: RecordedEffect;
}

export interface Waiting {
  timeoutMs: number;
  /** Is offered each frame on which the target cannot be tapped, after the interrupts. Gives whether it acted. */
  whenBlocked?(frame: Frame, why: Miss): Promise<boolean>;
  interrupts?: Interrupts;
  /** Runs once the target is found, before the last look. */
  onFound?(aim: Aim): Promise<void>;
}

/** The target shows only on something that has come over it. */
export class Covered extends Refusal {}

/** One tap's search for its target. */
class Aiming {
  /** Where the target was first found. It is never found anew on another layer. */
  #first: Aim | undefined;
  #isGuarded = false;

  constructor(
    private readonly run: Seeing,
    private readonly target: Locator<{ box: Rect }>,
    private readonly options: AimOptions,
    first?: Aim,
  ) {
    this.#first = first;
  }

  /** The target's box, if it may be tapped on this frame. */
  async check(frame: Frame): Promise<Omit<Aim, "frame"> | Miss> {
    const { screen, eyes, gameMoney } = this.run;
    const found = await screen.locate(this.target, frame);
    if (isMiss(found)) return found;
    const { box, recordedEffect }: Omit<Aim, "frame"> = found;
    if (this.#first && isOnNewLayer(this.#first, { frame, box })) return new Covered("something has come over it");
    this.#isGuarded = isApproved(found);
    const refused = this.#isGuarded
      ? undefined
      : await refusalOfPurchase(frame, eyes, found, { ...this.options, gameMoney });
    if (refused) return refused;
    this.#first ??= { frame, box };
    const isGreyed = "greyed" in found && found.greyed && !this.options.greyed;
    return isGreyed ? miss('it is greyed out; if it only looks so, add "greyed: true" there') : { box, recordedEffect };
  }

  /** Reading takes time, so one more look must show that what was read still holds. */
  async confirm({ frame: seenOn, box }: Aim, hasSeenItThere: boolean): Promise<{ frame: Frame; holds: boolean }> {
    const frame = await this.run.screen.capture("single");
    const isInPlace = !hasChanged(seenOn, frame, "clear", grown(box, box.height / 2));
    const isUnchanged = isInPlace && !hasChanged(seenOn, frame, "clear");
    // A button may shine, and a backdrop move, for ever. Then it must be found in one place twice, with nothing over it.
    const isAsStillAsItGets = hasSeenItThere && !isOnNewLayer({ frame: seenOn, box }, { frame, box });
    return { frame, holds: (isUnchanged || isAsStillAsItGets) && !(this.#isGuarded && this.run.gameBounds.otherApp) };
  }
}

const isSamePlace = (a: Rect, b: Rect): boolean => distance(centreOf(a), centreOf(b)) < a.height / 4;

/** Waits for a target, dealing with interrupts up to the last look. Throws if it cannot be tapped in time. */
export async function awaitAim(
  run: Seeing,
  target: Locator<{ box: Rect }>,
  options: AimOptions,
  { timeoutMs, whenBlocked, onFound, interrupts = currentInterrupts() }: Waiting,
): Promise<Aim> {
  const aiming = new Aiming(run, target, options);
  const tappable = { description: target.description, find: (frame: Frame) => aiming.check(frame) };
  const interrupt: Interrupts = async (frame) => {
    if (await interrupts(frame)) return true;
    const found = whenBlocked && (await aiming.check(frame));
    return isMiss(found) && whenBlocked ? whenBlocked(frame, found) : false;
  };
  const deadline = run.clock.now() + timeoutMs;
  let last: Aim | undefined;
  for (let from: Frame | undefined, tries = 0; tries < 3 || run.clock.now() < deadline; tries++) {
    const found = await run.screen.poll(tappable, { timeoutMs, from, interrupt });
    if (isMiss(found)) {
      const places = found instanceof Undecided ? found.places : undefined;
      const misses = [{ locator: target.description, why: found.why, places }];
      run.emit({ type: "miss", frame: run.history.latest?.id ?? 0, misses });
      if (places || found instanceof Refusal)
        throw new BotError(
          places ? "undecided" : "withheld",
          `${target.description} was not tapped, because ${found.why}.`,
        );
      throw new BotError("timeout", `Waited ${timeoutMs / 1000} s for ${target.description}: ${found.why}.`);
    }
    const hasSeenItThere = last !== undefined && isSamePlace(last.box, found.box);
    if (!hasSeenItThere) await onFound?.(found);
    const { frame, holds } = await aiming.confirm(found, hasSeenItThere);
    if (holds) return { frame, box: found.box, recordedEffect: found.recordedEffect };
    [last, from] = [found, frame];
  }
  throw new BotError("timeout", `${target.description} kept moving, and was not tapped.`);
}

/** The same for a match that a machine has just made. If that has gone, the machine looks again. */
export async function confirmAim(
  run: Seeing,
  target: Locator<{ box: Rect }>,
  seen: Aim,
  options: AimOptions,
): Promise<Aim> {
  const aiming = new Aiming(run, target, options, seen);
  let { frame } = seen;
  for (const isSecondLook of [false, true]) {
    const found = await aiming.check(frame);
    if (found instanceof Refusal && !isSecondLook)
      throw new BotError("withheld", `${target.description} was not tapped, because ${found.why}.`);
    if (isMiss(found) || !isSamePlace(seen.box, found.box)) {
      const why = isMiss(found) ? found.why : "it moved";
      throw new StaleFrameError(`${target.description} could no longer be tapped: ${why}.`);
    }
    const confirmed = await aiming.confirm({ frame, box: found.box }, isSecondLook);
    ({ frame } = confirmed);
    if (confirmed.holds) return { frame, box: seen.box };
  }
  throw new StaleFrameError(`Something came over ${target.description} before it could be tapped.`);
}
