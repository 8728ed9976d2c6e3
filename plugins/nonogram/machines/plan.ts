import { formatGrid, parseGrid, sharedCells, solve } from "../engine/index.ts";
import type { NonogramOptions } from "../options.ts";
import type { Board } from "../reader/board.ts";
import { puzzleOf } from "../reader/board.ts";
import type { Mode } from "../reader/switch.ts";
import { type Cell, fewestStrokes } from "./strokes.ts";

export type Plan =
  | { kind: "solved"; answer: string[] }
  /** `finishes`: after these strokes the board is solved. */
  | { kind: "strokes"; mode: Mode; clears: boolean; strokes: Cell[][]; finishes: boolean; answer: string[] }
  /** On a colour board: the cells that are not as the answer has them. */
  | { kind: "colours"; wanted: Cell[]; finishes: boolean; answer: string[] }
  | { kind: "ambiguous" }
  /** All that is left to play lies under something. */
  | { kind: "covered"; answer: string[] };

const STEPS_A_CELL = 4000;
const STEPS_A_GUESS = 2_000_000;

export const isFill = (mark: string): boolean => !".x?".includes(mark);

export function cellsWhere(board: Board, answer: string[], holds: (mark: string, truth: string) => boolean): Cell[] {
  return board.cells.flatMap((row, y) => [...row].flatMap((mark, x) => (holds(mark, answer[y][x]) ? { x, y } : [])));
}

/** The next batch of strokes towards an answer ("#", "." or "?" per cell), all in one mode. Wrong marks go first. */
function towards(board: Board, answer: string[], controls: NonogramOptions["controls"]): Plan | undefined {
  const where = (mark: string, truth: string): Cell[] =>
    cellsWhere(board, answer, (a, b) => mark.includes(a) && b === truth);
  const isCovered = where("?", "#").length > 0;
  const isWhole = !isCovered && !answer.some((row) => row.includes("?"));
  const sweep = (mode: Mode, wanted: Cell[], finishes: boolean): Plan => {
    const [mark, truth] = mode === "fill" ? ["#", "#"] : ["x", "."];
    const isDone = ({ x, y }: Cell): boolean => board.cells[y][x] === mark && answer[y][x] === truth;
    const strokes = fewestStrokes(board.columns.length, board.rows.length, wanted, isDone);
    return { kind: "strokes", mode, clears: false, strokes, finishes: finishes && isWhole, answer };
  };
  if (controls === "buttons") {
    // Either button paints over any mark, and the game wants the empty cells marked too.
    const [toFill, toCross] = [where(".x", "#"), where(board.blanks === "pale" ? "#" : ".#", ".")];
    if (toFill.length) return sweep("fill", toFill, !toCross.length);
    if (toCross.length) return sweep("cross", toCross, true);
  } else {
    const [wrongFills, wrongCrosses, toFill] = [where("#", "."), where("x", "#"), where(".", "#")];
    const clear = (mode: Mode, cells: Cell[]): Plan => ({
      kind: "strokes",
      mode,
      clears: true,
      strokes: cells.map((cell) => [cell]),
      finishes: isWhole && !toFill.length && !wrongCrosses.length,
      answer,
    });
    if (wrongFills.length) return clear("fill", wrongFills);
    if (wrongCrosses.length) return clear("cross", wrongCrosses);
    if (toFill.length) return sweep("fill", toFill, true);
  }
  if (isCovered) return { kind: "covered", answer };
  return isWhole ? { kind: "solved", answer } : undefined;
}

function towardsColours(board: Board, answer: string[]): Plan | undefined {
  const isCovered = cellsWhere(board, answer, (mark, truth) => mark === "?" && isFill(truth)).length > 0;
  const isWhole = !isCovered && !answer.some((row) => row.includes("?"));
  const isWanted = (mark: string, truth: string): boolean =>
    mark !== "?" && truth !== "?" && mark !== truth && (isFill(mark) || isFill(truth));
  const wanted = cellsWhere(board, answer, isWanted);
  if (wanted.length) return { kind: "colours", wanted, finishes: isWhole, answer };
  if (isCovered) return { kind: "covered", answer };
  return isWhole ? { kind: "solved", answer } : undefined;
}

/** The clues decide. Marks on the board, which a person may have made wrongly, only choose among several solutions. */
export function planFor(board: Board, { controls, guess }: Pick<NonogramOptions, "controls" | "guess">): Plan {
  const puzzle = puzzleOf(board);
  const marks = parseGrid(
    board.cells.map((row) => row.replaceAll(".", "?").replaceAll("x", ".")),
    puzzle.colours,
  );
  // A picture that already satisfies every clue is solved, though its blank cells are not crossed.
  const asItStands = parseGrid(
    board.cells.map((row) => row.replace(/[x?]/g, ".")),
    puzzle.colours,
  );
  const isAllShown = ![...board.rows, ...board.columns].includes(null);
  const attempts = [
    () => sharedCells(puzzle, { maxSteps: STEPS_A_CELL }),
    () => (isAllShown ? solve(puzzle, { grid: asItStands, limit: 1 }).grids[0] : undefined),
    () => sharedCells(puzzle, { grid: marks, maxSteps: STEPS_A_CELL }),
    ...(guess ? [marks, undefined] : []).map(
      (grid) => () => solve(puzzle, { grid, limit: 1, maxSteps: STEPS_A_GUESS }).grids[0],
    ),
  ];
  for (const attempt of attempts) {
    const known = attempt();
    const answer = known && formatGrid(known, puzzle.colours);
    const plan = answer && (board.inColour ? towardsColours(board, answer) : towards(board, answer, controls));
    if (plan) return plan;
  }
  return { kind: "ambiguous" };
}
