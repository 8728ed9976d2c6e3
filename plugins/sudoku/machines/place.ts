// Where a grid that was read stands now.

import type { DigitClassifier, Frame, Match } from "tapwright";
import { distance, findGrids, hasGridMoved } from "tapwright/vision";
import { digitIn } from "../reader/cells.ts";
import { boxOf } from "../reader/places.ts";
import { type SeenGrid, SIZE } from "../reader/read-grid.ts";

/** A picker hides the rest of the digits. */
const LEAST_SHOWN_SHARE = 0.6;

/** The grid's edges look as they did. */
export function isInPlace(grid: Match<SeenGrid>, frame: Frame): boolean {
  return !hasGridMoved(grid.lattice, grid.frame, frame);
}

/** The same grid, if it shows in another place. Changed edges do not prove that, since a picker may shade them. */
export function movedGrid(grid: Match<SeenGrid>, frame: Frame, digits: DigitClassifier): SeenGrid | undefined {
  if (isInPlace(grid, frame)) return undefined;
  const filled = [...grid.givens].flatMap((digit, cell) => (digit === "0" ? [] : cell));
  for (const lattice of findGrids(frame, SIZE)) {
    const now = { ...grid, lattice };
    const shown = filled.filter((cell) => digitIn(frame, now, cell, digits) === Number(grid.givens[cell]));
    if (shown.length < filled.length * LEAST_SHOWN_SHARE) continue;
    const hasShifted = (cell: number): boolean =>
      distance(boxOf(lattice, cell), boxOf(grid.lattice, cell)) > boxOf(lattice, cell).width / 10;
    return frame.width !== grid.frame.width || [0, 80].some(hasShifted) ? now : undefined;
  }
  return undefined;
}
