import { BotError, Finished, StaleFrameError } from "../../base/errors.ts";
import { contains, type Size } from "../../base/geometry.ts";
import { type Gesture, pointsOf } from "../../base/gestures.ts";
import { keysOf } from "../../base/keys.ts";
import type { Input } from "../../device/device.ts";
import type { Rig } from "../../screen/rig.ts";
import type { RunClock } from "./run-clock.ts";

interface Parts extends Pick<Rig, "lifetime" | "history" | "pace" | "emit" | "dryRun"> {
  clock: RunClock;
  /** A dry run has shown some gestures. */
  onRehearsed(): void;
  /** The device is waiting for a person or a cable, so the gesture in hand has not begun. */
  isHeldUp(): boolean;
}

const LET_GO_MS = 3000;

function requireSound(gesture: Gesture, { width, height }: Size): void {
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

/** An input service under the run's rules: each gesture is checked, timed and recorded, and a dry run makes none. */
export class RunInput implements Input {
  readonly canRestart: boolean;
  readonly hasMouse: boolean;
  #inHand: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly inner: Input,
    private readonly parts: Parts,
  ) {
    this.canRestart = inner.canRestart ?? false;
    this.hasMouse = inner.hasMouse ?? false;
  }

  async perform(gestures: readonly Gesture[], plannedOn: Size): Promise<void> {
    const { clock, dryRun } = this.parts;
    for (const gesture of gestures) requireSound(gesture, plannedOn);
    if (dryRun) return this.#rehearse(gestures);
    // One at a time, so that a run which ends in the middle stops there, and knows what it made.
    for (const gesture of gestures) {
      if (await clock.pass()) throw new StaleFrameError("The run was paused, and the screen may have changed.");
      const making = this.#make(gesture, plannedOn);
      this.#inHand = making.catch(() => undefined);
      await making;
    }
  }

  /** A cancelled gesture still has to let go of its button, and whatever is held must be let go. */
  async untilIdle(): Promise<void> {
    this.#inHand = this.#inHand.then(() => this.#letGo());
    await this.#inHand;
  }

  /** The run may be over, so this has a deadline of its own. A device that has gone holds nothing. */
  async #letGo(): Promise<void> {
    const { held, latest } = this.parts.history;
    for (const gesture of held.releases) {
      held.follow(gesture);
      await this.inner.perform([gesture], latest?.frame as Size, AbortSignal.timeout(LET_GO_MS)).catch(() => undefined);
    }
  }

  async #rehearse(gestures: readonly Gesture[]): Promise<void> {
    const { emit, history, lifetime, onRehearsed } = this.parts;
    await lifetime.requireAlive();
    for (const gesture of gestures) emit({ type: "gesture", gesture, frame: history.latest?.id ?? 0, dryRun: true });
    if (gestures.length) onRehearsed();
  }

  async #make(gesture: Gesture, plannedOn: Size): Promise<void> {
    const { clock, lifetime, pace, isHeldUp } = this.parts;
    const { signal } = lifetime;
    signal.throwIfAborted();
    const began = clock.now();
    try {
      await this.inner.perform([gesture], plannedOn, signal);
    } catch (error) {
      // One that was cut short has touched the game all the same.
      if (signal.aborted && !isHeldUp()) this.#record(gesture);
      else if (error instanceof Finished) lifetime.end(error);
      throw error;
    }
    if (gesture.kind !== "hover") pace.gestures.add(clock.now() - began);
    this.#record(gesture);
  }

  #record(gesture: Gesture): void {
    const { clock, emit, history } = this.parts;
    history.made(gesture, clock.now());
    emit({ type: "gesture", gesture, frame: history.latest?.id ?? 0 });
  }
}
