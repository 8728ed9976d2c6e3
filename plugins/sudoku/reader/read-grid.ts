import { centreOf, type DigitClassifier, type Frame, type Reading } from "tapwright";
import {
  contains,
  coveredCells,
  coveredReading,
  crop,
  cutOffReading,
  describeCovered,
  distance,
  findLattices,
  findRuledGrids,
  findTiles,
  greyOf,
  halved,
  isScreenshot,
  type Mesh,
} from "tapwright/vision";
import { clashIn } from "../engine/rules.ts";
import { seeCells } from "./cells.ts";
import { proveGivens } from "./checksum.ts";
import type { Print } from "./costs.ts";
import { gridBox, outerCorners } from "./mesh.ts";

export interface SeenGrid {
  /** 81 digits, 0 for a blank. */
  givens: string;
  mesh: Mesh;
  /** 1 for light print on dark, else -1. */
  sign: number;
  /** What its digits have in common. */
  print: Print;
}

const LARGE_FRAME = 2_500_000;
const JPEG_NOISE = 2;
const MOST_GRIDS_READ = 6;
const ONLY_AN_ANSWER: Reading<never> = {
  kind: "doubtful",
  reason: "A finished sudoku shows, but the larger grid beside it cannot be read.",
};
/** In cells. A tight crop may lose the border, and no more. */
const MOST_OFF_PICTURE = 0.22;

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

/** On a screenshot a lattice is exact, where following the lines would follow digits too. On a photo it fits only roughly. */
export function* meshesIn(frame: Frame, uprightOnly: boolean): Generator<Mesh> {
  const latticeFirst = uprightOnly || isScreenshot(frame);
  if (latticeFirst) yield* uprightMeshes(frame);
  const tiles = latticeFirst ? findTiles(frame) : undefined;
  if (tiles?.xs.length === 10 && tiles.ys.length === 10) yield tiles.ys.map((y) => tiles.xs.map((x) => ({ x, y })));
  if (!uprightOnly) yield* findRuledGrids(greyOf(frame), 9);
  if (!latticeFirst) yield* uprightMeshes(frame);
}

function isUpright(mesh: Mesh): boolean {
  const [topLeft, topRight, , bottomLeft] = outerCorners(mesh);
  return Math.abs(topLeft.y - topRight.y) + Math.abs(topLeft.x - bottomLeft.x) < distance(topLeft, topRight) * 0.012;
}

function hasLargerGrid(frame: Frame, mesh: Mesh): boolean {
  const own = gridBox(mesh);
  return findLattices(frame).some(({ xs, ys }) => {
    const box = { x: xs[0], y: ys[0], width: xs[xs.length - 1] - xs[0], height: ys[ys.length - 1] - ys[0] };
    return xs.length > 6 && box.width > own.width * 1.2 && !contains(box, centreOf(own));
  });
}

/** With a digit hidden the rest may still have one solution, so all of the grid must be seen. */
function obstacleOn(frame: Frame, mesh: Mesh, isPhoto: boolean): Reading<never> | undefined {
  const slack = (distance(mesh[0][0], mesh[0][9]) / 9) * MOST_OFF_PICTURE;
  const corners = outerCorners(mesh);
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  // With a line or more missing, the rest do not tell at which end.
  const isOff = (places: number[], length: number): boolean =>
    Math.min(...places) < -slack || Math.max(...places) > length + slack;
  if (isOff(ys, frame.height))
    return cutOffReading("A sudoku shows, but it runs off the top or bottom of the picture.");
  if (isOff(xs, frame.width)) return cutOffReading("A sudoku shows, but it runs off the left or right of the picture.");
  const place = describeCovered(coveredCells(frame, mesh, { isPhoto, isAllRuled: true }));
  const tiles = place && !isPhoto ? findTiles(frame) : undefined;
  const showsEveryTile = tiles?.isWhole && tiles.xs.length === 10 && tiles.ys.length === 10;
  return place && !showsEveryTile ? coveredReading(`A sudoku shows, but something covers ${place}.`) : undefined;
}

/** Finds a sudoku in a screenshot or photo. A reading is given only if it has exactly one solution. */
export function readGrid(frame: Frame, digits: DigitClassifier, uprightOnly = false): Reading<SeenGrid> {
  const quick = frame.width * frame.height > LARGE_FRAME ? readGrid(halved(frame), digits, uprightOnly) : undefined;
  if (quick?.kind === "found") {
    const mesh = quick.value.mesh.map((row) => row.map(({ x, y }) => ({ x: x * 2, y: y * 2 })));
    return { ...quick, value: { ...quick.value, mesh } };
  }
  const isHidden = quick?.kind === "doubtful" && quick.isCovered;
  if (quick && (isHidden || frame.width * frame.height > 4 * LARGE_FRAME)) return quick;
  let doubt: { reading: Reading<SeenGrid>; size: number } | undefined;
  let full: { reading: Reading<SeenGrid>; size: number } | undefined;
  let read = 0;
  for (const mesh of meshesIn(frame, uprightOnly)) {
    const isPhoto = !uprightOnly && !(isUpright(mesh) && isScreenshot(crop(frame, gridBox(mesh)), JPEG_NOISE));
    const seen = seeCells(frame, mesh, digits, isPhoto);
    if (!seen) continue;
    const proven = proveGivens(seen.costs);
    const obstacle = "givens" in proven || !doubt ? obstacleOn(frame, seen.mesh, isPhoto) : undefined;
    const size = distance(mesh[0][0], mesh[9][9]);
    if (obstacle && ("givens" in proven || !isPhoto)) return obstacle;
    if ("givens" in proven) {
      const reading = {
        kind: "found",
        value: { givens: proven.givens, mesh: seen.mesh, sign: seen.sign, print: seen.print },
      } as const;
      // A newspaper prints yesterday's answer, smaller, beside today's puzzle.
      if (proven.givens.includes("0") || (!isPhoto && !hasLargerGrid(frame, mesh))) return reading;
      full ??= { reading: isPhoto ? reading : ONLY_AN_ANSWER, size };
    } else {
      const advice = proven.isClear ? "Erase any wrong entry, or type the puzzle as text." : undefined;
      doubt ??= {
        reading: obstacle ?? { kind: "doubtful", reason: `A sudoku shows, but ${proven.doubt}.`, advice },
        size,
      };
      // Another fit of a crisp grid could only misread it.
      if (proven.isClear && !isPhoto && clashIn(seen.costs.map((own) => own.indexOf(0)).join(""))) break;
    }
    if (++read === MOST_GRIDS_READ) break;
  }
  const best = full && !(doubt && doubt.size > full.size * 1.1) ? full : doubt;
  return best?.reading ?? { kind: "absent", reason: "No sudoku shows." };
}
