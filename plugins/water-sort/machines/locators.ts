import { type Reader, reader } from "tapwright";
import { medianColour } from "tapwright/vision";
import { readLevel, type SeenLevel } from "../reader/read-level.ts";

/** Some liquid, or the page behind an empty tube, is brighter than this unless something shades the level. */
const DIMMEST_LIQUID = 150;

/** A water-sort level whose layers add up. */
export const anyLevel: Reader<SeenLevel> = reader("a level", readLevel, {
  isDimmed: ({ palette, boxes }, frame) => {
    const glass = boxes.map((box) => medianColour(frame, box));
    return Math.max(...[...palette.values(), ...glass].flat()) <= DIMMEST_LIQUID;
  },
});
