import type { DigitClassifier, Frame, Rect } from "tapwright";
import {
  colourDistance,
  type Lattice,
  median,
  medianOfColours,
  pitchOf,
  quantile,
  type Rgb,
  strongestInk,
} from "tapwright/vision";
import type { Redrawn } from "./chips.ts";
import { digitness, type Glyph } from "./glyphs.ts";
import { type Group, groupsOf } from "./groups.ts";
import { mayRunOn, type Print, printOf, STRONGEST_DIRT } from "./ink-marks.ts";
import { attachedCount, type LineReading, lineReadings } from "./line-readings.ts";
import { groupedByHue, groupingsOf, type Ink, inkIn } from "./palette.ts";
import { learnSpacing } from "./spacing.ts";
import { type Strip, stripsOf } from "./strips.ts";

export interface SeenLine {
  readings: LineReading[];
  hasInk: boolean;
  /** "frozen" lies under ice; "obscured" shows nothing, or something that is no digit. */
  cover?: "frozen" | "obscured";
}

export interface SeenLines {
  rows: SeenLine[];
  columns: SeenLine[];
  /** Only where the clues are taken to be in colour. */
  palette?: Rgb[];
}

export interface SeenClues extends SeenLines {
  paper: Rgb;
  ink: Rgb;
  /** The same clues, for each way in which their digits fall into colours. */
  colourings: SeenLines[];
  /** On both sides a good part of the digits have another hue. */
  isColourful: boolean;
}

/** A grid is a nonogram's only if this share of its lines, on both sides, have a digit next to them. */
const LEAST_SHARE_WITH_DIGITS = 0.55;

/** Most clues end within this many cells of the grid, and looking no further saves time. */
const USUAL_DEPTH = 5.5;

const SURELY_DIGIT = 0.7;
const LEAST_SHARE_IN_OTHER_HUES = 0.1;
const ROW_GAP_QUANTILE = 0.75;
/** In cells, beyond a number for every other cell. */
const SPARE_DEPTH = 1.5;

/** Ice is a pale cyan that the other tabs do not share. */
function isIce([red, green, blue]: Rgb, usual: Rgb): boolean {
  const usualTint = Math.min(usual[1], usual[2]) - usual[0];
  return (
    Math.min(green, blue) - red > Math.max(0, usualTint) + 11 &&
    green > 200 &&
    Math.abs(green - blue) < 14 &&
    colourDistance([red, green, blue], usual) > 8
  );
}

/** The colour of the strongest digits. Finished ones are pale, but a cell still to fill leaves a strong one on each side. */
function inkOf(frame: Frame, sides: SideSeen[], paper: Rgb): Rgb {
  const strongest = sides
    .flatMap(({ groups, strips }) =>
      groups.flatMap((line, i) => line.map(({ glyphs: [glyph] }) => ({ glyph, strip: strips[i] }))),
    )
    .filter(({ glyph, strip }) => digitness(glyph) > SURELY_DIGIT && !isIce(strip.paper, paper))
    .sort((a, b) => b.glyph.peak - a.glyph.peak)
    .slice(0, 3);
  return medianOfColours(
    strongest.map(({ glyph, strip }) => strongestInk(frame, boxInFrame(strip, glyph), strip.paper)),
  );
}

function boxInFrame({ region, zoom }: Strip, { box }: Glyph): Rect {
  return { x: region.x + box.x / zoom, y: region.y + box.y / zoom, width: box.width / zoom, height: box.height / zoom };
}

/** The digits of one side, with their inks. An empty line's 0 has no colour. */
function inksOf(frame: Frame, { groups, strips }: SideSeen, { redrawn }: ClueSearch): [Glyph, Ink][] {
  return groups.flatMap((line, i) =>
    line
      .flatMap(({ glyphs }) => glyphs)
      .filter((glyph, _, all) => digitness(glyph) > SURELY_DIGIT && (all.length > 1 || glyph.candidates[0].digit > 0))
      .map((glyph): [Glyph, Ink] => {
        const box = boxInFrame(strips[i], glyph);
        return [glyph, redrawn ? redrawn.inkIn(box) : inkIn(frame, box, strips[i].paper)];
      }),
  );
}

function hasSeveralHues(inks: [Glyph, Ink][]): boolean {
  const { numbers } = groupedByHue(inks.map(([, ink]) => ink));
  const commonest = Math.max(...numbers.map((number) => numbers.filter((other) => other === number).length));
  return commonest <= numbers.length * (1 - LEAST_SHARE_IN_OTHER_HUES);
}

/** In cells, between two numbers or before the first. In a row, some of the gaps lie within a number. */
function usualGapIn(groups: Group[][], side: Strip["side"]): number {
  const between = groups.flatMap((line) => line.slice(1).map(({ gap }) => gap));
  const beforeFirst = groups.flatMap((line) => line[0]?.gap ?? []);
  return Math.max(quantile(between, side === "rows" ? ROW_GAP_QUANTILE : 0.5) || 0, median(beforeFirst));
}

interface SideSeen {
  strips: Strip[];
  print: Print;
  groups: Group[][];
}

/** Less usual ways for clues to be written. */
export interface ClueSearch {
  /** Finished clues may be nearly the colour of the page. */
  mayBePale?: boolean;
  /** They may stand to the right of the grid, or below it. */
  isAfter?: boolean;
  /** They have been drawn anew in black. */
  redrawn?: Redrawn;
}

function lookAt(
  frame: Frame,
  lattice: Lattice,
  side: Strip["side"],
  digits: DigitClassifier,
  search: ClueSearch,
  depth: number = search.isAfter ? lattice[side === "rows" ? "xs" : "ys"].length / 2 + SPARE_DEPTH : USUAL_DEPTH,
): SideSeen | undefined {
  const strips = stripsOf(frame, lattice, side, depth, search.isAfter);
  const print = printOf(strips, search.mayBePale ?? false);
  if (!(print.height > 0)) return undefined;
  const crossing = side === "rows" ? lattice.xs : lattice.ys;
  // A line holds at most a number for every other cell, or in colour, for every cell.
  const deeper = [crossing.length / 2 + SPARE_DEPTH, crossing.length + 1].find((other) => other > depth);
  const couldGoOn = deeper && !search.isAfter && crossing[0] > pitchOf(lattice) * depth;
  if (couldGoOn && strips.some((strip) => mayRunOn(strip, print)))
    return lookAt(frame, lattice, side, digits, search, deeper);
  const groups = strips.map((strip) => groupsOf(strip, print, digits));
  const withDigits = groups.filter((line) =>
    line.slice(0, 2).some(({ glyphs }) => glyphs.every((glyph) => digitness(glyph) > SURELY_DIGIT)),
  );
  return withDigits.length >= strips.length * LEAST_SHARE_WITH_DIGITS ? { strips, print, groups } : undefined;
}

/** Every way to read each clue, or undefined if this grid has no clues. */
export function seeClues(
  frame: Frame,
  lattice: Lattice,
  digits: DigitClassifier,
  search: ClueSearch = {},
): SeenClues | undefined {
  const lookAtSide = (side: Strip["side"]): SideSeen | undefined =>
    lookAt(frame, lattice, side, digits, search) ??
    (search.isAfter ? lookAt(frame, lattice, side, digits, { ...search, isAfter: false }) : undefined);
  const rows = lookAtSide("rows");
  const columns = rows && lookAtSide("columns");
  if (!rows || !columns) return undefined;
  const closeness = learnSpacing(rows.groups, columns.groups);
  const paper = medianOfColours([...rows.strips, ...columns.strips].map((strip) => strip.paper));
  const linesOf = (
    { strips, print, groups }: SideSeen,
    length: number,
    colourOf: (glyph: Glyph) => number,
  ): SeenLine[] => {
    const usualGap = usualGapIn(groups, strips[0].side);
    return groups.map((line, i) => {
      const glyphs = line.slice(0, attachedCount(line, usualGap)).flatMap((group) => group.glyphs);
      const isObscured =
        !glyphs.length || glyphs.some((glyph) => digitness(glyph) < 0.5 && glyph.peak > print.peak * STRONGEST_DIRT);
      const isFrozen = isIce(strips[i].paper, paper) && (line.length < 2 || isObscured);
      const readings = lineReadings(
        line,
        length,
        print,
        usualGap,
        colourOf,
        strips[i].side === "rows" ? closeness : undefined,
      );
      const hasInk = glyphs.length > 0;
      if (isFrozen) return { readings, hasInk, cover: "frozen" };
      return { readings, hasInk, cover: isObscured ? "obscured" : undefined };
    });
  };
  const bothSides = (colourOf: (glyph: Glyph) => number): SeenLines => ({
    rows: linesOf(rows, columns.strips.length, colourOf),
    columns: linesOf(columns, rows.strips.length, colourOf),
  });
  const sides = [rows, columns].map((side) => inksOf(frame, side, search));
  const inks = new Map(sides.flat());
  const isColourful = sides.every(hasSeveralHues);
  const hasHues = search.redrawn || groupedByHue([...inks.values()]).palette.length > 1;
  const colourings = (hasHues ? groupingsOf([...inks.values()]) : []).map(({ palette, numbers }) => {
    const colours = new Map([...inks.keys()].map((glyph, i) => [glyph, numbers[i]]));
    return { ...bothSides((glyph) => colours.get(glyph) ?? 1), palette };
  });
  return { ...bothSides(() => 1), paper, ink: inkOf(frame, [rows, columns], paper), colourings, isColourful };
}
