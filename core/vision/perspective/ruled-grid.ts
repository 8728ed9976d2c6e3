import { distance } from "../../base/geometry.ts";
import { median, quantile, sum } from "../../base/statistics.ts";
import type { Mesh } from "../lattice/cells.ts";
import { boxBlur, type Plane, resized } from "../plane.ts";
import { findTilings, type Tiling } from "./holes.ts";
import { fitProjection, type Projection, sampleAt } from "./homography.ts";

const WORKING_SIDE = 560;
/** Shares of the paper's brightness by which a line may be darker: ordinary, blurred and bold. */
const INK_LEVELS = [0.045, 0.022, 0.1];
const LEAST_SHARE_RULED = 0.62;
const OFFSETS = Array.from({ length: 15 }, (_, i) => (i - 7) * 0.04);
/** In cells: left out at each end of a side, where lines cross. */
const CORNER = 0.1;
/** The faintest that a usual line is taken to be, and the share of that at which a side counts in full. */
const DRAWN = { faintestUsual: 0.004, fullAt: 0.4 };
/** What an enclosed cell counts for, in sides. */
const CELL_WEIGHT = 0.1;
/** The quantile of the evidence that is a strong line, the share of that which is the floor, and the weight of a side one further off. */
const SNAPPING = { strong: 0.95, floor: 0.25, farWeight: 0.4 };

/** How much darker (or with `sign` -1, lighter) each pixel is than its surroundings, whatever the lighting. */
function inkOf(grey: Plane, sign: number): Plane {
  const ink = boxBlur(grey, 1);
  const radius = Math.max(4, Math.round(Math.min(grey.width, grey.height) / 70));
  let paper = boxBlur(grey, radius).data;
  // A thick line drags the mean towards itself and would hide a thin one that meets it, so ink is left out, twice over.
  for (let round = 0; round < 2; round++) {
    for (let i = 0; i < paper.length; i++) if (sign * (ink.data[i] - paper[i]) > 0) paper[i] = ink.data[i];
    paper = boxBlur({ ...ink, data: paper }, radius).data;
  }
  for (let i = 0; i < paper.length; i++)
    ink.data[i] = (sign * (paper[i] - ink.data[i])) / (sign > 0 ? paper[i] + 10 : 265 - paper[i]);
  return ink;
}

/** The ink along a line of the grid from `from` to `to`, shifted sideways by `offset`; low if it has any gap. */
function inkAlong(
  ink: Plane,
  project: Projection,
  isFlat: boolean,
  line: number,
  from: number,
  to: number,
  offset: number,
): number {
  const [a, b] = [from, to].map((along) =>
    project(isFlat ? { x: along, y: line + offset } : { x: line + offset, y: along }),
  );
  let [total, least] = [0, 1];
  for (let i = 0.5; i < 8; i++) {
    const [x, y] = [a.x + ((b.x - a.x) * i) / 8, a.y + ((b.y - a.y) * i) / 8];
    const value = x > -2 && y > -2 && x < ink.width + 2 && y < ink.height + 2 ? sampleAt(ink, x, y) : 0;
    total += value;
    least = Math.min(least, value);
  }
  return (total / 8 + least) / 2;
}

/** Of the places where a grid of this size could lie on a tiling, the one with most of its lines drawn. */
function bestWindow(
  ink: Plane,
  { project, cells }: Tiling,
  across: number,
): { project: Projection; share: number; area: number } {
  const range = (axis: "x" | "y"): number[] => {
    const values = cells.map((cell) => cell[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const first = Math.min(low, high - across + 1) - 1;
    return Array.from({ length: Math.max(low + across - 1, high) + 3 - first }, (_, i) => first + i - 0.5);
  };
  const [xs, ys] = [range("x"), range("y")];
  const strength = (isFlat: boolean, lines: number[], crossing: number[]): number[][] =>
    lines.map((line) =>
      crossing
        .slice(1)
        .map((end) =>
          Math.max(
            ...OFFSETS.slice(3, -3).map((offset) =>
              inkAlong(ink, project, isFlat, line, end - 1 + CORNER, end - CORNER, offset),
            ),
          ),
        ),
    );
  const [flat, upright] = [strength(true, ys, xs), strength(false, xs, ys)];
  const usual = Math.max(
    DRAWN.faintestUsual,
    median(cells.map(({ x, y }) => flat[ys.indexOf(y - 0.5)][xs.indexOf(x - 0.5)])),
  );
  const drawn = (lines: number[][], first: number, from: number): number =>
    sum(
      lines
        .slice(first, first + across + 1)
        .flatMap((line) =>
          line.slice(from, from + across).map((value) => Math.max(0, Math.min(1, value / usual / DRAWN.fullAt))),
        ),
    );
  let best = { share: -1, x: 0, y: 0 };
  for (let top = 0; top + across < ys.length; top++) {
    for (let left = 0; left + across < xs.length; left++) {
      const inside = cells.filter(
        ({ x, y }) => x > xs[left] && x < xs[left + across] && y > ys[top] && y < ys[top + across],
      ).length;
      const share =
        (drawn(flat, top, left) + drawn(upright, left, top) + inside * CELL_WEIGHT) / (2 * across * (across + 1));
      if (share > best.share) best = { share, x: xs[left], y: ys[top] };
    }
  }
  const shifted: Projection = ({ x, y }) => project({ x: x + best.x, y: y + best.y });
  return {
    project: shifted,
    share: best.share,
    area: distance(shifted({ x: 0, y: 0 }), shifted({ x: across, y: across })),
  };
}

/** Moves each crossing onto the lines that are really there, which on curved paper no one perspective gives. */
function snapped(ink: Plane, project: Projection, across: number): Mesh {
  const indices = Array.from({ length: across + 1 }, (_, i) => i);
  const shifts = (isFlat: boolean): number[][] =>
    indices.map((line) => {
      const evidence = indices
        .slice(1)
        .map((end) => OFFSETS.map((offset) => inkAlong(ink, project, isFlat, line, end - 1, end, offset)));
      const floor = quantile(evidence.flat(), SNAPPING.strong) * SNAPPING.floor;
      return indices.map((at) => {
        const votes = OFFSETS.map(
          (offset, k) =>
            sum(
              [-2, -1, 0, 1].map((d) => (evidence[at + d]?.[k] ?? 0) * (d === -1 || d === 0 ? 1 : SNAPPING.farWeight)),
            ) -
            floor * Math.abs(offset) * 4,
        );
        return OFFSETS[votes.indexOf(Math.max(...votes))];
      });
    });
  const [down, sideways] = [shifts(true), shifts(false)];
  return indices.map((y) => indices.map((x) => project({ x: x + sideways[x][y], y: y + down[y][x] })));
}

/**
 * Finds square grids of `across` cells a side in a photo, through tilt, perspective, shadow and curved paper: likeliest
 * first, and lazily, so that a caller who is content with one pays for one. Rows run left to right as displayed.
 */
export function* findRuledGrids(grey: Plane, across: number): Generator<Mesh> {
  const zoom = Math.min(1, WORKING_SIDE / Math.min(grey.width, grey.height));
  const small = zoom < 1 ? resized(grey, zoom) : grey;
  for (const sign of [1, -1]) {
    const ink = inkOf(small, sign);
    for (const level of INK_LEVELS) {
      const windows = findTilings(ink, level, across)
        .slice(0, 3)
        .map((tiling) => bestWindow(ink, tiling, across));
      for (const { project } of windows
        .filter(({ share }) => share > LEAST_SHARE_RULED)
        .sort((a, b) => b.share * b.area - a.share * a.area)) {
        const refitted = fitProjection(
          snapped(ink, project, across).flatMap((row, y) => row.map((at, x) => [{ x, y }, at] as const)),
        );
        yield snapped(ink, refitted, across).map((row) => row.map(({ x, y }) => ({ x: x / zoom, y: y / zoom })));
      }
    }
  }
}
