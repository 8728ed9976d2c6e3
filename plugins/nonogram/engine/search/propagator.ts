import { complete } from "../lines/complete.ts";
import { type Grid, type LinePlace, linesOf, type Puzzle } from "../puzzle.ts";

/** Line logic over a whole grid, in place. */
export class Propagator {
  readonly #cells: Int32Array;
  readonly #lines: LinePlace[];
  readonly #height: number;
  /** A ring of lines to solve; each is in it at most once. */
  readonly #queue: Int32Array;
  readonly #queued: Uint8Array;
  #head = 0;
  #waiting: number;
  readonly #row: Int32Array;
  readonly #column: Int32Array;

  constructor(puzzle: Puzzle, grid: Grid) {
    this.#cells = grid.cells;
    this.#lines = linesOf(puzzle);
    this.#height = puzzle.height;
    this.#waiting = this.#lines.length;
    this.#queue = new Int32Array(this.#waiting).map((_, line) => line);
    this.#queued = new Uint8Array(this.#waiting).fill(1);
    this.#row = new Int32Array(puzzle.width);
    this.#column = new Int32Array(puzzle.height);
  }

  /** Solves at most `budget` lines. */
  propagate(budget: number = Number.POSITIVE_INFINITY): "stalled" | "contradiction" | "paused" {
    const cells = this.#cells;
    const queue = this.#queue;
    for (let solved = 0; this.#waiting > 0; solved++) {
      if (solved >= budget) return "paused";
      const line = queue[this.#head++ % queue.length];
      this.#waiting--;
      this.#queued[line] = 0;
      const { clue, start, step, length } = this.#lines[line];
      if (!clue) continue;
      const isRow = line < this.#height;
      const scratch = isRow ? this.#row : this.#column;
      for (let i = 0; i < length; i++) scratch[i] = cells[start + i * step];
      if (!complete.solve(clue, scratch)) return "contradiction";
      for (let i = 0, crossing = isRow ? this.#height : 0; i < length; i++, crossing++) {
        if (scratch[i] === cells[start + i * step]) continue;
        cells[start + i * step] = scratch[i];
        if (!this.#queued[crossing]) queue[(this.#head + this.#waiting++) % queue.length] = crossing;
        this.#queued[crossing] = 1;
      }
    }
    return "stalled";
  }
}
