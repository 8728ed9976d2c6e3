import { type Clock, virtualClock } from "../../base/clock.ts";
import type { PracticeScore } from "../../base/events.ts";
import type { Frame } from "../../base/frame.ts";
import type { Size } from "../../base/geometry.ts";
import { type Gesture, STEP_MS } from "../../base/gestures.ts";
import { render } from "../../vision/drawing/render.ts";
import { type Device, refuseIfResized } from "../device.ts";
import { type Pointer, step, stroke } from "../pointer.ts";
import type { PracticeGame, PracticeInput } from "./game.ts";

/** A phone on a cable: a capture, a command, and a step of a swipe. */
const PHONE_MS = { look: 500, gesture: 60, step: 75 };

/** A practice game in this process, on a clock that skips every wait. */
export class PracticeDevice implements Device {
  readonly canRestart = true;
  readonly hasMouse: boolean;
  readonly score: PracticeScore;
  readonly clock: Clock;
  readonly #isSlow: boolean;
  #shown: { json: string; frame: Frame } | undefined;

  constructor(
    private readonly game: PracticeGame,
    { slow = false, clock = virtualClock() }: { slow?: boolean; clock?: Clock } = {},
  ) {
    this.clock = clock;
    this.#isSlow = slow;
    this.score = game.score;
    this.hasMouse = game.hover !== undefined;
  }

  async capture(signal: AbortSignal): Promise<Frame> {
    signal.throwIfAborted();
    const scene = this.game.draw(this.clock.now());
    const json = JSON.stringify(scene);
    if (this.#shown?.json !== json) this.#shown = { json, frame: await render(scene) };
    if (this.#isSlow) {
      this.game.wasSeen?.();
      await this.clock.sleep(PHONE_MS.look, signal);
    }
    return this.#shown.frame;
  }

  async perform(gestures: readonly Gesture[], plannedOn: Size, signal: AbortSignal): Promise<void> {
    const give = (input: PracticeInput): void => {
      if ("at" in input) this.game.hover?.(input.at);
      this.game.take(input, this.clock.now());
    };
    const pointer: Pointer = {
      press: (at, button) => give({ kind: "down", at, button }),
      move: (at) => give({ kind: "move", at }),
      release: (at) => give({ kind: "up", at }),
    };
    for (const gesture of gestures) {
      signal.throwIfAborted();
      refuseIfResized(plannedOn, this.game.draw(this.clock.now()));
      if (this.#isSlow) await this.clock.sleep(PHONE_MS.gesture - STEP_MS, signal);
      if (gesture.kind === "drag" && this.#isSlow)
        await stroke(pointer, { ...gesture, stepMs: PHONE_MS.step }, this.clock, signal);
      else if (gesture.kind === "tap" || gesture.kind === "drag") await stroke(pointer, gesture, this.clock, signal);
      else if (gesture.kind === "type") for (const key of gesture.text) give({ kind: "key", key });
      else if (gesture.kind === "restart") give(gesture);
      else if (gesture.kind === "release") this.game.released?.(gesture.key, this.clock.now());
      else if ("key" in gesture) give({ kind: "key", key: gesture.key });
      else if (gesture.kind === "hover") this.game.hover?.(gesture.at);
      else if (gesture.kind !== "scroll") await step(pointer, gesture);
      await this.clock.sleep(STEP_MS, signal);
    }
  }

  async close(): Promise<void> {}
}
