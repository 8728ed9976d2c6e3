/** A run of cells. Colours count from 1; 0 is the background. */
export interface Block {
  length: number;
  colour: number;
}

/** A line's blocks in order; none for an empty line. */
export type Clue = readonly Block[];

/** One of a puzzle's colours, or its background. */
export interface Colour {
  /** The character that stands for it in a printed grid. */
  letter: string;
  /** As #rrggbb. */
  rgb: string;
  name?: string;
}

/** What each cell may still be, row by row: bit 0 for the background, bit n for colour n. */
export interface Grid {
  width: number;
  height: number;
  cells: Int32Array;
}

/** A nonogram, in black and white or in colour. */
export interface Puzzle {
  width: number;
  height: number;
  /** `null` is a line whose clue is not known. */
  rows: readonly (Clue | null)[];
  columns: readonly (Clue | null)[];
  /** The background first. */
  colours: readonly Colour[];
  /** Cells that are revealed from the start. */
  givens?: Grid;
  /** The maker's intended picture. */
  goal?: Grid;
  /** Title, author (`by`) and whatever else its file said. */
  metadata?: Record<string, string>;
}

export const MAX_SIDE = 1000;
/** With the background, they fill the bits of a cell. */
export const MAX_COLOURS = 30;

export const BLACK_AND_WHITE: readonly Colour[] = [
  { letter: ".", rgb: "#ffffff", name: "white" },
  { letter: "#", rgb: "#000000", name: "black" },
];

/** A puzzle or puzzle file that cannot be used. The message names the cause. */
export class PuzzleError extends Error {
  override name = "PuzzleError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function requireSize(width: number, height: number): void {
  if (width > MAX_SIDE || height > MAX_SIDE)
    throw new PuzzleError(
      "too-large",
      `${width} by ${height} is past the limit of ${MAX_SIDE} by ${MAX_SIDE}. Use a smaller puzzle.`,
    );
  if (!(Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0)) {
    throw new PuzzleError(
      "bad-puzzle",
      `${width} by ${height} is not a size. A puzzle needs at least one row and one column.`,
    );
  }
}

/** A black-and-white puzzle from lists of lengths. */
export function puzzleFromClues(
  rows: readonly (readonly number[] | null)[],
  columns: readonly (readonly number[] | null)[],
): Puzzle {
  requireSize(columns.length, rows.length);
  const blocks = (lengths: readonly number[] | null): Clue | null =>
    lengths?.filter((length) => length > 0).map((length) => ({ length, colour: 1 })) ?? null;
  return {
    width: columns.length,
    height: rows.length,
    rows: rows.map(blocks),
    columns: columns.map(blocks),
    colours: BLACK_AND_WHITE,
  };
}

/** The fewest cells that a clue needs. Blocks of different colours need no gap. */
export function spanOf(clue: Clue): number {
  return clue.reduce((total, block, i) => total + block.length + (clue[i - 1]?.colour === block.colour ? 1 : 0), 0);
}

/** Lines are numbered rows first, then columns. */
export interface LinePlace {
  clue: Clue | null;
  start: number;
  step: number;
  length: number;
}

export function linesOf({ width, height, rows, columns }: Puzzle): LinePlace[] {
  return [
    ...rows.map((clue, y) => ({ clue, start: y * width, step: 1, length: width })),
    ...columns.map((clue, x) => ({ clue, start: x, step: width, length: height })),
  ];
}

/** As a person counts: "row 1". */
export function nameOfLine({ height }: Pick<Puzzle, "height">, line: number): string {
  return line < height ? `row ${line + 1}` : `column ${line - height + 1}`;
}

/** For puzzles whose files name colours without giving them. */
export const STOCK_COLOURS: readonly string[] = [
  "#22304a",
  "#d93a3a",
  "#2f7fe0",
  "#2fa355",
  "#f0b429",
  "#9348d0",
  "#f07f2a",
  "#1fb5b5",
  "#e86fb0",
  "#8a5a33",
];
