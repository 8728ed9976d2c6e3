import { phrases } from "tapwright/options";
import { z } from "zod";

export const sudokuOptions = z.strictObject({
  entry: z
    .enum(["pad", "keys", "picker", "digit-first"])
    .optional()
    .describe("In place of finding out. The cell and then the pad, the keys or a picker; or the pad first"),
  labels: z
    .strictObject({
      won: phrases(["Excellent!", "Congratulations!", "Level Completed!", "Well Done!"]),
      title: phrases(["Sudoku.com", "Sudoku", "Classic Sudoku"]),
      newGame: phrases(["Continue Game", "Continue", "Next Level", "New Game"]),
      difficulty: phrases(["Easy"]),
      notes: phrases(["Notes", "Note", "Pencil", "Notes On", "Notes: On"]),
      dismiss: phrases([]),
    })
    .prefault({})
    .describe("The app's words, each a phrase or a list"),
});

export type SudokuOptions = z.output<typeof sudokuOptions>;
