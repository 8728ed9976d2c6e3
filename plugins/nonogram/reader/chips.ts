// Colour clues are often numbers on chips of their colour. They are drawn anew in black on white, to be read as any others.
import { centreOf, type Frame, type Point, type Rect } from "tapwright";
import {
  chroma,
  clipped,
  colourAt,
  colourDistance,
  contains,
  grown,
  type Lattice,
  median,
  medianColour,
  medianOfColours,
  pitchOf,
  type Rgb,
} from "tapwright/vision";
import { coloursIn, groupingsOf, type Ink, inkIn } from "./palette.ts";
import type { Side } from "./strips.ts";

/** The picture with its clues in black on white, and the colour that a digit had. */
export interface Redrawn {
  frame: Frame;
  inkIn(box: Rect): Ink;
}

/** Chips of one colour that touch are taken as one, with several numbers on it. */
interface Chip extends Ink {
  box: Rect;
}

/** One line's band beside the grid. `out` counts pixels away from the grid, and `across` from the band's edge. */
interface Band {
  length: number;
  breadth: number;
  pointAt(out: number, across: number): Point;
}

const OTHER_COLOUR = 28;
const FAINTEST_DIGIT = 70;
const LEAST_CHROMA = 40;
/** Of a band, on each side, where the lines of a table may run. */
const RULED_SHARE = 0.1;
/** In cells. */
const CHIP = { least: 0.3, widestGap: 1.1 };
const LEAST_SHARE_OF_CHIP = 0.45;
const LEAST_SHARE_WITH_CHIPS = 0.6;
/** Of a chip, on each side: a round one's corners are paper. */
const CHIP_RIM = 0.1;
const WHITE = 255;

function bandsOf({ xs, ys }: Lattice, side: Side): Band[] {
  const [bounds, crossing] = side === "rows" ? [ys, xs] : [xs, ys];
  const pitch = bounds[1] - bounds[0];
  return bounds.slice(1).map((end, i) => ({
    // A colour clue may have a number for every cell.
    length: Math.floor(Math.min(crossing[0], pitch * crossing.length)),
    breadth: Math.round(end - bounds[i]),
    pointAt: (out, across) =>
      side === "rows"
        ? { x: crossing[0] - 1 - out, y: bounds[i] + across }
        : { x: bounds[i] + across, y: crossing[0] - 1 - out },
  }));
}

function boxOf({ pointAt }: Band, out: [number, number], across: [number, number]): Rect {
  const [a, b] = [pointAt(out[0], across[0]), pointAt(out[1], across[1])];
  return {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(a.x - b.x) + 1,
    height: Math.abs(a.y - b.y) + 1,
  };
}

function paperOf(frame: Frame, bands: Band[]): Rgb {
  const colours = bands.map((band) => medianColour(frame, boxOf(band, [0, band.length], [0, band.breadth])));
  return medianOfColours(colours);
}

/** What first shows from both edges of a band inwards, if that is one colour. */
function sliceAt(
  frame: Frame,
  band: Band,
  out: number,
  paper: Rgb,
): { colour: Rgb; span: [number, number] } | undefined {
  const colourOf = (across: number): Rgb => colourAt(frame, band.pointAt(out, across));
  const isFlatAt = (across: number, step: number): boolean =>
    colourDistance(colourOf(across), paper) > OTHER_COLOUR &&
    colourDistance(colourOf(across), colourOf(across + step)) < OTHER_COLOUR;
  let from = Math.ceil(band.breadth * RULED_SHARE);
  let to = band.breadth - 1 - from;
  while (from < to && !isFlatAt(from, 1)) from++;
  while (from < to && !isFlatAt(to, -1)) to--;
  const isChip = from < to && colourDistance(colourOf(from), colourOf(to)) < OTHER_COLOUR;
  return isChip ? { colour: colourOf(from + 1), span: [from, to] } : undefined;
}

const shorterSideOf = ({ width, height }: Rect): number => Math.min(width, height);

function contrastOn(frame: Frame, { box, colour }: Chip): number {
  return colourDistance(inkIn(frame, grown(box, -shorterSideOf(box) / 4), colour).colour, colour);
}

function hasDigit(frame: Frame, chip: Chip): boolean {
  const pixels = coloursIn(frame, chip.box);
  const own = pixels.filter((pixel) => colourDistance(pixel, chip.colour) < OTHER_COLOUR);
  return own.length > pixels.length * LEAST_SHARE_OF_CHIP && contrastOn(frame, chip) > FAINTEST_DIGIT;
}

/** From the grid outwards, up to the first wide gap. */
function chipsIn(frame: Frame, band: Band, paper: Rgb): Chip[] {
  const chips: Chip[] = [];
  for (let out = 0, edge = 0; out < band.length && out - edge < band.breadth * CHIP.widestGap; out++) {
    const first = sliceAt(frame, band, out, paper);
    if (!first) continue;
    const slices = [first];
    const start = out;
    for (let next = first; out + 1 < band.length; out++) {
      next = sliceAt(frame, band, out + 1, paper) ?? { ...next, colour: paper };
      if (colourDistance(next.colour, medianOfColours(slices.map(({ colour }) => colour))) > OTHER_COLOUR) break;
      slices.push(next);
    }
    const span: [number, number] = [
      Math.min(...slices.map(({ span }) => span[0])),
      Math.max(...slices.map(({ span }) => span[1])),
    ];
    if (Math.min(slices.length, span[1] - span[0]) < band.breadth * CHIP.least) continue;
    const colour = medianOfColours(slices.map((slice) => slice.colour));
    const chip = { box: boxOf(band, [start, out], span), colour, paper };
    if (!hasDigit(frame, chip)) continue;
    chips.push(chip);
    edge = out;
  }
  return chips;
}

function paint(data: Uint8Array, frame: Frame, box: Rect, greyAt: (point: Point) => number): void {
  const { x, y, width, height } = clipped(box, frame);
  for (let row = y; row < y + height; row++)
    for (let column = x, i = (row * frame.width + x) * 4; column < x + width; column++, i += 4)
      data.fill(greyAt({ x: column, y: row }), i, i + 3);
}

const wholeOf = (band: Band): Rect => boxOf(band, [0, band.length], [0, band.breadth]);

/** Only what has the chip's colour on both sides of it, along a row and a column, is its digit. */
function drawDigit(data: Uint8Array, frame: Frame, chip: Chip): void {
  const { box, colour } = chip;
  const inner = clipped(grown(box, -shorterSideOf(box) * CHIP_RIM + 1), frame);
  const gapAt = (point: Point): number => colourDistance(colourAt(frame, point), colour);
  const contrast = contrastOn(frame, chip);
  const meetsChip = ({ x, y }: Point, dx: number, dy: number): boolean => {
    for (let at = { x, y }; contains(grown(box, 1), at); at = { x: at.x + dx, y: at.y + dy })
      if (gapAt(at) < OTHER_COLOUR) return true;
    return false;
  };
  paint(data, frame, inner, (point) => {
    const isWithin = [-1, 1].every((step) => meetsChip(point, step, 0) && meetsChip(point, 0, step));
    return isWithin ? Math.max(0, WHITE * (1 - gapAt(point) / contrast)) : WHITE;
  });
}

/** Undefined unless most lines have chips, in several colours. */
export function withoutChips(frame: Frame, lattice: Lattice): Redrawn | undefined {
  const [bands, chips]: [Band[], Chip[]] = [[], []];
  for (const side of ["rows", "columns"] as const) {
    const own = bandsOf(lattice, side);
    const paper = paperOf(frame, own);
    const lines = own.map((band) => chipsIn(frame, band, paper));
    if (lines.filter(({ length }) => length).length < lines.length * LEAST_SHARE_WITH_CHIPS) return undefined;
    bands.push(...own);
    chips.push(...lines.flat());
  }
  if (!groupingsOf(chips).length || chips.every(({ colour }) => chroma(colour) < LEAST_CHROMA)) return undefined;
  const data = new Uint8Array(frame.data);
  for (const band of bands) paint(data, frame, wholeOf(band), () => WHITE);
  for (const chip of chips) drawDigit(data, frame, chip);
  const reach = median(chips.map(({ box }) => shorterSideOf(box))) * CHIP_RIM;
  return {
    frame: { ...frame, data },
    inkIn: (box) => chips.find((chip) => contains(grown(chip.box, reach), centreOf(box))) ?? chips[0],
  };
}

/** For digits that are no darker than their paper, such as yellow on white. Undefined if none has a colour. */
export function withDigitsInBlack(frame: Frame, lattice: Lattice): Redrawn | undefined {
  const sides = (["rows", "columns"] as const).map((side) => bandsOf(lattice, side));
  const paper = paperOf(frame, sides.flat());
  const nearGrid = (band: Band): Rect => boxOf(band, [0, pitchOf(lattice)], [0, band.breadth]);
  const inks = sides.flat().map((band) => inkIn(frame, nearGrid(band), paper));
  if (inks.every(({ colour }) => chroma(colour) < LEAST_CHROMA)) return undefined;
  const data = new Uint8Array(frame.data);
  const greyAt = (point: Point): number =>
    WHITE - Math.max(...colourAt(frame, point).map((value, channel) => Math.abs(value - paper[channel])));
  for (const band of sides.flat()) paint(data, frame, wholeOf(band), greyAt);
  return { frame: { ...frame, data }, inkIn: (box) => inkIn(frame, box, paper) };
}
