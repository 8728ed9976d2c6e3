import type { DigitClassifier, Rect } from "tapwright";
import { type Plane, peakIn, runsWhere } from "tapwright/vision";
import { cutsOf, digitness, type Glyph, readAcross } from "./glyphs.ts";
import { chainOf, EDGE_OF_INK, extentOf, LOWEST_GLYPH, type Print, tight } from "./ink-marks.ts";
import type { Strip } from "./strips.ts";

/** Glyphs that are read together: one in a row's clue, and one number in a column's. */
export interface Group {
  glyphs: Glyph[];
  /** The blank space between it and its neighbour on the grid's side, in cells. */
  gap: number;
  /** It stands a digit's height or more from that neighbour, and is no number. */
  isStray: boolean;
}

const BAR = { mostWidth: 0.2, leastHeight: 1.15 };
/** In heights of the usual digit: two numbers that touch, and one of them. */
const STACK = { leastHeight: 1.7, lowestNumber: 0.8, tallestNumber: 1.45 };
/** In the same: a number in two pieces, and each piece. */
const BROKEN = { mostHeight: 1.2, tallestPiece: 0.85 };

/** Numbers stacked so tightly that they touch, bottom first. */
function unstacked(ink: Plane, box: Rect, height: number): Rect[] {
  const cut =
    box.height > height * STACK.leastHeight
      ? cutsOf(ink, box, "y", height * STACK.lowestNumber).find((at) => box.height - at < height * STACK.tallestNumber)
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
    if (
      below &&
      span <= height * BROKEN.mostHeight &&
      Math.max(below.height, mark.height) < height * BROKEN.tallestPiece
    )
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

/** A bar between two numbers is like a 1, but taller than any digit. */
function isBar({ width, height }: Rect, print: Print): boolean {
  return width < height * BAR.mostWidth && height > print.height * BAR.leastHeight;
}

/** What is written in a strip, from the grid outwards, up to the first wide gap. */
export function groupsOf(strip: Strip, print: Print, digits: DigitClassifier): Group[] {
  const { side, upright, ink } = strip;
  const extent = (box: Rect): [number, number] => extentOf(strip, box);
  const { marks } = chainOf(strip, print);
  const runs =
    side === "rows"
      ? readAcross(upright, marks.filter((mark) => !isBar(mark, print)).reverse(), print, digits)
          .reverse()
          .map((glyph) => [glyph])
      : rejoined(upright, marks, print.height)
          .filter((mark) => mark.height > print.height * LOWEST_GLYPH)
          .flatMap((mark) => unstacked(upright, mark, print.height))
          .map((line) => readAcross(upright, digitsOfNumber(upright, line), { ...print, height: line.height }, digits))
          .filter((glyphs) => glyphs.length);
  return runs.map((glyphs, i) => {
    const gap = (i ? extent(runs[i - 1][0].box)[0] : ink.width) - extent(glyphs[0].box)[1];
    const isNumber = glyphs.length <= 2 && glyphs.every((glyph) => digitness(glyph) > 0.5);
    return { glyphs, gap: gap / ink.height, isStray: gap >= print.height && !isNumber };
  });
}
