import { BotError } from "../base/errors.ts";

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
