import type { Rect } from "../base/geometry.ts";
import { asCandidate, type Placed, placed } from "./placed.ts";

/** Of the screen's shorter side: about a fingertip. */
const SIDE_SHARE = 0.04;

/** A fixed place, in shares of the screen from 0 to 1. It matches whatever is there. */
export function point(x: number, y: number): Placed<{ box: Rect }> {
  return placed({
    description: `the point ${x},${y}`,
    async search({ width, height }) {
      const side = SIDE_SHARE * Math.min(width, height);
      const box = { x: x * (width - 1) - side / 2, y: y * (height - 1) - side / 2, width: side, height: side };
      return [asCandidate({ box })];
    },
  });
}
