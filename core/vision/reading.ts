import { BotError } from "../base/errors.ts";
import { type Frame, halved } from "../base/frame.ts";

/** What a game's reader makes of a picture. A `reason` is a sentence for a person. */
export type Reading<T> =
  | { kind: "found"; value: T }
  /** The thing is not in the picture. */
  | { kind: "absent"; reason: string }
  /**
   * It is there, but the game's rules do not confirm what was read. `advice` is a next step that fits this cause.
   * `isCovered`: something lies over it, and may yet go away.
   */
  | { kind: "doubtful"; reason: string; advice?: string; isCovered?: boolean };

/** What was found. Otherwise it throws a `BotError` coded "absent" or "doubtful", which ends with the
 * reading's own advice, or else `advice`. */
export function required<T>(reading: Reading<T>, advice: string): T {
  if (reading.kind === "found") return reading.value;
  throw new BotError(reading.kind, `${reading.reason} ${(reading.kind === "doubtful" && reading.advice) || advice}`);
}

/** The reading of a puzzle that something hides in part. */
export function coveredReading(reason: string): Reading<never> {
  return { kind: "doubtful", reason, advice: "Wait for it to go, or move it aside, and try again.", isCovered: true };
}

/** The reading of a puzzle that runs off the picture. */
export function cutOffReading(reason: string): Reading<never> {
  return { kind: "doubtful", reason, advice: "Scroll or zoom out until all of it shows, and try again." };
}

/** How a reader treats a large picture. */
export interface Halving<T> {
  /** A picture of more pixels is read at half size first. One of four times as many is never read whole. */
  largePixels: number;
  /** What was found at half size, in the whole picture's pixels. */
  doubled(found: T): T;
  /** Whether a reading at half size is the last word. */
  isFinal(reading: Reading<T>): boolean;
}

/** Bounds a reader's work on a large picture. */
export function readHalvedFirst<T>(frame: Frame, read: (frame: Frame) => Reading<T>, halving: Halving<T>): Reading<T> {
  const pixels = frame.width * frame.height;
  if (pixels <= halving.largePixels) return read(frame);
  const small = readHalvedFirst(halved(frame), read, halving);
  const quick = small.kind === "found" ? { ...small, value: halving.doubled(small.value) } : small;
  if (halving.isFinal(small) || pixels > 4 * halving.largePixels) return quick;
  const whole = read(frame);
  return whole.kind === "found" || quick.kind !== "found" ? whole : quick;
}
