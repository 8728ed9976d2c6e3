import type { DigitCandidate, DigitClassifier, Rect } from "tapwright";
import { type Plane, peakIn, resample, sum } from "tapwright/vision";
import { LOWEST_GLYPH, type Print, tight } from "./ink-marks.ts";

export interface Glyph {
  /** In the strip's upright plane. */
  box: Rect;
  /** Its strongest ink. */
  peak: number;
  candidates: DigitCandidate[];
}

const SURE = 0.9;
const SQUEEZED = { least: 0.27, most: 0.45 };
/** In heights of the run of digits that is cut. */
const CUT = { leastWidth: 0.7, margin: 0.2, leastPieceHeight: 0.75 };
/** Pieces must read clearly better than the whole. */
const CUT_DISCOUNT = 0.7;
/** In heights of the usual digit. */
const DIGIT = { leastHeight: 0.8, mostWidth: 0.95, widestBreak: 0.2 };

/** The chance that a glyph is any digit. */
export const digitness = ({ candidates }: Glyph): number => sum(candidates.map(({ probability }) => probability));

/** Where a box could be cut across its width or height: the places with least ink. */
export function cutsOf(ink: Plane, box: Rect, axis: "x" | "y", margin: number): number[] {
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

/** Two digits may be squeezed into the width of one, so a narrow glyph that is unclear is tried at twice its width. */
function glyphAt(ink: Plane, box: Rect, digits: DigitClassifier): Glyph {
  const glyph = { box, peak: peakIn(ink, box), candidates: digits.classify(ink, box) };
  const aspect = box.width / box.height;
  if (certainty([glyph]) >= SURE || aspect < SQUEEZED.least || aspect > SQUEEZED.most) return glyph;
  const wide = resample(ink, box, 2 * box.width, box.height);
  const candidates = digits.classify(wide, { x: 0, y: 0, width: wide.width, height: wide.height });
  return candidates[0].probability >= SURE ? { ...glyph, candidates } : glyph;
}

/** Digits that touch are cut apart where the classifier likes the pieces best. */
function glyphsIn(ink: Plane, box: Rect, digits: DigitClassifier, depth = 0): Glyph[] {
  let best = [glyphAt(ink, box, digits)];
  if (certainty(best) >= SURE || box.width < box.height * CUT.leastWidth || depth > 3 || box.width > box.height * 6)
    return best;
  for (const cut of cutsOf(ink, box, "x", box.height * CUT.margin).slice(0, depth ? 2 : 3)) {
    const halves = [
      { ...box, width: cut },
      { ...box, x: box.x + cut + 1, width: box.width - cut - 1 },
    ].map((half) => tight(ink, half));
    if (halves.some((half) => half.height < box.height * CUT.leastPieceHeight)) continue;
    const pieces = halves.flatMap((half) => glyphsIn(ink, half, digits, depth + 1));
    if (certainty(pieces) * CUT_DISCOUNT > certainty(best)) best = pieces;
    if (certainty(best) >= SURE) break;
  }
  return best;
}

/** A thin stroke can fade enough to break one digit in two; the halves are mended if the whole reads better. */
export function readAcross(ink: Plane, boxes: Rect[], print: Print, digits: DigitClassifier): Glyph[] {
  const glyphs: Glyph[] = [];
  const isWhole = (glyph: Glyph): boolean =>
    certainty([glyph]) >= SURE && glyph.box.height > print.height * DIGIT.leastHeight;
  for (const glyph of boxes.flatMap((box) => glyphsIn(ink, box, digits))) {
    const before = glyphs.at(-1);
    const width = before ? glyph.box.x + glyph.box.width - before.box.x : 0;
    if (
      before &&
      width < print.height * DIGIT.mostWidth &&
      glyph.box.x - before.box.x - before.box.width < print.height * DIGIT.widestBreak &&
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
  return glyphs.filter(({ box }) => box.height > print.height * LOWEST_GLYPH);
}
