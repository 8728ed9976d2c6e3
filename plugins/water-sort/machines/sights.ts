import { type Reader, reader } from "tapwright";
import { readLevel, type SeenLevel } from "../reader/read-level.ts";

/** Some liquid is brighter than this unless something shades the level. */
const DIMMEST_LIQUID = 150;

/** A water-sort level whose layers add up. */
export const anyLevel: Reader<SeenLevel> = reader("a level", readLevel, {
  isDimmed: ({ palette }) => Math.max(...[...palette.values()].flat()) <= DIMMEST_LIQUID,
});
