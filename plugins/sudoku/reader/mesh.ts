import type { Point, Rect } from "tapwright";
import type { Mesh } from "tapwright/vision";

/** Clockwise from the top left. */
export function outerCorners(mesh: Mesh): Point[] {
  return [mesh[0][0], mesh[0][9], mesh[9][9], mesh[9][0]];
}

export function cornersOf(mesh: Mesh, cell: number): Point[] {
  const [row, column] = [Math.floor(cell / 9), cell % 9];
  return [mesh[row][column], mesh[row][column + 1], mesh[row + 1][column + 1], mesh[row + 1][column]];
}

function spanning([topLeft, , bottomRight]: Point[]): Rect {
  return { ...topLeft, width: bottomRight.x - topLeft.x, height: bottomRight.y - topLeft.y };
}

/** Boxes are for an upright grid, as on a live screen. */
export const gridBox = (mesh: Mesh): Rect => spanning(outerCorners(mesh));
export const cellBox = (mesh: Mesh, cell: number): Rect => spanning(cornersOf(mesh, cell));
