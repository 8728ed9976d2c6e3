import { isSettled } from "../grid.ts";
import type { Clue } from "../puzzle.ts";
import { complete } from "./complete.ts";
import type { LineSolver } from "./line-solver.ts";
import { leftmost, painted, rightmost } from "./placement.ts";

/** Narrows by the two extreme placements, and returns the colours that they give each cell. */
function byExtremes(clue: Clue, cells: Int32Array): Int32Array | undefined {
  const left = leftmost(clue, cells);
  const right = left && rightmost(clue, cells);
  if (!left || !right) return undefined;
  const allowed = new Int32Array(cells.length).fill(1);
  clue.forEach(({ length, colour }, b) => {
    for (let i = left[b]; i < right[b] + length; i++) allowed[i] |= 1 << colour;
  });
  for (const [b, { length, colour }] of clue.entries()) allowed.fill(1 << colour, right[b], left[b] + length);
  for (let i = 0; i < cells.length; i++) cells[i] &= allowed[i];
  const other = painted(clue, right, cells.length);
  return painted(clue, left, cells.length).map((cell, i) => cell | other[i]);
}

/** After the extremes, looks for a placement that gives each cell a colour not seen there yet. */
function byWitnesses(clue: Clue, cells: Int32Array, triesAll: boolean): boolean {
  const seen = byExtremes(clue, cells);
  if (!seen) return false;
  for (let i = 0; i < cells.length; i++) {
    while (cells[i] & ~seen[i] && (triesAll || isSettled(seen[i]))) {
      const starts = leftmost(clue, cells.with(i, cells[i] & ~seen[i]));
      if (!starts) cells[i] &= seen[i];
      else for (const [k, cell] of painted(clue, starts, cells.length).entries()) seen[k] |= cell;
    }
  }
  return true;
}

/** Blocks of one that only just fit: each run of odd length must alternate. */
function byOddOnes(clue: Clue, cells: Int32Array): boolean {
  if (!clue.length || clue.some(({ length, colour }) => length !== 1 || colour !== clue[0].colour)) return true;
  const bit = 1 << clue[0].colour;
  const stretches = [
    ...Array.from(cells, (cell) => (cell & bit ? "#" : "."))
      .join("")
      .matchAll(/#+/g),
  ].map((match) => ({ start: match.index, length: match[0].length }));
  const room = stretches.reduce((total, { length }) => total + Math.ceil(length / 2), 0);
  if (room !== clue.length) return room > clue.length;
  for (const { start, length } of stretches)
    if (length % 2) for (let i = 0; i < length; i++) cells[start + i] &= i % 2 ? 1 : bit;
  return !cells.includes(0);
}

/** The built-in ones, for a search's `lineSolvers` option. */
export const lineSolvers = {
  /** Where the leftmost and rightmost placements overlap, or both leave a gap. */
  fast: { name: "fast", solve: (clue, cells) => byExtremes(clue, cells) !== undefined },
  complete,
  fastComplete: { name: "fast-complete", complete: true, solve: (clue, cells) => byWitnesses(clue, cells, true) },
  /** Olšák's: tests the opposite wherever the extremes agree. Complete in black and white. */
  olsak: { name: "olsak", solve: (clue, cells) => byWitnesses(clue, cells, false) },
  oddOnes: { name: "odd-ones", solve: byOddOnes },
  /** Deduces nothing, so that a search is all guesses. */
  none: { name: "none", solve: () => true },
} as const satisfies Record<string, LineSolver>;
