import { isSettled, puzzleFromGrid, startingGrid } from "./grid.ts";
import { BLACK_AND_WHITE, type Grid, type Puzzle, PuzzleError, requireSize, STOCK_COLOURS } from "./puzzle.ts";
import { lineLogic, solve } from "./solve.ts";

/** The kind of puzzle to make. */
export interface GenerateOptions {
  width: number;
  height: number;
  /** The share of cells that are not background. Default 0.55. */
  fill?: number;
  /** Not counting the background. Default 1. */
  colours?: number;
  /** The same seed gives the same puzzle. */
  seed: number;
  /** Leave it with several solutions, if it has them. */
  ambiguous?: boolean;
}

const PROOF_STEPS = 30_000;
/** Each check of a revealed cell is a solve, so past this many cells in all they are left unchecked. */
const PRUNING_BUDGET = 400_000;

/** A small generator of its own, so that the engine stays free of packages in a browser. */
function randomNumbers(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

function revealing(puzzle: Puzzle, goal: Grid, cells: number[]): Puzzle {
  const givens = startingGrid({ ...puzzle, givens: undefined });
  for (const cell of cells) givens.cells[cell] = goal.cells[cell];
  return { ...puzzle, givens: cells.length ? givens : undefined };
}

/** Reveals cells on which other solutions differ until there is none, then hides again those not needed. */
function madeUnique(puzzle: Puzzle, goal: Grid, random: () => number): Puzzle {
  let revealed: number[] = [];
  for (;;) {
    const current = revealing(puzzle, goal, revealed);
    const { solutions, grids } = solve(current, { maxSteps: PROOF_STEPS + 40 * (goal.width + goal.height) });
    if (solutions === 1) break;
    const rival = grids.find(({ cells }) => cells.some((cell, i) => cell !== goal.cells[i]));
    const { cells } = rival ?? (lineLogic(current) as Grid);
    const open = [...cells.keys()].filter((i) => cells[i] !== goal.cells[i]);
    if (!open.length) break;
    // While it is too hard to solve at all, one cell at a time would take for ever.
    for (let count = rival ? 1 : Math.ceil(open.length / 40); count > 0; count--)
      revealed.push(open[Math.floor(random() * open.length)]);
  }
  for (const cell of revealed.slice(0, Math.floor(PRUNING_BUDGET / goal.cells.length))) {
    const fewer = revealed.filter((other) => other !== cell);
    if (solve(revealing(puzzle, goal, fewer), { maxSteps: PROOF_STEPS }).solutions === 1) revealed = fewer;
  }
  return revealing(puzzle, goal, revealed);
}

/** A random puzzle with its `goal`, and the `givens` that make that its only solution. */
export function generate({
  width,
  height,
  fill = 0.55,
  colours = 1,
  seed,
  ambiguous = false,
}: GenerateOptions): Puzzle {
  requireSize(width, height);
  if (!(fill >= 0 && fill <= 1))
    throw new PuzzleError("bad-option", `A fill of ${fill} is not a share. Give one from 0 to 1, such as 0.55.`);
  if (!Number.isInteger(colours) || colours < 1 || colours > STOCK_COLOURS.length)
    throw new PuzzleError("bad-option", `${colours} colours is not possible. Give 1 to ${STOCK_COLOURS.length}.`);
  const random = randomNumbers(seed);
  const cells = new Int32Array(width * height);
  for (let i = 0, left = Math.round(fill * cells.length); i < cells.length; i++) {
    cells[i] = random() * (cells.length - i) < left ? 2 << Math.floor(random() * colours) : 1;
    if (cells[i] > 1) left--;
  }
  const palette =
    colours === 1
      ? BLACK_AND_WHITE
      : [
          BLACK_AND_WHITE[0],
          ...STOCK_COLOURS.slice(0, colours).map((rgb, i) => ({ letter: String.fromCharCode(97 + i), rgb })),
        ];
  const goal = { width, height, cells };
  const puzzle = { ...puzzleFromGrid(goal, palette), metadata: { title: `Random ${width}x${height}, seed ${seed}` } };
  return ambiguous ? puzzle : madeUnique(puzzle, goal, random);
}

/** Solves by line logic, and is handed one cell of the goal each time that stalls. Returns those cells. */
export function hintsNeeded(puzzle: Puzzle & { goal: Grid }): number[] {
  const hints: number[] = [];
  for (let grid = lineLogic(puzzle); grid; grid = lineLogic(puzzle, grid)) {
    const cell = grid.cells.findIndex((mask) => !isSettled(mask));
    if (cell < 0) return hints;
    grid.cells[cell] = puzzle.goal.cells[cell];
    hints.push(cell);
  }
  throw new PuzzleError("bad-puzzle", "The puzzle's goal does not satisfy its clues. Correct one or the other.");
}
