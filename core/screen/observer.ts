import { abortable } from "../base/clock.ts";
import type { Frame } from "../base/frame.ts";
import { centreOf, clamp, type Rect } from "../base/geometry.ts";
import { hasChanged } from "../vision/changes.ts";
import { confirmAim } from "./aim.ts";
import { isMiss, type Locator, type Miss, refusal } from "./locator.ts";
import { type AimOptions, type Match, withFields } from "./match.ts";
import type { Freshness, PollOptions, RunContext } from "./run-context.ts";

export const DEFAULT_TIMEOUT_MS = 10_000;
const POLL = { shareOfIdleTime: 0.2, shortestMs: 8, longestMs: 800 };
/** A transition is over when a look this much later shows no clear change. */
const TRANSITION = { gapMs: 25, longestMs: 1500 };

/** The two ways to see the screen that all others are built on: `capture` looks, and `poll` waits. */
export class Observer {
  /** It has been changing for longer than any transition, as an action game or a video does. */
  #isRestless = false;

  constructor(protected readonly run: RunContext) {}

  async capture(freshness: Freshness): Promise<Frame> {
    const { capture, clock, history, lifetime, pace } = this.run;
    const { latest, isBehind } = history;
    const isFresh = latest && !isBehind && clock.now() - latest.time < 2 * pace.looks.typical;
    if (freshness === "recent" && pace.hasSlowCapture && isFresh) return latest.frame;
    const isSingle = freshness !== "settled" && pace.hasSlowCapture;
    for (const deadline = clock.now() + TRANSITION.longestMs; ; await clock.sleep(TRANSITION.gapMs)) {
      const before = history.latest?.frame;
      const unsettledMs = history.gesturedAt + pace.settlingMs - clock.now();
      if (unsettledMs > 0) await clock.sleep(unsettledMs);
      const frame = await capture.capture(lifetime.signal);
      if (isSingle) return frame;
      const isChanging = before !== undefined && hasChanged(before, frame, "clear");
      this.#isRestless = isChanging && (this.#isRestless || clock.now() >= deadline);
      if (!isChanging || this.#isRestless) return frame;
    }
  }

  /** Looks until the locator matches, or else gives the last miss. */
  async poll<T extends object>(
    locator: Locator<T>,
    { timeoutMs = DEFAULT_TIMEOUT_MS, from, interrupt }: PollOptions = {},
  ): Promise<Match<T> | Miss> {
    const { clock } = this.run;
    let deadline = clock.now() + timeoutMs;
    for (let frame = from ?? (await this.capture("single")); ; frame = await this.capture("single")) {
      // Judged by when the frame was taken, so that a slow reading does not use up the wait.
      const isLastLook = clock.now() >= deadline;
      if (await interrupt?.(frame)) deadline = clock.now() + timeoutMs;
      else {
        const found = await this.locate(locator, frame);
        if (!isMiss(found) || isLastLook) return found;
      }
      await this.pause();
    }
  }

  async locate<T extends object>(locator: Locator<T>, frame: Frame): Promise<Match<T> | Miss> {
    const { eyes, lifetime, input, gameBounds } = this.run;
    const found = await abortable(locator.find(frame, eyes), lifetime.signal);
    if (isMiss(found)) return found;
    const objection = gameBounds.objectionTo(found, frame);
    if (objection) return refusal(objection);
    const { box } = found as { box?: Rect };
    if (!box) return withFields(found, { frame }) as Match<T>;
    const tap = async (options: AimOptions = {}): Promise<void> => {
      const target = locator as Locator as Locator<{ box: Rect }>;
      const aim = await confirmAim({ ...this.run, screen: this }, target, { frame, box }, options);
      await input.perform([{ kind: "tap", at: centreOf(aim.box) }], aim.frame, lifetime.signal);
    };
    return withFields(found, { frame, tap }) as Match<T>;
  }

  /** Looks come quickly after a gesture, and less often as the screen stays idle. */
  protected pause(): Promise<void> {
    const { clock, history } = this.run;
    const idleMs = clock.now() - Math.max(0, history.gesturedAt);
    return clock.sleep(clamp(idleMs * POLL.shareOfIdleTime, POLL.shortestMs, POLL.longestMs));
  }
}
