import type { Frame } from "../base/frame.ts";
import type { Rect } from "../base/geometry.ts";
import type { DigitClassifier } from "../recognition/digits/classifier.ts";
import { type Reader, reader } from "../screen/reader.ts";
import { hasChanged } from "../vision/changes.ts";
import { cellsOf, hasGridMoved, type Lattice } from "../vision/lattice/cells.ts";
import { findGrids } from "../vision/lattice/grids.ts";
import type { Reading } from "../vision/reading.ts";
import { type Namer, namerByExamples, namerByLikeness, numberIn, type Tiles } from "./cell-names.ts";

/** A grid game's board. */
export interface Cells {
  columns: number;
  rows: number;
  /** Each cell's name, in reading order. */
  cells: string[];
}

/** A board, and where it is on screen. */
export interface SeenCells extends Cells {
  lattice: Lattice;
}

/** What a grid looks like. With neither `tiles` nor `numbers`, cells that look alike are named "a", "b" and so on. */
export interface CellGridOptions {
  /** Default: any. */
  columns?: number;
  rows?: number;
  tiles?: Tiles;
  /** A cell with a number on it is named by the number: any cell, or only one of the tile with this name. */
  numbers?: true | string;
  /** The game's own rules. A reading that breaks them is not believed. */
  isValid?(board: Cells): boolean;
}

const MOST_RIM_CHANGE = 0.02;

function nameOfCell(
  frame: Frame,
  cell: Rect,
  namer: Namer,
  { numbers }: CellGridOptions,
  digits: DigitClassifier,
): string | undefined {
  const tile = namer(frame, cell);
  if (numbers !== true && (tile === undefined || tile !== numbers)) return tile;
  const number = numberIn(frame, cell, digits);
  return number === "" || (number === undefined && numbers === true) ? tile || number : number;
}

/** Finds a grid anywhere on screen, at any size, and names each of its cells. */
export function cellGrid(options: CellGridOptions): Reader<SeenCells> {
  const { tiles, numbers, isValid } = options;
  let byExamples: Promise<Namer> | undefined;
  /** A grid that has not moved is not searched for again, nor is a cell that has not changed read again. */
  let last: { frame: Frame; board: SeenCells } | undefined;

  function* latticesIn(frame: Frame): Generator<Lattice> {
    if (last && !hasGridMoved(last.board.lattice, last.frame, frame, MOST_RIM_CHANGE)) yield last.board.lattice;
    else yield* findGrids(frame, options);
  }

  return reader("a board", async (frame, { digits }): Promise<Reading<SeenCells>> => {
    const isByLikeness = !tiles && !numbers;
    byExamples ??= namerByExamples(tiles ?? {});
    const examples = await byExamples;
    let reason: string | undefined;
    for (const lattice of latticesIn(frame)) {
      const namer = isByLikeness ? namerByLikeness() : examples;
      const known = !isByLikeness && lattice === last?.board.lattice ? last : undefined;
      const names = cellsOf(lattice).map((cell, i) =>
        known && !hasChanged(known.frame, frame, "faint", cell)
          ? known.board.cells[i]
          : nameOfCell(frame, cell, namer, options, digits),
      );
      const [columns, rows] = [lattice.xs.length - 1, lattice.ys.length - 1];
      const board = { lattice, columns, rows, cells: names as string[] };
      const unknown = names.indexOf(undefined);
      if (unknown < 0 && isValid?.(board) !== false) {
        last = { frame, board };
        return { kind: "found", value: board };
      }
      const place = `row ${Math.floor(unknown / columns) + 1}, column ${(unknown % columns) + 1}`;
      reason ??= `A ${columns}x${rows} grid shows, but ${unknown < 0 ? "it breaks the rules as read" : `${place} is like no tile`}.`;
    }
    return reason ? { kind: "doubtful", reason } : { kind: "absent", reason: "No grid shows." };
  });
}
