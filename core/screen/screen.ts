import { abortable, type Clock } from "../clock.ts";
import type { Capture } from "../device/device.ts";
import { BotError, StaleFrameError } from "../errors.ts";
import type { Emit } from "../events.ts";
import { changedShare, type Frame, identical } from "../vision/frame.ts";
import { centreOf, clamp, distance, grown, type Point, type Rect } from "../vision/geometry.ts";
import { type Eyes, type Locator, Miss } from "./locator.ts";

/** What a locator found, and the frame that it was found on. */
export type Match<T> = T & { frame: Frame } & (T extends { box: Rect } ? { tap(): Promise<void> } : unknown);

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
}

/** One capture. Frames are numbered from 1 as they change. */
export interface Look {
  frame: Frame;
  id: number;
  time: number;
}

export interface ScreenParts {
  capture: Capture;
  eyes: Eyes;
  clock: Clock;
  signal: AbortSignal;
  emit: Emit;
  onLook(look: Look): void;
  tap(at: Point, frame: Frame): Promise<void>;
}

const DEFAULT_TIMEOUT_MS = 10_000;
const POLL = { shareOfIdleTime: 0.2, shortestMs: 8, longestMs: 800 };
/** A change to this share of the screen may be a transition, which is over when a look this much later shows no more. */
const TRANSITION = { share: 0.01, gapMs: 25, longestMs: 1500 };
const STILL_SHARE = 0.0005;

export class LiveScreen implements Screen {
  latest: Look | undefined;
  /** It has been changing for longer than any transition, as an action game or a video does. */
  #isRestless = false;
  #busyAt = 0;

  constructor(private readonly parts: ScreenParts) {}

  /** Something is about to change, so the next looks come quickly. */
  expectChange(): void {
    this.#busyAt = this.parts.clock.now();
  }

  async look(): Promise<Frame> {
    const { clock, signal } = this.parts;
    for (const deadline = clock.now() + TRANSITION.longestMs; ; await clock.sleep(TRANSITION.gapMs, signal)) {
      const before = this.latest?.frame;
      const frame = await this.#capture();
      const isChanging = before !== undefined && changedShare(before, frame) > TRANSITION.share;
      this.#isRestless = isChanging && (this.#isRestless || clock.now() >= deadline);
      if (!isChanging || this.#isRestless) return frame;
    }
  }

  async #capture(): Promise<Frame> {
    const { capture, clock, signal, onLook } = this.parts;
    const frame = await abortable(capture.capture(signal), signal);
    const { latest } = this;
    const time = clock.now();
    if (!latest) this.expectChange();
    this.latest =
      latest && identical(latest.frame, frame) ? { ...latest, time } : { frame, id: (latest?.id ?? 0) + 1, time };
    onLook(this.latest);
    return this.latest.frame;
  }

  async lookAgain(): Promise<Frame> {
    const { clock, signal } = this.parts;
    await clock.sleep(
      clamp((clock.now() - this.#busyAt) * POLL.shareOfIdleTime, POLL.shortestMs, POLL.longestMs),
      signal,
    );
    return this.look();
  }

  async locate<T extends object>(locator: Locator<T>, frame: Frame): Promise<Match<T> | Miss> {
    const found = await abortable(locator.find(frame, this.parts.eyes), this.parts.signal);
    if (found instanceof Miss) return found;
    const { box } = found as { box?: Rect };
    return { ...found, frame, ...(box && { tap: () => this.#tapIfSteady(locator, box, frame) }) } as Match<T>;
  }

  async find<T extends object>(locator: Locator<T>, frame?: Frame): Promise<Match<T> | undefined> {
    const found = await this.locate(locator, frame ?? (await this.look()));
    return found instanceof Miss ? undefined : found;
  }

  async watchFor<T extends object>(locator: Locator<T>, options?: WaitOptions): Promise<Match<T> | undefined> {
    const found = await this.#poll(locator, options);
    return found instanceof Miss ? undefined : found;
  }

  async waitFor<T extends object>(locator: Locator<T>, options?: WaitOptions): Promise<Match<T>> {
    const found = await this.#poll(locator, options);
    if (!(found instanceof Miss)) return found;
    this.parts.emit({
      type: "miss",
      frame: this.latest?.id ?? 0,
      misses: [{ locator: locator.description, why: found.why }],
    });
    throw new BotError(
      "timeout",
      `Waited ${(options?.timeoutMs ?? DEFAULT_TIMEOUT_MS) / 1000} s for ${locator.description}: ${found.why}.`,
    );
  }

  async waitUntilStill({
    region,
    stillMs = 150,
    timeoutMs = DEFAULT_TIMEOUT_MS,
  }: Parameters<Screen["waitUntilStill"]>[0] = {}): Promise<Frame> {
    const { clock } = this.parts;
    let rest = { frame: await this.look(), since: clock.now() };
    for (const deadline = clock.now() + timeoutMs; clock.now() < deadline; ) {
      const frame = await this.lookAgain();
      if (changedShare(rest.frame, frame, region) > STILL_SHARE) rest = { frame, since: clock.now() };
      else if (clock.now() - rest.since >= stillMs) return frame;
    }
    throw new BotError("timeout", `Waited ${timeoutMs / 1000} s for the screen to hold still.`);
  }

  async #poll<T extends object>(
    locator: Locator<T>,
    { timeoutMs = DEFAULT_TIMEOUT_MS }: WaitOptions = {},
  ): Promise<Match<T> | Miss> {
    const deadline = this.parts.clock.now() + timeoutMs;
    for (let frame = await this.look(); ; frame = await this.lookAgain()) {
      // Judged by when the frame was taken, so that a slow reading does not use up the wait.
      const isLastLook = this.parts.clock.now() >= deadline;
      const found = await this.locate(locator, frame);
      if (!(found instanceof Miss) || isLastLook) return found;
    }
  }

  /** Reading takes time, so what was found must still be there, at rest, when the finger lands. */
  async #tapIfSteady(locator: Locator, box: Rect, seenOn: Frame): Promise<void> {
    const frame = await this.look();
    if (changedShare(seenOn, frame, grown(box, box.height / 2)) > 0.02 || changedShare(seenOn, frame) > 0.1) {
      const again = (await this.find(locator, frame)) as { box?: Rect } | undefined;
      const stayed = again?.box && distance(centreOf(again.box), centreOf(box)) < box.height / 4;
      if (!stayed) throw new StaleFrameError(`${locator.description} moved or went before it could be tapped.`);
    }
    await this.parts.tap(centreOf(box), frame);
  }
}
