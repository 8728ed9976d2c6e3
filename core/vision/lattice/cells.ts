import type { Rect } from "../../base/geometry.ts";

/** An upright grid of cells, by the centres of its lines. */
export interface Lattice {
  xs: number[];
  ys: number[];
}

/** A lattice's cells, in reading order. */
export function cellsOf({ xs, ys }: Lattice): Rect[] {
  return ys
    .slice(1)
    .flatMap((bottom, row) =>
      xs
        .slice(1)
        .map((right, column) => ({ x: xs[column], y: ys[row], width: right - xs[column], height: bottom - ys[row] })),
    );
}
