import type { Point, Rect } from "tapwright";
import { grown, type Lattice } from "tapwright/vision";

/** Block lengths, or `null` for a hidden clue. */
export type LineClue = number[] | null;

export interface Board {
  lattice: Lattice;
  rows: LineClue[];
  columns: LineClue[];
  /** A string per row: `#` filled, `x` crossed, `.` blank, `?` covered. */
  cells: string[];
  /** Its blank cells are no darker than the page, so in a game that whitens empty cells they are marked already. */
  blanksArePale: boolean;
  /** A pop-up shades it. */
  dimmed: boolean;
}

export function cellBox({ xs, ys }: Lattice, column: number, row: number): Rect {
  return { x: xs[column], y: ys[row], width: xs[column + 1] - xs[column], height: ys[row + 1] - ys[row] };
}

export function gridBox({ xs, ys }: Lattice): Rect {
  return { x: xs[0], y: ys[0], width: xs[xs.length - 1] - xs[0], height: ys[ys.length - 1] - ys[0] };
}

export function pitchOf(lattice: Lattice): number {
  return gridBox(lattice).width / (lattice.xs.length - 1);
}

export function scaledLattice({ xs, ys }: Lattice, factor: number): Lattice {
  return { xs: xs.map((x) => x * factor), ys: ys.map((y) => y * factor) };
}

/** A cell without its lines. */
export function middleOf(lattice: Lattice, { x, y }: Point): Rect {
  return grown(cellBox(lattice, x, y), -pitchOf(lattice) * 0.22);
}
