import type { PracticeScore } from "../../base/events.ts";
import type { Point } from "../../base/geometry.ts";
import type { Button } from "../../base/gestures.ts";
import type { Scene } from "../../vision/drawing/scene.ts";

/** Positions are pixels of the scene. A key is a name, a character or a chord, and "key" is its going down. */
export type PracticeInput =
  { kind: "down" | "move" | "up"; at: Point; button?: Button } | { kind: "key"; key: string } | { kind: "restart" };

/** A stand-in for a real game. It gives only pixels and takes only gestures. `now` is in milliseconds. */
export interface PracticeGame {
  readonly score: PracticeScore;
  draw(now: number): Scene;
  take(input: PracticeInput, now: number): void;
  /** A game that has this is played with a mouse, and is told where the pointer is. */
  hover?(at: Point): void;
  /** A key that was held has come up. */
  released?(key: string, now: number): void;
  /** A slow target calls this as it captures, so that the game can tell what the player has had a chance to see. */
  wasSeen?(): void;
}

/** The same seed gives the same looks, puzzles and surprises. */
export interface PracticeOptions {
  seed: number;
  surprises: boolean;
  /** The machine that will play, for a game that has a screen to start it on. */
  machine?: string;
}

export type PracticeFactory = (options: PracticeOptions) => PracticeGame | Promise<PracticeGame>;
