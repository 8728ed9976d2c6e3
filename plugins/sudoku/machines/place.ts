// Where a grid that was read stands now.

import type { DigitClassifier, Frame, Match } from "tapwright";
import { changedShare, distance } from "tapwright/vision";
import { digitIn } from "../reader/cells.ts";
import { cellBox, gridBox } from "../reader/mesh.ts";
import { meshesIn, type SeenGrid } from "../reader/read-grid.ts";

/** A highlight may reach the grid's edge for a box's width. */
const HIGHLIGHTED_EDGE_SHARE = 0.45;
/** A picker hides the rest of the digits. */
const LEAST_SHOWN_SHARE = 0.6;

/** The grid's edges look as they did. */
export function isInPlace(grid: Match<SeenGrid>, frame: Frame): boolean {
  const { x, y, width, height } = gridBox(grid.mesh);
  const edges = [y - 3, y + height].map((top) => ({ x, y: top, width, height: 3 }));
  return edges.every((edge) => changedShare(grid.frame, frame, edge) <= HIGHLIGHTED_EDGE_SHARE);
}

/** The same grid, if it shows in another place. Changed edges do not prove that, since a picker may shade them. */
export function movedGrid(grid: Match<SeenGrid>, frame: Frame, digits: DigitClassifier): SeenGrid | undefined {
  if (isInPlace(grid, frame)) return undefined;
  const filled = [...grid.givens].flatMap((digit, cell) => (digit === "0" ? [] : cell));
  for (const mesh of meshesIn(frame, true)) {
    const now = { ...grid, mesh };
    const shown = filled.filter((cell) => digitIn(frame, now, cell, digits) === Number(grid.givens[cell]));
    if (shown.length < filled.length * LEAST_SHOWN_SHARE) continue;
    const hasShifted = (cell: number): boolean =>
      distance(cellBox(mesh, cell), cellBox(grid.mesh, cell)) > cellBox(mesh, cell).width / 10;
    return frame.width !== grid.frame.width || [0, 80].some(hasShifted) ? now : undefined;
  }
  return undefined;
}
