import { type Frame, halved } from "../../base/frame.ts";
import { clamp, type Point, type Rect, type Size } from "../../base/geometry.ts";
import { runsWhere } from "../../base/statistics.ts";
import { greyOf } from "../plane.ts";

const MOST_REDUCTION = 1.7;

/** A box that may be turned about its centre, as a slanted line of text is. The angle is clockwise, in radians. */
export interface Strip extends Size {
  centre: Point;
  angle: number;
}

export function uprightStrip({ x, y, width, height }: Rect): Strip {
  return { centre: { x: x + width / 2, y: y + height / 2 }, width, height, angle: 0 };
}

/** The upright box round a strip. */
export function boundsOf({ centre, width, height, angle }: Strip): Rect {
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  const size = { width: width * cos + height * sin, height: width * sin + height * cos };
  return { x: centre.x - size.width / 2, y: centre.y - size.height / 2, ...size };
}

/** The part between two distances from a strip's start. */
export function partOf(strip: Strip, from: number, to: number): Strip {
  const { centre, width, angle } = strip;
  const shift = (from + to - width) / 2;
  const middle = { x: centre.x + shift * Math.cos(angle), y: centre.y + shift * Math.sin(angle) };
  return { ...strip, centre: middle, width: to - from };
}

/** A strip of a frame, laid level at a new size. */
export function levelled(frame: Frame, strip: Strip, { width, height }: Size): Frame {
  // Sampling skips pixels once it reduces by more than this, so a halved frame takes over.
  if (strip.height / height > MOST_REDUCTION && Math.min(frame.width, frame.height) >= 4) {
    const centre = { x: strip.centre.x / 2, y: strip.centre.y / 2 };
    const smaller = { centre, width: strip.width / 2, height: strip.height / 2, angle: strip.angle };
    return levelled(halved(frame), smaller, { width, height });
  }
  const [cos, sin] = [Math.cos(strip.angle), Math.sin(strip.angle)];
  const source = frame.data;
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let row = 0; row < height; row++) {
    const down = ((row + 0.5) / height - 0.5) * strip.height;
    for (let column = 0; column < width; column++) {
      const along = ((column + 0.5) / width - 0.5) * strip.width;
      const x = clamp(strip.centre.x + along * cos - down * sin - 0.5, 0, frame.width - 1);
      const y = clamp(strip.centre.y + along * sin + down * cos - 0.5, 0, frame.height - 1);
      const upperLeft = (Math.floor(y) * frame.width + Math.floor(x)) * 4;
      const [right, below] = [x % 1 ? 4 : 0, y % 1 ? frame.width * 4 : 0];
      for (let channel = 0, i = upperLeft; channel < 3; channel++, i++) {
        const upper = source[i] + (x % 1) * (source[i + right] - source[i]);
        const lower = source[i + below] + (x % 1) * (source[i + below + right] - source[i + below]);
        data[(row * width + column) * 4 + channel] = upper + (y % 1) * (lower - upper) + 0.5;
      }
    }
  }
  return { width, height, data };
}

/** A strip is searched for blanks at this height. A column with more contrast than this has ink. */
const BLANK = { height: 16, contrast: 30, leastWidth: 8, margin: 4 };

/** The parts of a strip that wide blanks set apart, as they do controls in one line. None if it is all one. */
export function splitAtBlanks(frame: Frame, strip: Strip): Strip[] {
  const step = strip.height / BLANK.height;
  const width = Math.ceil(strip.width / step);
  const { data } = greyOf(levelled(frame, strip, { width, height: BLANK.height }));
  const hasInk = (x: number): boolean => {
    const column = Array.from({ length: BLANK.height - 4 }, (_, y) => data[(y + 2) * width + x]);
    return Math.max(...column) - Math.min(...column) > BLANK.contrast;
  };
  const parts: [number, number][] = [];
  for (const [from, to] of runsWhere(width, hasInk)) {
    const last = parts.at(-1);
    if (last && from - last[1] < BLANK.leastWidth) last[1] = to;
    else parts.push([from, to]);
  }
  if (parts.length < 2) return [];
  return parts.map(([from, to]) => partOf(strip, (from - BLANK.margin) * step, (to + BLANK.margin) * step));
}
