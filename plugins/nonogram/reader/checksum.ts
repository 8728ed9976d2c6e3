import { sum } from "tapwright/vision";
import { puzzleFromClues, solve, type Verdict } from "../engine/index.ts";
import type { LineClue } from "./board.ts";
import type { SeenClues, SeenLine } from "./clues.ts";
import { HIGHEST_COST } from "./line-readings.ts";

export interface Proven {
  rows: LineClue[];
  columns: LineClue[];
  verdict: Verdict;
}

/** A repair may be at most this unlikely, and must be this much likelier than any other that passes. */
const REPAIR_BUDGET = 5.5;
const CLEAR_LEAD = 2.5;
/** Choosing between readings that look about equally likely is no repair. */
const TOSS_UP = 1;
const MOST_COMBINATIONS = 20_000;
const MOST_TESTED = 25;
const SOLVER_STEPS = 200_000;
const PLAIN = { mostCost: 0.5, leastLead: 3 };
/** In lines. */
const COVER_REACH = 2;
const MOST_FINISHED_SHARE = 0.6;
const MOST_HIDDEN_SHARE = 0.35;

function tested(clues: LineClue[], height: number): Proven | undefined {
  const [rows, columns] = [clues.slice(0, height), clues.slice(height)];
  const verdict = solve(puzzleFromClues(rows, columns), { maxSteps: SOLVER_STEPS });
  return verdict.solutions === 0 ? undefined : { rows, columns, verdict };
}

/** The choices of a reading for each line, within budget, in which the rows and columns fill as many cells. */
function balancedChoices(lines: SeenLine[], height: number): { clues: number[][]; cost: number }[] {
  const weight = (line: number, clue: number[]): number => (line < height ? sum(clue) : -sum(clue));
  const best = lines.map(({ readings }) => readings[0].clue);
  const swaps = lines
    .flatMap(({ readings: [first, ...others] }, line) =>
      others.map(({ clue, cost }) => ({
        line,
        clue,
        cost: cost - first.cost,
        shift: weight(line, clue) - weight(line, first.clue),
      })),
    )
    .sort((a, b) => a.cost - b.cost);
  const found: { clues: number[][]; cost: number }[] = [];
  let visits = 0;
  const visit = (clues: number[][], from: number, cost: number, excess: number): void => {
    if (excess === 0) found.push({ clues, cost });
    for (
      let i = from;
      i < swaps.length && cost + swaps[i].cost <= REPAIR_BUDGET + CLEAR_LEAD && visits++ < MOST_COMBINATIONS;
      i++
    ) {
      const swap = swaps[i];
      if (clues[swap.line] === best[swap.line])
        visit(clues.with(swap.line, swap.clue), i + 1, cost + swap.cost, excess + swap.shift);
    }
  };
  visit(best, 0, 0, sum(best.map((clue, line) => weight(line, clue))));
  return found.sort((a, b) => a.cost - b.cost).slice(0, MOST_TESTED);
}

/** The one close reading of every clue that obeys the rules, or why there is none. */
export function proveWhole({ rows, columns }: SeenClues): Proven | string {
  const lines = [...rows, ...columns];
  const bad = lines.findIndex(({ readings, cover }) => cover === "frozen" || !(readings[0]?.cost < HIGHEST_COST));
  if (bad >= 0)
    return `the clue of ${bad < rows.length ? `row ${bad + 1}` : `column ${bad - rows.length + 1}`} cannot be read`;
  let winner: (Proven & { cost: number }) | undefined;
  for (const { clues, cost } of balancedChoices(lines, rows.length)) {
    if (cost > (winner ? winner.cost + CLEAR_LEAD : REPAIR_BUDGET)) break;
    const proven = tested(clues, rows.length);
    // A puzzle that had to be repaired is believed only if it has exactly one solution, as published puzzles do.
    if (!proven || (cost > TOSS_UP && proven.verdict.solutions !== 1)) continue;
    if (winner) return "two different readings of its clues both obey the rules";
    winner = { ...proven, cost };
  }
  if (winner) return winner;
  const [inRows, inColumns] = [rows, columns].map((side) => sum(side.flatMap(({ readings }) => readings[0].clue)));
  return inRows === inColumns
    ? "its clues, as read, have no solution"
    : `its row clues, as read, fill ${inRows} cells and its column clues ${inColumns}`;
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
      { clue, cost: 0 },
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
  const cluesOf = (side: SeenLine[]): LineClue[] =>
    side.map((line, i) => {
      const near = side.slice(Math.max(0, i - COVER_REACH), i + COVER_REACH + 1);
      return isPlain(line) && !near.some(({ cover }) => cover === "obscured") ? line.readings[0].clue : null;
    });
  const clues = [...cluesOf(rows), ...cluesOf(columns)];
  if (clues.filter((clue) => !clue).length > clues.length * MOST_HIDDEN_SHARE) return undefined;
  const proven = tested(clues, rows.length);
  return proven?.verdict.grids.length ? proven : undefined;
}
