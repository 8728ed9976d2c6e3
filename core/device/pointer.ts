import type { Clock } from "../clock.ts";
import type { Point } from "../vision/geometry.ts";
import { type Button, type Gesture, pointsOf, STEP_MS } from "./device.ts";

/** A mouse or a finger. */
export interface Pointer {
  press(at: Point, button: Button): Promise<void> | void;
  move(to: Point): Promise<void> | void;
  release(at: Point, button: Button): Promise<void> | void;
}

/** Plays a tap or a drag, and lets go however it ends. */
export async function stroke(
  pointer: Pointer,
  gesture: Extract<Gesture, { kind: "tap" | "drag" }>,
  clock: Clock,
  signal: AbortSignal,
): Promise<void> {
  const button = gesture.button ?? "left";
  const pause = (gesture.kind === "tap" ? gesture.holdMs : gesture.stepMs) ?? STEP_MS;
  const [start, ...rest] = pointsOf(gesture);
  let at = start;
  signal.throwIfAborted();
  await pointer.press(start, button);
  try {
    await clock.sleep(pause, signal);
    for (const next of rest) {
      await pointer.move(next);
      at = next;
      await clock.sleep(pause, signal);
    }
  } finally {
    await pointer.release(at, button);
  }
}
