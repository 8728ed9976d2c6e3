import { isSettled } from "../grid.ts";
import type { Grid, Puzzle } from "../puzzle.ts";
import { LONGEST_BIT_LINE } from "./bit-board.ts";
import type { Engine } from "./engine.ts";
import { learning } from "./learning.ts";
import { probing } from "./probing.ts";
import { Propagator } from "./propagator.ts";
import { stepwise } from "./stepwise.ts";

const LINES_A_SLICE = 64;
/** Most puzzles fall to probing within this many steps, before learning would have written its clauses. */
const HEAD_START = 20_000;

/** Takes turns by work done, so the result is the same on every machine. The first to finish ends both. */
function* race(engines: Engine[]): Engine {
  const spent = [-HEAD_START, 0];
  const seen = new Set<string>();
  for (;;) {
    const turn = spent[0] <= spent[1] ? 0 : 1;
    const { done, value } = engines[turn].next();
    if (done) return;
    if (typeof value === "number") {
      spent[turn] += value;
      yield value;
    } else {
      const key = value.cells.join();
      if (seen.has(key)) continue;
      seen.add(key);
      // Another solution usually lies close to this one.
      spent[turn] -= HEAD_START;
      yield value;
    }
  }
}

/** Line logic, then whichever searches suit the puzzle. */
export function* quickest(puzzle: Puzzle, grid: Grid): Engine {
  const logic = new Propagator(puzzle, grid);
  for (let outcome = logic.propagate(LINES_A_SLICE); outcome !== "stalled"; outcome = logic.propagate(LINES_A_SLICE)) {
    if (outcome === "contradiction") return;
    yield LINES_A_SLICE;
  }
  if (grid.cells.every(isSettled)) return yield grid;
  const learner = learning(puzzle, grid, () => stepwise(puzzle, grid, {}));
  const fitsWords = puzzle.colours.length === 2 && Math.max(puzzle.width, puzzle.height) <= LONGEST_BIT_LINE;
  yield* fitsWords ? race([probing(puzzle, grid), learner]) : learner;
}
