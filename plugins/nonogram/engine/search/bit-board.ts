import type { Grid, Puzzle } from "../puzzle.ts";

/** With a cell of margin and the place past it, a line this long fills a 32-bit word. */
export const LONGEST_BIT_LINE = 30;
/** Rows are lines 0 to 31 and columns 32 to 63. A board is each line's cells that may be black, then may be white. */
const COLUMNS = 32;
export const WHITE = 64;

const reached = new Int32Array(32);
const fitting = new Int32Array(32);

/** A black-and-white puzzle on whole-line bit masks. */
export class BitBoard {
  readonly masks: Int32Array = new Int32Array(2 * WHITE);
  /** The rows and columns that the last `exclude` changed, as bits. */
  rows = 0;
  columns = 0;
  /** How many cells it settled. */
  settled = 0;
  linesSolved = 0;
  /** For each line: its length, its number of blocks (-1 if unknown), then their lengths. */
  readonly #clues = new Int32Array(WHITE * 32);

  constructor({ width, height, rows, columns }: Puzzle, { cells }: Grid) {
    for (const [first, clues, length] of [
      [0, rows, width],
      [COLUMNS, columns, height],
    ] as const) {
      clues.forEach((clue, i) => {
        this.#clues.set([length, clue?.length ?? -1, ...(clue ?? []).map((block) => block.length)], (first + i) * 32);
      });
    }
    cells.forEach((cell, i) => {
      const [x, y] = [i % width, Math.floor(i / width)];
      for (const plane of [cell & 2 ? 0 : -1, cell & 1 ? WHITE : -1].filter((offset) => offset >= 0)) {
        this.masks[plane + y] |= 1 << x;
        this.masks[plane + COLUMNS + x] |= 1 << y;
      }
    });
  }

  /** Rules black (plane 0) or white out of these cells of a row, and applies line logic. False on a contradiction. */
  exclude(plane: number, y: number, cells: number): boolean {
    const { masks } = this;
    masks[plane + y] &= ~cells;
    for (let rest = cells; rest !== 0; rest &= rest - 1)
      masks[plane + COLUMNS + 31 - Math.clz32(rest & -rest)] &= ~(1 << y);
    this.rows = 1 << y;
    this.columns = cells;
    this.settled = 1;
    for (let rows = 1 << y, columns = cells; (rows | columns) !== 0; ) {
      for (; rows !== 0; rows &= rows - 1) {
        const changed = this.#solveLine(31 - Math.clz32(rows & -rows));
        if (changed < 0) return false;
        columns |= changed;
        this.columns |= changed;
      }
      for (; columns !== 0; columns &= columns - 1) {
        const changed = this.#solveLine(COLUMNS + 31 - Math.clz32(columns & -columns));
        if (changed < 0) return false;
        rows |= changed;
        this.rows |= changed;
      }
    }
    return true;
  }

  /** Takes back the last `exclude`. */
  restore(saved: Int32Array): void {
    const { masks } = this;
    for (let first = 0, lines = this.rows; first <= COLUMNS; first += COLUMNS, lines = this.columns) {
      for (; lines !== 0; lines &= lines - 1) {
        const line = first + 31 - Math.clz32(lines & -lines);
        masks[line] = saved[line];
        masks[line + WHITE] = saved[line + WHITE];
      }
    }
  }

  /**
   * A complete line solver. Forwards, one addition's carry sweeps the places where the next block could start across
   * each run of cells that may be white. Backwards, it keeps the places from which the rest fits too. Returns the cells
   * that changed, or -1.
   */
  #solveLine(line: number): number {
    const { masks } = this;
    const clues = this.#clues;
    const at = line * 32 + 2;
    const length = clues[at - 2];
    const count = clues[at - 1];
    if (count < 0) return 0;
    this.linesSolved++;
    const black = masks[line];
    const white = masks[line + WHITE] | (1 << length);
    let places = 1;
    for (let b = 0; b < count; b++) {
      places |= ((places & white) + white) ^ white;
      reached[b] = places;
      const size = clues[at + b];
      let fits = places & (white >> size) & black;
      for (let i = 1; i < size; i++) fits &= black >> i;
      fitting[b] = fits;
      places = fits << (size + 1);
    }
    places |= ((places & white) + white) ^ white;
    if ((places & (2 << length)) === 0) return -1;
    const white2 = white & (white >> 1);
    const white4 = white2 & (white2 >> 2);
    const white8 = white4 & (white4 >> 4);
    const white16 = white8 & (white8 >> 8);
    let canBeBlack = 0;
    let canBeWhite = 0;
    let ends = 2 << length;
    for (let b = count - 1; ; b--) {
      ends |= (ends >>> 1) & white;
      ends |= (ends >>> 2) & white2;
      ends |= (ends >>> 4) & white4;
      ends |= (ends >>> 8) & white8;
      ends |= (ends >>> 16) & white16;
      canBeWhite |= places & white & (ends >>> 1);
      if (b < 0) break;
      const size = clues[at + b];
      ends = fitting[b] & (ends >>> (size + 1));
      canBeWhite |= ends << size;
      for (let i = 0; i < size; i++) canBeBlack |= ends << i;
      places = reached[b];
    }
    const lostBlack = black & ~canBeBlack;
    const changed = lostBlack | (masks[line + WHITE] & ~canBeWhite);
    if (changed === 0) return 0;
    masks[line] = canBeBlack;
    masks[line + WHITE] &= canBeWhite;
    const crossing = line < COLUMNS ? COLUMNS : 0;
    for (let rest = changed; rest !== 0; rest &= rest - 1) {
      masks[(lostBlack & rest & -rest ? 0 : WHITE) + crossing + 31 - Math.clz32(rest & -rest)] &= ~(1 << (line & 31));
      this.settled++;
    }
    return changed;
  }
}
