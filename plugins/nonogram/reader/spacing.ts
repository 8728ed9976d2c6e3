import { clamp, median } from "tapwright/vision";
import type { Glyph } from "./glyphs.ts";
import type { Group } from "./groups.ts";

/** Positive when two neighbouring digits look like one number, negative when like two; in units of log odds. */
export type Closeness = (left: Glyph, right: Glyph) => number;

/** The log odds given to a gap exactly as wide as this board's known ones. */
const ODDS_AT_KNOWN_GAP = 6;
const SURE_DIGIT = 0.8;
/** In heights of a digit: the extra blank beside a 1. */
const BEARING = { least: -0.1, most: 0.25 };
/** In the same, for a board that shows no sure pair of that kind. */
const DEFAULT_GAP = { betweenNumbers: 0.55, withinNumber: 0.18 };
/** Of the gap between numbers, where the one within a number is not known. */
const MOST_WITHIN_SHARE = 0.4;
/** In heights of a digit: how far apart the two gaps are kept, and how far beyond the narrow one a number ends. */
const GAP_MARGIN = { least: 0.1, most: 0.25 };

const digitOf = (glyph: Glyph): number => glyph.candidates[0].digit;
const gapOf = (left: Glyph, right: Glyph): number =>
  (right.box.x - left.box.x - left.box.width) / Math.max(left.box.height, right.box.height);
const pairsOf = (glyphs: Glyph[]): [Glyph, Glyph][] => glyphs.slice(1).map((right, i) => [glyphs[i], right]);
const onesIn = (pair: Glyph[]): number => pair.filter((glyph) => digitOf(glyph) === 1).length;

/**
 * Learns this board's spacing, to tell "1 1" from "11". Digits side by side in a column, or before a 0, are surely one
 * number; those that would be longer than the row are surely two. A "1" may carry extra blank on each side.
 */
export function learnSpacing(rows: Group[][], columns: Group[][]): Closeness {
  const inRows = rows
    .flatMap((groups) => pairsOf(groups.map(({ glyphs }) => glyphs[0]).reverse()))
    .filter((pair) => pair.every((glyph) => glyph.candidates[0].probability > SURE_DIGIT));
  const apart = inRows.filter(
    ([left, right]) =>
      digitOf(right) > 0 && (digitOf(left) === 0 || digitOf(left) * 10 + digitOf(right) > columns.length),
  );
  const joined = [
    ...inRows.filter(([, right]) => digitOf(right) === 0),
    ...columns.flat().flatMap(({ glyphs }) => (glyphs.length === 2 ? pairsOf(glyphs) : [])),
  ];
  const typical = (pairs: [Glyph, Glyph][], bearing = 0): number =>
    median(pairs.map((pair) => gapOf(...pair) - bearing * onesIn(pair)));
  const bearing = clamp(
    typical(apart.filter((pair) => onesIn(pair) === 1)) - typical(apart.filter((pair) => !onesIn(pair))) || 0,
    BEARING.least,
    BEARING.most,
  );
  const wide = typical(apart, bearing) || DEFAULT_GAP.betweenNumbers;
  const narrow = Math.min(
    joined.length ? typical(joined, bearing) : Math.min(DEFAULT_GAP.withinNumber, wide * MOST_WITHIN_SHARE),
    wide - GAP_MARGIN.least,
  );
  // In boxed clues the space between numbers is huge, and says little about how loose one number may be.
  const half = Math.min((wide - narrow) / 2, GAP_MARGIN.most);
  return (left, right) =>
    (ODDS_AT_KNOWN_GAP * (narrow + half - gapOf(left, right) + bearing * onesIn([left, right]))) / half;
}
