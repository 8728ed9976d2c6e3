import { isSettled } from "./grid.ts";
import { lineSolvers } from "./lines/solvers.ts";
import { type Grid, type Puzzle, PuzzleError } from "./puzzle.ts";
import { type Change, explain, type SolverEvent } from "./search/events.ts";
import { Search } from "./search/search.ts";

const EASIEST_FIRST = [lineSolvers.fast, lineSolvers.complete];

/** The first event that `stops`, from a search that goes as a person would. */
function firstEvent(
  puzzle: Puzzle,
  grid: Grid | undefined,
  stops: (event: SolverEvent) => boolean,
  timeoutMs: number = Number.POSITIVE_INFINITY,
): SolverEvent | undefined {
  const signal = { aborted: false };
  let found: SolverEvent | undefined;
  const onEvent = (event: SolverEvent): void => {
    if (signal.aborted || !stops(event)) return;
    found = event;
    signal.aborted = true;
  };
  const deadline = performance.now() + timeoutMs;
  const outcome = new Search(puzzle, { grid, lineSolvers: EASIEST_FIRST, onEvent }).run({ signal, deadline });
  if (outcome === "paused")
    throw new PuzzleError("timeout", "It was not graded in time. Allow more with --timeout, or leave out --grade.");
  return found;
}

/** One deduction, with its reason in words. */
export interface Hint {
  changes: Change[];
  /** The line that shows it, unless it takes a "what if". */
  line?: number;
  explanation: string;
}

/** The easiest next deduction. Undefined if the grid is done, is found to be wrong, or needs a guess. */
export function nextHint(puzzle: Puzzle, grid?: Grid): Hint | undefined {
  const event = firstEvent(puzzle, grid, ({ type }) => type === "cells" || type === "probed" || type === "guess");
  if (event?.type === "cells") return { changes: event.changes, line: event.line, explanation: explain(puzzle, event) };
  return event?.type === "probed"
    ? { changes: [{ cell: event.cell, mask: event.mask }], explanation: explain(puzzle, event) }
    : undefined;
}

/** The easiest cell that logic settles. In colour, a deduction may only rule a colour out, which no mark can show. */
export function nextSettledCell(puzzle: Puzzle, grid: Grid): (Change & { line?: number }) | undefined {
  const settledBy = (event: SolverEvent): Change | undefined => {
    if (event.type === "cells") return event.changes.find(({ mask }) => isSettled(mask));
    return event.type === "probed" && isSettled(event.mask) ? event : undefined;
  };
  const event = firstEvent(puzzle, grid, (next) => next.type === "guess" || settledBy(next) !== undefined);
  const change = event && settledBy(event);
  return change && { cell: change.cell, mask: change.mask, line: event.type === "cells" ? event.line : undefined };
}

/** By the hardest thing that it needs: overlaps, full line logic, a "what if", or guessing. */
export type Grade = "easy" | "medium" | "hard" | "fiendish" | "impossible";

/** How hard a puzzle is for a person. Past `timeoutMs` it throws. */
export function grade(puzzle: Puzzle, { timeoutMs }: { timeoutMs?: number } = {}): Grade {
  let hardest: Grade = "easy";
  const last = firstEvent(
    puzzle,
    undefined,
    (event) => {
      if (event.type === "probed") hardest = "hard";
      else if (event.type === "cells" && event.solver === lineSolvers.complete.name && hardest === "easy")
        hardest = "medium";
      return event.type === "guess" || event.type === "solution";
    },
    timeoutMs,
  );
  if (!last) return "impossible";
  return last.type === "guess" ? "fiendish" : hardest;
}
