export { brokenLines, formatGrid, imbalance, parseGrid, puzzleFromGrid } from "./grid.ts";
export { type Block, type Clue, type Colour, type Grid, type Puzzle, PuzzleError, puzzleFromClues } from "./puzzle.ts";
export { sharedCells } from "./shared-cells.ts";
export { lineLogic, type SolveOptions, solve, type Verdict } from "./solve.ts";
