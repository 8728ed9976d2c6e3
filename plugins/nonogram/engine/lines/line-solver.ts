import type { Clue } from "../puzzle.ts";

/** Narrows one line by its clue. */
export interface LineSolver {
  name: string;
  /** It finds all that the line alone implies. */
  complete?: boolean;
  /** Clears bits of `cells` that no arrangement allows. False when it sees that there is no arrangement. */
  solve(clue: Clue, cells: Int32Array): boolean;
}
