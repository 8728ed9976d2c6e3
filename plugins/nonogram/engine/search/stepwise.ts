import { isSettled } from "../grid.ts";
import { complete } from "../lines/complete.ts";
import type { LineSolver } from "../lines/line-solver.ts";
import { type Grid, type LinePlace, linesOf, type Puzzle } from "../puzzle.ts";
import type { Engine } from "./engine.ts";
import type { Change, SolverEvent } from "./events.ts";

export interface StepwiseOptions {
  /** Cheapest first. One is tried on a line only when those before it have nothing left to do anywhere. */
  lineSolvers?: readonly LineSolver[];
  onEvent?(event: SolverEvent): void;
}

/** Solves as a person could follow, in the grid itself, one line a step. */
class StepwiseSolver {
  /** Pairs of a cell and what it was. */
  readonly trail: number[] = [];
  readonly #lines: LinePlace[];
  /** For each line solver, the lines that it has yet to see as they now are. */
  readonly #pending: Set<number>[];

  constructor(
    private readonly puzzle: Puzzle,
    private readonly cells: Int32Array,
    private readonly solvers: readonly LineSolver[],
    public emit?: StepwiseOptions["onEvent"],
  ) {
    this.#lines = linesOf(puzzle);
    this.#pending = solvers.map(() => new Set());
    for (const line of this.#lines.keys()) this.#enqueue(line);
  }

  narrow({ cell, mask }: Change): void {
    this.trail.push(cell, this.cells[cell]);
    this.cells[cell] = mask;
    this.#enqueue(Math.floor(cell / this.puzzle.width));
    this.#enqueue(this.puzzle.height + (cell % this.puzzle.width));
  }

  undoTo(mark: number): void {
    for (const pending of this.#pending) pending.clear();
    while (this.trail.length > mark) {
      const was = this.trail.pop() as number;
      this.cells[this.trail.pop() as number] = was;
    }
  }

  /** Returns false on a contradiction. */
  *propagate(): Generator<number, boolean> {
    for (let rank = 0; rank >= 0; rank = this.#pending.findIndex(({ size }) => size)) {
      const [line] = this.#pending[rank];
      if (line === undefined) continue;
      if (!this.#solveLine(line, rank)) return false;
      yield 1;
    }
    return true;
  }

  /** A colour that some open cell cannot have, found by trying it. */
  *probe(): Generator<number, Change | undefined> {
    const { emit, cells } = this;
    const mark = this.trail.length;
    this.emit = undefined;
    let found: Change | undefined;
    for (let cell = 0; cell < cells.length && !found; cell++) {
      for (let rest = isSettled(cells[cell]) ? 0 : cells[cell]; rest && !found; rest &= rest - 1) {
        this.narrow({ cell, mask: rest & -rest });
        const holds = yield* this.propagate();
        this.undoTo(mark);
        if (!holds) found = { cell, mask: cells[cell] & ~(rest & -rest) };
      }
    }
    this.emit = emit;
    return found;
  }

  #enqueue(line: number): void {
    if (!this.#lines[line].clue) return;
    if (!this.#pending[0].has(line)) this.emit?.({ type: "queued", line });
    for (const pending of this.#pending) pending.add(line);
  }

  #solveLine(line: number, rank: number): boolean {
    const { clue, start, step, length } = this.#lines[line];
    const solver = this.solvers[rank];
    const scratch = new Int32Array(length).map((_, i) => this.cells[start + i * step]);
    this.emit?.({ type: "focus", line });
    if (!clue || !solver.solve(clue, scratch) || scratch.includes(0)) return false;
    // A weak solver may never check a line that is full.
    const isFull = scratch.every(isSettled);
    if (isFull && !solver.complete && !complete.solve(clue, scratch)) return false;
    const changes = Array.from(scratch, (mask, i) => ({ cell: start + i * step, mask })).filter(
      ({ cell, mask }) => mask !== this.cells[cell],
    );
    for (const change of changes) this.narrow(change);
    for (const pending of isFull || solver.complete ? this.#pending : [this.#pending[rank]]) pending.delete(line);
    if (changes.length) this.emit?.({ type: "cells", line, solver: solver.name, changes });
    if (isFull) this.emit?.({ type: "settled", line });
    return true;
  }
}

/** Line logic, probing and backtracking, reporting each step. */
export function* stepwise(puzzle: Puzzle, grid: Grid, { lineSolvers, onEvent }: StepwiseOptions): Engine {
  const { cells } = grid;
  const solver = new StepwiseSolver(puzzle, cells, lineSolvers?.length ? lineSolvers : [complete], onEvent);
  const untried: (Change & { mark: number })[] = [];
  for (;;) {
    const holds = yield* solver.propagate();
    const cell = holds ? cells.findIndex((mask) => !isSettled(mask)) : -1;
    const probed = cell >= 0 ? yield* solver.probe() : undefined;
    if (probed) {
      solver.narrow(probed);
      onEvent?.({ type: "probed", ...probed });
    } else if (cell >= 0) {
      const mask = 1 << (31 - Math.clz32(cells[cell]));
      untried.push({ cell, mask: cells[cell] & ~mask, mark: solver.trail.length });
      solver.narrow({ cell, mask });
      onEvent?.({ type: "guess", cell, mask, depth: untried.length });
    } else {
      if (holds) onEvent?.({ type: "solution" });
      if (holds) yield { ...grid, cells: cells.slice() };
      const next = untried.pop();
      if (!next) return;
      solver.undoTo(next.mark);
      solver.narrow(next);
      onEvent?.({ type: "backtrack", cell: next.cell, mask: next.mask, depth: untried.length + 1 });
    }
    yield 1;
  }
}
