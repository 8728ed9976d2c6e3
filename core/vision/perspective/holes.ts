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

function holesIn(ink: Plane, level: number, across: number): Hole[] {
  const paper = new Uint8Array(ink.data.length);
  for (let i = 0; i < paper.length; i++) if (ink.data[i] < level) paper[i] = 1;
  const side = Math.min(ink.width, ink.height);
  return findBlobs({ ...ink, data: paper }, 0, false)
    .blobs.filter(
      ({ width, height, area }) =>
        Math.min(width, height) > Math.max(8, side / across / 7) &&
        Math.max(width, height) < (side / across) * 1.7 &&
        Math.max(width, height) < 1.6 * Math.min(width, height) &&
        area > width * height * 0.36,
    )
    .map((blob) => ({ ...centreOf(blob), size: Math.sqrt(blob.width * blob.height) }));
}

/** From one cell and two neighbours at a right angle, takes in ever farther cells and refits the perspective. */
function growFrom(seed: Hole, holes: Hole[], across: number): (Tiling & { members: Hole[] }) | undefined {
  const alike = holes.filter(({ size }) => size > seed.size * 0.62 && size < seed.size * 1.6);
  const near = alike
    .filter((hole) => hole !== seed && distance(hole, seed) < seed.size * 1.6 && distance(hole, seed) > seed.size * 0.6)
    .map((hole) => ({ x: hole.x - seed.x, y: hole.y - seed.y }))
    .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
  const second = near.find(
    ({ x, y }) => Math.abs(x * near[0].x + y * near[0].y) < 0.3 * Math.hypot(x, y) * Math.hypot(near[0].x, near[0].y),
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
      return Math.max(Math.abs(cell.x), Math.abs(cell.y)) <= reach && distance(cell, { x, y }) < 0.22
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
    holes.filter((other) => distance(hole, other) < hole.size * 2.2 && Math.abs(other.size / hole.size - 1) < 0.25)
      .length;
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
