import { median } from "../../base/statistics.ts";

/** Evenly spaced parallel lines. */
export interface Comb {
  lines: number[];
  pitch: number;
  score: number;
}

interface Line {
  at: number;
  strength: number;
}

const SMALLEST_PITCH = 7;
const PITCH_STEP = 1.07;
const PITCH_TOLERANCE = 0.13;
/** Edges shorter than this share of the longest are print, not lines. */
const FAINTEST_SHARE = 0.04;
const FEWEST_LINES = 4;
const MOST_COMBS = 5;
/** How far its two sides may be apart, in pitches, and the weaker's share of the stronger. */
const LINE = { reach: 0.22, leastSide: 0.6 };
/** Of a line's strength: for one that is missing, and for one that is stepped over. */
const GAP_COST = { missing: 0.3, skipped: 0.3 };
/** In pitches. */
const WIDEST_SINGLE_STEP = 1.5;
/** In pitches. */
const SAME_COMB = { pitch: 0.1, place: 0.2 };

/** Edges close together, at this pitch, are the two sides of one line. */
function linesAt(profile: Float32Array, peaks: number[], pitch: number): Line[] {
  const reach = Math.max(2, Math.round(pitch * LINE.reach));
  const taken = new Uint8Array(profile.length);
  const lines: Line[] = [];
  for (const peak of peaks) {
    if (taken[peak]) continue;
    let [first, last] = [peak, peak];
    for (let p = Math.max(0, peak - reach); p <= Math.min(profile.length - 1, peak + reach); p++) {
      if (profile[p] >= profile[peak] * LINE.leastSide && !taken[p])
        [first, last] = [Math.min(first, p), Math.max(last, p)];
    }
    const at = (first + last + 1) / 2;
    taken.fill(1, Math.max(0, Math.min(first, Math.floor(at - reach))), Math.max(last, Math.floor(at + reach)) + 1);
    lines.push({ at, strength: profile[peak] });
  }
  return lines.sort((a, b) => a.at - b.at);
}

/** The best chain ending at each line, by dynamic programming. Stepping over a line costs; one may be missing. */
function chainsAt(lines: Line[], pitch: number): Comb[] {
  const score = lines.map(() => 0);
  const before = lines.map(() => -1);
  lines.forEach((line, i) => {
    let skipped = 0;
    for (
      let j = i - 1;
      j >= 0 && line.at - lines[j].at < pitch * (2 + PITCH_TOLERANCE);
      skipped += lines[j--].strength
    ) {
      const steps = (line.at - lines[j].at) / pitch;
      if (Math.abs(steps - Math.max(1, Math.round(steps))) > PITCH_TOLERANCE + 0.5 / pitch) continue;
      const link = Math.min(line.strength, lines[j].strength);
      const total =
        score[j] + (steps < WIDEST_SINGLE_STEP ? link : -link * GAP_COST.missing) - skipped * GAP_COST.skipped;
      if (total > score[i]) [score[i], before[i]] = [total, j];
    }
  });
  const used = new Set<number>();
  return [...score.keys()]
    .sort((a, b) => score[b] - score[a])
    .flatMap((end) => {
      const chain: number[] = [];
      for (let i = end; i >= 0; i = before[i]) {
        if (used.has(i)) return [];
        used.add(i);
        if (chain.length && chain[0] - lines[i].at > pitch * WIDEST_SINGLE_STEP)
          chain.unshift((chain[0] + lines[i].at) / 2);
        chain.unshift(lines[i].at);
      }
      return chain.length < FEWEST_LINES
        ? []
        : [{ lines: chain, pitch: median(chain.slice(1).map((at, i) => at - chain[i])), score: score[end] }];
    });
}

/** The likeliest sets of evenly spaced lines in a profile of edge length, best first. */
export function findCombs(profile: Float32Array): Comb[] {
  const floor = profile.reduce((a, b) => Math.max(a, b), 0) * FAINTEST_SHARE;
  const peaks = [...profile.keys()].filter((p) => profile[p] > floor).sort((a, b) => profile[b] - profile[a]);
  const found: Comb[] = [];
  for (let pitch = SMALLEST_PITCH; pitch < profile.length / (FEWEST_LINES - 0.5); pitch *= PITCH_STEP)
    found.push(...chainsAt(linesAt(profile, peaks, pitch), pitch));
  const best: Comb[] = [];
  for (const comb of found.sort((a, b) => b.score - a.score)) {
    const repeats = ({ pitch, lines }: Comb): boolean =>
      Math.abs(pitch / comb.pitch - 1) < SAME_COMB.pitch &&
      comb.lines.filter((at) => lines.some((other) => Math.abs(other - at) < pitch * SAME_COMB.place)).length >
        comb.lines.length / 2;
    if (!best.some(repeats)) best.push(comb);
    if (best.length === MOST_COMBS) break;
  }
  return best;
}
