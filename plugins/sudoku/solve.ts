import { BotError, type Report, type SolveRequest } from "tapwright";
import type { Lattice } from "tapwright/vision";
import { clashIn, describeClash } from "./engine/rules.ts";
import { solve } from "./engine/solve.ts";
import { type Parsed, PuzzleLines } from "./engine/text.ts";
import { requireGrid } from "./read.ts";
import { answerShapes, gridRows, SHEET_SIDE } from "./reports.ts";

/** One of a list is shown on a line; a puzzle alone, as a grid. */
function solved(givens: string, isAlone: boolean, timeoutMs: number, lattice?: Lattice): Report | Error {
  const { solutions, grid } = solve(givens, timeoutMs);
  if (solutions === "unknown")
    return new BotError("timeout", `It was not solved in ${timeoutMs / 1000} s. Allow more with --timeout.`);
  const clash = solutions === 0 ? clashIn(givens) : undefined;
  const note = (): string => {
    if (solutions === 0) return `It has no solution${clash ? `: ${describeClash(givens, clash)}` : ""}.`;
    return solutions === "many" ? "It has several solutions; this is one." : "";
  };
  return {
    fields: {
      solutions,
      grid,
      conflict: clash?.map((cell) => ({ row: Math.floor(cell / 9) + 1, column: (cell % 9) + 1 })),
      reason: solutions ? undefined : note(),
    },
    text: () => (isAlone ? [...gridRows(grid ?? givens), note()].join("\n") : `${grid ?? givens} ${note()}`).trim(),
    drawing: () => ({ width: SHEET_SIDE, height: SHEET_SIDE, shapes: answerShapes(givens, grid ?? givens, lattice) }),
  };
}

export async function* solveInput({ name, source, eyes, timeoutMs }: SolveRequest): AsyncGenerator<Report | Error> {
  if ("frame" in source) {
    const { givens, lattice } = requireGrid(source.frame, eyes);
    return yield solved(givens, true, timeoutMs, lattice);
  }
  const lines = new PuzzleLines();
  let [count, bytes] = [0, 0];
  const answer = (parsed: Parsed, isAlone: boolean): Report | Error =>
    "fault" in parsed
      ? new BotError("bad-puzzle", `${name}:${parsed.line}: ${parsed.fault}. Correct that line.`)
      : Object.assign(solved(parsed.givens, isAlone, timeoutMs), { progress: bytes / source.size });
  // The first waits, to learn whether it is alone.
  let first: Parsed | undefined;
  for await (const text of source.lines()) {
    bytes += text.length + 1;
    for (const parsed of lines.add(text)) {
      if (++count === 1) first = parsed;
      if (count === 2) yield answer(first as Parsed, false);
      if (count > 1) yield answer(parsed, false);
    }
  }
  const last = [...(count === 1 ? [first as Parsed] : []), ...lines.end()];
  if (!count && !last.length)
    throw new BotError(
      "bad-puzzle",
      `${name} holds no sudoku. Write 81 cells on a line, or nine lines of nine, with . or 0 for a blank.`,
    );
  for (const parsed of last) yield answer(parsed, last.length === 1);
}
