import { type Reader, reader } from "tapwright";
import { isShaded, medianColour } from "tapwright/vision";
import { readLevel, type SeenLevel } from "../reader/read-level.ts";

/** A water-sort level whose layers add up. */
export const anyLevel: Reader<SeenLevel> = reader("a level", readLevel, {
  isDimmed: ({ palette, boxes }, frame) => {
    const glass = boxes.map((box) => medianColour(frame, box));
    return isShaded(frame, ...palette.values(), ...glass);
  },
});
