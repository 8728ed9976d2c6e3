import { type Bot, type PuzzleLoop, puzzleLoop } from "tapwright";
import { gridBox } from "tapwright/vision";
import { solve } from "../engine/solve.ts";
import type { SudokuOptions } from "../options.ts";
import type { SeenGrid } from "../reader/read-grid.ts";
import { GridAttempt } from "./attempt.ts";
import type { Conventions } from "./conventions.ts";
import { anyGrid } from "./locators.ts";

export function gridLoop(options: SudokuOptions, conventionsOf: (bot: Bot) => Conventions): PuzzleLoop<SeenGrid> {
  return puzzleLoop({
    board: anyGrid,
    areaOf: ({ lattice }) => gridBox(lattice),
    summaryOf: ({ givens }) => givens,
    isSolved: ({ givens }) => !givens.includes("0"),
    begin: ({ givens }) => new GridAttempt(solve(givens).grid as string, conventionsOf, options),
  });
}
