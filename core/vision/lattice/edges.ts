import type { Plane } from "../plane.ts";

/** A plane seen along one axis, so that the same code finds horizontal and vertical lines. */
export interface Axis {
  data: Uint8Array;
  /** How many places a line could lie in, and the index step between them. */
  positions: number;
  across: number;
  /** How long a line could be, and the index step along it. */
  length: number;
  along: number;
}

export function axesOf({ width, height, data }: Plane<Uint8Array>): { horizontal: Axis; vertical: Axis } {
  return {
    horizontal: { data, positions: height, across: width, length: width, along: 1 },
    vertical: { data, positions: width, across: 1, length: height, along: width },
  };
}

/** Faint grid lines in a shrunken screenshot are only this much darker than the cells. */
const FAINTEST_STEP = 3.5;
const SHORTEST_RUN_IN_BLOCKS = 6;

/** Four pixels of each block along each position, added up. The loops follow memory order on either axis. */
function blockSums({ data, positions, across, along }: Axis, block: number, blocks: number): Int16Array {
  const sums = new Int16Array(positions * blocks);
  const [second, third, fourth] = [1, 2, 3].map((quarter) => Math.floor((quarter * block) / 4) * along);
  const [outer, inner, outerStep, innerStep, outerTo, innerTo] =
    along === 1 ? [positions, blocks, across, block, blocks, 1] : [blocks, positions, block * along, 1, 1, blocks];
  for (let o = 0; o < outer; o++) {
    for (let k = 0, i = o * outerStep, to = o * outerTo; k < inner; k++, i += innerStep, to += innerTo)
      sums[to] = data[i] + data[i + second] + data[i + third] + data[i + fourth];
  }
  return sums;
}

/** For each position, how much of its length is long, straight edge. Letters and marks make only short edges. */
export function straightness(axis: Axis): Float32Array {
  const { positions, length } = axis;
  const block = Math.max(4, Math.round(Math.min(positions, length) / 160));
  const blocks = Math.floor(length / block);
  const sums = blockSums(axis, block, blocks);
  const least = FAINTEST_STEP * 4;
  const total = new Float32Array(positions);
  for (let p = 1; p < positions - 1; p++) {
    // A run's sign says which side is brighter, and it ends when that changes.
    for (let b = 0, at = p * blocks, run = 0; b <= blocks; b++, at++) {
      const step = b < blocks ? sums[at + blocks] - sums[at - blocks] : 0;
      const sign = Math.abs(step) >= least ? Math.sign(step) : 0;
      if (sign * run > 0) run += sign;
      else if (sign || run) {
        if (Math.abs(run) >= SHORTEST_RUN_IN_BLOCKS) total[p] += Math.abs(run) * block;
        run = sign;
      }
    }
  }
  return total;
}

/** Whether an edge runs the whole way from `from` to `to`, within `reach` of `position`. */
export function hasEdge(
  { data, positions, across, length, along }: Axis,
  position: number,
  reach: number,
  from: number,
  to: number,
): boolean {
  const SAMPLES_A_THIRD = 3;
  const offsets: number[] = [];
  for (let k = 0.5; k < 3 * SAMPLES_A_THIRD; k++)
    offsets.push(
      along * Math.min(length - 1, Math.max(0, Math.floor(from + ((to - from) * k) / (3 * SAMPLES_A_THIRD)))),
    );
  for (let p = Math.max(1, Math.floor(position - reach)); p <= Math.min(positions - 2, position + reach); p++) {
    let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (let k = 0; k < offsets.length; ) {
      let step = 0;
      for (const end = k + SAMPLES_A_THIRD; k < end; k++)
        step += data[(p + 1) * across + offsets[k]] - data[(p - 1) * across + offsets[k]];
      low = Math.min(low, step);
      high = Math.max(high, step);
    }
    if (Math.max(low, -high) >= (FAINTEST_STEP - 1) * SAMPLES_A_THIRD) return true;
  }
  return false;
}
