import type { Rect } from "tapwright";
import { boundsAbove, median, type Plane, peakIn, quantile } from "tapwright/vision";
import type { Strip } from "./strips.ts";

/** What is usual for the clues of one side. */
export interface Print {
  height: number;
  peak: number;
  /** Fainter ink is taken for paper. */
  floor: number;
}

/** A finished clue is pale, but keeps this share of the usual contrast. */
const PALEST_SHARE = 0.12;
const FAINTEST_INK = 15;
/** Of the usual contrast of pale clues: what is taken off all their ink, and what a mark must still have. */
const PALE = { outlineShare: 0.3, leastShare: 0.35, faintestInk: 5 };
export const EDGE_OF_INK = 0.42;
/** In heights of the usual digit. Lower marks are dirt. */
export const LOWEST_GLYPH = 0.55;
/** Of the usual contrast. Stronger ink is a digit, or something that covers one. */
export const STRONGEST_DIRT = 0.22;
/** Above the median, since finished clues are pale. */
const USUAL_PEAK_QUANTILE = 0.8;
/** The marks that give the usual height: their share of the usual contrast, their height in cells, and their shape. */
const MEASURED_DIGIT = { leastPeak: 0.25, leastHeight: 0.14, leastAspect: 0.1 };
/** In cells: the edge of a clue's tab, beside the grid. */
const BEVEL = { reach: 0.4, leastLength: 0.85 };
/** In cells, on top of the widest gap. */
const LEEWAY = { atGrid: 0.3, atEnd: 0.2 };
/** The stretches of a profile that hold ink, each judged by its own peak, so that pale print beside dark is kept. */
function inkRuns(profile: Float32Array, floor: number): [number, number][] {
  const left = profile.slice();
  const runs: [number, number][] = [];
  for (;;) {
    let top = 0;
    for (let i = 1; i < left.length; i++) if (left[i] > left[top]) top = i;
    const peak = left[top];
    if (!(peak >= floor)) return runs.sort((a, b) => a[0] - b[0]);
    let [from, to] = [top, top + 1];
    while (from > 0 && left[from - 1] > peak * EDGE_OF_INK) from--;
    while (to < left.length && left[to] > peak * EDGE_OF_INK) to++;
    runs.push([from, to]);
    // Its fading skirt is no glyph either.
    while (from > 0 && left[from - 1] > 0 && left[from - 1] < left[from]) from--;
    while (to < left.length && left[to] > 0 && left[to] < left[to - 1]) to++;
    left.fill(0, from, to);
  }
}

export function tight(ink: Plane, region: Rect): Rect {
  return boundsAbove(ink, region, peakIn(ink, region) * EDGE_OF_INK) ?? region;
}

/** The boxes of ink along a strip, from the grid outwards. */
function* marksOf({ side, ink, upright, profile }: Strip, floor: number): Generator<Rect> {
  for (const [from, to] of inkRuns(profile, floor).reverse()) {
    const mark = tight(
      upright,
      side === "rows"
        ? { x: from, y: 0, width: to - from, height: ink.height }
        : { x: 0, y: from, width: ink.height, height: to - from },
    );
    const isBevelOfTab =
      from > ink.width - ink.height * BEVEL.reach &&
      (side === "rows" ? mark.height : mark.width) > ink.height * BEVEL.leastLength;
    if (!isBevelOfTab) yield mark;
  }
}

const peakNearGrid = ({ profile, ink }: Strip): number =>
  Math.max(...profile.subarray(Math.max(0, ink.width - ink.height)));

/** On an iPhone a finished clue is nearly white, and little stronger than the outline of its tab. This fades that away. */
function fadeOutlines(strips: Strip[]): number {
  const usual = median(strips.map(peakNearGrid));
  for (const { ink, upright, profile } of strips)
    for (const values of new Set([ink.data, upright.data, profile]))
      for (let i = 0; i < values.length; i++) values[i] = Math.max(0, values[i] - usual * PALE.outlineShare);
  return Math.max(PALE.faintestInk, usual * PALE.leastShare);
}

/** With `mayBePale`, the strips are changed. */
export function printOf(strips: Strip[], mayBePale: boolean): Print {
  const paleFloor = mayBePale ? fadeOutlines(strips) : undefined;
  const peak = quantile(strips.map(peakNearGrid), USUAL_PEAK_QUANTILE);
  const floor = paleFloor ?? Math.max(FAINTEST_INK, peak * PALEST_SHARE);
  const heights = strips.flatMap((strip) => {
    for (const { width, height } of marksOf(strip, paleFloor ?? Math.max(floor, peak * MEASURED_DIGIT.leastPeak)))
      if (height > strip.ink.height * MEASURED_DIGIT.leastHeight && width > height * MEASURED_DIGIT.leastAspect)
        return height;
    return [];
  });
  return { peak, floor, height: median(heights) };
}

/** No clue leaves more than this many cells of blank between its numbers. */
export const WIDEST_GAP = 1.05;

/** The marks that follow on from the grid without a wide gap, and where the last tall one ends. */
export function chainOf(strip: Strip, print: Print): { marks: Rect[]; edge: number } {
  const { ink } = strip;
  const marks: Rect[] = [];
  let edge = ink.width - ink.height * LEEWAY.atGrid;
  for (const mark of marksOf(strip, print.floor)) {
    const [from, to] = extentOf(strip, mark);
    if (edge - to > ink.height * WIDEST_GAP) break;
    marks.push(mark);
    if (mark.height > print.height * LOWEST_GLYPH) edge = from;
  }
  return { marks, edge };
}

export function extentOf({ side }: Strip, box: Rect): [number, number] {
  return side === "rows" ? [box.x, box.x + box.width] : [box.y, box.y + box.height];
}

/** Whether the clue comes so near the strip's end that there could be more of it. */
export function mayRunOn(strip: Strip, print: Print): boolean {
  return chainOf(strip, print).edge < strip.ink.height * (WIDEST_GAP + LEEWAY.atEnd);
}
