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
import { changedShare, grown, type Lattice } from "tapwright/vision";
import { type Board, cellBox, gridBox, pitchOf } from "../reader/board.ts";
import { boardRows } from "../reports.ts";
import type { Cell } from "./strokes.ts";

interface Manner {
  /** What a stroke leaves in its cells. */
  mark: string;
  stepMs: number;
  button?: Button;
}

const CHANGED_SHARE = 0.05;

function middleOf(lattice: Lattice, { x, y }: Cell): Rect {
  return grown(cellBox(lattice, x, y), -pitchOf(lattice) * 0.22);
}

/** The outer half of the border, which no mark touches and any shift of the board changes. */
function rimsOf(lattice: Lattice): Rect[] {
  const { x, y, width, height } = gridBox(lattice);
  const depth = Math.max(2, pitchOf(lattice) * 0.08);
  return [
    { x, y: y - depth, width, height: depth },
    { x, y: y + height, width, height: depth },
    { x: x - depth, y, width: depth, height },
    { x: x + width, y, width: depth, height },
  ];
}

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
    [ours, theirs].includes("?") || (ours === "#") === (theirs === "#");
  return a.every((row, y) => [...row].every((cell, x) => agree(cell, b[y][x])));
}

/** Before each stroke, the board has not moved and the stroke's ends look as they did. After it, its cells have changed. */
export function strokeMoves(
  board: Match<Board>,
  strokes: Cell[][],
  { mark, stepMs, button }: Manner,
): PuzzleMove<Board>[] {
  const { lattice, frame: plannedOn } = board;
  const hasChanged = (frame: Frame, region: Rect): boolean => changedShare(plannedOn, frame, region) > CHANGED_SHARE;
  let cells = board.cells;
  return strokes.map((stroke) => {
    const path = stroke.map(({ x, y }) => centreOf(cellBox(lattice, x, y)));
    const gesture: Gesture =
      path.length > 1 ? { kind: "drag", path, stepMs, button } : { kind: "tap", at: path[0], button };
    const changing = stroke.filter(({ x, y }) => cells[y][x] !== mark).map((cell) => middleOf(lattice, cell));
    const [first, last] = [changing[0], changing[changing.length - 1]];
    const after = withMarks(cells, stroke, mark);
    cells = after;
    return {
      gestures: [gesture],
      given: locator("the board as it was", (frame) =>
        [...rimsOf(lattice), first, last].some((region) => hasChanged(frame, region)) ? miss("it has changed") : {},
      ),
      until: locator("the stroke to show", (frame) =>
        changing.every((region) => hasChanged(frame, region)) ? {} : miss("a cell is as it was"),
      ),
      region: spanOf(first, last),
      // A tap that takes a mark off would put one on if it were made twice.
      retry: mark !== ".",
      independent: true,
      shows: boardRows(after),
      isBorneOutBy: (seen) => hasSameFills(after, seen.cells),
    };
  });
}
