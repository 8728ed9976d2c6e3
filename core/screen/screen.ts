import { BotError } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import type { Rect } from "../base/geometry.ts";
import { isMiss, type Locator } from "./locator.ts";
import type { Match } from "./match.ts";
import { DEFAULT_TIMEOUT_MS, Observer } from "./observer.ts";
import type { WaitOptions } from "./run-context.ts";
import { type ScrollOptions, scrollUntil } from "./scroll.ts";
import { type StillOptions, stillFrame } from "./stillness.ts";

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
  waitUntilStill(options?: StillOptions): Promise<Frame>;
  /** Scrolls a list, part of a page at a time, until the locator matches. Throws at the end of the list. */
  scrollUntil<T extends object>(locator: Locator<T>, options?: ScrollOptions): Promise<Match<T>>;
  /**
   * Frames as fast as the device gives them, for play in real time. Each is the whole screen, but only `region`, in
   * pixels, is sure to be fresh, and colours may be a little off. `time` is on the run's clock.
   */
  frames(options?: { region?: Rect }): AsyncIterable<{ frame: Frame; time: number }>;
}

/** No display is faster. */
const SHORTEST_FRAME_MS = 8;

export class LiveScreen extends Observer implements Screen {
  look(): Promise<Frame> {
    return this.capture("settled");
  }

  async lookAgain(): Promise<Frame> {
    await this.pause();
    return this.look();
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
    this.run.emit({
      type: "miss",
      frame: this.run.history.latest?.id ?? 0,
      misses: [{ locator: locator.description, why: found.why }],
    });
    throw new BotError(
      "timeout",
      `Waited ${(options?.timeoutMs ?? DEFAULT_TIMEOUT_MS) / 1000} s for ${locator.description}: ${found.why}.`,
    );
  }

  async waitUntilStill(options: StillOptions = {}): Promise<Frame> {
    const frame = await stillFrame({ ...this.run, screen: this }, options);
    if (frame) return frame;
    const seconds = (options.timeoutMs ?? DEFAULT_TIMEOUT_MS) / 1000;
    throw new BotError("timeout", `Waited ${seconds} s for the screen to hold still.`);
  }

  scrollUntil<T extends object>(locator: Locator<T>, options: ScrollOptions = {}): Promise<Match<T>> {
    return scrollUntil({ ...this.run, screen: this }, locator, options);
  }

  async *frames({ region }: { region?: Rect } = {}): AsyncIterable<{ frame: Frame; time: number }> {
    const { capture, clock, lifetime } = this.run;
    for (;;) {
      const began = clock.now();
      yield { frame: await capture.capture(lifetime.signal, { region }), time: clock.now() };
      await clock.sleep(Math.max(0, began + SHORTEST_FRAME_MS - clock.now()));
    }
  }
}
