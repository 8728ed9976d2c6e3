import type { DigitClassifier, Frame, Rect } from "tapwright";
import { greyOf, type Lattice, latticeOf, median, meshOf, quantile, sum } from "tapwright/vision";
import {
  BLANK,
  type Costs,
  chancesOf,
  costsOnPaper,
  costsOnScreen,
  glowingCosts,
  type Print,
  printOf,
  UNKNOWN,
} from "./costs.ts";
import { colouredGlyphIn, type Glyph, glyphIn, patchOf, polarityOf, turned } from "./glyphs.ts";
import { boxOf } from "./places.ts";

/** The mean chance of the likeliest digit: one that needs no other turn tried, the lead of the upright one, and the least. */
const LEGIBILITY = { sure: 0.95, uprightLead: 0.03, least: 0.55 };
/** From a cell's median, towards the brightness that its digits would glow with. */
const LIT_QUANTILE_SHIFT = 0.4;

export interface SeenCells {
  /** Turned so that the digits are upright. */
  lattice: Lattice;
  costs: Costs[];
  /** 1 for light print on dark, else -1. */
  sign: number;
  print: Print;
}

function turnedLattice(grid: Lattice): Lattice {
  const crossings = meshOf(grid);
  return latticeOf(crossings.map((_, row) => crossings.map((line) => line[9 - row])));
}

function upright(
  glyphs: (Glyph | undefined)[],
  lattice: Lattice,
  digits: DigitClassifier,
): { glyphs: (Glyph | undefined)[]; lattice: Lattice; legibility: number } {
  let sample = glyphs
    .flatMap((glyph) => glyph ?? [])
    .sort((a, b) => b.strength - a.strength)
    .slice(0, 16);
  const scores: number[] = [];
  for (let turns = 0; turns < 4 && !(scores[0] > LEGIBILITY.sure); turns++, sample = sample.map(turned)) {
    scores.push(
      sum(sample.map((glyph) => Math.max(...chancesOf(glyph, digits, true).slice(1)))) / sample.length +
        (turns ? 0 : LEGIBILITY.uprightLead),
    );
  }
  let result = { glyphs, lattice, legibility: Math.max(...scores) };
  for (let turns = scores.indexOf(result.legibility); turns > 0; turns--) {
    const before = result.glyphs;
    const moved = before.map((_, cell) => before[(cell % 9) * 9 + 8 - Math.floor(cell / 9)]);
    result = {
      ...result,
      glyphs: moved.map((glyph) => glyph && turned(glyph)),
      lattice: turnedLattice(result.lattice),
    };
  }
  return result;
}

const colouredViews = (frame: Frame, cell: Rect): (() => Glyph | undefined)[] =>
  [false, true].map((isOnDisc) => () => colouredGlyphIn(frame, cell, isOnDisc));

/** What each cell may hold, or undefined if this grid holds no digits. */
export function seeCells(
  frame: Frame,
  found: Lattice,
  digits: DigitClassifier,
  isPhoto: boolean,
): SeenCells | undefined {
  const patches = Array.from({ length: 81 }, (_, cell) => patchOf(greyOf(frame), found, cell));
  const polarities = patches.map(polarityOf);
  const sign = Math.sign(sum(polarities)) || -1;
  // A selected cell may be drawn in reverse.
  const papers = patches.map(({ data }) => median(data.filter((_, i) => i % 17 === 0)));
  const isReversed = (cell: number): boolean =>
    (papers[cell] - median(papers)) * sign > 70 && polarities[cell] * -sign > 60;
  const { glyphs, lattice, legibility } = upright(
    patches.map((patch, cell) => glyphIn(patch, isReversed(cell) ? -sign : sign)),
    found,
    digits,
  );
  const print = printOf(glyphs);
  if (!print || legibility < LEGIBILITY.least) return undefined;
  const glowing: number[] = [];
  const costs = glyphs.map((glyph, cell) => {
    if (lattice !== found) return costsOnPaper(glyph, print, digits);
    const reversed = (): Glyph | undefined =>
      polarities[cell] * -sign > 12 ? glyphIn(patches[cell], -sign) : undefined;
    if (!isPhoto)
      return costsOnScreen([() => glyph, reversed, ...colouredViews(frame, boxOf(lattice, cell))], print, digits);
    const costs = costsOnPaper(glyph, print, digits);
    const mayGlow = costs[0] === 0 && (papers[cell] - median(papers)) * -sign > (costs === BLANK ? 25 : 0);
    const lit = mayGlow ? glowingCosts(patches[cell], -sign, print, digits) : undefined;
    if (lit) glowing.push(cell);
    return lit ?? costs;
  });
  // Beside digits that glow, a blank that is lit like them holds one that could not be read.
  const lights = patches.map(({ data }) =>
    glowing.length > 1 ? quantile(data, 0.5 - sign * LIT_QUANTILE_SHIFT) : Number.NaN,
  );
  const [glow, usual] = [median(glowing.map((cell) => lights[cell])), median(lights)];
  for (const cell of costs.keys())
    if (costs[cell][0] === 0 && Math.abs(lights[cell] - glow) < Math.abs(lights[cell] - usual) / 2)
      costs[cell] = UNKNOWN;
  return { lattice, costs, sign, print };
}

/** The digit in one cell of a screen's grid: 0 for a blank or pencil marks, and undefined for anything else. */
export function digitIn(
  frame: Frame,
  { lattice, print }: Pick<SeenCells, "lattice" | "print">,
  cell: number,
  digits: DigitClassifier,
): number | undefined {
  const patch = patchOf(greyOf(frame), lattice, cell);
  const sign = Math.sign(polarityOf(patch)) || -1;
  const views = [
    () => glyphIn(patch, sign),
    () => glyphIn(patch, -sign),
    ...colouredViews(frame, boxOf(lattice, cell)),
  ];
  const costs = costsOnScreen(views, print, digits);
  return costs === UNKNOWN ? undefined : costs.indexOf(0);
}
