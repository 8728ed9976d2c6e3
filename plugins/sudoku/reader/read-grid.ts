import { centreOf, type DigitClassifier, type Frame, type Reading } from "tapwright";
import {
  contains,
  coveredCells,
  coveredReading,
  crop,
  cutOffReading,
  describeCovered,
  distance,
  findGrids,
  findLattices,
  findTiles,
  gridBox,
  isScreenshot,
  type Lattice,
  meshOf,
  readHalvedFirst,
  scaledLattice,
} from "tapwright/vision";
import { clashIn } from "../engine/rules.ts";
import { seeCells } from "./cells.ts";
import { proveGivens } from "./checksum.ts";
import type { Print } from "./costs.ts";
import { cornersOf } from "./places.ts";

export interface SeenGrid {
  /** 81 digits, 0 for a blank. */
  givens: string;
  lattice: Lattice;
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

export const SIZE = { columns: 9, rows: 9 };
/** Of the grid's width. */
const MOST_UPRIGHT_SKEW = 0.012;
/** Ratios of one grid to another. */
const CLEARLY_LARGER = { other: 1.2, doubtful: 1.1 };

function isUpright(lattice: Lattice): boolean {
  const [topLeft, topRight, , bottomLeft] = cornersOf(lattice, 0, 9);
  return (
    Math.abs(topLeft.y - topRight.y) + Math.abs(topLeft.x - bottomLeft.x) <
    distance(topLeft, topRight) * MOST_UPRIGHT_SKEW
  );
}

function hasLargerGrid(frame: Frame, lattice: Lattice): boolean {
  const own = gridBox(lattice);
  return findLattices(frame).some((other) => {
    const box = gridBox(other);
    return other.xs.length > 6 && box.width > own.width * CLEARLY_LARGER.other && !contains(box, centreOf(own));
  });
}

/** With a digit hidden the rest may still have one solution, so all of the grid must be seen. */
function obstacleOn(frame: Frame, lattice: Lattice, isPhoto: boolean): Reading<never> | undefined {
  const corners = cornersOf(lattice, 0, 9);
  const slack = (distance(corners[0], corners[1]) / 9) * MOST_OFF_PICTURE;
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  // With a line or more missing, the rest do not tell at which end.
  const isOff = (places: number[], length: number): boolean =>
    Math.min(...places) < -slack || Math.max(...places) > length + slack;
  if (isOff(ys, frame.height))
    return cutOffReading("A sudoku shows, but it runs off the top or bottom of the picture.");
  if (isOff(xs, frame.width)) return cutOffReading("A sudoku shows, but it runs off the left or right of the picture.");
  const place = describeCovered(coveredCells(frame, meshOf(lattice), { isPhoto, isAllRuled: true }));
  const tiles = place && !isPhoto ? findTiles(frame) : undefined;
  const showsEveryTile = tiles?.isWhole && tiles.xs.length === 10 && tiles.ys.length === 10;
  return place && !showsEveryTile ? coveredReading(`A sudoku shows, but something covers ${place}.`) : undefined;
}

function readAtFullSize(frame: Frame, digits: DigitClassifier, uprightOnly: boolean): Reading<SeenGrid> {
  let doubt: { reading: Reading<SeenGrid>; size: number } | undefined;
  let full: { reading: Reading<SeenGrid>; size: number } | undefined;
  let read = 0;
  for (const lattice of findGrids(frame, { ...SIZE, mayBePhoto: !uprightOnly })) {
    const isPhoto = !uprightOnly && !(isUpright(lattice) && isScreenshot(crop(frame, gridBox(lattice)), JPEG_NOISE));
    const seen = seeCells(frame, lattice, digits, isPhoto);
    if (!seen) continue;
    const proven = proveGivens(seen.costs);
    const obstacle = "givens" in proven || !doubt ? obstacleOn(frame, seen.lattice, isPhoto) : undefined;
    const { width, height } = gridBox(lattice);
    const size = Math.hypot(width, height);
    if (obstacle && ("givens" in proven || !isPhoto)) return obstacle;
    if ("givens" in proven) {
      const reading = {
        kind: "found",
        value: { givens: proven.givens, lattice: seen.lattice, sign: seen.sign, print: seen.print },
      } as const;
      // A newspaper prints yesterday's answer, smaller, beside today's puzzle.
      if (proven.givens.includes("0") || (!isPhoto && !hasLargerGrid(frame, lattice))) return reading;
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
  const best = full && !(doubt && doubt.size > full.size * CLEARLY_LARGER.doubtful) ? full : doubt;
  return best?.reading ?? { kind: "absent", reason: "No sudoku shows." };
}

/** Finds a sudoku in a screenshot or photo. A reading is given only if it has exactly one solution. */
export function readGrid(frame: Frame, digits: DigitClassifier, uprightOnly = false): Reading<SeenGrid> {
  return readHalvedFirst(frame, (sized) => readAtFullSize(sized, digits, uprightOnly), {
    largePixels: LARGE_FRAME,
    doubled: (grid) => ({ ...grid, lattice: scaledLattice(grid.lattice, 2) }),
    isFinal: (reading) => reading.kind === "found" || (reading.kind === "doubtful" && Boolean(reading.isCovered)),
  });
}
