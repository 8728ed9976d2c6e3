import { startingGrid } from "./grid.ts";
import type { Grid, Puzzle } from "./puzzle.ts";
import { Propagator } from "./search/propagator.ts";
import { Search, type SearchOptions } from "./search/search.ts";

/** When to stop searching. */
export interface SolveOptions extends SearchOptions {
  /** Stop after this many solutions. Default 2, which tells one from many. */
  limit?: number;
  timeoutMs?: number;
  /** Give up after this many steps; unlike a timeout, the same on every machine. */
  maxSteps?: number;
}

/** How many solutions there are, and those that were found. */
export interface Verdict {
  /** "unknown" when it gave up, or stopped at a limit of 1. */
  solutions: 0 | 1 | "many" | "unknown";
  grids: Grid[];
}

/** What line logic alone proves, or undefined on a contradiction. */
export function lineLogic(puzzle: Puzzle, known?: Grid): Grid | undefined {
  const grid = startingGrid(puzzle, known);
  return !grid.cells.includes(0) && new Propagator(puzzle, grid).propagate() === "stalled" ? grid : undefined;
}

/** Finds a solution, and whether it is the only one. */
export function solve(
  puzzle: Puzzle,
  { limit = 2, timeoutMs, maxSteps = Number.POSITIVE_INFINITY, ...options }: SolveOptions = {},
): Verdict {
  const deadline = timeoutMs === undefined ? undefined : performance.now() + timeoutMs;
  const search = new Search(puzzle, options);
  const grids: Grid[] = [];
  let outcome: ReturnType<Search["run"]>;
  do {
    outcome = search.run({ deadline, steps: maxSteps - search.steps });
    if (typeof outcome === "object") grids.push(outcome);
  } while (typeof outcome === "object" && grids.length < limit);
  if (grids.length > 1) return { solutions: "many", grids };
  return { solutions: outcome === "exhausted" ? (grids.length as 0 | 1) : "unknown", grids };
}

/** Every solution, each found only when it is asked for. */
export function* solutions(puzzle: Puzzle, options?: SearchOptions): Generator<Grid> {
  const search = new Search(puzzle, options);
  for (let outcome = search.run(); typeof outcome === "object"; outcome = search.run()) yield outcome;
}
