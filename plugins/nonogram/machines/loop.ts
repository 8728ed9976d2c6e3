import { type PuzzleLoop, puzzleLoop } from "tapwright";
import type { NonogramOptions } from "../options.ts";
import { type Board, gridBox } from "../reader/board.ts";
import { BoardAttempt } from "./attempt.ts";
import { conventionsFor } from "./conventions.ts";
import { anyBoard, summaryOf } from "./locators.ts";
import { type Plan, planFor } from "./plan.ts";

export function boardLoop(options: NonogramOptions): PuzzleLoop<Board> {
  // By a reading's cells, which every match of that reading shares.
  const plans = new WeakMap<Board["cells"], Plan>();
  const planOf = (board: Board): Plan => {
    const plan = plans.get(board.cells) ?? planFor(board, options);
    plans.set(board.cells, plan);
    return plan;
  };
  const conventionsOf = conventionsFor(options);
  return puzzleLoop({
    board: anyBoard,
    areaOf: ({ lattice }) => gridBox(lattice),
    summaryOf,
    isSolved: (board) => planOf(board).kind === "solved",
    begin: () => new BoardAttempt(planOf, conventionsOf, options),
  });
}
