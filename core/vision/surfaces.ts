// The flat or smoothly shaded shapes that a screen is built of: buttons, cards, rows and dialogs.
import { type Frame, halved, perFrame, pixelsOf } from "../base/frame.ts";
import { areaOf, contains, type Point, type Rect, scaled } from "../base/geometry.ts";
import { type Blob, findBlobs } from "./blobs.ts";
import type { Plane } from "./plane.ts";

/** A phone's lines are two pixels thick or more, so a frame this large loses none by being halved. */
const MOST_PIXELS = 1_700_000;
/** In levels of one channel, to the next pixel and to the one after it. A gradient or a shadow is gentler. */
const EDGE_STEP = { next: 6, further: 8 };
/** A small button's gradient can be as steep as this from row to row, but unlike an edge it is even. */
const STEEPEST_GRADIENT = 12;
const LEAST_SIDE = 9;
/** Of its box, a shape fills at least this much, counting what is drawn on it. A disc fills 0.78. */
const LEAST_FILL = 0.72;
/** With less drawn on it than this many pixels, a shape is the inside of a letter, or blank. */
const LEAST_CONTENT = 14;

function differBy(a: number, b: number, step: number): boolean {
  if (a === b) return false;
  for (let shift = 0; shift < 24; shift += 8)
    if (Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) >= step) return true;
  return false;
}

function isEvenGradient(above: number, here: number, below: number): boolean {
  for (let shift = 0; shift < 24; shift += 8) {
    const level = (here >> shift) & 255;
    const [into, out] = [level - ((above >> shift) & 255), ((below >> shift) & 255) - level];
    if (Math.abs(out) > STEEPEST_GRADIENT || Math.abs(out - into) > 2) return false;
  }
  return true;
}

/** 1 where the colour hardly changes to the right or downwards. */
function smoothPixels(frame: Frame): Plane {
  const { width, height } = frame;
  const pixels = pixelsOf(frame);
  const data = new Uint8Array(width * height);
  for (let y = 1; y < height - 1; y++) {
    for (let i = y * width + 1, end = i + width - 2; i < end; i++) {
      const isEdge =
        differBy(pixels[i], pixels[i + 1], EDGE_STEP.next) ||
        differBy(pixels[i - 1], pixels[i + 1], EDGE_STEP.further) ||
        ((differBy(pixels[i], pixels[i + width], EDGE_STEP.next) ||
          differBy(pixels[i - width], pixels[i + width], EDGE_STEP.further)) &&
          !isEvenGradient(pixels[i - width], pixels[i], pixels[i + width]));
      if (!isEdge) data[i] = 1;
    }
  }
  return { width, height, data };
}

/** The area between a blob's outermost pixels, along each row or each column. */
function spannedArea(blob: Blob, labels: Int32Array, stride: number, isAcross: boolean): number {
  const [lines, length] = isAcross ? [blob.height, blob.width] : [blob.width, blob.height];
  const [lineStep, step] = isAcross ? [stride, 1] : [1, stride];
  let area = 0;
  for (let line = 0, start = blob.y * stride + blob.x; line < lines; line++, start += lineStep) {
    let [first, last] = [0, length - 1];
    while (labels[start + first * step] !== blob.label) first++;
    while (labels[start + last * step] !== blob.label) last--;
    area += last - first + 1;
  }
  return area;
}

/** The box of each rectangle, pill or disc that has something drawn on it, the smallest first. */
export const findSurfaces: (frame: Frame) => Rect[] = perFrame((frame) => {
  const working = areaOf(frame) > MOST_PIXELS ? halved(frame) : frame;
  const { blobs, labels } = findBlobs(smoothPixels(working), 0, false);
  return blobs
    .filter((blob) => {
      if (Math.min(blob.width, blob.height) < LEAST_SIDE) return false;
      const spans = [true, false].map((isAcross) => spannedArea(blob, labels, working.width, isAcross));
      const spanned = Math.min(...spans);
      return spanned >= LEAST_FILL * areaOf(blob) && spanned - blob.area >= LEAST_CONTENT;
    })
    .map(({ x, y, width, height }) =>
      // The pixels on each side of an edge are not smooth.
      scaled({ x: x - 1, y: y - 1, width: width + 2, height: height + 2 }, frame.width / working.width),
    )
    .sort((a, b) => areaOf(a) - areaOf(b));
});

/** The smallest surface under a point, of those that are high enough to hold text of `textHeight`. */
export function surfaceAt(frame: Frame, point: Point, textHeight: number): Rect | undefined {
  return findSurfaces(frame).find((surface) => surface.height > textHeight && contains(surface, point));
}
