import type { Clock } from "../base/clock.ts";
import type { Point } from "../base/geometry.ts";
import { type Button, type Gesture, pointsOf, STEP_MS } from "../base/gestures.ts";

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
  const stepMs = (gesture.kind === "tap" ? gesture.holdMs : gesture.stepMs) ?? STEP_MS;
  // However fast it goes between them, a game that polls its input must see where it starts and ends.
  const restMs = Math.max(stepMs, STEP_MS);
  const [start, ...rest] = pointsOf(gesture);
  let at = start;
  signal.throwIfAborted();
  await pointer.press(start, button);
  try {
    await clock.sleep(restMs, signal);
    for (const next of rest) {
      await pointer.move(next);
      at = next;
      await clock.sleep(next === rest.at(-1) ? restMs : stepMs, signal);
    }
  } finally {
    await pointer.release(at, button);
  }
}

/** One step of a finger that stays down between gestures. */
export function step(
  pointer: Pointer,
  { kind, at }: Extract<Gesture, { kind: "touch" | "slide" | "lift" }>,
): Promise<void> | void {
  if (kind === "slide") return pointer.move(at);
  return kind === "touch" ? pointer.press(at, "left") : pointer.release(at, "left");
}
