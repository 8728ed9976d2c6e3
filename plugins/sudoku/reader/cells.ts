import type { DigitClassifier } from "tapwright";
import { clamp, clipped, grown, type Mesh, median, type Plane, sum } from "tapwright/vision";
import { type Glyph, glyphIn, leaningOf, patchOf, SIDE, turned } from "./glyphs.ts";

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
const FEWEST_DIGITS = 12;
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

/** What each cell may hold, or undefined if this grid holds no digits. */
export function seeCells(grey: Plane, found: Mesh, digits: DigitClassifier): SeenCells | undefined {
  const patches = Array.from({ length: 81 }, (_, cell) => patchOf(grey, found, cell));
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
  const strongest = glyphs
    .flatMap((glyph) => (glyph && glyph.box.height > SIDE * 0.27 ? glyph : []))
    .sort((a, b) => b.strength - a.strength)
    .slice(0, 17);
  if (strongest.length < FEWEST_DIGITS || legibility < 0.55) return undefined;
  const [height, strength] = [
    median(strongest.map(({ box }) => box.height)),
    median(strongest.map((glyph) => glyph.strength)),
  ];
  const costs = glyphs.map((glyph) => {
    if (
      !glyph ||
      Math.max(glyph.box.height, glyph.box.width) < height * (PENCIL_SHARE - 0.12) ||
      glyph.strength < strength * 0.15
    )
      return BLANK;
    const chances = chancesOf(glyph, digits);
    const size = glyph.box.height / height;
    // Faint print showing through from the back, a speck and a pencil mark all look more or less like digits.
    const presence =
      Math.min((glyph.strength / strength - 0.3) * 35, (size - PENCIL_SHARE) * 40) +
      Math.log(Math.max(1e-3, sum(chances.slice(1))));
    // A bold blot may be a digit on a crease. Left blank, the rest could still have one solution, and nothing would tell.
    const isBlot =
      sum(chances.slice(1)) < 0.3 &&
      glyph.strength > strength * 0.6 &&
      Math.max(glyph.box.width, glyph.box.height) > height * 0.85 &&
      Math.min(glyph.box.width, glyph.box.height) > height * 0.4;
    if (isBlot) return chances.map(() => 0);
    const own = chances.map((chance, digit) =>
      digit
        ? -Math.log(Math.max(1e-9, chance / sum(chances.slice(1)))) + Math.max(0, -presence)
        : clamp(presence, 0, IMPOSSIBLE),
    );
    return own.map((cost) => cost - Math.min(...own));
  });
  return { mesh, costs, sign };
}
