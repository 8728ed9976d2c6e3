import type { Random } from "tapwright/practice";
import { solve } from "../engine/solve.ts";

export const CELLS = Array.from({ length: 81 }, (_, cell) => cell);

/** Fills the three unrelated boxes at random, solves, then blanks cells while the solution stays unique. */
export function deal(random: Random, givens: number): { answer: string; puzzle: string[] } {
  const seed = CELLS.map(() => "0");
  for (const corner of [0, 30, 60])
    for (const [i, digit] of random.shuffled([..."123456789"]).entries())
      seed[corner + Math.floor(i / 3) * 9 + (i % 3)] = digit;
  const answer = solve(seed.join("")).grid as string;
  let puzzle = [...answer];
  for (const cell of random.shuffled(CELLS)) {
    if (
      puzzle.filter((digit) => digit !== "0").length > givens &&
      solve(puzzle.with(cell, "0").join("")).solutions === 1
    )
      puzzle = puzzle.with(cell, "0");
  }
  return { answer, puzzle };
}
