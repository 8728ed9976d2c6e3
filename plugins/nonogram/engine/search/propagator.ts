import { complete } from "../lines/complete.ts";
import { type Grid, type LinePlace, linesOf, type Puzzle } from "../puzzle.ts";

/** Line logic over a whole grid, with a trail so that a guess can be taken back. */
export class Propagator {
  readonly cells: Int32Array;
  /** Pairs of a cell and what it was. */
  readonly trail: number[] = [];
  /** Lines solved so far: the measure of work. */
  steps = 0;
  readonly #lines: LinePlace[];
  readonly #width: number;
  readonly #height: number;
  readonly #queue: number[] = [];
  readonly #queued: Uint8Array;
  readonly #row: Int32Array;
  readonly #column: Int32Array;

  constructor(puzzle: Puzzle, grid: Grid) {
    this.cells = grid.cells;
    this.#lines = linesOf(puzzle);
    this.#width = puzzle.width;
    this.#height = puzzle.height;
    this.#queued = new Uint8Array(this.#lines.length);
    this.#row = new Int32Array(puzzle.width);
    this.#column = new Int32Array(puzzle.height);
    for (let line = 0; line < this.#lines.length; line++) this.#enqueue(line);
  }

  narrow(cell: number, mask: number): void {
    this.trail.push(cell, this.cells[cell]);
    this.cells[cell] = mask;
    this.#enqueue(Math.floor(cell / this.#width));
    this.#enqueue(this.#height + (cell % this.#width));
  }

  undoTo(mark: number): void {
    const { trail, cells } = this;
    while (trail.length > mark) {
      const was = trail.pop() as number;
      cells[trail.pop() as number] = was;
    }
  }

  /** False on a contradiction. */
  propagate(): boolean {
    const { cells } = this;
    let holds = true;
    for (let head = 0; head < this.#queue.length; head++) {
      const line = this.#queue[head];
      const { clue, start, step, length } = this.#lines[line];
      if (holds && clue) {
        const scratch = line < this.#height ? this.#row : this.#column;
        for (let i = 0; i < length; i++) scratch[i] = cells[start + i * step];
        this.steps++;
        holds = complete.solve(clue, scratch);
        if (holds)
          for (let i = 0; i < length; i++)
            if (scratch[i] !== cells[start + i * step]) this.narrow(start + i * step, scratch[i]);
      }
      this.#queued[line] = 0;
    }
    this.#queue.length = 0;
    return holds;
  }

  #enqueue(line: number): void {
    if (this.#queued[line]) return;
    this.#queued[line] = 1;
    this.#queue.push(line);
  }
}
