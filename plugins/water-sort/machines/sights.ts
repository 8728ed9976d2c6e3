import { type Reader, reader } from "tapwright";
import { readLevel, type SeenLevel } from "../reader/read-level.ts";

/** Some liquid is brighter than this unless something shades the level. */
const DIMMEST_LIQUID = 150;

export const anyLevel: Reader<SeenLevel> = reader("a level", (frame) => {
  const reading = readLevel(frame);
  const isDimmed = ({ palette }: SeenLevel): boolean => Math.max(...[...palette.values()].flat()) <= DIMMEST_LIQUID;
  return reading.kind === "found" && isDimmed(reading.value)
    ? { kind: "absent", reason: "It is dimmed behind something." }
    : reading;
});
