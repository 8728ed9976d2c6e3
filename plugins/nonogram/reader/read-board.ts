import { centreOf, type DigitClassifier, type Frame, type Reading } from "tapwright";
import {
  cellBox,
  colourDistance,
  contains,
  coveredCells,
  coveredReading,
  cutOffReading,
  describeCovered,
  fromHex,
  gridBox,
  grown,
  isShaded,
  type Lattice,
  meshOf,
  pitchOf,
  readHalvedFirst,
  scaledLattice,
  toHex,
} from "tapwright/vision";
import { formatGrid } from "../engine/index.ts";
import type { Board } from "./board.ts";
import { type Candidate, candidatesIn } from "./candidates.ts";
import type { CellLook } from "./cell-looks.ts";
import { cellStates } from "./cells.ts";
import {
  type Proven,
  proveByFinishedLines,
  proveInColour,
  proveUnderCursor,
  proveWhole,
  proveWithHidden,
} from "./checksum.ts";
import type { SeenClues } from "./clues.ts";
import { blankColourOf, colourCellOf } from "./colour-cells.ts";

/** A frame this large is tried at half size first, which is enough while cells keep this many pixels. */
const LARGE_FRAME = 2_000_000;
const AMPLE_PITCH = 24;
const MOST_COVERED_SHARE = 0.4;
const SAME_SHADE = 60;
const COLOURS_DO_NOT_ADD_UP = "its clues are in several colours, and as read they do not add up";
/** In cells: how near to the edge a cell's middle counts as cut, and a grid as running off. */
const AT_PICTURE_EDGE = { cell: 0.3, grid: 0.1 };

/** A cell that is cut by the picture's edge counts as covered. */
function coveredOn(frame: Frame, lattice: Lattice): boolean[][] {
  const picture = grown(
    { x: 0, y: 0, width: frame.width, height: frame.height },
    -pitchOf(lattice) * AT_PICTURE_EDGE.cell,
  );
  const covered = coveredCells(frame, meshOf(lattice));
  return covered.map((row, y) => row.map((is, x) => is || !contains(picture, centreOf(cellBox(lattice, { x, y })))));
}

function boardOf(
  frame: Frame,
  { lattice, looks, clues }: Candidate,
  { rows, columns, puzzle, verdict }: Proven,
): Reading<Board> {
  const solution = verdict.grids.length ? formatGrid(verdict.grids[0], puzzle.colours) : rows.map(() => "");
  const covered = coveredOn(frame, lattice);
  if (covered.flat().filter(Boolean).length > covered.flat().length * MOST_COVERED_SHARE)
    return coveredReading(`A board shows, but something covers ${describeCovered(covered)}.`);
  if (puzzle.colours.length === 2) {
    const dimmed = isShaded(frame, clues.paper, clues.ink);
    return { kind: "found", value: { lattice, rows, columns, ...cellStates(looks, clues, solution, covered), dimmed } };
  }
  const colours = puzzle.colours.with(0, { letter: ".", rgb: toHex(blankColourOf(looks, solution, clues.paper)) });
  const cells = looks.map((row, y) =>
    row.map((look, x) => (covered[y][x] ? "?" : colourCellOf(look, colours))).join(""),
  );
  const dimmed = isShaded(frame, ...colours.map(({ rgb }) => fromHex(rgb)));
  const inColour = { ...puzzle, colours };
  return { kind: "found", value: { lattice, rows, columns, inColour, cells, blanks: "other", dimmed } };
}

/**
 * In black and white too, finished clues may have another colour, and by chance add up. So where both readings have
 * one solution, the board is in colour only if nothing on it can be finished. Colour clues always add up in black and
 * white, but seldom have one solution.
 */
function provenOf({ clues, looks, isOnlyInColour }: Candidate): Proven | string {
  const inColour = proveInColour(clues);
  if (isOnlyInColour) return inColour ?? COLOURS_DO_NOT_ADD_UP;
  const plain = proveUnderCursor(clues) ?? proveWhole(clues);
  const isSure = typeof plain !== "string" && plain.verdict.solutions === 1;
  if (inColour && (!isSure || hasOneShade(looks.flat()))) return inColour;
  return clues.isColourful && !isSure ? COLOURS_DO_NOT_ADD_UP : plain;
}

function hasOneShade(looks: CellLook[]): boolean {
  return looks.every(({ paper }) => colourDistance(paper, looks[0].paper) < SAME_SHADE);
}

/** A struck 1 that is lost from both a row and a column leaves totals that agree. The filled cell where they meet tells. */
function mayLackAFill({ cells }: Board, { rows, columns }: SeenClues, { puzzle, verdict }: Proven): boolean {
  const solution = verdict.grids.length ? formatGrid(verdict.grids[0], puzzle.colours) : [];
  const isLacking = (x: number, y: number): boolean =>
    cells[y][x] !== "." && cells[y][x] !== "x" && solution[y]?.[x] === ".";
  return rows.some((row, y) => row.cover && columns.some((column, x) => column.cover && isLacking(x, y)));
}

function refusalOf(frame: Frame, { lattice }: Candidate, reason: string): Reading<Board> {
  const shows = `A ${lattice.xs.length - 1}x${lattice.ys.length - 1} board shows, but`;
  const { x, y, width, height } = gridBox(lattice);
  const pitch = pitchOf(lattice);
  if (Math.min(frame.width - x - width, frame.height - y - height) < pitch * AT_PICTURE_EDGE.grid)
    return cutOffReading(`${shows} ${reason}, so it may run off the picture.`);
  const place = describeCovered(coveredOn(frame, lattice));
  if (place) return coveredReading(`${shows} something covers ${place}, and ${reason}.`);
  const advice =
    pitch < AMPLE_PITCH
      ? undefined
      : "Check that every clue shows whole. If it does, its style is one that cannot be read yet.";
  return { kind: "doubtful", reason: `${shows} ${reason}.`, advice };
}

function readAtFullSize(frame: Frame, digits: DigitClassifier): Reading<Board> {
  const failed: (Candidate & { reason: string })[] = [];
  let chipped: Candidate | undefined;
  for (const candidate of candidatesIn(frame, digits)) {
    const { clues } = candidate;
    const proven = provenOf(candidate);
    const board = typeof proven === "string" ? undefined : boardOf(frame, candidate, proven);
    if (board && !(board.kind === "found" && mayLackAFill(board.value, clues, proven as Proven))) return board;
    if (candidate.isOnlyInColour) {
      chipped ??= clues.isColourful ? candidate : undefined;
      continue;
    }
    const isFrozen = [...clues.rows, ...clues.columns].some(({ cover }) => cover === "frozen");
    const partly = isFrozen && !failed.length ? proveWithHidden(clues) : undefined;
    if (partly) return boardOf(frame, candidate, partly);
    failed.push({
      ...candidate,
      reason: typeof proven === "string" ? proven : "its unclear clues, as read, leave out a cell that is filled",
    });
  }
  const [first] = failed;
  if (!first && chipped) return refusalOf(frame, chipped, COLOURS_DO_NOT_ADD_UP);
  if (!first) return { kind: "absent", reason: "No grid with clues shows." };
  // Part of a board can pass these weaker checks, so only the largest is put to them.
  const largest = Math.max(...failed.map(({ looks }) => looks.flat().length));
  for (const candidate of failed.filter(({ looks }) => looks.flat().length === largest)) {
    const { lattice, looks, clues } = candidate;
    const { cells } = cellStates(
      looks,
      clues,
      looks.map(() => ""),
      coveredOn(frame, lattice),
    );
    const fills = looks.flatMap((row, y) => row.filter((_, x) => cells[y][x] === "#"));
    // Blocks of two colours side by side would pass for one.
    const isPlain = !(clues.isColourful || chipped) || hasOneShade(fills);
    const proven = fills.length && isPlain ? proveByFinishedLines(clues, cells) : undefined;
    if (proven) return boardOf(frame, candidate, proven);
  }
  const partly = first.clues.isColourful || chipped ? undefined : proveWithHidden(first.clues);
  return partly ? boardOf(frame, first, partly) : refusalOf(frame, first, first.reason);
}

function hasAmpleDetail({ lattice, rows, columns }: Board): boolean {
  return pitchOf(lattice) >= AMPLE_PITCH && ![...rows, ...columns].includes(null);
}

/** Finds a board anywhere in a picture. A reading is given only if the puzzle's own rules confirm it. */
export function readBoard(frame: Frame, digits: DigitClassifier): Reading<Board> {
  return readHalvedFirst(frame, (sized) => readAtFullSize(sized, digits), {
    largePixels: LARGE_FRAME,
    doubled: (board) => ({ ...board, lattice: scaledLattice(board.lattice, 2) }),
    isFinal: (reading) => reading.kind === "found" && hasAmpleDetail(reading.value),
  });
}
