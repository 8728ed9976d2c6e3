import type { Clock } from "../clock.ts";
import { StaleFrameError } from "../errors.ts";
import type { Emit } from "../events.ts";
import { type Frame, sameSize } from "../vision/frame.ts";
import type { Point, Size } from "../vision/geometry.ts";
import type { PracticeScore } from "./practice/game.ts";

/** A touch screen has only the left one. */
export type Button = "left" | "right";

export const KEYS = [
  "back",
  "enter",
  "escape",
  "backspace",
  "delete",
  "tab",
  "space",
  "up",
  "down",
  "left",
  "right",
] as const;
/** "back" is Android's Back, and Escape on a keyboard. */
export type Key = (typeof KEYS)[number];

/** Positions are pixels of the frame that the gesture was planned on. */
export type Gesture =
  | { kind: "tap"; at: Point; holdMs?: number; button?: Button }
  | { kind: "drag"; path: Point[]; stepMs?: number; button?: Button }
  /** Positive steps reveal what lies below. */
  | { kind: "scroll"; at: Point; steps: number }
  | { kind: "key"; key: Key }
  | { kind: "type"; text: string }
  | { kind: "restart" };

/** The service that takes a picture of the game. */
export interface Capture {
  capture(signal: AbortSignal): Promise<Frame>;
}

/** The service that makes gestures. */
export interface Input {
  /** Throws `StaleFrameError` if the screen is no longer the size that the gestures were planned on. */
  perform(gestures: readonly Gesture[], plannedOn: Size, signal: AbortSignal): Promise<void>;
  /** Whether it takes a "restart" gesture. */
  readonly canRestart?: boolean;
}

export interface Device extends Capture, Input {
  readonly clock: Clock;
  /** A practice game's own count. */
  readonly score?: PracticeScore;
  close(): Promise<void>;
}

export interface DeviceContext {
  emit: Emit;
  signal: AbortSignal;
}

/** Longer than a frame at 60 Hz, so that a game which polls its input sees every step. */
export const STEP_MS = 20;

export function pointsOf(gesture: Gesture): Point[] {
  if (gesture.kind === "drag") return gesture.path;
  return "at" in gesture ? [gesture.at] : [];
}

export function refuseIfResized(plannedOn: Size, now: Size): void {
  if (sameSize(plannedOn, now)) return;
  throw new StaleFrameError(
    `The screen went from ${plannedOn.width}x${plannedOn.height} to ${now.width}x${now.height}.`,
  );
}
