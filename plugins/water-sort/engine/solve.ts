import type { Level, Move } from "./level.ts";
import { type SearchResult, search } from "./search.ts";

const WEIGHTS = { astar: [1, 1], weighted: [1, 2], greedy: [0, 1], uniformcost: [1, 0] } as const;

export const SOLVERS = ["auto", "astar", "weighted", "greedy", "uniformcost"] as const;

export interface SolveOptions {
  solver?: (typeof SOLVERS)[number];
  timeoutMs?: number;
  maxBytes?: number;
}

export type Solution =
  | { solvable: true; optimal: boolean; moves: Move[] }
  | { solvable: false }
  | { solvable: undefined; limit: "time" | "memory" };

const DEFAULT_MAX_BYTES = 160 * 2 ** 20;
/** With no timeout, how long `auto` goes on looking for a shorter answer than the one that it has. */
const POLISH_MS = 800;
const QUICK_STATES = 200_000;

function solutionOf(result: SearchResult, optimal: boolean): Solution {
  if (result.kind === "found") return { solvable: true, optimal, moves: result.moves };
  return result.kind === "exhausted" ? { solvable: false } : { solvable: undefined, limit: result.limit };
}

/** Past its time or memory it gives the best answer that it has, and says whether that is proven shortest. */
export function solve(
  level: Level,
  { solver = "auto", timeoutMs = Number.POSITIVE_INFINITY, maxBytes = DEFAULT_MAX_BYTES }: SolveOptions = {},
): Solution {
  const began = performance.now();
  const limits = { deadline: began + timeoutMs, maxBytes };
  // Greedy comes first: it soonest has an answer to fall back on, and proves a level unsolvable in one pass.
  let quick = search(level, { ...limits, weights: WEIGHTS.greedy });
  if (solver === "greedy" || quick.kind !== "found") return solutionOf(quick, false);
  const deadline = solver === "auto" && !Number.isFinite(timeoutMs) ? began + POLISH_MS : limits.deadline;
  const better = search(level, {
    maxBytes,
    deadline,
    weights: WEIGHTS.weighted,
    shorterThan: quick.moves.length,
    maxStates: solver === "weighted" ? undefined : QUICK_STATES,
  });
  if (better.kind === "found") quick = better;
  if (solver === "weighted") return solutionOf(quick, false);
  const best = search(level, {
    maxBytes,
    deadline,
    weights: WEIGHTS[solver === "auto" ? "astar" : solver],
    shorterThan: quick.moves.length,
  });
  return best.kind === "found" ? solutionOf(best, true) : solutionOf(quick, best.kind === "exhausted");
}
