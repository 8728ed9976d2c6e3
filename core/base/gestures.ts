import { distance, type Point } from "./geometry.ts";
import type { Key } from "./keys.ts";

/** A touch screen has only the left one. */
export type Button = "left" | "right";

/** Positions are pixels of the frame that the gesture was planned on. */
export type Gesture =
  | { kind: "tap"; at: Point; holdMs?: number; button?: Button }
  | { kind: "drag"; path: Point[]; stepMs?: number; button?: Button }
  /** Positive steps reveal what lies below, or to the right. A device that has no finer steps rounds them up. */
  | { kind: "scroll"; at: Point; steps: number; sideways?: boolean }
  | { kind: "key"; key: Key }
  /** A key goes down, and stays down until it is released or the run ends. */
  | { kind: "hold" | "release"; key: Key }
  /** A finger goes down, slides on, and lifts. */
  | { kind: "touch" | "slide" | "lift"; at: Point }
  /** The pointer moves, with no button down. Only for an input that `hasMouse`. */
  | { kind: "hover"; at: Point }
  | { kind: "type"; text: string }
  | { kind: "restart" };

/** Longer than a frame at 60 Hz, so that a game which polls its input sees every step. */
export const STEP_MS = 20;

/** What an event or a trace says of typing, since the text may be a password. */
export const HIDDEN_TYPING: Gesture = { kind: "type", text: "" };

export const LONG_PRESS_MS = 700;
const DRAG_STEPS = 10;

export function pathBetween(from: Point, to: Point): Point[] {
  return Array.from({ length: DRAG_STEPS + 1 }, (_, step) => ({
    x: from.x + ((to.x - from.x) * step) / DRAG_STEPS,
    y: from.y + ((to.y - from.y) * step) / DRAG_STEPS,
  }));
}

/** It rests at each end, so that the thing is picked up, and is put down and not flung. */
export function dragBetween(from: Point, to: Point): Gesture {
  return { kind: "drag", path: [from, from, from, ...pathBetween(from, to), to, to, to], stepMs: 2 * STEP_MS };
}

export function pointsOf(gesture: Gesture): Point[] {
  if (gesture.kind === "drag") return gesture.path;
  return "at" in gesture ? [gesture.at] : [];
}

/** All of a gesture but its place, with the defaults spelt out. */
export function mannerOf(gesture: Gesture): string {
  switch (gesture.kind) {
    case "tap":
      return `tap ${gesture.button ?? "left"} ${gesture.holdMs ?? STEP_MS}`;
    case "drag":
      return `drag ${gesture.button ?? "left"} ${gesture.stepMs ?? STEP_MS}`;
    case "scroll":
      return `scroll ${gesture.steps}${gesture.sideways ? " sideways" : ""}`;
    case "key":
    case "hold":
    case "release":
      return `${gesture.kind} ${gesture.key}`;
    case "type":
      return `type ${gesture.text}`;
    default:
      return gesture.kind;
  }
}

/** Alike but for an aim that differs by at most `tolerance` pixels. Hidden typing is like any typing. */
export function isSameGesture(a: Gesture, b: Gesture, tolerance: number): boolean {
  if (a.kind === "type" && b.kind === "type" && !(a.text && b.text)) return true;
  const [pointsA, pointsB] = [pointsOf(a), pointsOf(b)];
  return (
    mannerOf(a) === mannerOf(b) &&
    pointsA.length === pointsB.length &&
    pointsA.every((point, i) => distance(point, pointsB[i]) <= tolerance)
  );
}
