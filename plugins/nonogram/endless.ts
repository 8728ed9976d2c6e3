// The thread of `nonogram generate --endless`.
import { parentPort, workerData } from "node:worker_threads";
import { type GenerateOptions, type Grid, generate, hintsNeeded, type Puzzle, solve } from "./engine/index.ts";

const options: GenerateOptions = workerData;
for (let { seed } = options; ; seed++) {
  const puzzle = generate({ ...options, seed }) as Puzzle & { goal: Grid };
  const revealed = puzzle.givens?.cells.filter((mask, i) => mask === puzzle.goal.cells[i]).length ?? 0;
  const began = performance.now();
  const hints = options.ambiguous ? hintsNeeded(puzzle).length : revealed;
  const outcome = options.ambiguous || solve(puzzle).solutions === 1 ? "solved" : "not solved";
  parentPort?.postMessage(
    `seed ${seed}: ${outcome} in ${(performance.now() - began).toFixed(1)} ms with ${hints} hints`,
  );
}
