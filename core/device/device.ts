import type { Clock } from "../base/clock.ts";
import { StaleFrameError } from "../base/errors.ts";
import type { PracticeScore } from "../base/events.ts";
import { type Frame, sameSize } from "../base/frame.ts";
import type { Rect, Size } from "../base/geometry.ts";
import type { Gesture } from "../base/gestures.ts";

/** Asks for a frame for play in real time. */
export interface FastCapture {
  region?: Rect;
}

/** The service that takes a picture of the game. */
export interface Capture {
  /** With `fast`, speed counts for more than exact colours, and only its `region` need be fresh. */
  capture(signal: AbortSignal, fast?: FastCapture): Promise<Frame>;
}

/** OK, Cancel, or the text to give. */
export type DialogAnswer = boolean | string;
/** Gives undefined for a question that it will not answer. */
export type DialogAnswerer = (question: string) => DialogAnswer | undefined;

/** The service that makes gestures. */
export interface Input {
  /** Throws `StaleFrameError` if the screen is no longer the size that the gestures were planned on. */
  perform(gestures: readonly Gesture[], plannedOn: Size, signal: AbortSignal): Promise<void>;
  /** Whether it takes a "restart" gesture. */
  readonly canRestart?: boolean;
  /** Whether it has a pointer that hovers, and a right button. */
  readonly hasMouse?: boolean;
  /** For a browser: how to answer the next question of its page, if at all. */
  answerNextDialog?(answerTo: DialogAnswerer | undefined): void;
}

/** The app that has the screen. `isGame` is known where the profile names the game's app. */
export interface FrontApp {
  name: string;
  isGame?: boolean;
}

/** What a gesture and each step of a drag cost, with a note on how the target captures. */
export interface GestureCosts {
  gestureMs: number;
  stepMs: number;
  note: string;
}

/** An open target. */
export interface Device extends Capture, Input {
  /** Default: real time. */
  readonly clock?: Clock;
  /** A capture may run while a gesture is still being made. */
  readonly capturesDuringGestures?: boolean;
  /** A practice game's own count. */
  readonly score?: PracticeScore;
  /** As of the last capture, on a target that can tell. */
  readonly front?: FrontApp;
  /** For `bot doctor`. It must not touch the game. */
  measure?(signal: AbortSignal): Promise<GestureCosts>;
  close?(): Promise<void>;
}

export function refuseIfResized(plannedOn: Size, now: Size): void {
  if (sameSize(plannedOn, now)) return;
  throw new StaleFrameError(
    `The screen went from ${plannedOn.width}x${plannedOn.height} to ${now.width}x${now.height}.`,
  );
}
