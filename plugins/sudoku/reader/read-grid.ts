import type { DigitClassifier, Frame, Reading } from "tapwright";
import { findLattices, findRuledGrids, greyOf, halved, type Mesh } from "tapwright/vision";
import { seeCells } from "./cells.ts";
import { proveGivens } from "./checksum.ts";

export interface SeenGrid {
  /** 81 digits, 0 for a blank. */
  givens: string;
  mesh: Mesh;
  /** 1 for light print on dark, else -1. */
  sign: number;
}

const LARGE_FRAME = 2_500_000;
const MOST_GRIDS_READ = 5;

/** A live screen's exact lattice is quick to find. On a photo it would fit only roughly, so there it comes last. */
function* meshesIn(frame: Frame, uprightOnly: boolean): Generator<Mesh> {
  if (!uprightOnly) yield* findRuledGrids(greyOf(frame), 9);
  for (const { xs, ys } of findLattices(frame).slice(0, 3))
    if (xs.length === 10 && ys.length === 10) yield ys.map((y) => xs.map((x) => ({ x, y })));
}

/** Finds a sudoku in a screenshot or photo. A reading is given only if it has exactly one solution. */
export function readGrid(frame: Frame, digits: DigitClassifier, uprightOnly = false): Reading<SeenGrid> {
  const quick = frame.width * frame.height > LARGE_FRAME ? readGrid(halved(frame), digits, uprightOnly) : undefined;
  if (quick?.kind === "found") {
    const mesh = quick.value.mesh.map((row) => row.map(({ x, y }) => ({ x: x * 2, y: y * 2 })));
    return { ...quick, value: { ...quick.value, mesh } };
  }
  if (quick && frame.width * frame.height > 4 * LARGE_FRAME) return quick;
  let reading: Reading<SeenGrid> = { kind: "absent", reason: "No sudoku shows." };
  let read = 0;
  for (const mesh of meshesIn(frame, uprightOnly)) {
    const seen = seeCells(greyOf(frame), mesh, digits);
    if (!seen) continue;
    const proven = proveGivens(seen.costs);
    if ("givens" in proven)
      return { kind: "found", value: { givens: proven.givens, mesh: seen.mesh, sign: seen.sign } };
    reading = { kind: "doubtful", reason: `A sudoku shows, but ${proven.doubt}.` };
    if (++read === MOST_GRIDS_READ) break;
  }
  return reading;
}
