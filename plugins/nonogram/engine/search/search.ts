import { imbalance, startingGrid } from "../grid.ts";
import type { Grid, Puzzle } from "../puzzle.ts";
import type { Engine } from "./engine.ts";
import { explain, LEVEL_OF, type LogLevel, type SolverEvent } from "./events.ts";
import { quickest } from "./quickest.ts";
import { type StepwiseOptions, stepwise } from "./stepwise.ts";

/** With `lineSolvers`, `onEvent` or `log`, the search goes a line at a time as a person would, and is much slower. */
export interface SearchOptions extends StepwiseOptions {
  /** Cells that are already known. */
  grid?: Grid;
  log?: { level: LogLevel; write(text: string): void };
}

/** When one call of `Search.run` stops. */
export interface Slice {
  /** A step is about a line's work, and exactly one line when going a line at a time. */
  steps?: number;
  /** On `performance.now()`'s clock. */
  deadline?: number;
  signal?: { readonly aborted: boolean };
}

/** A search that runs in slices, and goes on from where it stopped. */
export class Search {
  /** What is settled or guessed so far, when going a line at a time. */
  readonly grid: Grid;
  steps = 0;
  readonly #engine: Engine;

  constructor(puzzle: Puzzle, { grid, lineSolvers, onEvent, log }: SearchOptions = {}) {
    this.grid = startingGrid(puzzle, grid);
    const tell = (event: SolverEvent): void => {
      onEvent?.(event);
      if (log && LEVEL_OF[event.type] <= log.level) log.write(explain(puzzle, event));
    };
    this.#engine =
      lineSolvers || onEvent || log
        ? stepwise(puzzle, this.grid, { lineSolvers, onEvent: tell })
        : quickest(puzzle, this.grid);
    if (imbalance(puzzle) || this.grid.cells.includes(0)) this.#engine.return();
  }

  /** The next solution, or why it stopped before one. */
  run({ steps = Number.POSITIVE_INFINITY, deadline, signal }: Slice = {}): Grid | "exhausted" | "paused" | "cancelled" {
    for (const limit = this.steps + steps; !signal?.aborted; ) {
      if (this.steps >= limit || (deadline !== undefined && performance.now() >= deadline)) return "paused";
      const { done, value } = this.#engine.next();
      if (done) return "exhausted";
      if (typeof value !== "number") return value;
      this.steps += value;
    }
    return "cancelled";
  }
}
