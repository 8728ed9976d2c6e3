// `tapwright/nonogram`: free of the SDK and of Node, so that it runs in a browser too.
export { type Grade, grade, type Hint, nextHint } from "./advice.ts";
export { toSvg } from "./figures.ts";
export { formatPuzzle, parsePuzzle } from "./formats/files.ts";
export { type GenerateOptions, generate, hintsNeeded } from "./generate.ts";
export { brokenLines, formatGrid, imbalance, parseGrid, puzzleFromGrid } from "./grid.ts";
export type { LineSolver } from "./lines/line-solver.ts";
export { lineSolvers } from "./lines/solvers.ts";
export { puzzleFromPicture } from "./picture.ts";
export { type Block, type Clue, type Colour, type Grid, type Puzzle, PuzzleError, puzzleFromClues } from "./puzzle.ts";
export type { SolverEvent } from "./search/events.ts";
export { Search, type SearchOptions, type Slice } from "./search/search.ts";
export { sharedCells } from "./shared-cells.ts";
export { lineLogic, type SolveOptions, solutions, solve, type Verdict } from "./solve.ts";
