import type { Point, Rect } from "tapwright";
import { cellBox, type Lattice, meshOf } from "tapwright/vision";

/** Cells are counted from 0 in reading order. */
export const placeOf = (cell: number): Point => ({ x: cell % 9, y: Math.floor(cell / 9) });

/** For an upright grid, as on a live screen. */
export const boxOf = (lattice: Lattice, cell: number): Rect => cellBox(lattice, placeOf(cell));

/** Clockwise from the top left. With a `side` of 9, those of the whole grid. */
export function cornersOf(lattice: Lattice, cell: number, side = 1): Point[] {
  const mesh = meshOf(lattice);
  const { x, y } = placeOf(cell);
  return [mesh[y][x], mesh[y][x + side], mesh[y + side][x + side], mesh[y + side][x]];
}
