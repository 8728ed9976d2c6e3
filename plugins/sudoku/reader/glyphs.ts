import type { Frame, Rect } from "tapwright";
import {
  type Blob,
  colourAt,
  colourDistance,
  distance,
  findBlobs,
  flattened,
  grown,
  type Lattice,
  median,
  medianColour,
  type Plane,
  peakIn,
  quantile,
  resample,
  transposed,
} from "tapwright/vision";
import { cornersOf } from "./places.ts";

/** What is written in the middle of a cell. */
export interface Glyph {
  ink: Plane<Float32Array>;
  box: Rect;
  /** The height of its largest unbroken piece. */
  pieceHeight: number;
  /** Its contrast with the paper, as a share of what the paper allows. */
  strength: number;
}

export const SIDE = 44;
const MARGIN = 4;
const MIDDLE = { x: 13, y: 12, width: SIDE - 26, height: SIDE - 24 };
const FAINTEST = 0.035;
const WIDEST_CARET = 2;
/** A caret is at least this many times as tall as a digit. */
export const CARET_HEIGHT = 1.17;
const STEM_STEP = 6;
const FAINTEST_COLOUR = 22;
/** Of a cell: well within any disc that holds a digit. */
const DISC_RADIUS = 0.36;
/** In sides of a patch. A larger cell would lose thin strokes if it were only sampled. */
const LARGEST_UNAVERAGED = 1.4;
/** Of a patch's pixels: the lightest, and the darkest. */
const EXTREME_SHARE = 0.03;
/** From the middle, in cells. */
const STEM_REACH = 0.27;
/** In cells. */
const BLOB = { mostOffCentre: 0.34, leastUnbroken: 0.3 };
/** Its size in cells, and the share of its box that it fills. */
const OUTLINE = { leastSide: 0.75, mostFill: 0.3 };
/** Of a glyph's strongest ink. */
const INK_LEVEL = { edge: 0.42, blurredEdge: 0.27, caret: 0.25, glow: 0.35 };

export function patchOf(grey: Plane, lattice: Lattice, cell: number): Plane<Float32Array> {
  const corners = cornersOf(lattice, cell);
  const side = Math.round(Math.min(3 * SIDE, distance(corners[0], corners[1])));
  return side > SIDE * LARGEST_UNAVERAGED
    ? resample(flattened(grey, corners, side), { x: 0, y: 0, width: side, height: side }, SIDE, SIDE)
    : flattened(grey, corners, SIDE);
}

/** Above 0 if the middle of a patch has marks lighter than its paper, below 0 if darker. */
export function polarityOf({ data }: Plane): number {
  const middle: number[] = [];
  for (let y = 8; y < SIDE - 8; y += 2) for (let x = 8; x < SIDE - 8; x += 2) middle.push(data[y * SIDE + x]);
  return quantile(middle, 1 - EXTREME_SHARE) + quantile(middle, EXTREME_SHARE) - 2 * median(middle);
}

/** Takes from each row what runs right along it: a ruled line, or a shadow. */
function withoutRowLines(ink: Plane<Float32Array>): Plane<Float32Array> {
  for (let row = 0; row < ink.data.length; row += SIDE) {
    const sorted = ink.data.slice(row + MARGIN - 1, row + SIDE - MARGIN + 1).sort();
    // The stem of a large 1 or 4 is nearly as long as a line, and leaves only a pixel or two of paper.
    const isThroughMiddle = Math.abs(row / SIDE - SIDE / 2) < SIDE * STEM_REACH;
    const level = isThroughMiddle && sorted[5] - sorted[1] > STEM_STEP ? sorted[1] : sorted[5];
    for (let i = row; i < row + SIDE; i++) ink.data[i] -= level;
  }
  return ink;
}

function boxAbove(ink: Plane, level: number): (Rect & { pieceHeight: number }) | undefined {
  const offCentre = (blob: Blob): number =>
    Math.max(Math.abs(blob.x + blob.width / 2 - SIDE / 2), Math.abs(blob.y + blob.height / 2 - SIDE / 2));
  // A selected cell may be outlined.
  const isOutline = ({ width, height, area }: Blob): boolean =>
    Math.min(width, height) > SIDE * OUTLINE.leastSide && area < width * height * OUTLINE.mostFill;
  const [main, ...rest] = findBlobs(ink, level)
    .blobs.filter((blob) => offCentre(blob) < SIDE * BLOB.mostOffCentre && !isOutline(blob))
    .sort((a, b) => b.area - a.area);
  if (!main) return undefined;
  let [left, top, right, bottom] = [main.x, main.y, main.x + main.width, main.y + main.height];
  // A thin stroke can fade out, and leave a digit in pieces.
  for (const { x, y, width, height, area } of rest) {
    if (area < 5 || x > right + 1 || x + width < left - 1 || y > bottom + 2 || y + height < top - 2) continue;
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x + width),
      Math.max(bottom, y + height),
    ];
  }
  return { x: left, y: top, width: right - left, height: bottom - top, pieceHeight: main.height };
}

/** `sign` is 1 for light print on dark. */
export function glyphIn(patch: Plane<Float32Array>, sign: number): Glyph | undefined {
  const paper = median(patch.data.filter((_, i) => i % 5 === 0));
  const ink = transposed(
    withoutRowLines(transposed(withoutRowLines({ ...patch, data: patch.data.map((value) => sign * (value - paper)) }))),
  );
  for (let i = 0; i < ink.data.length; i++)
    if (Math.min(i % SIDE, SIDE - 1 - (i % SIDE), Math.floor(i / SIDE), SIDE - 1 - Math.floor(i / SIDE)) < MARGIN - 1)
      ink.data[i] = 0;
  const peak = peakIn(ink, MIDDLE);
  const strength = peak / (sign > 0 ? 265 - paper : paper + 10);
  // Taking lines off an even cell in a dark frame leaves its middle standing out.
  const relief =
    peakIn(patch, MIDDLE) + peakIn({ ...patch, data: patch.data.map((value) => 255 - value) }, MIDDLE) - 255;
  if (strength < FAINTEST || peak > 2 * relief) return undefined;
  const box = boxAbove(ink, peak * INK_LEVEL.edge);
  // Light, blurred print has strokes well below its peak.
  const isBroken = box && box.height < SIDE * BLOB.leastUnbroken;
  const whole = isBroken ? (boxAbove(ink, peak * INK_LEVEL.blurredEdge) ?? box) : box;
  return whole && { ink, box: whole, pieceHeight: whole.pieceHeight, strength };
}

/** A text field's caret is a thin bar, taller than any digit. Undefined if there is nothing else. */
export function withoutCaret(glyph: Glyph, digitHeight: number): Glyph | undefined {
  const { ink, box } = glyph;
  const level = peakIn(ink, box) * INK_LEVEL.caret;
  const heightAt = (x: number): number => ink.data.filter((value, i) => i % SIDE === x && value > level).length;
  const columns = Array.from({ length: box.width }, (_, i) => box.x + i);
  // The stem of a digit that is enlarged may be tall too, but the caret beside it is taller.
  const least = Math.max(digitHeight * CARET_HEIGHT, Math.max(...columns.map(heightAt)) / CARET_HEIGHT);
  const bar = columns.filter((x) => heightAt(x) > least);
  if (!bar.length || bar[bar.length - 1] - bar[0] >= WIDEST_CARET) return glyph;
  const rest = { ...ink, data: ink.data.map((value, i) => (bar.includes(i % SIDE) ? 0 : value)) };
  const peak = peakIn(rest, MIDDLE);
  const left = peak > level ? boxAbove(rest, peak * INK_LEVEL.edge) : undefined;
  return left && { ...glyph, ink: rest, box: left, pieceHeight: left.pieceHeight };
}

/** A quarter turn anticlockwise. */
export function turned({ ink, box, strength }: Glyph): Glyph {
  const data = ink.data.map((_, i) => ink.data[(i % SIDE) * SIDE + SIDE - 1 - Math.floor(i / SIDE)]);
  return {
    ink: { ...ink, data },
    box: { x: box.y, y: SIDE - box.x - box.width, width: box.height, height: box.width },
    pieceHeight: box.width,
    strength,
  };
}

/**
 * By colour, for print that is lighter on a light page, or no lighter or darker than its cell. `isOnDisc`: its paper is
 * a disc, and the cell's corners are left out.
 */
export function colouredGlyphIn(frame: Frame, cell: Rect, isOnDisc = false): Glyph | undefined {
  const paper = medianColour(frame, isOnDisc ? grown(cell, -cell.width * (0.5 - DISC_RADIUS / Math.SQRT2)) : cell);
  const inkAt = (x: number, y: number): number =>
    isOnDisc && Math.hypot(x + 0.5 - SIDE / 2, y + 0.5 - SIDE / 2) > SIDE * DISC_RADIUS
      ? 0
      : colourDistance(
          colourAt(frame, {
            x: cell.x + ((x + 0.5) * cell.width) / SIDE,
            y: cell.y + ((y + 0.5) * cell.height) / SIDE,
          }),
          paper,
        ) / Math.sqrt(3);
  const probes = Array.from({ length: 3 * MIDDLE.width }, (_, i) =>
    inkAt(MIDDLE.x + (i % MIDDLE.width), 15 + 7 * Math.floor(i / MIDDLE.width)),
  );
  if (Math.max(...probes) < FAINTEST_COLOUR) return undefined;
  const data = Float32Array.from({ length: SIDE * SIDE }, (_, i) => inkAt(i % SIDE, Math.floor(i / SIDE)));
  // A glow round a digit is fainter than the digit.
  const floor = Math.max(...probes) * INK_LEVEL.glow;
  return glyphIn(
    { width: SIDE, height: SIDE, data: data.map((value) => Math.max(0, value - floor) / (1 - INK_LEVEL.glow)) },
    1,
  );
}
