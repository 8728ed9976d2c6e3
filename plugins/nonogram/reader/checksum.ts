import { type Rgb, repairsOf, sum, toHex } from "tapwright/vision";
import { type Puzzle, solve, type Verdict } from "../engine/index.ts";
import { BLACK_AND_WHITE } from "../engine/puzzle.ts";
import type { LineClue } from "./board.ts";
import type { SeenClues, SeenLine, SeenLines } from "./clues.ts";
import { HIGHEST_COST, type LineReading } from "./line-readings.ts";

export interface Proven {
  rows: LineClue[];
  columns: LineClue[];
  puzzle: Puzzle;
  verdict: Verdict;
}

const REPAIR = { budget: 5.5, lead: 2.5, mostTries: 4000 };
/** Choosing between readings that look about equally likely is no repair. */
const TOSS_UP = 1;
const MOST_TESTED = 25;
const SOLVER_STEPS = 200_000;
const PLAIN = { mostCost: 0.5, leastLead: 3 };
/** In lines. */
const COVER_REACH = 2;
const MOST_FINISHED_SHARE = 0.6;
const MOST_HIDDEN_SHARE = 0.35;

const LETTERS = "abcdefghijkl";

function puzzleOf(lines: (LineReading | null)[], height: number, palette?: Rgb[]): Puzzle {
  const clues = lines.map((line) => line?.clue.map((length, i) => ({ length, colour: line.colours[i] })) ?? null);
  const [blank, black] = BLACK_AND_WHITE;
  const inks = palette?.map((rgb, i) => ({ letter: LETTERS[i], rgb: toHex(rgb) })) ?? [black];
  const [rows, columns] = [clues.slice(0, height), clues.slice(height)];
  return { width: columns.length, height, rows, columns, colours: [blank, ...inks] };
}

function tested(lines: (LineReading | null)[], height: number, palette?: Rgb[]): Proven | undefined {
  const puzzle = puzzleOf(lines, height, palette);
  const verdict = solve(puzzle, { maxSteps: SOLVER_STEPS });
  const clues = lines.map((line) => line?.clue ?? null);
  return verdict.solutions === 0
    ? undefined
    : { rows: clues.slice(0, height), columns: clues.slice(height), puzzle, verdict };
}

/** Whether the rows and the columns fill as many cells of each colour. */
function isBalanced(lines: LineReading[], height: number): boolean {
  const excess: number[] = [];
  for (const [line, { clue, colours }] of lines.entries())
    for (const [i, length] of clue.entries())
      excess[colours[i]] = (excess[colours[i]] ?? 0) + (line < height ? length : -length);
  return excess.every((cells) => cells === 0);
}

/** The one close reading of every clue that obeys the rules, or why there is none. */
export function proveWhole({ rows, columns, palette }: SeenLines): Proven | string {
  const lines = [...rows, ...columns];
  const bad = lines.findIndex(({ readings, cover }) => cover === "frozen" || !(readings[0]?.cost < HIGHEST_COST));
  if (bad >= 0)
    return `the clue of ${bad < rows.length ? `row ${bad + 1}` : `column ${bad - rows.length + 1}`} cannot be read`;
  let tests = 0;
  const obeyingRules = (choice: LineReading[], cost: number): Proven | undefined => {
    const proven =
      isBalanced(choice, rows.length) && tests++ < MOST_TESTED ? tested(choice, rows.length, palette) : undefined;
    // A puzzle that had to be repaired is believed only if it has exactly one solution, as published puzzles do.
    return cost <= TOSS_UP || proven?.verdict.solutions === 1 ? proven : undefined;
  };
  const [proven, rival] = repairsOf(
    lines.map(({ readings }) => readings),
    obeyingRules,
    REPAIR,
  );
  if (proven) return rival ? "two different readings of its clues both obey the rules" : proven;
  const [inRows, inColumns] = [rows, columns].map((side) => sum(side.flatMap(({ readings }) => readings[0].clue)));
  return inRows === inColumns
    ? "its clues, as read, have no solution"
    : `its row clues, as read, fill ${inRows} cells and its column clues ${inColumns}`;
}

/** A cursor may light its row's clue and its column's in the colour of ice. Ice would hide part of the totals. */
export function proveUnderCursor({ rows, columns }: SeenClues): Proven | undefined {
  const lit = [rows, columns].map((side) => side.filter(({ cover }) => cover === "frozen"));
  if (lit.some(({ length }) => length !== 1) || !lit.flat().some(({ readings }) => readings[0]?.cost < PLAIN.mostCost))
    return undefined;
  const thawed = (side: SeenLine[]): SeenLine[] => side.map((line) => ({ ...line, cover: undefined }));
  const proven = proveWhole({ rows: thawed(rows), columns: thawed(columns) });
  return typeof proven !== "string" && proven.verdict.solutions === 1 ? proven : undefined;
}

/** The clues in the first of their colourings that obeys the rules. */
export function proveInColour({ colourings }: SeenClues): Proven | undefined {
  for (const lines of colourings) {
    const proven = proveWhole(lines);
    if (typeof proven !== "string") return proven;
  }
  return undefined;
}

const runsIn = (line: string): number[] => (line.match(/#+/g) ?? []).map(({ length }) => length);

/**
 * A finished clue may be struck through or too pale to read. It is then what its line's filled cells say, which the
 * totals can check as they do any reading.
 */
export function proveByFinishedLines(clues: SeenClues, cells: string[]): Proven | undefined {
  const mended = (line: SeenLine, marks: string): SeenLine => {
    const clue = runsIn(marks);
    if (!line.hasInk || line.cover === "frozen" || !clue.length || marks.includes("?")) return line;
    const others = line.readings.filter((reading) => String(reading.clue) !== String(clue));
    if (marks.includes(".") && !line.cover) return line;
    const readings = [
      { clue, colours: clue.map(() => 1), cost: 0 },
      ...others.map((reading) => ({ ...reading, cost: reading.cost + PLAIN.leastLead })),
    ];
    return { hasInk: true, readings };
  };
  const rows = clues.rows.map((line, y) => mended(line, cells[y]));
  const columns = clues.columns.map((line, x) => mended(line, cells.map((row) => row[x]).join("")));
  const proven = proveWhole({ ...clues, rows, columns });
  if (typeof proven === "string" || proven.verdict.solutions !== 1) return undefined;
  const taken = (side: "rows" | "columns"): number[] =>
    [...proven[side].keys()].filter((i) => String(proven[side][i]) !== String(clues[side][i].readings[0]?.clue));
  // Clues that came from the cells agree with each other whatever those are, so a blank where two meet is unchecked.
  const hasOpenCell = taken("rows").some((y) => taken("columns").some((x) => cells[y][x] === "."));
  const isMostlyRead =
    taken("rows").length + taken("columns").length <= (rows.length + columns.length) * MOST_FINISHED_SHARE;
  return isMostlyRead && !hasOpenCell ? proven : undefined;
}

/**
 * With a clue hidden the totals cannot be compared, so a line counts only if it is plain beyond doubt. Ice keeps to
 * its own line, but another cover may hide the far end of the clues beside it.
 */
export function proveWithHidden({ rows, columns }: SeenClues): Proven | undefined {
  if (![...rows, ...columns].some(({ cover }) => cover)) return undefined;
  const isPlain = ({ readings: [first, second], cover }: SeenLine): boolean =>
    !cover && first?.cost < PLAIN.mostCost && !(second?.cost - first.cost < PLAIN.leastLead);
  const cluesOf = (side: SeenLine[]): (LineReading | null)[] =>
    side.map((line, i) => {
      const near = side.slice(Math.max(0, i - COVER_REACH), i + COVER_REACH + 1);
      return isPlain(line) && !near.some(({ cover }) => cover === "obscured") ? line.readings[0] : null;
    });
  const clues = [...cluesOf(rows), ...cluesOf(columns)];
  if (clues.filter((clue) => !clue).length > clues.length * MOST_HIDDEN_SHARE) return undefined;
  const proven = tested(clues, rows.length);
  return proven?.verdict.grids.length ? proven : undefined;
}
