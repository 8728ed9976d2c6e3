import { centreOf, type DigitClassifier, type Frame, type Point } from "tapwright";
import {
  clamp,
  clipped,
  distance,
  greyOf,
  grown,
  type Mesh,
  median,
  type Plane,
  quantile,
  sum,
} from "tapwright/vision";
import { colouredGlyphIn, type Glyph, glyphIn, leaningOf, patchOf, SIDE, turned } from "./glyphs.ts";
import { cellBox } from "./mesh.ts";

/** For blank (0) and each digit, how unlikely it looks: minus the log of its probability, from the likeliest. */
export type Costs = number[];

export interface SeenCells {
  /** Turned so that the digits are upright. */
  mesh: Mesh;
  costs: Costs[];
  /** 1 for light print on dark, else -1. */
  sign: number;
}

const IMPOSSIBLE = 30;
const BLANK: Costs = Array.from({ length: 10 }, (_, digit) => (digit ? IMPOSSIBLE : 0));
const UNKNOWN: Costs = BLANK.map(() => 0);
const FEWEST_DIGITS = 12;
const FAINTEST_ON_SCREEN = 0.07;
/** Crisp print is seldom misread, and a wrong entry must not be repaired into the right one. */
const SCREEN_STRICTNESS = 3;
/** Pencil marks are smaller than this share of a digit. */
const PENCIL_SHARE = 0.68;

/** The probability of each digit, averaged over slightly different boxes and contrasts unless the first is sure. */
export function chancesOf({ ink, box }: Glyph, digits: DigitClassifier, quickly = false): number[] {
  const classify = (plane: Plane, margin: number): number[] =>
    digits
      .classify(plane, clipped(grown(box, margin), ink))
      .sort((a, b) => a.digit - b.digit)
      .map(({ probability }) => probability);
  const plain = classify(ink, 0);
  if (quickly || Math.max(...plain) > 0.995) return plain;
  const floor = Math.max(...ink.data) * 0.2;
  const views = [plain, classify(ink, 1), classify({ ...ink, data: ink.data.map((value) => value - floor) }, 0)];
  return plain.map((_, digit) => sum(views.map((view) => view[digit])) / views.length);
}

const turnedMesh = (mesh: Mesh): Mesh => mesh.map((_, row) => mesh.map((line) => line[9 - row]));

function upright(
  glyphs: (Glyph | undefined)[],
  mesh: Mesh,
  digits: DigitClassifier,
): { glyphs: (Glyph | undefined)[]; mesh: Mesh; legibility: number } {
  let sample = glyphs
    .flatMap((glyph) => glyph ?? [])
    .sort((a, b) => b.strength - a.strength)
    .slice(0, 16);
  const scores: number[] = [];
  for (let turns = 0; turns < 4 && !(scores[0] > 0.95); turns++, sample = sample.map(turned)) {
    scores.push(
      sum(sample.map((glyph) => Math.max(...chancesOf(glyph, digits, true).slice(1)))) / sample.length +
        (turns ? 0 : 0.03),
    );
  }
  let result = { glyphs, mesh, legibility: Math.max(...scores) };
  for (let turns = scores.indexOf(result.legibility); turns > 0; turns--) {
    const before = result.glyphs;
    const moved = before.map((_, cell) => before[(cell % 9) * 9 + 8 - Math.floor(cell / 9)]);
    result = { ...result, glyphs: moved.map((glyph) => glyph && turned(glyph)), mesh: turnedMesh(result.mesh) };
  }
  return result;
}

/** What the digits of one grid have in common. */
interface Print {
  height: number;
  strength: number;
  centre: Point;
}

function printOf(glyphs: (Glyph | undefined)[]): Print | undefined {
  const strongest = glyphs
    .flatMap((glyph) => (glyph && glyph.box.height > SIDE * 0.27 ? glyph : []))
    .sort((a, b) => b.strength - a.strength)
    .slice(0, 17);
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

function costsOnPaper(glyph: Glyph | undefined, { height, strength }: Print, digits: DigitClassifier): Costs {
  if (
    !glyph ||
    Math.max(glyph.box.height, glyph.box.width) < height * (PENCIL_SHARE - 0.12) ||
    glyph.strength < strength * 0.15
  )
    return BLANK;
  const chances = chancesOf(glyph, digits);
  const isInPieces = glyph.pieceHeight < height * 0.5 && digitnessOf(chances) < 0.9;
  const size = (isInPieces ? (glyph.box.height + glyph.pieceHeight) / 2 : glyph.box.height) / height;
  // Faint print showing through from the back, a speck and a pencil mark all look more or less like digits.
  const presence =
    Math.min((glyph.strength / strength - 0.3) * 35, (size - PENCIL_SHARE) * 40) +
    Math.log(Math.max(1e-3, digitnessOf(chances)));
  // A bold blot may be a digit on a crease. Left blank, the rest could still have one solution, and nothing would tell.
  const isBlot =
    digitnessOf(chances) < 0.3 &&
    glyph.strength > strength * 0.6 &&
    Math.max(glyph.box.width, glyph.box.height) > height * 0.85 &&
    Math.min(glyph.box.width, glyph.box.height) > height * 0.4;
  // A paler digit may be a wrong entry in red, which no repair may wipe away.
  const isClear = Math.max(...chances.slice(1)) > 0.95 && size > 0.85 && glyph.strength > strength * 0.3;
  const isForeign = digitnessOf(chances) < 0.3 && glyph.strength > strength * 2.5;
  return isBlot || isForeign ? UNKNOWN : costsOf(chances, isClear ? IMPOSSIBLE : presence);
}

/** A screen has no dirt, so ink of a digit's size is a digit, however pale, or else something that must be explained. */
function costsOnScreen(views: (() => Glyph | undefined)[], print: Print, digits: DigitClassifier): Costs {
  let isUnexplained = false;
  for (const view of views) {
    const glyph = view();
    if (!glyph || glyph.box.height < print.height * PENCIL_SHARE || glyph.strength < FAINTEST_ON_SCREEN) continue;
    const isPlaced = distance(centreOf(glyph.box), print.centre) < SIDE * 0.13 && glyph.box.height < print.height * 1.4;
    const chances = chancesOf(glyph, digits);
    const isWhole = glyph.pieceHeight >= print.height * PENCIL_SHARE;
    if (isPlaced && digitnessOf(chances) > (isWhole ? 0.5 : 0.97))
      return costsOf(chances, IMPOSSIBLE).map((cost) => cost * SCREEN_STRICTNESS);
    // Pencil marks that stand one above another are pieces, or lie off centre.
    const isPencil = !isWhole || (!isPlaced && glyph.box.width < print.height * 0.55);
    isUnexplained ||= !isPencil && glyph.strength > print.strength * 0.25;
  }
  return isUnexplained ? UNKNOWN : BLANK;
}

/** A digit that is lit up against the way that the others are printed. Unclear, it is unknown and not blank. */
function glowingCosts(
  patch: Plane<Float32Array>,
  sign: number,
  print: Print,
  digits: DigitClassifier,
): Costs | undefined {
  const middle = quantile(patch.data, 0.5 + sign * 0.15);
  const glyph = glyphIn(
    { ...patch, data: patch.data.map((value) => (sign * (value - middle) > 0 ? value : middle)) },
    sign,
  );
  if (!glyph || glyph.pieceHeight < print.height * 0.8 || glyph.strength < print.strength * 0.5) return undefined;
  const chances = chancesOf(glyph, digits);
  return digitnessOf(chances) > 0.5 ? costsOf(chances, IMPOSSIBLE) : UNKNOWN;
}

/** What each cell may hold, or undefined if this grid holds no digits. */
export function seeCells(frame: Frame, found: Mesh, digits: DigitClassifier, isPhoto: boolean): SeenCells | undefined {
  const patches = Array.from({ length: 81 }, (_, cell) => patchOf(greyOf(frame), found, cell));
  const leanings = patches.map(leaningOf);
  const sign = Math.sign(sum(leanings)) || -1;
  // A selected cell may be drawn in reverse.
  const papers = patches.map(({ data }) => median(data.filter((_, i) => i % 17 === 0)));
  const isReversed = (cell: number): boolean =>
    (papers[cell] - median(papers)) * sign > 70 && leanings[cell] * -sign > 60;
  const { glyphs, mesh, legibility } = upright(
    patches.map((patch, cell) => glyphIn(patch, isReversed(cell) ? -sign : sign)),
    found,
    digits,
  );
  const print = printOf(glyphs);
  if (!print || legibility < 0.55) return undefined;
  const glowing: number[] = [];
  const costs = glyphs.map((glyph, cell) => {
    if (mesh !== found) return costsOnPaper(glyph, print, digits);
    const reversed = (): Glyph | undefined => (leanings[cell] * -sign > 12 ? glyphIn(patches[cell], -sign) : undefined);
    if (!isPhoto)
      return costsOnScreen([() => glyph, reversed, () => colouredGlyphIn(frame, cellBox(mesh, cell))], print, digits);
    const costs = costsOnPaper(glyph, print, digits);
    const mayGlow = costs[0] === 0 && (papers[cell] - median(papers)) * -sign > (costs === BLANK ? 25 : 0);
    const lit = mayGlow ? glowingCosts(patches[cell], -sign, print, digits) : undefined;
    if (lit) glowing.push(cell);
    return lit ?? costs;
  });
  // Beside digits that glow, a blank that is lit like them holds one that could not be made out.
  const lights = patches.map(({ data }) => (glowing.length > 1 ? quantile(data, 0.5 - sign * 0.4) : Number.NaN));
  const [glow, usual] = [median(glowing.map((cell) => lights[cell])), median(lights)];
  for (const cell of costs.keys())
    if (costs[cell][0] === 0 && Math.abs(lights[cell] - glow) < Math.abs(lights[cell] - usual) / 2)
      costs[cell] = UNKNOWN;
  return { mesh, costs, sign };
}
