import type { DigitCandidate, DigitClassifier, Rect } from "tapwright";
import { boundsAbove, median, type Plane, peakIn, quantile, runsWhere, sum } from "tapwright/vision";
import type { Strip } from "./strips.ts";

export interface Glyph {
  /** In the strip's upright plane. */
  box: Rect;
  /** Its strongest ink. */
  peak: number;
  candidates: DigitCandidate[];
}

/** Glyphs that are read together: one in a row's clue, and one number in a column's. */
export interface Group {
  glyphs: Glyph[];
  /** The blank space between it and its neighbour on the grid's side, in cells. */
  gap: number;
  /** It stands a digit's height or more from that neighbour, and is no number. */
  isStray: boolean;
}

/** What is usual for the clues of one side. */
export interface Print {
  height: number;
  peak: number;
}

/** A finished clue is pale, but keeps this share of the usual contrast. */
const PALEST_SHARE = 0.12;
const FAINTEST_INK = 15;
const EDGE_OF_INK = 0.42;
const SURE = 0.9;

/** The chance that a glyph is any digit. */
export const digitness = ({ candidates }: Glyph): number => sum(candidates.map(({ probability }) => probability));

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

function tight(ink: Plane, region: Rect): Rect {
  return boundsAbove(ink, region, peakIn(ink, region) * EDGE_OF_INK) ?? region;
}

/** The boxes of ink along a strip, from the grid outwards. */
function* marksOf({ side, ink, upright, profile }: Strip, floor: number): Generator<Rect> {
  for (const [from, to] of inkRuns(profile, floor).reverse()) {
    yield tight(
      upright,
      side === "rows"
        ? { x: from, y: 0, width: to - from, height: ink.height }
        : { x: 0, y: from, width: ink.height, height: to - from },
    );
  }
}

export function printOf(strips: Strip[]): Print {
  const peak = quantile(
    strips.map(({ profile, ink }) => Math.max(...profile.subarray(Math.max(0, ink.width - ink.height)))),
    0.8,
  );
  const heights = strips.flatMap((strip) => {
    for (const { width, height } of marksOf(strip, Math.max(FAINTEST_INK, peak * 0.25)))
      if (height > strip.ink.height * 0.14 && width > height * 0.1) return height;
    return [];
  });
  return { peak, height: median(heights) };
}

/** Where a box could be cut across its width or height: the places with least ink. */
function cutsOf(ink: Plane, box: Rect, axis: "x" | "y", margin: number): number[] {
  const [length, breadth] = axis === "x" ? [box.width, box.height] : [box.height, box.width];
  const load = Array.from({ length }, (_, i) => {
    let total = 0;
    for (let k = 0; k < breadth; k++)
      total += ink.data[(box.y + (axis === "x" ? k : i)) * ink.width + box.x + (axis === "x" ? i : k)];
    return total;
  });
  return [...load.keys()]
    .filter((i) => i >= margin && i <= length - margin && load[i] <= load[i - 1] && load[i] < load[i + 1])
    .sort((a, b) => load[a] - load[b]);
}

const certainty = (glyphs: Glyph[]): number =>
  glyphs.reduce((product, { candidates }) => product * candidates[0].probability, 1);

/** Digits that touch are cut apart where the classifier likes the pieces best. */
function glyphsIn(ink: Plane, box: Rect, digits: DigitClassifier, depth = 0): Glyph[] {
  let best: Glyph[] = [{ box, peak: peakIn(ink, box), candidates: digits.classify(ink, box) }];
  if (certainty(best) >= SURE || box.width < box.height * 0.7 || depth > 3 || box.width > box.height * 6) return best;
  for (const cut of cutsOf(ink, box, "x", box.height * 0.2).slice(0, depth ? 2 : 3)) {
    const halves = [
      { ...box, width: cut },
      { ...box, x: box.x + cut + 1, width: box.width - cut - 1 },
    ].map((half) => tight(ink, half));
    if (halves.some((half) => half.height < box.height * 0.75)) continue;
    const pieces = halves.flatMap((half) => glyphsIn(ink, half, digits, depth + 1));
    if (certainty(pieces) * 0.7 > certainty(best)) best = pieces;
    if (certainty(best) >= SURE) break;
  }
  return best;
}

/** Numbers stacked so tightly that they touch, bottom first. */
function unstacked(ink: Plane, box: Rect, height: number): Rect[] {
  const cut =
    box.height > height * 1.7
      ? cutsOf(ink, box, "y", height * 0.8).find((at) => box.height - at < height * 1.45)
      : undefined;
  if (cut === undefined) return [box];
  return [
    tight(ink, { ...box, y: box.y + cut + 1, height: box.height - cut - 1 }),
    ...unstacked(ink, tight(ink, { ...box, height: cut }), height),
  ];
}

/** A thin stroke can fade enough to break a number across. The pieces, bottom first, are together no taller than one. */
function rejoined(ink: Plane, marks: Rect[], height: number): Rect[] {
  const lines: Rect[] = [];
  for (const mark of marks) {
    const below = lines.at(-1);
    const span = below ? below.y + below.height - mark.y : 0;
    if (below && span <= height * 1.2 && Math.max(below.height, mark.height) < height * 0.85)
      lines[lines.length - 1] = tight(ink, { x: 0, y: mark.y, width: ink.width, height: span });
    else lines.push(mark);
  }
  return lines;
}

function digitsOfNumber(ink: Plane, line: Rect): Rect[] {
  const level = peakIn(ink, line) * EDGE_OF_INK;
  return runsWhere(line.width, (i) => peakIn(ink, { ...line, x: line.x + i, width: 1 }) > level).map(([from, to]) =>
    tight(ink, { ...line, x: line.x + from, width: to - from }),
  );
}

/** A thin stroke can fade enough to break one digit in two; the halves are mended if the whole reads better. */
function readAcross(ink: Plane, boxes: Rect[], print: Print, digits: DigitClassifier): Glyph[] {
  const glyphs: Glyph[] = [];
  const isWhole = (glyph: Glyph): boolean => certainty([glyph]) >= SURE && glyph.box.height > print.height * 0.8;
  for (const glyph of boxes.flatMap((box) => glyphsIn(ink, box, digits))) {
    const before = glyphs.at(-1);
    const width = before ? glyph.box.x + glyph.box.width - before.box.x : 0;
    if (
      before &&
      width < print.height * 0.95 &&
      glyph.box.x - before.box.x - before.box.width < print.height * 0.2 &&
      !(isWhole(before) && isWhole(glyph))
    ) {
      const y = Math.min(before.box.y, glyph.box.y);
      const box = tight(ink, {
        x: before.box.x,
        y,
        width,
        height: Math.max(before.box.y + before.box.height, glyph.box.y + glyph.box.height) - y,
      });
      const mended = { box, peak: Math.max(before.peak, glyph.peak), candidates: digits.classify(ink, box) };
      if (isWhole(mended)) {
        glyphs[glyphs.length - 1] = mended;
        continue;
      }
    }
    glyphs.push(glyph);
  }
  return glyphs.filter(({ box }) => box.height > print.height * 0.55);
}

/** No clue leaves more than this many cells of blank between its numbers. */
const WIDEST_GAP = 1.05;

/** The marks that follow on from the grid without a wide gap, and where the last tall one ends. */
function chainOf(strip: Strip, print: Print): { marks: Rect[]; edge: number } {
  const { ink } = strip;
  const marks: Rect[] = [];
  let edge = ink.width - ink.height * 0.3;
  for (const mark of marksOf(strip, Math.max(FAINTEST_INK, print.peak * PALEST_SHARE))) {
    const [from, to] = extentOf(strip, mark);
    if (edge - to > ink.height * WIDEST_GAP) break;
    marks.push(mark);
    if (mark.height > print.height * 0.55) edge = from;
  }
  return { marks, edge };
}

function extentOf({ side }: Strip, box: Rect): [number, number] {
  return side === "rows" ? [box.x, box.x + box.width] : [box.y, box.y + box.height];
}

/** Whether the clue comes so near the strip's end that there could be more of it. */
export function mayRunOn(strip: Strip, print: Print): boolean {
  return chainOf(strip, print).edge < strip.ink.height * (WIDEST_GAP + 0.2);
}

/** What is written in a strip, from the grid outwards, up to the first wide gap. */
export function groupsOf(strip: Strip, print: Print, digits: DigitClassifier): Group[] {
  const { side, upright, ink } = strip;
  const extent = (box: Rect): [number, number] => extentOf(strip, box);
  const { marks } = chainOf(strip, print);
  const runs =
    side === "rows"
      ? readAcross(upright, marks.reverse(), print, digits)
          .reverse()
          .map((glyph) => [glyph])
      : rejoined(upright, marks, print.height)
          .filter((mark) => mark.height > print.height * 0.55)
          .flatMap((mark) => unstacked(upright, mark, print.height))
          .map((line) => readAcross(upright, digitsOfNumber(upright, line), { ...print, height: line.height }, digits))
          .filter((glyphs) => glyphs.length);
  return runs.map((glyphs, i) => {
    const gap = (i ? extent(runs[i - 1][0].box)[0] : ink.width) - extent(glyphs[0].box)[1];
    const isNumber = glyphs.length <= 2 && glyphs.every((glyph) => digitness(glyph) > 0.5);
    return { glyphs, gap: gap / ink.height, isStray: gap >= print.height && !isNumber };
  });
}
