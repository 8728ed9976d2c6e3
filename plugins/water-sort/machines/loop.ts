import { type PuzzleLoop, puzzleLoop } from "tapwright";
import { isSorted } from "../engine/level.ts";
import type { WaterSortOptions } from "../options.ts";
import type { SeenLevel } from "../reader/read-level.ts";
import { LevelAttempt } from "./attempt.ts";
import { conventionsFor } from "./conventions.ts";
import { anyLevel } from "./locators.ts";
import { rackArea } from "./moves.ts";

export function levelLoop(options: WaterSortOptions): PuzzleLoop<SeenLevel> {
  const conventionsOf = conventionsFor(options);
  return puzzleLoop({
    board: anyLevel,
    areaOf: rackArea,
    restMs: 250,
    summaryOf: ({ tubes }) => tubes,
    isSolved: isSorted,
    begin: (seen) => new LevelAttempt(seen, conventionsOf, options),
  });
}
