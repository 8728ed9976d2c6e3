import { isSettled } from "../grid.ts";
import { leftmost, rightmost } from "../lines/placement.ts";
import { type Clue, type Grid, linesOf, type Puzzle } from "../puzzle.ts";
import { Formula } from "../sat/formula.ts";
import { Learner } from "../sat/learner.ts";
import type { Engine } from "./engine.ts";

const [TRUE, FALSE] = [0, 1];
const SLICE = 20_000;
/** Propagating this many literals takes about as long as solving a line. */
const LITERALS_A_STEP = 10;
/** Past this many literals a formula would need over 400 MB. */
const LARGEST_FORMULA = 6_000_000;

const unlessFalse = (literal: number, otherwise: number): number => (literal === FALSE ? otherwise : literal);

/**
 * The puzzle as clauses. For each block and place, a variable says "it starts here or later". A block that covers a
 * cell gives it its colour, and a cell between two blocks is background. What line logic has settled is left out.
 */
class Encoding {
  variables = 1;
  readonly triples: number[] = [];
  readonly units: number[] = [TRUE];
  /** For each cell and colour, the literal for "it has that colour". */
  readonly colours: number[][];

  constructor(puzzle: Puzzle, grid: Grid) {
    this.colours = Array.from(grid.cells, (cell) => this.#cell(cell, puzzle.colours.length));
  }

  line(clue: Clue, cells: Int32Array, colours: number[][]): void {
    const [left, right] = [leftmost(clue, cells), rightmost(clue, cells)] as number[][];
    const first = clue.map((_, b) => this.#fresh(right[b] - left[b]));
    const startsFrom = (b: number, at: number): number => {
      if (at <= left[b]) return TRUE;
      return at > right[b] ? FALSE : first[b] + 2 * (at - left[b] - 1);
    };
    for (let b = 0; b <= clue.length; b++) {
      const before = clue[b - 1];
      for (let i = before ? left[b - 1] + before.length : 0; i < (right[b] ?? cells.length); i++) {
        this.#clause(
          before ? startsFrom(b - 1, i - before.length + 1) : FALSE,
          clue[b] ? startsFrom(b, i + 1) ^ 1 : FALSE,
          colours[i][0],
        );
      }
      if (!clue[b]) break;
      const { length, colour } = clue[b];
      for (let at = left[b] + 1; at <= right[b]; at++) {
        this.#clause(startsFrom(b, at) ^ 1, startsFrom(b, at - 1));
        if (clue[b + 1])
          this.#clause(startsFrom(b, at) ^ 1, startsFrom(b + 1, at + length + (clue[b + 1].colour === colour ? 1 : 0)));
      }
      for (let i = left[b]; i < right[b] + length; i++)
        this.#clause(startsFrom(b, i + 1), startsFrom(b, i - length + 1) ^ 1, colours[i][colour]);
    }
  }

  #fresh(count = 1): number {
    this.variables += count;
    return 2 * (this.variables - count);
  }

  #cell(mask: number, colourCount: number): number[] {
    const literals = Array<number>(colourCount).fill(FALSE);
    const open = [...literals.keys()].filter((colour) => mask & (1 << colour));
    // A chain: `reached` says that the cell is this colour or a later one. With two colours that is one variable.
    let reached = TRUE;
    for (const colour of open) {
      const later = colour === open.at(-1) ? FALSE : this.#fresh();
      this.#clause(later ^ 1, reached);
      literals[colour] = this.#both(reached, later ^ 1);
      reached = later;
    }
    return literals;
  }

  #both(a: number, b: number): number {
    if (b === TRUE) return a;
    if (a === TRUE) return b;
    const both = this.#fresh();
    this.#clause(both ^ 1, a);
    this.#clause(both ^ 1, b);
    this.#clause(a ^ 1, b ^ 1, both);
    return both;
  }

  #clause(a: number, b: number, c: number = FALSE): void {
    if (a === TRUE || b === TRUE || c === TRUE) return;
    const first = unlessFalse(a, unlessFalse(b, c));
    const last = unlessFalse(c, unlessFalse(b, a));
    if (first === last) this.units.push(first);
    else this.triples.push(first, b === FALSE || b === first ? last : b, last);
  }
}

/** Clause learning on what line logic left. It is the one that finishes large, hard puzzles. */
export function* learning(puzzle: Puzzle, grid: Grid, ifTooLarge: () => Engine): Engine {
  const encoding = new Encoding(puzzle, grid);
  for (const { clue, start, step, length } of linesOf(puzzle)) {
    const cells = Int32Array.from({ length }, (_, i) => grid.cells[start + i * step]);
    if (clue && !cells.every(isSettled))
      encoding.line(
        clue,
        cells,
        Array.from(cells, (_, i) => encoding.colours[start + i * step]),
      );
    if (encoding.triples.length > LARGEST_FORMULA) return yield* ifTooLarge();
    yield 10;
  }
  const formula = new Formula(encoding.variables, encoding.triples.splice(0));
  const learner = new Learner(formula, encoding.units);
  for (;;) {
    const { work } = formula;
    const outcome = learner.run(SLICE);
    if (outcome === "refuted") return;
    yield (formula.work - work) / LITERALS_A_STEP;
    if (outcome === "paused") continue;
    const chosen = encoding.colours.map((literals) => literals.findIndex((literal) => formula.value[literal] > 0));
    yield { ...grid, cells: Int32Array.from(chosen, (colour) => 1 << colour) };
    learner.require(chosen.map((colour, cell) => encoding.colours[cell][colour] ^ 1));
  }
}
