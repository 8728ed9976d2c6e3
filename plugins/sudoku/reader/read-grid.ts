import {
  type DigitClassifier,
  type Frame,
  findLattices,
  findRuledGrids,
  greyOf,
  halved,
  type Mesh,
  type Point,
} from "tapwright";
import { seeCells } from "./cells.ts";
import { proveGivens } from "./checksum.ts";

export interface SeenGrid {
  /** 81 digits, 0 for a blank. */
  givens: string;
  mesh: Mesh;
  /** 1 for light print on dark, else -1. */
  sign: number;
}

export type Reading = { kind: "grid"; grid: SeenGrid } | { kind: "absent" } | { kind: "doubtful"; reason: string };

const LARGE_FRAME = 2_500_000;
const MOST_GRIDS_READ = 5;

export function outerCorners(mesh: Mesh): Point[] {
  return [mesh[0][0], mesh[0][9], mesh[9][9], mesh[9][0]];
}

/** A live screen's exact lattice is quick to find. On a photo it would fit only roughly, so there it comes last. */
function* meshesIn(frame: Frame, uprightOnly: boolean): Generator<Mesh> {
  if (!uprightOnly) yield* findRuledGrids(greyOf(frame), 9);
  for (const { xs, ys } of findLattices(frame).slice(0, 3))
    if (xs.length === 10 && ys.length === 10) yield ys.map((y) => xs.map((x) => ({ x, y })));
}

/** Finds a sudoku in a screenshot or photo. A reading is given only if it has exactly one solution. */
export function readGrid(frame: Frame, digits: DigitClassifier, uprightOnly = false): Reading {
  const quick = frame.width * frame.height > LARGE_FRAME ? readGrid(halved(frame), digits, uprightOnly) : undefined;
  if (quick?.kind === "grid")
    return {
      kind: "grid",
      grid: { ...quick.grid, mesh: quick.grid.mesh.map((row) => row.map(({ x, y }) => ({ x: x * 2, y: y * 2 }))) },
    };
  if (quick && frame.width * frame.height > 4 * LARGE_FRAME) return quick;
  let [reading, read]: [Reading, number] = [{ kind: "absent" }, 0];
  for (const mesh of meshesIn(frame, uprightOnly)) {
    const seen = seeCells(greyOf(frame), mesh, digits);
    if (!seen) continue;
    const proven = proveGivens(seen.costs);
    if ("givens" in proven) return { kind: "grid", grid: { givens: proven.givens, mesh: seen.mesh, sign: seen.sign } };
    reading = { kind: "doubtful", reason: `A sudoku shows, but ${proven.doubt}.` };
    if (++read === MOST_GRIDS_READ) break;
  }
  return reading;
}
