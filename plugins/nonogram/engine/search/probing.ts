import type { Grid, Puzzle } from "../puzzle.ts";
import { BitBoard, WHITE } from "./bit-board.ts";
import type { Engine } from "./engine.ts";

/** For each cell, what its last probe found: the rows and columns that it touched, then the cells that each value settled. */
const [ROWS, COLUMNS, IF_WHITE, IF_BLACK, FIELDS] = [0, 1, 2, 3, 4];
const LINES_A_STEP = 10;

/** Tries both values of every open cell. A probe is not repeated while the lines that it touched are unchanged. */
class Prober {
  readonly #saved: Int32Array;
  readonly #ifWhite: Int32Array;

  constructor(
    private readonly board: BitBoard,
    private readonly width: number,
    private readonly height: number,
  ) {
    this.#saved = board.masks.slice();
    this.#ifWhite = board.masks.slice();
  }

  /** Makes a deduction or a guess, and forgets the probes that it outdates. */
  commit(probes: Int32Array, plane: number, y: number, cells: number): boolean {
    const { board } = this;
    if (!board.exclude(plane, y, cells)) return false;
    const { rows, columns } = board;
    for (let at = 0; at < probes.length; at += FIELDS)
      if (((probes[at + ROWS] & rows) | (probes[at + COLUMNS] & columns)) !== 0) probes[at + ROWS] = 0;
    this.#saved.set(board.masks);
    return true;
  }

  /** Probes until nothing more follows. False on a contradiction. */
  exhaust(probes: Int32Array): boolean {
    const { masks } = this.board;
    for (let isFresh = false; !isFresh; ) {
      isFresh = true;
      for (let y = 0; y < this.height; y++) {
        for (let x = 0; x < this.width; x++) {
          if (((masks[y] & masks[y + WHITE]) >> x) % 2 === 0 || probes[(y * this.width + x) * FIELDS + ROWS] !== 0)
            continue;
          isFresh = false;
          if (!this.#probe(probes, x, y)) return false;
        }
      }
    }
    return true;
  }

  /** The cell whose worse value still settles much, or -1 when none is open. */
  choose(probes: Int32Array): number {
    const { masks } = this.board;
    let [best, bestWorth] = [-1, -1];
    for (let y = 0; y < this.height; y++) {
      for (let open = masks[y] & masks[y + WHITE]; open !== 0; open &= open - 1) {
        const cell = y * this.width + 31 - Math.clz32(open & -open);
        const white = probes[cell * FIELDS + IF_WHITE];
        const black = probes[cell * FIELDS + IF_BLACK];
        const worth = Math.min(white, black) + 1.85 * Math.log(1 + Math.abs(white - black));
        if (worth > bestWorth) [best, bestWorth] = [cell, worth];
      }
    }
    return best;
  }

  #probe(probes: Int32Array, x: number, y: number): boolean {
    const { board } = this;
    const { masks } = board;
    const saved = this.#saved;
    const ifWhite = this.#ifWhite;
    const at = (y * this.width + x) * FIELDS;
    const canBeWhite = board.exclude(0, y, 1 << x);
    const { rows, columns, settled } = board;
    for (let rest = rows; rest !== 0; rest &= rest - 1) {
      const row = 31 - Math.clz32(rest & -rest);
      ifWhite[row] = masks[row];
      ifWhite[row + WHITE] = masks[row + WHITE];
    }
    board.restore(saved);
    if (!canBeWhite) return this.commit(probes, WHITE, y, 1 << x);
    const canBeBlack = board.exclude(WHITE, y, 1 << x);
    // What both values rule out is ruled out. One such row is enough, since the probe then runs again.
    let [line, lost] = [0, 0];
    for (let rest = rows & board.rows; rest !== 0 && lost === 0; rest &= rest - 1) {
      line = 31 - Math.clz32(rest & -rest);
      if ((saved[line] & ~(ifWhite[line] | masks[line])) === 0) line += WHITE;
      lost = saved[line] & ~(ifWhite[line] | masks[line]);
    }
    board.restore(saved);
    if (!canBeBlack) return this.commit(probes, 0, y, 1 << x);
    if (lost !== 0) return this.commit(probes, line & WHITE, line % WHITE, lost);
    probes[at + ROWS] = rows | board.rows;
    probes[at + COLUMNS] = columns | board.columns;
    probes[at + IF_WHITE] = settled;
    probes[at + IF_BLACK] = board.settled;
    return true;
  }
}

/** Probing and backtracking, for black-and-white puzzles whose lines fit a word. It is the one for random puzzles. */
export function* probing(puzzle: Puzzle, grid: Grid): Engine {
  const { width, height } = puzzle;
  const board = new BitBoard(puzzle, grid);
  const prober = new Prober(board, width, height);
  const untried: { masks: Int32Array; probes: Int32Array; plane: number; cell: number }[] = [];
  let probes: Int32Array = new Int32Array(width * height * FIELDS);
  const guess = (plane: number, cell: number): boolean =>
    prober.commit(probes, plane, Math.floor(cell / width), 1 << (cell % width));
  for (let holds = true; ; ) {
    holds &&= prober.exhaust(probes);
    yield 1 + board.linesSolved / LINES_A_STEP;
    board.linesSolved = 0;
    const cell = holds ? prober.choose(probes) : -1;
    if (cell >= 0) {
      // The value that settles less is the likelier to be right.
      const plane = probes[cell * FIELDS + IF_WHITE] < probes[cell * FIELDS + IF_BLACK] ? 0 : WHITE;
      untried.push({ masks: board.masks.slice(), probes: probes.slice(), plane: WHITE - plane, cell });
      holds = guess(plane, cell);
      continue;
    }
    if (holds)
      yield { ...grid, cells: grid.cells.map((_, i) => ((board.masks[Math.floor(i / width)] >> (i % width)) & 1) + 1) };
    const next = untried.pop();
    if (!next) return;
    board.masks.set(next.masks);
    probes = next.probes;
    holds = guess(next.plane, next.cell);
  }
}
