import type { Frame, Match } from "tapwright";
import { type Appearance, appearanceOf, type Lattice, middleOf, unlikeness } from "tapwright/vision";
import type { Board } from "../reader/board.ts";
import type { Cell } from "./strokes.ts";

export type Mark = "#" | "x";

/** A cell before and after our own mark. */
interface Example {
  blank: Appearance;
  marked: Appearance;
  contrast: number;
}

const FAINTEST_MARK = 8;
/** Of an example's contrast: how far from it a cell may look, as under a highlight. */
const LEEWAY = 0.5;

const lookOf = (frame: Frame, lattice: Lattice, cell: Cell): Appearance => appearanceOf(frame, middleOf(lattice, cell));

/** How this game draws its marks, learned from the first of each that we make. */
export class Marks {
  readonly #examples = new Map<Mark, Example>();

  knows(mark: Mark): boolean {
    return this.#examples.has(mark);
  }

  /** Returns whether the cell took a mark. A look that spread to other cells is a highlight, and none. */
  learn(mark: Mark, cell: Cell, before: Match<Board>, after: Match<Board>): boolean {
    const [blank, marked] = [before, after].map(({ frame, lattice }) => lookOf(frame, lattice, cell));
    const contrast = unlikeness(blank, marked);
    const gained = (other: Cell): boolean => {
      const [was, is] = [before, after].map(({ frame, lattice }) => unlikeness(lookOf(frame, lattice, other), marked));
      return is < contrast * 0.25 && was > contrast * LEEWAY;
    };
    const inLine = [
      ...before.columns.map((_, x) => ({ x, y: cell.y })),
      ...before.rows.map((_, y) => ({ x: cell.x, y })),
    ].filter(({ x, y }) => x !== cell.x || y !== cell.y);
    const isHighlight = inLine.filter(gained).length > inLine.length / 2;
    if (contrast < FAINTEST_MARK || isHighlight || (mark === "x" && this.at(after.frame, after.lattice, cell) === "#"))
      return false;
    this.#examples.set(mark, { blank, marked, contrast });
    return true;
  }

  /** The example that a cell looks like, if any. */
  at(frame: Frame, lattice: Lattice, cell: Cell): Mark | "." | undefined {
    const look = lookOf(frame, lattice, cell);
    const likenesses = [...this.#examples].flatMap(([mark, { blank, marked, contrast }]) => [
      { mark, gap: unlikeness(look, marked), most: contrast * LEEWAY },
      { mark: "." as const, gap: unlikeness(look, blank), most: contrast * LEEWAY },
    ]);
    return likenesses.filter(({ gap, most }) => gap < most).sort((a, b) => a.gap - b.gap)[0]?.mark;
  }

  /** The reader's cells, put right by the examples. A fill where none belongs must look like ours to be believed. */
  corrected(frame: Frame, { lattice, cells }: Board, answer: string[], stroked: (cell: Cell) => boolean): string[] {
    return mapCells(cells, (read, cell) => {
      const like = this.at(frame, lattice, cell);
      if (like === "#" || like === "x") return like;
      // A pattern on the board may pass for a cross.
      if (read === "x" && like === "." && this.knows("x")) return ".";
      if (read !== "#") return read === "?" && like ? like : read;
      // Some games fill each cell with its colour in the picture.
      if (stroked(cell)) return "#";
      return like ?? (answer[cell.y][cell.x] === "." ? "x" : "#");
    });
  }

  /** The cells of a board that the reader has lost, as when its finished clues fade. Undefined if it has gone. */
  followed(frame: Frame, last: Match<Board>, answer: string[]): string[] | undefined {
    const { lattice } = last;
    if (!this.knows("#") || frame.width !== last.frame.width) return undefined;
    let isInPlace = true;
    const cells = mapCells(last.cells, (was, cell) => {
      const isAsItWas = unlikeness(lookOf(frame, lattice, cell), lookOf(last.frame, lattice, cell)) < FAINTEST_MARK;
      const now = isAsItWas ? was : this.at(frame, lattice, cell);
      const isGap = answer[cell.y][cell.x] === ".";
      if (isGap ? now === "#" : now === undefined || (was === "#" && now !== "#")) isInPlace = false;
      return now ?? "x";
    });
    return isInPlace ? cells : undefined;
  }
}

export function mapCells(cells: string[], change: (mark: string, cell: Cell) => string): string[] {
  return cells.map((row, y) => [...row].map((mark, x) => change(mark, { x, y })).join(""));
}
