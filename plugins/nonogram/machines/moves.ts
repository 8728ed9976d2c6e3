import {
  type Button,
  centreOf,
  type Frame,
  type Gesture,
  locator,
  type Match,
  miss,
  type PuzzleMove,
  type Rect,
} from "tapwright";
import { cellBox, changedShare, hasGridMoved, middleOf } from "tapwright/vision";
import type { Board } from "../reader/board.ts";
import { boardRows } from "../reports.ts";
import type { Mark, Marks } from "./marks.ts";
import { cellsWhere, isFill } from "./plan.ts";
import type { Cell, Stroke } from "./strokes.ts";

interface Manner {
  /** What a stroke leaves in its cells. */
  mark: string;
  stepMs: number;
  button?: Button;
  /** How the game draws its marks, as far as that is known. */
  looks: Marks;
}

const CHANGED_SHARE = 0.05;

function spanOf(first: Rect, last: Rect): Rect {
  return { ...first, width: last.x + last.width - first.x, height: last.y + last.height - first.y };
}

function withMarks(cells: string[], stroke: Cell[], mark: string): string[] {
  const marked = cells.map((row) => [...row]);
  for (const { x, y } of stroke) marked[y][x] = mark;
  return marked.map((row) => row.join(""));
}

/** Only fills count, since a game may cross cells by itself. */
function hasSameFills(a: string[], b: string[]): boolean {
  const agree = (ours: string, theirs: string): boolean =>
    [ours, theirs].includes("?") || ours === theirs || !(isFill(ours) || isFill(theirs));
  return a.every((row, y) => [...row].every((cell, x) => agree(cell, b[y][x])));
}

/** Before each stroke, the board has not moved and the stroke's ends look as they did. After it, its cells have changed. */
export function strokeMoves(
  board: Match<Board>,
  strokes: Stroke[],
  { mark, stepMs, button, looks }: Manner,
): PuzzleMove<Board>[] {
  const { lattice, frame: plannedOn } = board;
  const hasChanged = (frame: Frame, region: Rect): boolean => changedShare(plannedOn, frame, region) > CHANGED_SHARE;
  let cells = board.cells;
  // Until a fill is known by its look, the rim is the only sign that the board is as it was.
  const mostRimChange = looks.knows("#") ? undefined : CHANGED_SHARE;
  const fills = cellsWhere(board, cells, (now) => now === "#");
  /** The board is not a new one with the same grid. */
  const hasItsFills = (frame: Frame): boolean =>
    fills.filter((cell) => looks.at(frame, lattice, cell) === ".").length <= fills.length / 2;
  return strokes.map(({ path: route, marks: stroke }) => {
    const path = route.map(({ x, y }) => centreOf(cellBox(lattice, { x, y })));
    const gesture: Gesture =
      path.length > 1 ? { kind: "drag", path, stepMs, button } : { kind: "tap", at: path[0], button };
    const changing = stroke.filter(({ x, y }) => cells[y][x] !== mark);
    const ends = [changing[0], changing[changing.length - 1]];
    const isChanged = (frame: Frame, cell: Cell): boolean => hasChanged(frame, middleOf(lattice, cell));
    // A highlight changes a cell too.
    const isTouched = (frame: Frame, cell: Cell): boolean =>
      isChanged(frame, cell) && (mark === "." || !looks.knows(mark as Mark) || looks.at(frame, lattice, cell) !== ".");
    const hasMark = (frame: Frame, cell: Cell): boolean =>
      isTouched(frame, cell) || looks.at(frame, lattice, cell) === mark;
    const after = withMarks(cells, stroke, mark);
    cells = after;
    return {
      gestures: [gesture],
      given: locator("the board as it was", (frame) => {
        const hasShifted = hasGridMoved(lattice, plannedOn, frame, mostRimChange);
        return hasShifted || !hasItsFills(frame) || ends.some((cell) => isTouched(frame, cell))
          ? miss("it has changed")
          : {};
      }),
      until: locator("the stroke to show", (frame) =>
        changing.every((cell) => hasMark(frame, cell)) ? {} : miss("a cell is as it was"),
      ),
      region: spanOf(middleOf(lattice, ends[0]), middleOf(lattice, ends[1])),
      // A tap that takes a mark off would put one on if it were made twice.
      retry: mark !== ".",
      independent: true,
      shows: boardRows(after),
      isBorneOutBy: (seen) => hasSameFills(after, seen.cells),
    };
  });
}
