// The one place where two frames are compared.

import { createHash } from "node:crypto";
import { crop, type Frame, perFrame, sameSize } from "../base/frame.ts";
import { clipped, type Rect } from "../base/geometry.ts";
import { runsWhere } from "../base/statistics.ts";
import { boundsAbove } from "./plane.ts";

/** Summed over three channels: less than any highlight, and more than the shimmer of a video stream. */
const PIXEL_CHANGE = { faint: 24, visible: 75 };
const MOST_SAMPLES = 40_000;
const BAND_HEIGHT = 8;

/** The share of a region that must visibly differ. */
const LEVELS = {
  /** More than a blinking cursor. */
  slight: 0.0005,
  /** Another screen, or a transition to one. */
  clear: 0.01,
  /** More than one cell of a board, or a button's hover. */
  large: 0.04,
};

/** "faint" is any pixel at all, so that one digit of a counter shows. */
export type ChangeLevel = "faint" | keyof typeof LEVELS;

function changeAt(before: Uint8Array, after: Uint8Array, i: number): number {
  return (
    Math.abs(before[i] - after[i]) + Math.abs(before[i + 1] - after[i + 1]) + Math.abs(before[i + 2] - after[i + 2])
  );
}

export function identical(a: Frame, b: Frame): boolean {
  return a === b || (sameSize(a, b) && Buffer.compare(a.data, b.data) === 0);
}

/** The same for identical frames, for remembering many. */
export const digestOf: (frame: Frame) => string = perFrame(({ width, data }) =>
  createHash("sha1").update(`${width} `).update(data).digest("base64"),
);

/** The share of a region's pixels that visibly differ between two frames. */
export function changedShare(a: Frame, b: Frame, region?: Rect): number {
  if (a === b) return 0;
  if (!sameSize(a, b)) return 1;
  const { x, y, width, height } = clipped(region ?? { x: 0, y: 0, width: a.width, height: a.height }, a);
  const step = Math.ceil(Math.sqrt((width * height) / MOST_SAMPLES));
  const [before, after] = [a.data, b.data];
  let changed = 0;
  let total = 0;
  for (let row = y; row < y + height; row += step) {
    for (let i = (row * a.width + x) * 4, end = i + width * 4; i < end; i += step * 4) {
      if (changeAt(before, after, i) > PIXEL_CHANGE.visible) changed++;
      total++;
    }
  }
  return changed / total;
}

export function hasChanged(a: Frame, b: Frame, level: ChangeLevel, region?: Rect): boolean {
  if (a === b || !sameSize(a, b)) return a !== b;
  if (level !== "faint") return changedShare(a, b, region) > LEVELS[level];
  const [before, after] = region ? [crop(a, region).data, crop(b, region).data] : [a.data, b.data];
  for (let i = 0; i < before.length; i += 4) if (changeAt(before, after, i) > PIXEL_CHANGE.faint) return true;
  return false;
}

/** The box round all that visibly differs between two frames of one size, in a region. */
export function changedBounds(a: Frame, b: Frame, region: Rect): Rect | undefined {
  const area = clipped(region, a);
  const [before, after] = [crop(a, area).data, crop(b, area).data];
  const data = new Uint8Array(area.width * area.height).map((_, i) =>
    Number(changeAt(before, after, i * 4) > PIXEL_CHANGE.visible),
  );
  const bounds = boundsAbove({ ...area, data }, { ...area, x: 0, y: 0 }, 0);
  return bounds && { ...bounds, x: area.x + bounds.x, y: area.y + bounds.y };
}

/** The bands across two frames of one size in which they visibly differ. Bands less than `gap` apart are joined. */
export function changedBands(a: Frame, b: Frame, gap: number): Rect[] {
  const band = (from: number, to: number): Rect => ({
    x: 0,
    y: from * BAND_HEIGHT,
    width: a.width,
    height: (to - from) * BAND_HEIGHT,
  });
  const differsIn = (i: number): boolean => changedShare(a, b, band(i, i + 1)) > 0;
  const joined: [number, number][] = [];
  for (const [from, to] of runsWhere(Math.ceil(a.height / BAND_HEIGHT), differsIn)) {
    const last = joined.at(-1);
    if (last && (from - last[1]) * BAND_HEIGHT < gap) last[1] = to;
    else joined.push([from, to]);
  }
  return joined.map(([from, to]) => band(from, to));
}
