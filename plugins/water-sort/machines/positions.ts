// Compares readings of a level.

import { distance, median } from "tapwright/vision";
import type { Level } from "../engine/level.ts";
import type { SeenLevel } from "../reader/read-level.ts";

/** A tube that stands higher than its row has been picked up. */
export function liftedTube({ boxes }: SeenLevel): number {
  return boxes.findIndex((box) => {
    const drops = boxes.filter((other) => other !== box).map(({ y, height }) => y + height - box.y - box.height);
    return median(drops.filter((drop) => Math.abs(drop) < box.height / 2)) > box.height * 0.04;
  });
}

/** The same for any names of the colours. */
export function patternOf({ tubes }: Level): string {
  const names = [...new Set(tubes.flat())];
  return tubes.map((tube) => tube.map((name) => names.indexOf(name))).join("|");
}

export function hasShifted(from: SeenLevel, to: SeenLevel): boolean {
  return to.boxes.some((box, i) => distance(box, from.boxes[i]) > 2);
}

export function hasSameHeights(a: Level, b: Level): boolean {
  return a.tubes.every(({ length }, i) => length === b.tubes[i].length);
}
