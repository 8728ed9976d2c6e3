import { centreOf, type DigitClassifier, type Frame, type Reading } from "tapwright";
import {
  contains,
  coveredCells,
  coveredReading,
  cutOffReading,
  describeCovered,
  findLattices,
  grown,
  halved,
  isShaded,
  type Lattice,
} from "tapwright/vision";
import { formatGrid } from "../engine/index.ts";
import { type Board, cellBox, gridBox, pitchOf, scaledLattice } from "./board.ts";
import { cellLooks } from "./cell-looks.ts";
import { cellStates } from "./cells.ts";
import { type Proven, proveByFinishedLines, proveWhole, proveWithHidden } from "./checksum.ts";
import { type ClueSearch, type SeenClues, seeClues } from "./clues.ts";
import { type SeenCells, without, withoutClueBoxes, withoutMargins } from "./playing-area.ts";

const MOST_LATTICES = 4;
/** A frame this large is tried at half size first, which is enough while cells keep this many pixels. */
const LARGE_FRAME = 2_000_000;
const AMPLE_PITCH = 24;
const SMALLEST_SIDE = 3;
const LARGEST_SIDE = 100;
const FEWEST_CELLS = 15;
const MOST_COVERED_SHARE = 0.4;
const SEARCHES: ClueSearch[] = [{}, { mayBePale: true }, { isAfter: true }];

interface Candidate extends SeenCells {
  clues: SeenClues;
}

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

function isPlayable(lattice: Lattice, { isAfter }: ClueSearch): boolean {
  const sides = [lattice.xs.length - 1, lattice.ys.length - 1];
  const hasRoomForClues = isAfter || Math.min(lattice.xs[0], lattice.ys[0]) > pitchOf(lattice) * 0.3;
  const isSized = Math.min(...sides) >= SMALLEST_SIDE && Math.max(...sides) <= LARGEST_SIDE;
  return hasRoomForClues && isSized && sides[0] * sides[1] >= FEWEST_CELLS;
}

/** Clue tabs as deep as a cell pass for one more row or column, so a grid with no clues is tried without those. */
function withClues(frame: Frame, cells: SeenCells, digits: DigitClassifier, search: ClueSearch): Candidate | undefined {
  const isUsual = !search.isAfter && !search.mayBePale;
  const trims = isUsual
    ? [
        [0, 0],
        [0, 1],
        [1, 0],
        [1, 1],
      ]
    : [[0, 0]];
  for (const trimmed of trims.map(([top, left]) => without(cells, top, left))) {
    const clues = isPlayable(trimmed.lattice, search) ? seeClues(frame, trimmed.lattice, digits, search) : undefined;
    if (!clues) continue;
    const area = withoutMargins(trimmed, clues);
    const [rows, columns] = [clues.rows.slice(0, area.looks.length), clues.columns.slice(0, area.looks[0].length)];
    return { ...area, clues: { ...clues, rows, columns } };
  }
  return undefined;
}

/** What a lattice's playing area may be: without the lines that look like boxed clues, or if they were not, all of it. */
function playingAreas(frame: Frame, lattice: Lattice): SeenCells[] {
  if (Math.max(lattice.xs.length, lattice.ys.length) > 1.5 * LARGEST_SIDE) return [];
  const whole = { lattice, looks: cellLooks(frame, lattice) };
  const unboxed = withoutClueBoxes(whole);
  return unboxed.looks.flat().length < whole.looks.flat().length ? [unboxed, whole] : [whole];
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

/** A grid that has no border has a line more on each side than is drawn. */
function withBorder(lattice: Lattice): Lattice {
  const extended = (lines: number[]): number[] => [
    lines[0] - pitchOf(lattice),
    ...lines,
    lines[lines.length - 1] + pitchOf(lattice),
  ];
  return { xs: extended(lattice.xs), ys: extended(lattice.ys) };
}

/** A supposed line with no clue would add nothing to the totals, so nothing else would refute it. */
function hasOuterClues({ rows, columns }: SeenClues): boolean {
  return [rows, columns].every((side) =>
    [side[0], side[side.length - 1]].every(({ cover, readings }) => !cover && readings[0]?.cost < 1),
  );
}

/** Each way to take the picture as a grid with clues, likeliest first. */
function* candidatesIn(frame: Frame, digits: DigitClassifier): Generator<Candidate> {
  const lattices = findLattices(frame).slice(0, MOST_LATTICES);
  // Every second or third line of a grid makes a lattice too.
  const isCoarser = (lattice: Lattice): boolean =>
    pitchOf(lattice) > pitchOf(lattices[0]) * 1.5 && contains(gridBox(lattices[0]), centreOf(gridBox(lattice)));
  let hasOne = false;
  for (const [i, lattice] of [...lattices, ...lattices.slice(0, 1).map(withBorder)].entries()) {
    if (hasOne && isCoarser(lattice)) continue;
    const areas = playingAreas(frame, lattice);
    for (const search of i === 0 ? SEARCHES : i === lattices.length ? [{}, { isAfter: true }] : [{}]) {
      for (const cells of areas) {
        const candidate = withClues(frame, cells, digits, search);
        if (!candidate || (i === lattices.length && !hasOuterClues(candidate.clues))) continue;
        hasOne = true;
        yield candidate;
      }
    }
  }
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

/** Finds a board anywhere in a picture. A reading is given only if the puzzle's own rules bear it out. */
export function readBoard(frame: Frame, digits: DigitClassifier): Reading<Board> {
  const quick = frame.width * frame.height >= LARGE_FRAME ? readBoard(halved(frame), digits) : undefined;
  if (quick?.kind !== "found") return readAtFullSize(frame, digits);
  const { lattice, rows, columns } = quick.value;
  const doubled = { ...quick, value: { ...quick.value, lattice: scaledLattice(lattice, 2) } };
  if (pitchOf(lattice) >= AMPLE_PITCH && ![...rows, ...columns].includes(null)) return doubled;
  const full = readAtFullSize(frame, digits);
  return full.kind === "found" ? full : doubled;
}
