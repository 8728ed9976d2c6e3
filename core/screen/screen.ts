import { abortable } from "../base/clock.ts";
import { BotError, StaleFrameError } from "../base/errors.ts";
import { changedShare, type Frame } from "../base/frame.ts";
import { centreOf, clamp, distance, grown, type Point, type Rect } from "../base/geometry.ts";
import { isMiss, type Locator, type Miss, refusal } from "./locator.ts";
import { type Match, withFields } from "./match.ts";
import type { Rig } from "./rig.ts";
import { type ScrollOptions, scrollUntil } from "./scroll.ts";

export interface WaitOptions {
  /** Default 10,000. */
  timeoutMs?: number;
}

/** Looking and waiting. Every wait has a deadline, and ends when the run is cancelled. */
export interface Screen {
  /** Captures, letting a transition pass. While nothing changes it returns the same frame. */
  look(): Promise<Frame>;
  /** Waits a moment, then captures: briefly after a gesture, and longer as the screen stays idle. */
  lookAgain(): Promise<Frame>;
  /** Looks once, at `frame` or the screen. */
  find<T extends object>(locator: Locator<T>, frame?: Frame): Promise<Match<T> | undefined>;
  /** Undefined if it does not come in time. */
  watchFor<T extends object>(locator: Locator<T>, options?: WaitOptions): Promise<Match<T> | undefined>;
  /** Throws, with the reason for the last miss, if it does not come in time. */
  waitFor<T extends object>(locator: Locator<T>, options?: WaitOptions): Promise<Match<T>>;
  /** The first frame in which the screen, or a region of it in pixels, has not changed for `stillMs` (default 150). */
  waitUntilStill(options?: WaitOptions & { region?: Rect; stillMs?: number }): Promise<Frame>;
  /** Scrolls a list, part of a page at a time, until the locator matches. Throws at the end of the list. */
  scrollUntil<T extends object>(locator: Locator<T>, options?: ScrollOptions): Promise<Match<T>>;
  /**
   * Frames as fast as the device gives them, for play in real time. Each is the whole screen, but only `region`, in
   * pixels, is sure to be fresh, and colours may be a little off. `time` is on the run's clock.
   */
  frames(options?: { region?: Rect }): AsyncIterable<{ frame: Frame; time: number }>;
}

const DEFAULT_TIMEOUT_MS = 10_000;
const POLL = { shareOfIdleTime: 0.2, shortestMs: 8, longestMs: 800 };
/** A change to this share of the screen may be a transition, which is over when a look this much later shows no more. */
const TRANSITION = { share: 0.01, gapMs: 25, longestMs: 1500 };
/** No display is faster. */
const SHORTEST_FRAME_MS = 8;
const STILL_SHARE = 0.0005;

export class LiveScreen implements Screen {
  /** It has been changing for longer than any transition, as an action game or a video does. */
  #isRestless = false;

  constructor(private readonly rig: Rig) {}

  async look(): Promise<Frame> {
    const { clock, history } = this.rig;
    for (const deadline = clock.now() + TRANSITION.longestMs; ; await clock.sleep(TRANSITION.gapMs)) {
      const before = history.latest?.frame;
      const frame = await this.#capture();
      const isChanging = before !== undefined && changedShare(before, frame) > TRANSITION.share;
      this.#isRestless = isChanging && (this.#isRestless || clock.now() >= deadline);
      if (!isChanging || this.#isRestless) return frame;
    }
  }

  async lookAgain(): Promise<Frame> {
    await this.#pause();
    return this.look();
  }

  /** A look for something in particular. Where looks are dear it is one capture, since finding the thing shows rest. */
  glance(): Promise<Frame> {
    return this.rig.pace.looksAreDear ? this.#capture() : this.look();
  }

  /** The latest frame, where looks are dear and a new one would be little fresher; or else a glance. */
  async recent(): Promise<Frame> {
    const { history, pace, clock } = this.rig;
    const { latest, isBehind } = history;
    const isFresh = latest && !isBehind && clock.now() - latest.time < 2 * pace.looks.typical;
    return pace.looksAreDear && isFresh ? latest.frame : this.glance();
  }

  async locate<T extends object>(locator: Locator<T>, frame: Frame): Promise<Match<T> | Miss> {
    const { eyes, lifetime, input, territory } = this.rig;
    const found = await abortable(locator.find(frame, eyes), lifetime.signal);
    if (isMiss(found)) return found;
    const objection = territory.objectionTo(found, frame);
    if (objection) return refusal(objection);
    const { box } = found as { box?: Rect };
    if (!box) return withFields(found, { frame }) as Match<T>;
    const tap = async (): Promise<void> => {
      const aim = await this.aimAt(locator, box, frame);
      await input.perform([{ kind: "tap", at: aim.at }], aim.frame, lifetime.signal);
    };
    return withFields(found, { frame, tap }) as Match<T>;
  }

  async find<T extends object>(locator: Locator<T>, frame?: Frame): Promise<Match<T> | undefined> {
    const found = await this.locate(locator, frame ?? (await this.look()));
    return isMiss(found) ? undefined : found;
  }

  async watchFor<T extends object>(locator: Locator<T>, options?: WaitOptions): Promise<Match<T> | undefined> {
    const found = await this.poll(locator, options);
    return isMiss(found) ? undefined : found;
  }

  async waitFor<T extends object>(locator: Locator<T>, options?: WaitOptions): Promise<Match<T>> {
    const found = await this.poll(locator, options);
    if (!isMiss(found)) return found;
    this.rig.emit({
      type: "miss",
      frame: this.rig.history.latest?.id ?? 0,
      misses: [{ locator: locator.description, why: found.why }],
    });
    throw new BotError(
      "timeout",
      `Waited ${(options?.timeoutMs ?? DEFAULT_TIMEOUT_MS) / 1000} s for ${locator.description}: ${found.why}.`,
    );
  }

  async waitUntilStill(options: Parameters<Screen["waitUntilStill"]>[0] = {}): Promise<Frame> {
    const frame = await this.watchForRest(options);
    if (frame) return frame;
    const seconds = (options.timeoutMs ?? DEFAULT_TIMEOUT_MS) / 1000;
    throw new BotError("timeout", `Waited ${seconds} s for the screen to hold still.`);
  }

  scrollUntil<T extends object>(locator: Locator<T>, options: ScrollOptions = {}): Promise<Match<T>> {
    return scrollUntil(this.rig, this, locator, options);
  }

  async *frames({ region }: { region?: Rect } = {}): AsyncIterable<{ frame: Frame; time: number }> {
    const { capture, clock, lifetime } = this.rig;
    for (;;) {
      const began = clock.now();
      yield { frame: await capture.capture(lifetime.signal, { region }), time: clock.now() };
      await clock.sleep(Math.max(0, began + SHORTEST_FRAME_MS - clock.now()));
    }
  }

  /** Undefined if the screen does not hold still in time. */
  async watchForRest({
    region,
    stillMs = 150,
    timeoutMs = DEFAULT_TIMEOUT_MS,
  }: Parameters<Screen["waitUntilStill"]>[0] = {}): Promise<Frame | undefined> {
    const { clock } = this.rig;
    let rest = { frame: await this.recent(), since: clock.now() };
    for (const deadline = clock.now() + timeoutMs; clock.now() < deadline; ) {
      const frame = await this.#glanceAgain();
      if (changedShare(rest.frame, frame, region) > STILL_SHARE) rest = { frame, since: clock.now() };
      else if (clock.now() - rest.since >= stillMs) return frame;
    }
    return undefined;
  }

  /** Looks until the locator matches, or else gives the last miss. It starts with the frame `from`, if there is one. */
  async poll<T extends object>(
    locator: Locator<T>,
    { timeoutMs = DEFAULT_TIMEOUT_MS, from }: WaitOptions & { from?: Frame } = {},
  ): Promise<Match<T> | Miss> {
    const { clock } = this.rig;
    const deadline = clock.now() + timeoutMs;
    for (let frame = from ?? (await this.glance()); ; frame = await this.#glanceAgain()) {
      // Judged by when the frame was taken, so that a slow reading does not use up the wait.
      const isLastLook = clock.now() >= deadline;
      const found = await this.locate(locator, frame);
      if (!isMiss(found) || isLastLook) return found;
    }
  }

  /** Reading takes time, so what was found must still be there, at rest, when the finger lands. */
  async aimAt(locator: Locator, box: Rect, seenOn: Frame): Promise<{ at: Point; frame: Frame }> {
    const frame = await this.glance();
    const hasChanged =
      changedShare(seenOn, frame, grown(box, box.height / 2)) > 0.02 || changedShare(seenOn, frame) > 0.1;
    if (hasChanged || this.rig.territory.otherApp) {
      const again = (await this.find(locator, frame)) as { box?: Rect } | undefined;
      const stayed = again?.box && distance(centreOf(again.box), centreOf(box)) < box.height / 4;
      if (!stayed) throw new StaleFrameError(`${locator.description} moved or went before it could be tapped.`);
    }
    return { at: centreOf(box), frame };
  }

  async #capture(): Promise<Frame> {
    const { capture, clock, history, lifetime, pace } = this.rig;
    const unsettledMs = history.gesturedAt + pace.settlingMs - clock.now();
    if (unsettledMs > 0) await clock.sleep(unsettledMs);
    return capture.capture(lifetime.signal);
  }

  async #glanceAgain(): Promise<Frame> {
    await this.#pause();
    return this.glance();
  }

  /** Looks come quickly after a gesture, and less often as the screen stays idle. */
  #pause(): Promise<void> {
    const { clock, history } = this.rig;
    const idleMs = clock.now() - Math.max(0, history.gesturedAt);
    return clock.sleep(clamp(idleMs * POLL.shareOfIdleTime, POLL.shortestMs, POLL.longestMs));
  }
}
