import { type Frame, perFrame } from "../../base/frame.ts";
import { centreOf, distance, type Rect } from "../../base/geometry.ts";
import { median, quantile } from "../../base/statistics.ts";
import { findBlobs } from "../blobs.ts";
import type { Lattice } from "./cells.ts";

/** Summed over three channels. A pale tile on a white page differs by little more. */
const FAINTEST_EDGE = 9;
const SMALLEST_TILE = 14;
const FEWEST_TILES_A_SIDE = 3;
/** In tile sides, from one centre to the next. Blocks of tiles may stand further apart than tiles do. */
const STEP = { least: 0.98, most: 1.55 };
const LEAST_SHARE_FOUND = 0.6;
/** In its own sides. */
const TILE = { mostOblong: 0.15, mostOffRank: 0.2, mostOffPlace: 0.1, leastAlike: 0.78, leastInPlace: 0.75 };
/** Above the median, since a tile that is outlined is smaller within. */
const FULL_SIZE_QUANTILE = 0.75;

/** Squarish patches of even colour, whatever is written on them. */
function squaresIn({ width, height, data }: Frame): Rect[] {
  const step = (a: number, b: number): number =>
    Math.abs(data[a] - data[b]) + Math.abs(data[a + 1] - data[b + 1]) + Math.abs(data[a + 2] - data[b + 2]);
  const even = new Uint8Array(width * height);
  for (let y = 0; y < height - 1; y++)
    for (let i = y * width, end = i + width - 1; i < end; i++)
      if (step(4 * i, 4 * i + 4) < FAINTEST_EDGE && step(4 * i, 4 * (i + width)) < FAINTEST_EDGE) even[i] = 1;
  return findBlobs({ width, height, data: even }, 0, false).blobs.filter(
    (blob) =>
      blob.width >= SMALLEST_TILE &&
      Math.abs(blob.width - blob.height) < blob.width * TILE.mostOblong &&
      blob.area > blob.width * blob.height * 0.5,
  );
}

/** The longest run of places, a tile's step apart, that several of these centres share. */
function ranksOf(centres: number[], side: number): number[] {
  const groups: number[][] = [];
  for (const centre of centres.toSorted((a, b) => a - b)) {
    const last = groups.at(-1);
    if (last && centre - last[0] < side * TILE.mostOffRank) last.push(centre);
    else groups.push([centre]);
  }
  const runs: number[][] = [];
  for (const place of groups.filter(({ length }) => length > 1).map(median)) {
    const run = runs.find((other) => {
      const step = (place - other[other.length - 1]) / side;
      return step > STEP.least && step < STEP.most;
    });
    if (run) run.push(place);
    else runs.push([place]);
  }
  return runs.sort((a, b) => b.length - a.length)[0] ?? [];
}

function guttersOf(ranks: number[]): number[] {
  const half = median(ranks.slice(1).map((at, i) => at - ranks[i])) / 2;
  return [ranks[0] - half, ...ranks.slice(1).map((at, i) => (at + ranks[i]) / 2), ranks[ranks.length - 1] + half];
}

/** The largest grid of tiles of one size, by the centres of its gutters. It needs no lines, nor even spacing. `isWhole`: no tile is hidden. */
export const findTiles: (frame: Frame) => (Lattice & { isWhole: boolean }) | undefined = perFrame((frame) => {
  const squares = squaresIn(frame);
  const [tiles = []] = [...new Set(squares.map(({ width }) => width))]
    // A tile that is outlined, as a highlight, is smaller within.
    .map((side) => squares.filter(({ width }) => width <= side && width > side * TILE.leastAlike))
    .filter(({ length }) => length >= FEWEST_TILES_A_SIDE ** 2)
    .sort((a, b) => b.length * b[0].width - a.length * a[0].width);
  const side = quantile(
    tiles.map(({ width }) => width),
    FULL_SIZE_QUANTILE,
  );
  // An edge is marked on the pixel before it, so a patch ends one short.
  const [columns, rows] = (["x", "y"] as const).map((axis) =>
    ranksOf(
      tiles.map((tile) => centreOf(tile)[axis] + 0.5),
      side,
    ),
  );
  const isGrid =
    Math.min(columns.length, rows.length) >= FEWEST_TILES_A_SIDE &&
    tiles.length >= columns.length * rows.length * LEAST_SHARE_FOUND;
  if (!isGrid) return undefined;
  const hasTile = (x: number, y: number): boolean =>
    squares.some(
      (square) =>
        square.width > side * TILE.leastInPlace && distance(centreOf(square), { x, y }) < side * TILE.mostOffPlace,
    );
  const isWhole = columns.every((x) => rows.every((y) => hasTile(x, y)));
  return { xs: guttersOf(columns), ys: guttersOf(rows), isWhole };
});
