import type { Frame } from "../base/frame.ts";
import type { Point, Rect } from "../base/geometry.ts";
import type { Button, Gesture } from "../base/gestures.ts";
import type { Locator } from "./locator.ts";
import type { AimOptions, Match } from "./match.ts";

/** A tap on whatever a locator finds, aimed when it is made. */
export interface AimedTap extends AimOptions {
  kind: "aimed-tap";
  on: Locator<{ box: Rect }>;
  holdMs?: number;
  button?: Button;
  /** The finger goes on to this before it lifts. */
  dragTo?: Locator<{ box: Rect }>;
}

/** A tap for `act`: at a point, or on a locator, which `act` waits for. */
export function tap(target: Point | Locator<{ box: Rect }>, options?: AimOptions): Gesture | AimedTap {
  return "find" in target ? { kind: "aimed-tap", on: target, ...options } : { kind: "tap", at: target };
}

/** Gestures, and the effect that they should have. */
export interface Move<T extends object = object> {
  gestures: readonly (Gesture | AimedTap)[];
  /** What must show first. Default, for the first move: all round its touches looks as it did when it was planned. */
  given?: Locator;
  /** How long `given` may take to show. Default 0. */
  givenWithinMs?: number;
  /** First wait for `region` to hold still for this long. One that keeps moving is waited on for a second. */
  calmMs?: number;
  /** What shows once it has worked; a function is handed the frame before. Default: any change in `region` or, with none, a lasting change that the screen was not making by itself. */
  until?: Locator<T> | ((before: Frame) => Locator<T>);
  /** Where its effect shows, in pixels. Default: anywhere. */
  region?: Rect;
  /** The region must then hold still for this long, with the effect still showing. */
  restMs?: number;
  /** Whether a move that changed nothing at all is made once more. Default true. */
  retry?: boolean;
  /** It does no harm even if the moves before it were lost, so on a slow device it need not wait for their effects. */
  independent?: boolean;
  /** Called once its effect has been seen. */
  onSeen?(): void;
}

/** `until`, `region` and `retry` are as in a `Move`, for gestures that are given by themselves. */
export interface ActOptions<T extends object = object> extends Pick<Move<T>, "until" | "region" | "retry"> {
  /** The frame that the gestures were planned on. Default: the latest. */
  frame?: Frame;
  /** How long an effect may take. Default 5,000, or longer in a game that has been slow to answer. */
  timeoutMs?: number;
  /** After each move a mouse is taken off this area, in pixels, where its hover could pass for a mark. */
  pointerAwayFrom?: Rect;
}

/** What came of one move. "moved": the screen changed first, so it was not made. "unsent": a move before it failed. */
export type MoveOutcome = "expected" | "nothing" | "other" | "moved" | "unsent";

/** How acting ended. `outcomes` has one for each move, and `made` counts those that were sent. */
export type Acted<T extends object = object> = { outcomes: MoveOutcome[]; made: number } & (
  | { outcome: "expected"; match: Match<T> }
  /** Nothing changed; something other than the expected did; or the screen moved first, and the move was not made. */
  | { outcome: "nothing" | "other" | "moved"; why: string }
);

/** Makes gestures, or a list of moves in turn, and waits for their effect. It stops at the first that fails. */
export type Act = <T extends object = object>(
  gestures: Gesture | AimedTap | readonly (Gesture | AimedTap)[] | readonly Move<T>[],
  options?: ActOptions<T>,
) => Promise<Acted<T>>;
