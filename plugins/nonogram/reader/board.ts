import type { Lattice } from "tapwright/vision";
import { type Puzzle, puzzleFromClues } from "../engine/index.ts";

/** Block lengths, or `null` for a hidden clue. */
export type LineClue = number[] | null;

export interface Board {
  lattice: Lattice;
  rows: LineClue[];
  columns: LineClue[];
  /** Only on a colour board: its clues with their colours. */
  inColour?: Puzzle;
  /** A string per row: `#` or a colour's letter filled, `x` crossed, `.` blank, `?` covered. */
  cells: string[];
  /**
   * `pale` cells are no darker than the page, so in a game that whitens empty cells they are marked already. `grey` ones
   * lie midway between the page and the ink, which is how such a game draws a cell that is undecided.
   */
  blanks: "pale" | "grey" | "other";
  /** A pop-up shades it. */
  dimmed: boolean;
}

export function puzzleOf({ inColour, rows, columns }: Board): Puzzle {
  return inColour ?? puzzleFromClues(rows, columns);
}
