import type { Contents } from "./contents.ts";

/** A number of moves that no solution from these tubes can beat. */
export type Bound = (tubes: readonly Contents[]) => number;

/**
 * Each run above a tube's bottom run must be poured at least once. So must the bottom runs of a colour, beyond the
 * `homes[colour]` tubes that it ends up in.
 */
export function pourBound(homes: readonly number[]): Bound {
  const bottoms = new Int32Array(homes.length);
  return (tubes) => {
    let moves = 0;
    bottoms.fill(0);
    for (const { boundaries, bottom } of tubes) {
      moves += boundaries;
      if (bottom >= 0 && ++bottoms[bottom] > homes[bottom]) moves++;
    }
    return moves;
  };
}

/** The same ball by ball: of a colour with one home, only its tallest bottom run can stay. */
export function ballBound(homes: readonly number[]): Bound {
  const tallest = new Int32Array(homes.length);
  return (tubes) => {
    let moves = 0;
    tallest.fill(0);
    for (const { length, bottomRun, bottom } of tubes) {
      moves += length - bottomRun;
      if (bottom < 0 || homes[bottom] > 1) continue;
      moves += Math.min(tallest[bottom], bottomRun);
      tallest[bottom] = Math.max(tallest[bottom], bottomRun);
    }
    return moves;
  };
}
