import { phrases } from "tapwright/options";
import { z } from "zod";

export const sudokuOptions = z.strictObject({
  entry: z
    .enum(["pad", "keys"])
    .default("pad")
    .describe("After a tap on the cell: tap the number pad, or type the digit"),
  labels: z
    .strictObject({
      won: phrases(["Excellent!", "Congratulations!", "Level Completed!", "Well Done!"]),
      title: phrases(["Sudoku.com", "Sudoku", "Classic Sudoku"]),
      newGame: phrases(["Continue Game", "Continue", "Next Level", "New Game"]),
      difficulty: phrases(["Easy"]),
      dismiss: phrases([]),
    })
    .prefault({})
    .describe("The app's words, each a phrase or a list"),
});

export type SudokuOptions = z.output<typeof sudokuOptions>;
