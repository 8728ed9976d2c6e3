// `bot solve nonogram`. It takes only types from the SDK, and the reader only for a picture, so that it starts at once.
import type { Report, SolveRequest } from "tapwright";
import { grade } from "./engine/advice.ts";
import { figuresOf } from "./engine/figures.ts";
import { detectFormat, LIGHT_PARSERS, tidied } from "./engine/formats/detect.ts";
import { formatGrid, imbalance } from "./engine/grid.ts";
import { type Puzzle, PuzzleError, puzzleFromClues } from "./engine/puzzle.ts";
import type { LogLevel } from "./engine/search/events.ts";
import { solve } from "./engine/solve.ts";

export async function puzzleInText(source: string, name: string): Promise<Puzzle> {
  const text = tidied(source);
  if (!text.trim()) throw new PuzzleError("bad-puzzle", `${name} is empty. Save the puzzle again.`);
  const format = detectFormat(text, name);
  try {
    return format === "xml" ? (await import("./engine/formats/xml.ts")).parseXml(text) : LIGHT_PARSERS[format](text);
  } catch (error) {
    throw error instanceof PuzzleError ? new PuzzleError(error.code, `${name}: ${error.message}`) : error;
  }
}

/** Two characters a cell, in the puzzle's own colours on a terminal. */
function shownRows({ colours }: Puzzle, rows: string[]): string[] {
  const usesColour = colours.length > 2 && process.stdout.isTTY && !process.env.NO_COLOR;
  const cellOf = (letter: string): string => {
    const rgb = colours.find((colour) => colour.letter === letter)?.rgb.match(/\w\w/g);
    if (usesColour && rgb) return `\x1b[48;2;${rgb.map((hex) => Number.parseInt(hex, 16)).join(";")}m  \x1b[0m`;
    return { ".": "· ", "#": "██" }[letter] ?? letter + letter;
  };
  return rows.map((row) => [...row].map(cellOf).join(""));
}

export async function* solveInput({ name, source, timeoutMs, flags, eyes }: SolveRequest): AsyncGenerator<Report> {
  const began = performance.now();
  const board = "frame" in source ? (await import("./read.ts")).requireBoard(source.frame, eyes) : undefined;
  const drawAnswer = board && (await import("./reports.ts")).answerShapes;
  const puzzle =
    "text" in source
      ? await puzzleInText(await source.text(), name)
      : (board?.inColour ?? puzzleFromClues(board?.rows ?? [], board?.columns ?? []));
  const log = flags.explain ? { level: Number(flags.explain) as LogLevel, write: console.error } : undefined;
  const { solutions, grids } = solve(puzzle, { timeoutMs: timeoutMs - (performance.now() - began), log });
  if (solutions === "unknown") {
    throw new PuzzleError(
      "timeout",
      `${grids.length ? "A solution was found, but not proven the only one," : "No solution was found"} in ${timeoutMs / 1000} s. Allow more with --timeout.`,
    );
  }
  const grid = grids.length ? formatGrid(grids[0], puzzle.colours) : undefined;
  const reason = grid ? undefined : (imbalance(puzzle) ?? "Its clues contradict each other.");
  const difficulty = flags.grade ? grade(puzzle, { timeoutMs: timeoutMs - (performance.now() - began) }) : undefined;
  const howMany = solutions === 1 ? "This is the only solution." : "There are several solutions; this is one.";
  const verdict = reason ? `No solution. ${reason}` : howMany;
  yield {
    fields: { solutions, grid, reason, grade: difficulty },
    text: () =>
      [...shownRows(puzzle, grid ?? []), difficulty ? `${verdict} Grade: ${difficulty}.` : verdict].join("\n"),
    legend: () => Object.fromEntries(puzzle.colours.slice(1).map(({ letter, rgb }) => [letter + letter, rgb])),
    drawing: () => (board && drawAnswer ? { shapes: drawAnswer(board, grid ?? []) } : figuresOf(puzzle, grids[0])),
  };
}
