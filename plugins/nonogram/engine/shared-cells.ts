import { isSettled } from "./grid.ts";
import type { Grid, Puzzle } from "./puzzle.ts";
import { lineLogic, type SolveOptions, solve } from "./solve.ts";

/**
 * The cells on which all solutions agree, or undefined if there is no solution. `maxSteps` bounds the proof for each
 * cell; one that runs out stays open, so whatever is settled is certain.
 */
export function sharedCells(
  puzzle: Puzzle,
  { grid: known, maxSteps }: Pick<SolveOptions, "grid" | "maxSteps"> = {},
): Grid | undefined {
  let proven = lineLogic(puzzle, known);
  if (!proven || proven.cells.every(isSettled)) return proven;
  const first = solve(puzzle, { grid: proven, maxSteps: maxSteps && maxSteps * 50 });
  if (first.solutions === 0) return undefined;
  if (first.solutions === 1) return first.grids[0];
  const seen = new Int32Array(proven.cells.length);
  const note = (grids: Grid[]): void => {
    for (const { cells } of grids) for (let i = 0; i < seen.length; i++) seen[i] |= cells[i];
  };
  note(first.grids);
  for (let cell = 0; cell < seen.length && proven; cell++) {
    if (isSettled(proven.cells[cell]) || !seen[cell] || !isSettled(seen[cell])) continue;
    const otherwise = { ...proven, cells: proven.cells.with(cell, proven.cells[cell] & ~seen[cell]) };
    const { solutions, grids } = solve(puzzle, { grid: otherwise, limit: 1, maxSteps });
    note(grids);
    if (solutions === 0) proven = lineLogic(puzzle, { ...proven, cells: proven.cells.with(cell, seen[cell]) });
  }
  return proven;
}
