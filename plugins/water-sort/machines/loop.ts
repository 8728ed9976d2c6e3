import { type PuzzleLoop, puzzleLoop } from "tapwright";
import { isSorted } from "../engine/level.ts";
import type { WaterSortOptions } from "../options.ts";
import type { SeenLevel } from "../reader/read-level.ts";
import { LevelAttempt } from "./attempt.ts";
import { anyLevel } from "./sights.ts";

export function levelLoop(options: WaterSortOptions): PuzzleLoop<SeenLevel> {
  return puzzleLoop({
    board: anyLevel,
    areaOf({ boxes, frame }) {
      const top = Math.min(...boxes.map(({ y }) => y));
      const bottom = Math.max(...boxes.map(({ y, height }) => y + height));
      return { x: 0, y: top, width: frame.width, height: bottom - top };
    },
    restMs: 250,
    summaryOf: ({ tubes }) => tubes.join("|"),
    isSolved: isSorted,
    begin: (seen) => new LevelAttempt(seen, options),
  });
}
