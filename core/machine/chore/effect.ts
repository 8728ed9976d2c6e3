import { differ, type Frame } from "../../base/frame.ts";
import { grown, type Rect } from "../../base/geometry.ts";
import { type Locator, locator, miss } from "../../screen/locator.ts";
import type { Bot } from "../bot.ts";

const PARTS_A_SIDE = 16;
/** Most counters and idle animations show themselves in this time. */
const WATCH_MS = 400;

function partsOf({ width, height }: Frame): Rect[] {
  const size = { width: width / PARTS_A_SIDE, height: height / PARTS_A_SIDE };
  return Array.from({ length: PARTS_A_SIDE ** 2 }, (_, i) => ({
    x: (i % PARTS_A_SIDE) * size.width,
    y: Math.floor(i / PARTS_A_SIDE) * size.height,
    ...size,
  }));
}

/** A change where the screen was not changing by itself, since `earlier` and for a moment more. */
export async function anyEffect({ screen, clock }: Bot, earlier: Frame): Promise<(before: Frame) => Locator> {
  await clock.sleep(WATCH_MS);
  const later = await screen.look();
  const still = partsOf(later).filter((part) => !differ(earlier, later, grown(part, part.width / 4, part.height / 4)));
  // On a screen that is all in motion, any change must do.
  const watched = still.length ? still : partsOf(later);
  return (before) =>
    locator("a change on screen", (frame) =>
      watched.some((part) => differ(before, frame, part)) ? {} : miss("nothing changed"),
    );
}
