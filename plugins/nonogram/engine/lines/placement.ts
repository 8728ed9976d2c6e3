import { type Clue, spanOf } from "../puzzle.ts";

/** Where each block starts when all are pushed as far left as the cells allow; undefined if they do not fit. */
export function leftmost(clue: Clue, cells: Int32Array): number[] | undefined {
  const starts: number[] = [];
  const failed = new Set<number>();
  const place = (b: number, from: number, needed: number): boolean => {
    if (b === clue.length) return cells.subarray(from).every((cell) => cell & 1);
    const { length, colour } = clue[b];
    const gap = clue[b + 1]?.colour === colour ? 1 : 0;
    for (let at = from; at + needed <= cells.length && !failed.has(b * cells.length + at); at++) {
      failed.add(b * cells.length + at);
      starts[b] = at;
      const fits =
        cells.subarray(at, at + length).every((cell) => cell & (1 << colour)) && (!gap || cells[at + length] & 1);
      if (fits && place(b + 1, at + length + gap, needed - length - gap)) return true;
      if (!(cells[at] & 1)) break;
    }
    return false;
  };
  return place(0, 0, spanOf(clue)) ? starts : undefined;
}

export function rightmost(clue: Clue, cells: Int32Array): number[] | undefined {
  return leftmost(clue.toReversed(), cells.toReversed())
    ?.reverse()
    .map((start, b) => cells.length - start - clue[b].length);
}

/** The line that a placement makes. */
export function painted(clue: Clue, starts: number[], length: number): Int32Array {
  const line = new Int32Array(length).fill(1);
  for (const [b, start] of starts.entries()) line.fill(1 << clue[b].colour, start, start + clue[b].length);
  return line;
}
