import { imbalance, isSettled, startingGrid } from "./grid.ts";
import type { Grid, Puzzle } from "./puzzle.ts";
import { Propagator } from "./search/propagator.ts";

export interface SolveOptions {
  /** Cells that are already known. */
  grid?: Grid;
  /** Stop after this many solutions. Default 2, which tells one from many. */
  limit?: number;
  /** Give up after about this many lines' worth of work; unlike a timeout, the same on every machine. */
  maxSteps?: number;
}

export interface Verdict {
  /** "unknown" when it gave up, or the limit hid the answer. */
  solutions: 0 | 1 | "many" | "unknown";
  grids: Grid[];
}

/** What line logic alone proves, or undefined on a contradiction. */
export function lineLogic(puzzle: Puzzle, known?: Grid): Grid | undefined {
  const grid = startingGrid(puzzle, known);
  return !grid.cells.includes(0) && new Propagator(puzzle, grid).propagate() ? grid : undefined;
}

export function solve(
  puzzle: Puzzle,
  { grid: known, limit = 2, maxSteps = Number.POSITIVE_INFINITY }: SolveOptions = {},
): Verdict {
  const grid = startingGrid(puzzle, known);
  const grids: Grid[] = [];
  if (imbalance(puzzle) || grid.cells.includes(0)) return { solutions: 0, grids };
  const logic = new Propagator(puzzle, grid);
  const exhaust = (): boolean => {
    if (!logic.propagate()) return true;
    const open = grid.cells.findIndex((cell) => !isSettled(cell));
    if (open < 0) return grids.push({ ...grid, cells: grid.cells.slice() }) < limit || mark0;
    mark0 = false;
    if (logic.steps > maxSteps) return false;
    const [mark, options] = [logic.trail.length, grid.cells[open]];
    return [options & -options, options & (options - 1)].every((mask) => {
      logic.undoTo(mark);
      logic.narrow(open, mask);
      return exhaust();
    });
  };
  let mark0 = true;
  const isExhausted = exhaust();
  return { solutions: grids.length > 1 ? "many" : isExhausted ? (grids.length as 0 | 1) : "unknown", grids };
}
