import type { Frame } from "../../base/frame.ts";
import { grown, type Point, type Rect } from "../../base/geometry.ts";
import { changedShare } from "../changes.ts";

/** The crossings of a grid's lines, `[row][column]`, as they lie in the picture. */
export type Mesh = Point[][];

/** A grid of cells, by the centres of its lines. */
export interface Lattice {
  xs: number[];
  ys: number[];
  /** In a photo, where the lines are neither straight nor upright. */
  mesh?: Mesh;
}

/** Of a cell, on each side: its lines, and a bevel or an outline. */
const BORDER_SHARE = 0.22;
const RIM_SHARE_OF_CELL = 0.08;
/** A game may highlight a row, a column or a box, out to the grid's edge. */
const HIGHLIGHTED_RIM_SHARE = 0.45;

/** `x` is the cell's column and `y` its row. */
export function cellBox({ xs, ys }: Lattice, { x, y }: Point): Rect {
  return { x: xs[x], y: ys[y], width: xs[x + 1] - xs[x], height: ys[y + 1] - ys[y] };
}

/** A lattice's cells, in reading order. */
export function cellsOf(lattice: Lattice): Rect[] {
  return lattice.ys.slice(1).flatMap((_, y) => lattice.xs.slice(1).map((_, x) => cellBox(lattice, { x, y })));
}

/** The box round all of a lattice's cells. */
export function gridBox({ xs, ys }: Lattice): Rect {
  return { x: xs[0], y: ys[0], width: xs[xs.length - 1] - xs[0], height: ys[ys.length - 1] - ys[0] };
}

/** The width of a cell. */
export function pitchOf(lattice: Lattice): number {
  return gridBox(lattice).width / (lattice.xs.length - 1);
}

/** A cell without its lines. */
export function middleOf(lattice: Lattice, cell: Point): Rect {
  return grown(cellBox(lattice, cell), -pitchOf(lattice) * BORDER_SHARE);
}

/** Where a lattice's lines cross. */
export function meshOf({ xs, ys, mesh }: Lattice): Mesh {
  return mesh ?? ys.map((y) => xs.map((x) => ({ x, y })));
}

/** The lattice of a square mesh. Its `xs` and `ys` follow the diagonal. */
export function latticeOf(mesh: Mesh): Lattice {
  return { xs: mesh.map((row, i) => row[i].x), ys: mesh.map((row, i) => row[i].y), mesh };
}

/** The same lattice in a picture of another size. */
export function scaledLattice({ xs, ys, mesh }: Lattice, factor: number): Lattice {
  const lattice = { xs: xs.map((x) => x * factor), ys: ys.map((y) => y * factor) };
  return mesh ? latticeOf(mesh.map((row) => row.map(({ x, y }) => ({ x: x * factor, y: y * factor })))) : lattice;
}

/** Judges by the outer half of the border, which no mark touches and any shift of the grid changes. */
export function hasGridMoved(
  lattice: Lattice,
  before: Frame,
  after: Frame,
  mostChange = HIGHLIGHTED_RIM_SHARE,
): boolean {
  const { x, y, width, height } = gridBox(lattice);
  const depth = Math.max(2, pitchOf(lattice) * RIM_SHARE_OF_CELL);
  const rims = [
    { x, y: y - depth, width, height: depth },
    { x, y: y + height, width, height: depth },
    { x: x - depth, y, width: depth, height },
    { x: x + width, y, width: depth, height },
  ];
  return rims.some((rim) => changedShare(before, after, rim) > mostChange);
}
