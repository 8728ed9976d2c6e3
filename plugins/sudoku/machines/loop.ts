import {
  type Acted,
  type Attempt,
  type Bot,
  BotError,
  type Match,
  type PuzzleLoop,
  puzzleLoop,
  type Turn,
} from "tapwright";
import { solve } from "../engine/solve.ts";
import type { SudokuOptions } from "../options.ts";
import { gridBox } from "../reader/mesh.ts";
import { findPad } from "../reader/pad.ts";
import type { SeenGrid } from "../reader/read-grid.ts";
import { gridRows } from "../reports.ts";
import { entering, selecting } from "./moves.ts";
import { anyGrid } from "./sights.ts";

/** Cells this far on share no row, column or box. */
const FAR_CELLS = [40, 41];

/** The grid in play, known by its answer. */
class GridAttempt implements Attempt<SeenGrid> {
  #detours = 0;

  constructor(
    private readonly answer: string,
    private readonly options: SudokuOptions,
  ) {}

  continuesIn({ givens }: SeenGrid): boolean {
    return [...givens].every((digit, cell) => digit === "0" || digit === this.answer[cell]);
  }

  nextTurn({ eyes }: Bot, grid: Match<SeenGrid>, last?: Acted): Turn<SeenGrid> {
    const shown = [...grid.givens];
    const blanks = shown.flatMap((digit, cell) => (digit === "0" ? cell : []));
    const pad = this.options.entry === "pad" ? findPad(grid.frame, gridBox(grid.mesh), eyes.digits) : undefined;
    const moves = blanks.flatMap((cell) => {
      const digit = Number(this.answer[cell]);
      if (pad && !pad.has(digit))
        throw new BotError(
          "timeout",
          `No number pad with a ${digit} shows. For a game that takes the keyboard, set the option entry: keys.`,
        );
      shown[cell] = this.answer[cell];
      return [
        selecting(grid, cell),
        { ...entering(grid, cell, digit, pad?.get(digit)), shows: gridRows(shown.join("")) },
      ];
    });
    // After a mishap the first blank may be selected already. Selecting a far cell makes the next tap on it show.
    if (last && last.outcome !== "expected")
      return { moves: [selecting(grid, (blanks[0] + FAR_CELLS[this.#detours++ % FAR_CELLS.length]) % 81)] };
    return { moves, finishes: "proved" };
  }
}

export function gridLoop(options: SudokuOptions): PuzzleLoop<SeenGrid> {
  return puzzleLoop({
    board: anyGrid,
    areaOf: ({ mesh }) => gridBox(mesh),
    summaryOf: ({ givens }) => givens,
    isSolved: ({ givens }) => !givens.includes("0"),
    begin: ({ givens }) => new GridAttempt(solve(givens).grid as string, options),
  });
}
