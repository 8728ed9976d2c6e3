import type { Frame } from "../base/frame.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { Reading } from "../vision/reading.ts";
import { type Locator, locator, miss } from "./locator.ts";

/** A locator that matches only a reading which the game's rules confirm. */
export interface Reader<T extends object> extends Locator<T> {
  /** Matches while the thing shows and cannot be read. */
  readonly doubtful: Locator<{ reason: string; advice?: string; isCovered?: boolean }>;
}

/**
 * Makes a locator of a game's own reader, which is asked once for each frame. What `isDimmed` holds for lies behind a
 * pop-up, and does not match.
 */
export function reader<T extends object>(
  description: string,
  read: (frame: Frame, eyes: Eyes) => Reading<T> | Promise<Reading<T>>,
  { isDimmed }: { isDimmed?(found: T, frame: Frame): boolean } = {},
): Reader<T> {
  const reading = locator(description, read);
  const readingOf = (frame: Frame, eyes: Eyes): Promise<Reading<T>> => reading.find(frame, eyes) as Promise<Reading<T>>;
  return {
    ...locator(description, async (frame, eyes) => {
      const seen = await readingOf(frame, eyes);
      if (seen.kind !== "found") return miss(seen.reason.replace(/\.$/, ""));
      return isDimmed?.(seen.value, frame) ? miss("It is dimmed behind something") : seen.value;
    }),
    doubtful: locator(`${description} that cannot be read`, async (frame, eyes) => {
      const seen = await readingOf(frame, eyes);
      return seen.kind === "doubtful" ? seen : undefined;
    }),
  };
}
