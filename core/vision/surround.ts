import type { Frame } from "../base/frame.ts";
import { centreOf, clipped, contains, grown, type Point, type Rect } from "../base/geometry.ts";
import { colourAt, colourDistance, luma, medianOfColours, type Rgb } from "./colour.ts";
import { greyOf } from "./plane.ts";

const RING_SAMPLES_A_SIDE = 10;
const SAME_PAPER = 45;
/** How far outside its box: in pixels, and in the box's heights. */
const RING = { least: 1.5, share: 0.15 };
/** In heights of its label, and the share by which its two sides may differ. */
const PLATE = { mostReach: 3.5, leastHeight: 1.2, mostLopsided: 0.2 };

/** The colour just outside a box, and the share of that ring which has it. */
export function paperAround(frame: Frame, box: Rect): { colour: Rgb; evenness: number } {
  const { x, y, width, height } = grown(box, Math.max(RING.least, box.height * RING.share));
  const ring: Rgb[] = [];
  for (let i = 0.5; i < RING_SAMPLES_A_SIDE; i++) {
    const [across, down] = [x + (width * i) / RING_SAMPLES_A_SIDE, y + (height * i) / RING_SAMPLES_A_SIDE];
    ring.push(colourAt(frame, { x: across, y }), colourAt(frame, { x: across, y: y + height }));
    if (i % 3 < 1) ring.push(colourAt(frame, { x, y: down }), colourAt(frame, { x: x + width, y: down }));
  }
  const colour = medianOfColours(ring);
  return {
    colour,
    evenness: ring.filter((sample) => colourDistance(sample, colour) < SAME_PAPER).length / ring.length,
  };
}

/** The colour in a box that is furthest in brightness from its paper. */
export function strongestInk(frame: Frame, box: Rect, paper: Rgb): Rgb {
  const { data } = greyOf(frame);
  const { x, y, width, height } = clipped(box, frame);
  const paperLuma = luma(paper);
  let best = y * frame.width + x;
  for (let row = y; row < y + height; row++) {
    for (let i = row * frame.width + x, end = i + width; i < end; i++)
      if (Math.abs(data[i] - paperLuma) > Math.abs(data[best] - paperLuma)) best = i;
  }
  return colourAt(frame, { x: best % frame.width, y: Math.floor(best / frame.width) });
}

/** The step in colour, over a few pixels, that ends a button; gradients and shadows are gentler. */
const PLATE_EDGE = 28;

/** The button that a label is centred on, if it is on one. */
export function plateAround(frame: Frame, box: Rect): Rect | undefined {
  const screen = { x: 0, y: 0, width: frame.width, height: frame.height };
  const stride = Math.max(2, Math.round(box.height / 10));
  const reach = (from: Point, dx: number, dy: number, limit: number): number => {
    const at = (steps: number): Point => ({ x: from.x + dx * steps, y: from.y + dy * steps });
    for (let steps = stride; steps < limit && contains(screen, at(steps)); steps++) {
      if (colourDistance(colourAt(frame, at(steps)), colourAt(frame, at(steps - stride))) > PLATE_EDGE) return steps;
    }
    return Number.NaN;
  };
  const clear = grown(box, stride);
  const { y } = centreOf(box);
  const left = reach({ x: clear.x, y }, -1, 0, frame.width);
  const right = reach({ x: clear.x + clear.width, y }, 1, 0, frame.width);
  // Measured beside the label, clear of any second line under it.
  const up = reach({ x: clear.x, y }, 0, -1, box.height * PLATE.mostReach);
  const down = reach({ x: clear.x, y }, 0, 1, box.height * PLATE.mostReach);
  const centred = Math.abs(left - right) < box.height + PLATE.mostLopsided * (left + right);
  if (!centred || !(up + down > box.height * PLATE.leastHeight)) return undefined;
  return { x: clear.x - left, y: y - up, width: clear.width + left + right, height: up + down };
}
