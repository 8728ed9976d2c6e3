import { centreOf, distance, type Point } from "../../base/geometry.ts";
import { findBlobs } from "../blobs.ts";
import type { Plane } from "../plane.ts";
import { fitProjection, type Projection } from "./homography.ts";

/** A patch of paper that ruled lines enclose. */
interface Hole extends Point {
  /** The side of a square as large. */
  size: number;
}

/** Cells that line up, and the perspective in which cell (0, 0) is centred on the origin. */
export interface Tiling {
  project: Projection;
  cells: Point[];
}

const MOST_SEEDS = 25;
const FEWEST_CELLS = 10;
/** Its size against a grid that fills the picture, its shape, and the share of its box that it fills. */
const HOLE = { mostSize: 1.7, mostAspect: 1.6, leastFill: 0.36 };
/** Another cell of the same grid, in sizes of the first. */
const ALIKE = { least: 0.62, most: 1.6 };
/** Its distance in the same, and the cosine that still counts as a right angle. */
const NEIGHBOUR = { nearest: 0.6, furthest: 1.6, mostCosine: 0.3 };
/** In cells. */
const MOST_OFF_CELL = 0.22;
/** The holes that make one a good seed: their distance in its sizes, and how far their size may differ. */
const COMPANY = { reach: 2.2, sizeLeeway: 0.25 };

function holesIn(ink: Plane, level: number, across: number): Hole[] {
  const paper = new Uint8Array(ink.data.length);
  for (let i = 0; i < paper.length; i++) if (ink.data[i] < level) paper[i] = 1;
  const side = Math.min(ink.width, ink.height);
  return findBlobs({ ...ink, data: paper }, 0, false)
    .blobs.filter(
      ({ width, height, area }) =>
        Math.min(width, height) > Math.max(8, side / across / 7) &&
        Math.max(width, height) < (side / across) * HOLE.mostSize &&
        Math.max(width, height) < HOLE.mostAspect * Math.min(width, height) &&
        area > width * height * HOLE.leastFill,
    )
    .map((blob) => ({ ...centreOf(blob), size: Math.sqrt(blob.width * blob.height) }));
}

/** From one cell and two neighbours at a right angle, takes in ever farther cells and refits the perspective. */
function growFrom(seed: Hole, holes: Hole[], across: number): (Tiling & { members: Hole[] }) | undefined {
  const alike = holes.filter(({ size }) => size > seed.size * ALIKE.least && size < seed.size * ALIKE.most);
  const near = alike
    .filter(
      (hole) =>
        hole !== seed &&
        distance(hole, seed) < seed.size * NEIGHBOUR.furthest &&
        distance(hole, seed) > seed.size * NEIGHBOUR.nearest,
    )
    .map((hole) => ({ x: hole.x - seed.x, y: hole.y - seed.y }))
    .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
  const second = near.find(
    ({ x, y }) =>
      Math.abs(x * near[0].x + y * near[0].y) <
      NEIGHBOUR.mostCosine * Math.hypot(x, y) * Math.hypot(near[0].x, near[0].y),
  );
  if (!second) return undefined;
  const [u, v] = Math.abs(near[0].x) > Math.abs(second.x) ? [near[0], second] : [second, near[0]];
  const step = (by: Point, sign: number): Point => ({ x: seed.x + by.x * sign, y: seed.y + by.y * sign });
  let pairs: [Point, Point][] = [
    [{ x: 0, y: 0 }, seed],
    [{ x: 1, y: 0 }, step(u, Math.sign(u.x))],
    [{ x: 0, y: 1 }, step(v, Math.sign(v.y))],
  ];
  let isSmall = true;
  for (const reach of [1, 2, 3, 5, across - 1, across - 1]) {
    const locate = fitProjection(
      pairs.map(([cell, at]) => [at, cell]),
      isSmall,
    );
    pairs = alike.flatMap((hole): [Point, Point][] => {
      const { x, y } = locate(hole);
      const cell = { x: Math.round(x), y: Math.round(y) };
      return Math.max(Math.abs(cell.x), Math.abs(cell.y)) <= reach && distance(cell, { x, y }) < MOST_OFF_CELL
        ? [[cell, hole]]
        : [];
    });
    isSmall =
      pairs.length < 14 || (["x", "y"] as const).some((axis) => new Set(pairs.map(([cell]) => cell[axis])).size < 4);
    if (pairs.length < 3) return undefined;
  }
  return pairs.length < FEWEST_CELLS
    ? undefined
    : {
        project: fitProjection(pairs, isSmall),
        cells: pairs.map(([cell]) => cell),
        members: pairs.map(([, hole]) => hole as Hole),
      };
}

/** The sets of enclosed cells that lie in rows and columns, for a grid `across` cells wide, largest first. */
export function findTilings(ink: Plane, level: number, across: number): Tiling[] {
  const holes = holesIn(ink, level, across);
  const company = (hole: Hole): number =>
    holes.filter(
      (other) =>
        distance(hole, other) < hole.size * COMPANY.reach && Math.abs(other.size / hole.size - 1) < COMPANY.sizeLeeway,
    ).length;
  const taken = new Set<Hole>();
  const tilings: Tiling[] = [];
  let seeds = 0;
  for (const { hole } of holes
    .map((hole) => ({ hole, worth: Math.min(9, company(hole)) * hole.size }))
    .sort((a, b) => b.worth - a.worth)) {
    if (taken.has(hole)) continue;
    if (seeds++ >= MOST_SEEDS) break;
    const tiling = growFrom(hole, holes, across);
    for (const member of tiling?.members ?? []) taken.add(member);
    if (tiling) tilings.push(tiling);
  }
  return tilings.sort((a, b) => b.cells.length - a.cells.length);
}
