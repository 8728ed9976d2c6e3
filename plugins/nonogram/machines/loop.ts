import { type PuzzleLoop, puzzleLoop } from "tapwright";
import { gridBox } from "tapwright/vision";
import type { NonogramOptions } from "../options.ts";
import type { Board } from "../reader/board.ts";
import { BoardAttempt } from "./attempt.ts";
import { ColourAttempt } from "./colour-attempt.ts";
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
    begin: (first) =>
      first.inColour
        ? new ColourAttempt(first, first.inColour.colours, planOf, conventionsOf, options)
        : new BoardAttempt(planOf, conventionsOf, options),
  });
}
