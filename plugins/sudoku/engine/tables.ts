// A band is three rows: 27 bits, 9 for each row. A triad is the three cells that a row and a box share.

export const BAND = 0x7ffffff;
const COLUMN = 0x40201;
const table = (size: number, entry: (index: number) => number): Int32Array =>
  Int32Array.from({ length: size }, (_, index) => entry(index));
const isSingle = (bits: number): boolean => bits !== 0 && (bits & (bits - 1)) === 0;
const eachBox = (row: number, keep: (triad: number, shift: number) => number): number =>
  [0, 3, 6].reduce((all, shift) => all | keep((row >> shift) & 7, shift), 0);

/** For a row's 9 bits, which of its three triads have any. */
export const TRIADS: Int32Array = table(512, (row) => eachBox(row, (triad, shift) => (triad ? 1 << (shift / 3) : 0)));

/** A digit takes one triad in each row and each box of a band. For the triads open to it, the cells that some such choice uses. */
export const USABLE: Int32Array = table(512, (triads) => {
  let cells = 0;
  for (const boxes of [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
  ]) {
    if (boxes.every((box, row) => triads & (1 << (row * 3 + box))))
      for (const [row, box] of boxes.entries()) cells |= 7 << (row * 9 + box * 3);
  }
  return cells;
});

/** For the columns open to a digit in one band, the cells left to it in the others: a box with one column claims it. */
export const UNCLAIMED: Int32Array = table(
  512,
  (columns) => BAND & ~(eachBox(columns, (triad, shift) => (isSingle(triad) ? triad << shift : 0)) * COLUMN),
);

/** A box with no such column keeps all three. It cannot fill two. */
function obligedIn(columns: number): number {
  if (!columns) return 7;
  return isSingle(columns) ? columns : 0;
}

/** For the columns that only this band can fill, the cells left to the digit in it. */
export const OBLIGED: Int32Array = table(
  512,
  (columns) => eachBox(columns, (triad, shift) => obligedIn(triad) << shift) * COLUMN,
);

/** A row's bits if there is just one, else 0. */
export const LONE: Int32Array = table(512, (row) => (isSingle(row) ? row : 0));

/** For a cell of a band, the other cells of its row and box. */
export const PEERS: Int32Array = table(
  27,
  (cell) => ((511 << (cell - (cell % 9))) | ((7 << ((cell % 9) - (cell % 3))) * COLUMN)) & ~(1 << cell),
);

/** For a cell of a band, its column. */
export const COLUMN_OF: Int32Array = table(27, (cell) => COLUMN << (cell % 9));
