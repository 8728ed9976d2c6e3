import { centreOf, type DigitClassifier, type Frame, type Reading } from "tapwright";
import {
  contains,
  coveredCells,
  coveredReading,
  cutOffReading,
  describeCovered,
  grown,
  halved,
  isShaded,
  type Lattice,
} from "tapwright/vision";
import { formatGrid } from "../engine/index.ts";
import { type Board, cellBox, gridBox, pitchOf, scaledLattice } from "./board.ts";
import { type Candidate, candidatesIn } from "./candidates.ts";
import { cellStates } from "./cells.ts";
import { type Proven, proveByFinishedLines, proveWhole, proveWithHidden } from "./checksum.ts";
import type { SeenClues } from "./clues.ts";

/** A frame this large is tried at half size first, which is enough while cells keep this many pixels. */
const LARGE_FRAME = 2_000_000;
const AMPLE_PITCH = 24;
const MOST_COVERED_SHARE = 0.4;
/** A cell that is cut by the picture's edge counts as covered. */
function coveredOn(frame: Frame, lattice: Lattice): boolean[][] {
  const picture = grown({ x: 0, y: 0, width: frame.width, height: frame.height }, -pitchOf(lattice) * 0.3);
  const covered = coveredCells(
    frame,
    lattice.ys.map((y) => lattice.xs.map((x) => ({ x, y }))),
  );
  return covered.map((row, y) => row.map((is, x) => is || !contains(picture, centreOf(cellBox(lattice, x, y)))));
}

function boardOf(
  frame: Frame,
  { lattice, looks, clues }: Candidate,
  { rows, columns, verdict }: Proven,
): Reading<Board> {
  const solution = verdict.grids.length ? formatGrid(verdict.grids[0]) : rows.map(() => "");
  const covered = coveredOn(frame, lattice);
  if (covered.flat().filter(Boolean).length > covered.flat().length * MOST_COVERED_SHARE)
    return coveredReading(`A board shows, but something covers ${describeCovered(covered)}.`);
  const dimmed = isShaded(frame, clues.paper, clues.ink);
  return { kind: "found", value: { lattice, rows, columns, ...cellStates(looks, clues, solution, covered), dimmed } };
}

/** A struck 1 that is lost from both a row and a column leaves totals that agree. The filled cell where they meet tells. */
function mayLackAFill({ cells }: Board, { rows, columns }: SeenClues, { verdict }: Proven): boolean {
  const solution = verdict.grids.length ? formatGrid(verdict.grids[0]) : [];
  const isLacking = (x: number, y: number): boolean =>
    cells[y][x] !== "." && cells[y][x] !== "x" && solution[y]?.[x] === ".";
  return rows.some((row, y) => row.cover && columns.some((column, x) => column.cover && isLacking(x, y)));
}

function refusalOf(frame: Frame, { lattice }: Candidate, reason: string): Reading<Board> {
  const shows = `A ${lattice.xs.length - 1}x${lattice.ys.length - 1} board shows, but`;
  const { x, y, width, height } = gridBox(lattice);
  const pitch = pitchOf(lattice);
  if (Math.min(frame.width - x - width, frame.height - y - height) < pitch * 0.1)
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
  for (const candidate of candidatesIn(frame, digits)) {
    const { clues } = candidate;
    const proven = proveWhole(clues);
    const board = typeof proven === "string" ? undefined : boardOf(frame, candidate, proven);
    if (board && !(board.kind === "found" && mayLackAFill(board.value, clues, proven as Proven))) return board;
    const isFrozen = [...clues.rows, ...clues.columns].some(({ cover }) => cover === "frozen");
    const partly = isFrozen && !failed.length ? proveWithHidden(clues) : undefined;
    if (partly) return boardOf(frame, candidate, partly);
    failed.push({
      ...candidate,
      reason: typeof proven === "string" ? proven : "its unclear clues, as read, leave out a cell that is filled",
    });
  }
  const [first] = failed;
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
    const proven = cells.some((row) => row.includes("#")) ? proveByFinishedLines(clues, cells) : undefined;
    if (proven) return boardOf(frame, candidate, proven);
  }
  const partly = proveWithHidden(first.clues);
  return partly ? boardOf(frame, first, partly) : refusalOf(frame, first, first.reason);
}

/** Finds a board anywhere in a picture. A reading is given only if the puzzle's own rules confirm it. */
export function readBoard(frame: Frame, digits: DigitClassifier): Reading<Board> {
  const quick = frame.width * frame.height >= LARGE_FRAME ? readBoard(halved(frame), digits) : undefined;
  if (quick?.kind !== "found") return readAtFullSize(frame, digits);
  const { lattice, rows, columns } = quick.value;
  const doubled = { ...quick, value: { ...quick.value, lattice: scaledLattice(lattice, 2) } };
  if (pitchOf(lattice) >= AMPLE_PITCH && ![...rows, ...columns].includes(null)) return doubled;
  const full = readAtFullSize(frame, digits);
  return full.kind === "found" ? full : doubled;
}
