import { BotError, type Report, type SolveRequest } from "tapwright";
import { faultIn, HIDDEN, type Level } from "./engine/level.ts";
import { filledIn, missingLayers } from "./engine/reveal.ts";
import { type SolveOptions, solve } from "./engine/solve.ts";
import { requireLevel } from "./read.ts";
import type { SeenLevel } from "./reader/read-level.ts";
import { legendOf, levelShapes, moveLines, tubeRows } from "./reports.ts";

function withNothingHidden(level: Level): Level {
  if (!level.tubes.flat().includes(HIDDEN)) return level;
  const missing = missingLayers(level);
  if (new Set(missing).size === 1) return filledIn(level, missing);
  throw new BotError(
    "hidden-layers",
    'Some layers are hidden, so no list of moves is sure. Let "bot run water-sort" play it, or reveal them and solve again.',
  );
}

export function errorAt(limit: "time" | "memory"): BotError {
  return limit === "time"
    ? new BotError("timeout", "No answer was found within the time limit. Allow more time, or try --solver greedy.")
    : new BotError("too-large", "No answer was found within the memory limit. Try --solver greedy.");
}

export async function* solveInput({ name, source, flags, timeoutMs }: SolveRequest): AsyncGenerator<Report> {
  const given: Level =
    "frame" in source
      ? requireLevel(source.frame)
      : (await import("./level-file.ts")).parseLevel(await source.text(), name);
  const level = withNothingHidden({
    capacity: given.capacity,
    tubes: given.tubes,
    oneAtATime: given.oneAtATime || Boolean(flags.balls),
  });
  const fault = faultIn(level);
  if (fault) throw new BotError("bad-level", `${fault} Check for a missing or misspelt layer.`);
  const solution = solve(level, { solver: flags.solver as SolveOptions["solver"], timeoutMs });
  if (solution.solvable === undefined) throw errorAt(solution.limit);
  const { optimal = false, moves = [] } = solution.solvable ? solution : {};
  const verdict = solution.solvable
    ? `${moves.length} moves, ${optimal ? "proven shortest" : "not proven shortest"}:`
    : "This level cannot be solved: every position that can be reached was tried.";
  yield {
    fields: { solvable: solution.solvable, optimal, moves },
    text: () => [...tubeRows(level), verdict, ...moveLines(level, moves)].join("\n"),
    legend: () => legendOf(level),
    drawing: "boxes" in given ? () => ({ shapes: levelShapes(given as SeenLevel) }) : undefined,
  };
}
