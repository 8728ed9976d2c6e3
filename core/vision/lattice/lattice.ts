import { type Frame, perFrame } from "../../base/frame.ts";
import { greyOf } from "../plane.ts";
import type { Lattice } from "./cells.ts";
import { type Comb, findCombs } from "./combs.ts";
import { type Axis, axesOf, hasEdge, straightness } from "./edges.ts";
import { findTiles } from "./tiles.ts";

/** Cells from `left` and `top`, up to but not including `right` and `bottom`. */
interface Span {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const FEWEST_CELLS_A_SIDE = 3;
const LEAST_SQUARENESS = 0.8;
const UNEVEN_SHARE = 0.03;
const OPEN_CELL_PENALTY = 0.8;
/** In cells. */
const MOST_OFF_PICTURE = 0.12;
/** In cells: how far from its line it is looked for, and what is left out at each corner. */
const CELL_SIDE = { reach: 0.1, corner: 0.15 };
const LEAST_OUTLINE_DRAWN = 0.6;

/** One more line at each end, which may be too faint for the comb or lie on the picture's edge. */
function extended({ lines, pitch }: Comb, limit: number): number[] {
  const [before, after] = [lines[0] - pitch, lines[lines.length - 1] + pitch];
  return [
    ...(before > -pitch * MOST_OFF_PICTURE ? [Math.max(0, before)] : []),
    ...lines,
    ...(after < limit + pitch * MOST_OFF_PICTURE ? [Math.min(limit, after)] : []),
  ];
}

/** `[line][cell]`: whether that side of that cell is drawn. The picture's own edge counts as drawn. */
function sidesAlong(axis: Axis, lines: number[], crossing: number[], pitch: number): boolean[][] {
  const reach = Math.max(2, pitch * CELL_SIDE.reach);
  return lines.map((at) =>
    crossing
      .slice(1)
      .map(
        (end, i) =>
          Math.min(at, axis.positions - at) <= reach ||
          hasEdge(axis, at, reach, crossing[i] + pitch * CELL_SIDE.corner, end - pitch * CELL_SIDE.corner),
      ),
  );
}

/** The block of cells with the greatest total, by Kadane's method on each band of rows. */
function bestSpan(worth: number[][]): Span & { total: number } {
  let best = { left: 0, top: 0, right: 0, bottom: 0, total: 0 };
  for (let top = 0; top < worth.length; top++) {
    const columns = worth[0].map(() => 0);
    for (let bottom = top + 1; bottom <= worth.length; bottom++) {
      for (let x = 0, left = 0, total = 0; x < columns.length; x++) {
        columns[x] += worth[bottom - 1][x];
        if (total <= 0) [left, total] = [x, 0];
        total += columns[x];
        if (total > best.total) best = { left, top, right: x + 1, bottom, total };
      }
    }
  }
  return best;
}

/** Filled cells may hide the lines between them, so a block grows while an outline still closes round it. */
function grownToOutline(span: Span, flat: boolean[][], upright: boolean[][]): Span {
  let { left, top, right, bottom } = span;
  const mostly = (line: boolean[] | undefined, from: number, to: number): boolean =>
    !!line && line.slice(from, to).filter(Boolean).length >= (to - from) * LEAST_OUTLINE_DRAWN;
  const furthest = (
    lines: boolean[][],
    ends: boolean[][],
    edge: number,
    step: number,
    from: number,
    to: number,
  ): number => {
    let reached = edge;
    for (
      let next = edge + step;
      lines[next] && ends[from][Math.min(next, next - step)] && ends[to][Math.min(next, next - step)];
      next += step
    ) {
      if (mostly(lines[next], from, to)) reached = next;
    }
    return reached;
  };
  for (let round = 0; round < 2; round++) {
    [top, bottom] = [furthest(flat, upright, top, -1, left, right), furthest(flat, upright, bottom, 1, left, right)];
    [left, right] = [furthest(upright, flat, left, -1, top, bottom), furthest(upright, flat, right, 1, top, bottom)];
  }
  return { left, top, right, bottom };
}

/** A wide gutter has two edges, and beside strong tiles one of them may be taken for its middle. The tiles tell. */
function onGutters(frame: Frame, { xs, ys }: Lattice): Lattice {
  const isUneven = (lines: number[]): boolean => {
    const steps = lines.slice(1).map((at, i) => at - lines[i]);
    return Math.max(...steps) - Math.min(...steps) > 2 + Math.min(...steps) * UNEVEN_SHARE;
  };
  const tiles = isUneven(xs) || isUneven(ys) ? findTiles(frame) : undefined;
  const isNear = (lines: number[], others: number[]): boolean =>
    lines.length === others.length && Math.abs(lines[1] - others[1]) < (lines[1] - lines[0]) / 3;
  return tiles?.isWhole && isNear(xs, tiles.xs) && isNear(ys, tiles.ys) ? { xs: tiles.xs, ys: tiles.ys } : { xs, ys };
}

/** Grids of near-square cells, likeliest first. One grid may come twice: out to its outline, and its ruled core alone. */
export const findLattices: (frame: Frame) => Lattice[] = perFrame((frame) => {
  const { horizontal, vertical } = axesOf(greyOf(frame));
  const rowCombs = findCombs(straightness(horizontal));
  const found: (Lattice & { score: number })[] = [];
  for (const columns of rowCombs.length ? findCombs(straightness(vertical)) : []) {
    for (const rows of rowCombs) {
      if (Math.min(columns.pitch / rows.pitch, rows.pitch / columns.pitch) < LEAST_SQUARENESS) continue;
      const [xs, ys] = [extended(columns, frame.width), extended(rows, frame.height)];
      const [flat, upright] = [sidesAlong(horizontal, ys, xs, rows.pitch), sidesAlong(vertical, xs, ys, columns.pitch)];
      const core = bestSpan(
        ys
          .slice(1)
          .map((_, y) =>
            xs
              .slice(1)
              .map((_, x) =>
                flat[y][x] && flat[y + 1][x] && upright[x][y] && upright[x + 1][y] ? 1 : -OPEN_CELL_PENALTY,
              ),
          ),
      );
      if (Math.min(core.right - core.left, core.bottom - core.top) < FEWEST_CELLS_A_SIDE) continue;
      const outline = grownToOutline(core, flat, upright);
      const grew = (["left", "top", "right", "bottom"] as const).some((side) => outline[side] !== core[side]);
      for (const { left, top, right, bottom } of grew ? [outline, core] : [core]) {
        found.push({ xs: xs.slice(left, right + 1), ys: ys.slice(top, bottom + 1), score: core.total * rows.pitch });
      }
    }
  }
  return found
    .sort((a, b) => b.score - a.score)
    .map((lattice, i) => (i ? { xs: lattice.xs, ys: lattice.ys } : onGutters(frame, lattice)));
});
