// Whatever belongs to a puzzle keeps to its cell or tube. A toast, a banner or a hand runs across the lines, and breaks them.
import type { Frame } from "../../base/frame.ts";
import { clamp, distance, type Point } from "../../base/geometry.ts";
import { median, quantile, runsWhere } from "../../base/statistics.ts";
import { greyOf } from "../plane.ts";

/** One place on a line, seen across it. All but `at` are in grey levels. */
export interface Crossing {
  at: Point;
  /** From its darkest to its lightest. */
  spread: number;
  sides: [number, number];
}

/** A place where a line is hidden, and how bright the thing that hides it is. */
export interface Break {
  at: Point;
  grey: number;
}

const FLAT = { most: 3, shareOfLine: 0.2, mostOnPaper: 7 };
export const FAINTEST_LINE = 7;
/** How far a cover must be from what lies beside the line. In a photo a line may also just fade. */
const LEAST_STEP = { screenshot: 5, photo: 28 };
const SPILL = { leastStep: 45, leastCrossings: 4, mostLineLeft: 0.6 };
const FLATNESS = { step: 37, leastShare: 0.5 };
/** Above the median, since part of the line may be hidden. */
const USUAL_LINE_QUANTILE = 0.8;

/** A screenshot is mostly of flat colour, where a camera leaves noise and gradients. `noise` is in grey levels. */
export function isScreenshot(frame: Frame, noise = 0): boolean {
  const { data, width } = greyOf(frame);
  let flat = 0;
  for (let i = 0; i + 4 * width + 4 < data.length; i += FLATNESS.step)
    if (Math.abs(data[i] - data[i + 4 * width + 4]) <= noise) flat++;
  return flat > (data.length / FLATNESS.step) * FLATNESS.leastShare;
}

/** Looks `reach` pixels to each side of a line, at `count` even places along it. */
export function crossingsOf(frame: Frame, from: Point, to: Point, reach: number, count: number): Crossing[] {
  const { data, width, height } = greyOf(frame);
  const length = distance(from, to);
  const [acrossX, acrossY] = [(from.y - to.y) / length, (to.x - from.x) / length];
  const steps = Math.max(2, Math.round(reach));
  const crossings: Crossing[] = [];
  for (let i = 0.5; i < count; i++) {
    const at = { x: from.x + ((to.x - from.x) * i) / count, y: from.y + ((to.y - from.y) * i) / count };
    let [darkest, lightest, first, last] = [255, 0, 0, 0];
    for (let step = -steps; step <= steps; step++) {
      const x = clamp(Math.floor(at.x + step * acrossX), 0, width - 1);
      last = data[clamp(Math.floor(at.y + step * acrossY), 0, height - 1) * width + x];
      if (step === -steps) first = last;
      if (last < darkest) darkest = last;
      if (last > lightest) lightest = last;
    }
    crossings.push({ at, spread: lightest - darkest, sides: [first, last] });
  }
  return crossings;
}

export const isFlat = ({ spread }: Crossing): boolean => spread <= FLAT.most;

/** Where something of any texture, such as a hand, lies across a line: both sides change there, and the line is gone. */
export function spillIn(crossings: readonly Crossing[]): Break | undefined {
  const ends = [crossings[0], crossings[crossings.length - 1]].filter((end) => end?.spread >= FAINTEST_LINE);
  for (const end of ends) {
    const stepAt = ({ sides }: Crossing): number =>
      Math.min(Math.abs(sides[0] - end.sides[0]), Math.abs(sides[1] - end.sides[1]));
    const isUnder = (i: number): boolean =>
      stepAt(crossings[i]) > SPILL.leastStep && crossings[i].spread < end.spread * SPILL.mostLineLeft;
    const run = runsWhere(crossings.length, isUnder).find(([from, to]) => to - from >= SPILL.leastCrossings);
    const middle = run && crossings[(run[0] + run[1]) >> 1];
    if (middle) return { at: middle.at, grey: middle.sides[0] };
  }
  return undefined;
}

/** Where something flat hides at least `least` crossings running, of a line that shows elsewhere in `whole`. */
export function breakIn(
  crossings: readonly Crossing[],
  isPhoto: boolean,
  least = 2,
  whole = crossings,
): Break | undefined {
  const spreads = crossings.map(({ spread }) => spread);
  if (Math.min(...spreads) > FLAT.mostOnPaper) return undefined;
  const line = quantile(
    whole.map(({ spread }) => spread),
    USUAL_LINE_QUANTILE,
  );
  const flat = clamp(line * FLAT.shareOfLine, FLAT.most, FLAT.mostOnPaper);
  if (line < FAINTEST_LINE) return undefined;
  const drawn = whole.filter(({ spread }) => spread >= Math.max(FAINTEST_LINE, 2 * flat));
  const sides = [0, 1].map((side) => median(drawn.map((crossing) => crossing.sides[side])));
  for (const [from, to] of runsWhere(crossings.length, (i) => spreads[i] <= flat)) {
    const middle = crossings[(from + to) >> 1];
    const [grey] = middle.sides;
    const step = Math.min(...sides.map((side) => Math.abs(side - grey)));
    const isRuled =
      drawn.filter(({ spread, sides: [a, b] }) => spread > Math.abs(a - b) + flat).length > whole.length / 4;
    const isNoiseless = crossings.slice(from, to).every(({ spread, sides }) => spread === 0 && sides[0] === grey);
    const isForeign = isPhoto
      ? step >= LEAST_STEP[isNoiseless ? "screenshot" : "photo"]
      : step >= LEAST_STEP.screenshot || (isRuled && to - from > least);
    if (to - from >= least && isForeign) return { at: middle.at, grey };
  }
  return undefined;
}
