import type { DigitClassifier, Frame, Reading } from "tapwright";
import { findLattices, findRuledGrids, greyOf, halved, type Mesh, type Plane } from "tapwright/vision";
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
const MOST_GRIDS_READ = 6;
const FLATNESS_STEP = 37;
const LEAST_FLAT_SHARE = 0.5;

/** Some apps draw no border, so the outermost lines may have to be supposed. */
function asTenLines(lines: number[], limit: number): number[][] {
  const pitch = (lines[lines.length - 1] - lines[0]) / (lines.length - 1);
  const [before, after] = [lines[0] - pitch, lines[lines.length - 1] + pitch];
  return [lines, [before, ...lines], [...lines, after], [before, ...lines, after]].filter(
    (all) => all.length === 10 && all[0] > -pitch * 0.2 && all[9] < limit + pitch * 0.2,
  );
}

function uprightMeshes(frame: Frame): Mesh[] {
  return findLattices(frame)
    .slice(0, 3)
    .flatMap(({ xs, ys }) =>
      asTenLines(ys, frame.height).flatMap((rows) =>
        asTenLines(xs, frame.width).map((columns) => rows.map((y) => columns.map((x) => ({ x, y })))),
      ),
    );
}

/** A screenshot is mostly of flat colour, where a camera leaves noise and gradients. */
function isScreenshot({ data, width }: Plane): boolean {
  let flat = 0;
  for (let i = 0; i + 4 * width + 4 < data.length; i += FLATNESS_STEP) if (data[i] === data[i + 4 * width + 4]) flat++;
  return flat > (data.length / FLATNESS_STEP) * LEAST_FLAT_SHARE;
}

/** On a screenshot a lattice is exact, where following the lines would follow digits too. On a photo it fits only roughly. */
function* meshesIn(frame: Frame, uprightOnly: boolean): Generator<Mesh> {
  const latticeFirst = uprightOnly || isScreenshot(greyOf(frame));
  if (latticeFirst) yield* uprightMeshes(frame);
  if (!uprightOnly) yield* findRuledGrids(greyOf(frame), 9);
  if (!latticeFirst) yield* uprightMeshes(frame);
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
