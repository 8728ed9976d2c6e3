import { BotError } from "../base/errors.ts";

/** What a game's reader makes of a picture. A `reason` is a sentence for a person. */
export type Reading<T> =
  | { kind: "found"; value: T }
  /** The thing is not in the picture. */
  | { kind: "absent"; reason: string }
  /** It is there, but the game's rules do not bear out what was read. */
  | { kind: "doubtful"; reason: string };

/** What was found. Otherwise it throws a `BotError` coded "absent" or "doubtful", which ends with `advice`. */
export function required<T>(reading: Reading<T>, advice: string): T {
  if (reading.kind === "found") return reading.value;
  throw new BotError(reading.kind, `${reading.reason} ${advice}`);
}
