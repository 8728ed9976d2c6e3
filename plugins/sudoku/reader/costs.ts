import { centreOf, type DigitClassifier, type Point } from "tapwright";
import { clamp, clipped, distance, grown, median, type Plane, quantile, sum } from "tapwright/vision";
import { CARET_HEIGHT, type Glyph, glyphIn, SIDE, withoutCaret } from "./glyphs.ts";

/** For blank (0) and each digit, how unlikely it looks: minus the log of its probability, from the likeliest. */
export type Costs = number[];

const IMPOSSIBLE = 30;
export const BLANK: Costs = Array.from({ length: 10 }, (_, digit) => (digit ? IMPOSSIBLE : 0));
export const UNKNOWN: Costs = BLANK.map(() => 0);
const FEWEST_DIGITS = 12;
/** No sudoku has fewer, so this many of the strongest marks are all digits. */
const FEWEST_GIVENS = 17;
/** Of a cell. */
const DIGIT_HEIGHT = { usual: 0.27, least: 0.15 };
const OFF_CENTRE = 0.13;
const CENTRE = { x: SIDE / 2, y: SIDE / 2 };
const FAINTEST_ON_SCREEN = 0.07;
/** Crisp print is seldom misread, and a wrong entry must not be repaired into the right one. */
const SCREEN_STRICTNESS = 3;
/** Pencil marks are smaller than this share of a digit. */
const PENCIL_SHARE = 0.68;
/** The chance that a glyph is any digit, or for `clear` and `certain` its likeliest one. */
const DIGITNESS = { none: 0.3, whole: 0.9, clear: 0.95, inPieces: 0.97, certain: 0.995 };
/** In contrasts of the grid's usual digit. */
const STRENGTH = { blank: 0.15, grain: 0.25, showingThrough: 0.3, blot: 0.6, foreign: 2.5 };
/** In heights of the grid's usual digit. */
const SIZE = {
  speck: PENCIL_SHARE - 0.12,
  clear: 0.85,
  blotLength: 0.85,
  blotBreadth: 0.4,
  tallest: 1.4,
  pencilWidth: 0.55,
  glowing: 0.8,
};
/** Of a glyph's strongest ink: what is taken off for another opinion. */
const SECOND_VIEW_FLOOR = 0.2;
/** From a cell's median, past most of the glow. */
const GLOW_QUANTILE_SHIFT = 0.15;

/** The probability of each digit, averaged over slightly different boxes and contrasts unless the first is sure. */
export function chancesOf({ ink, box }: Glyph, digits: DigitClassifier, quickly = false): number[] {
  const classify = (plane: Plane, margin: number): number[] =>
    digits
      .classify(plane, clipped(grown(box, margin), ink))
      .sort((a, b) => a.digit - b.digit)
      .map(({ probability }) => probability);
  const plain = classify(ink, 0);
  if (quickly || Math.max(...plain) > DIGITNESS.certain) return plain;
  const floor = Math.max(...ink.data) * SECOND_VIEW_FLOOR;
  const views = [plain, classify(ink, 1), classify({ ...ink, data: ink.data.map((value) => value - floor) }, 0)];
  return plain.map((_, digit) => sum(views.map((view) => view[digit])) / views.length);
}

/** What the digits of one grid have in common. */
export interface Print {
  height: number;
  strength: number;
  centre: Point;
}

export function printOf(glyphs: (Glyph | undefined)[]): Print | undefined {
  const tallerThan = (share: number): Glyph[] =>
    glyphs.flatMap((glyph) => (glyph && glyph.box.height > SIDE * share ? glyph : []));
  const large = tallerThan(DIGIT_HEIGHT.usual);
  // Small digits are told from pencil marks by their place.
  const small = tallerThan(DIGIT_HEIGHT.least).filter(({ box }) => distance(centreOf(box), CENTRE) < SIDE * OFF_CENTRE);
  const strongest = (large.length < FEWEST_DIGITS ? small : large)
    .sort((a, b) => b.strength - a.strength)
    .slice(0, FEWEST_GIVENS);
  if (strongest.length < FEWEST_DIGITS) return undefined;
  const typical = (measure: (glyph: Glyph) => number): number => median(strongest.map(measure));
  return {
    height: typical(({ box }) => box.height),
    strength: typical(({ strength }) => strength),
    centre: { x: typical(({ box }) => centreOf(box).x), y: typical(({ box }) => centreOf(box).y) },
  };
}

const digitnessOf = (chances: number[]): number => sum(chances.slice(1));

/** `presence` is the log odds that the glyph is a digit at all. */
function costsOf(chances: number[], presence: number): Costs {
  const own = chances.map((chance, digit) =>
    digit
      ? -Math.log(Math.max(1e-9, chance / digitnessOf(chances))) + Math.max(0, -presence)
      : clamp(presence, 0, IMPOSSIBLE),
  );
  return own.map((cost) => cost - Math.min(...own));
}

export function costsOnPaper(glyph: Glyph | undefined, { height, strength }: Print, digits: DigitClassifier): Costs {
  if (
    !glyph ||
    Math.max(glyph.box.height, glyph.box.width) < height * SIZE.speck ||
    glyph.strength < strength * STRENGTH.blank
  )
    return BLANK;
  const chances = chancesOf(glyph, digits);
  const isInPieces = glyph.pieceHeight < height * 0.5 && digitnessOf(chances) < DIGITNESS.whole;
  const size = (isInPieces ? (glyph.box.height + glyph.pieceHeight) / 2 : glyph.box.height) / height;
  // Faint print showing through from the back, a speck and a pencil mark all look more or less like digits.
  const presence =
    Math.min((glyph.strength / strength - STRENGTH.showingThrough) * 35, (size - PENCIL_SHARE) * 40) +
    Math.log(Math.max(1e-3, digitnessOf(chances)));
  // A bold blot may be a digit on a crease. Left blank, the rest could still have one solution, and nothing would tell.
  const isBlot =
    digitnessOf(chances) < DIGITNESS.none &&
    glyph.strength > strength * STRENGTH.blot &&
    Math.max(glyph.box.width, glyph.box.height) > height * SIZE.blotLength &&
    Math.min(glyph.box.width, glyph.box.height) > height * SIZE.blotBreadth;
  // A paler digit may be a wrong entry in red, which no repair may wipe away.
  const isClear =
    Math.max(...chances.slice(1)) > DIGITNESS.clear &&
    size > SIZE.clear &&
    glyph.strength > strength * STRENGTH.showingThrough;
  const isForeign = digitnessOf(chances) < DIGITNESS.none && glyph.strength > strength * STRENGTH.foreign;
  return isBlot || isForeign ? UNKNOWN : costsOf(chances, isClear ? IMPOSSIBLE : presence);
}

/** A screen has no dirt, so ink of a digit's size is a digit, however pale, or else something that must be explained. */
export function costsOnScreen(views: (() => Glyph | undefined)[], print: Print, digits: DigitClassifier): Costs {
  let isUnexplained = false;
  for (const view of views) {
    const whole = view();
    const glyph = whole && whole.box.height > print.height * CARET_HEIGHT ? withoutCaret(whole, print.height) : whole;
    if (!glyph || glyph.box.height < print.height * PENCIL_SHARE || glyph.strength < FAINTEST_ON_SCREEN) continue;
    const isPlaced =
      distance(centreOf(glyph.box), print.centre) < SIDE * OFF_CENTRE && glyph.box.height < print.height * SIZE.tallest;
    const chances = chancesOf(glyph, digits);
    const isWhole = glyph.pieceHeight >= print.height * PENCIL_SHARE;
    // The grain of a textured cell is a little like every digit, and the rules would then choose one.
    const isGrain = Math.max(...chances) < 0.5 && glyph.strength < print.strength * STRENGTH.grain;
    if (isPlaced && !isGrain && digitnessOf(chances) > (isWhole ? 0.5 : DIGITNESS.inPieces))
      return costsOf(chances, IMPOSSIBLE).map((cost) => cost * SCREEN_STRICTNESS);
    // Pencil marks that stand one above another are pieces, or lie off centre.
    const isPencil = !isWhole || (!isPlaced && glyph.box.width < print.height * SIZE.pencilWidth);
    isUnexplained ||= !isPencil && glyph.strength > print.strength * STRENGTH.grain;
  }
  return isUnexplained ? UNKNOWN : BLANK;
}

/** A digit that is lit up against the way that the others are printed. Unclear, it is unknown and not blank. */
export function glowingCosts(
  patch: Plane<Float32Array>,
  sign: number,
  print: Print,
  digits: DigitClassifier,
): Costs | undefined {
  const middle = quantile(patch.data, 0.5 + sign * GLOW_QUANTILE_SHIFT);
  const glyph = glyphIn(
    { ...patch, data: patch.data.map((value) => (sign * (value - middle) > 0 ? value : middle)) },
    sign,
  );
  if (!glyph || glyph.pieceHeight < print.height * SIZE.glowing || glyph.strength < print.strength * 0.5)
    return undefined;
  const chances = chancesOf(glyph, digits);
  return digitnessOf(chances) > 0.5 ? costsOf(chances, IMPOSSIBLE) : UNKNOWN;
}
