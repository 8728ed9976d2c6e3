import { Ended } from "../base/ending.ts";
import { BotError, StaleFrameError } from "../base/errors.ts";
import { contains, type Size } from "../base/geometry.ts";
import { type Gesture, pointsOf } from "../base/gestures.ts";
import { keysOf } from "../base/keys.ts";
import type { DialogAnswerer, Input } from "../device/device.ts";
import type { RunContext } from "../screen/run-context.ts";
import { withDeadline } from "./deadline.ts";
import type { RunClock } from "./run-clock.ts";

interface Parts extends Pick<RunContext, "lifetime" | "history" | "pace" | "emit" | "dryRun"> {
  clock: RunClock;
  device: Pick<Input, "answerNextDialog">;
  /** A dry run has shown some gestures. */
  onDryRunGesture(): void;
  /** The device is waiting for a person or a cable, so the current gesture has not begun. */
  isPaused(): boolean;
}

const RELEASE_MS = 3000;

function requireValid(gesture: Gesture, { width, height }: Size): void {
  const stray = pointsOf(gesture).find((point) => !contains({ x: 0, y: 0, width, height }, point));
  if (stray)
    throw new BotError(
      "off-screen",
      `A ${gesture.kind} at ${stray.x},${stray.y} is outside the ${width}x${height} screen. Plan gestures in the frame's pixels.`,
    );
  if ("key" in gesture) keysOf(gesture.key);
  if (gesture.kind === "drag" && gesture.path.length < 2)
    throw new BotError("short-drag", "A drag needs at least two points. Use a tap for one.");
}

/** What a gesture may take by design, with a second for each of its steps. */
function longestMsOf(gesture: Gesture): number {
  if (gesture.kind === "drag") return gesture.path.length * Math.max(1000, gesture.stepMs ?? 0);
  if (gesture.kind === "type") return gesture.text.length * 1000;
  return gesture.kind === "tap" ? (gesture.holdMs ?? 0) : 0;
}

/** An input service under the run's rules: each gesture is checked, timed and recorded, and a dry run makes none. */
export class RunInput implements Input {
  readonly canRestart: boolean;
  readonly hasMouse: boolean;
  #current: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly inner: Input,
    private readonly parts: Parts,
  ) {
    this.canRestart = inner.canRestart ?? false;
    this.hasMouse = inner.hasMouse ?? false;
  }

  async perform(gestures: readonly Gesture[], plannedOn: Size): Promise<void> {
    const { clock, dryRun } = this.parts;
    for (const gesture of gestures) requireValid(gesture, plannedOn);
    if (dryRun) return this.#showOnly(gestures);
    // One at a time, so that a run which ends in the middle stops there, and knows what it made.
    for (const gesture of gestures) {
      if (await clock.pass()) throw new StaleFrameError("The run was paused, and the screen may have changed.");
      const making = this.#make(gesture, plannedOn);
      this.#current = making.catch(() => undefined);
      await making;
    }
  }

  answerNextDialog(answer: DialogAnswerer | undefined): void {
    this.parts.device.answerNextDialog?.(answer);
  }

  /** A cancelled gesture still has to let go of its button, and whatever is held must be let go. */
  async untilIdle(): Promise<void> {
    this.#current = this.#current.then(() => this.#releaseAll());
    await this.#current;
  }

  /** The run may be over, so this has a deadline of its own. A device that has gone holds nothing. */
  async #releaseAll(): Promise<void> {
    const { held, latest } = this.parts.history;
    for (const gesture of held.releases) {
      held.follow(gesture);
      await this.inner
        .perform([gesture], latest?.frame as Size, AbortSignal.timeout(RELEASE_MS))
        .catch(() => undefined);
    }
  }

  async #showOnly(gestures: readonly Gesture[]): Promise<void> {
    const { emit, history, lifetime, onDryRunGesture } = this.parts;
    await lifetime.requireAlive();
    for (const gesture of gestures) emit({ type: "gesture", gesture, frame: history.latest?.id ?? 0, dryRun: true });
    if (gestures.length) onDryRunGesture();
  }

  async #make(gesture: Gesture, plannedOn: Size): Promise<void> {
    const { clock, lifetime, pace, isPaused } = this.parts;
    const { signal } = lifetime;
    signal.throwIfAborted();
    const began = clock.now();
    try {
      await withDeadline(this.inner.perform([gesture], plannedOn, signal), clock, longestMsOf(gesture));
    } catch (error) {
      // One that was cut short has touched the game all the same.
      if (signal.aborted && !isPaused()) this.#record(gesture);
      else if (error instanceof Ended) lifetime.end(error);
      throw error;
    }
    if (gesture.kind === "tap") pace.taps.add(clock.now() - began);
    this.#record(gesture);
  }

  #record(gesture: Gesture): void {
    const { clock, emit, history } = this.parts;
    history.made(gesture, clock.now());
    emit({ type: "gesture", gesture, frame: history.latest?.id ?? 0 });
  }
}
