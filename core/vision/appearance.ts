import type { Frame } from "../base/frame.ts";
import { clipped, type Rect } from "../base/geometry.ts";

const PARTS_A_SIDE = 6;
const SAMPLES_A_PART = 4;
/** A thin cross changes a cell's colour less than a highlight does, so what is drawn counts for more than the tint. */
const WEIGHT_OF_PATTERN = 3;

/** How a small place looks, whatever its size: its mean colour, and how each part of it departs from that. */
export interface Appearance {
  tint: number[];
  pattern: Float32Array;
}

/** For telling a cell's states apart by example, in a game whose marks are not known beforehand. */
export function appearanceOf(frame: Frame, region: Rect): Appearance {
  const { x, y, width, height } = clipped(region, frame);
  const side = PARTS_A_SIDE * SAMPLES_A_PART;
  const parts = new Float32Array(PARTS_A_SIDE ** 2 * 3);
  const tint = [0, 0, 0];
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const pixel =
        (y + Math.floor(((row + 0.5) * height) / side)) * frame.width + x + Math.floor(((column + 0.5) * width) / side);
      const part = Math.floor(row / SAMPLES_A_PART) * PARTS_A_SIDE + Math.floor(column / SAMPLES_A_PART);
      for (let channel = 0; channel < 3; channel++) {
        parts[part * 3 + channel] += frame.data[pixel * 4 + channel] / SAMPLES_A_PART ** 2;
        tint[channel] += frame.data[pixel * 4 + channel] / side ** 2;
      }
    }
  }
  return { tint, pattern: parts.map((value, i) => value - tint[i % 3]) };
}

/** 0 for the same look, about 10 for the faintest highlight, and 255 from black to white. */
export function unlikeness(a: Appearance, b: Appearance): number {
  const meanGap = (ours: ArrayLike<number>, theirs: ArrayLike<number>): number => {
    let total = 0;
    for (let i = 0; i < ours.length; i++) total += Math.abs(ours[i] - theirs[i]);
    return total / ours.length;
  };
  return meanGap(a.tint, b.tint) + WEIGHT_OF_PATTERN * meanGap(a.pattern, b.pattern);
}
