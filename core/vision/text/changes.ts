import type { Frame } from "../../base/frame.ts";
import { changedShare } from "../../base/frame.ts";
import type { Rect } from "../../base/geometry.ts";
import { runsWhere } from "../../base/statistics.ts";

const BAND_HEIGHT = 8;

/** The bands across two frames of one size in which they visibly differ. Bands less than `gap` apart are joined. */
export function changedBands(a: Frame, b: Frame, gap: number): Rect[] {
  const band = (from: number, to: number): Rect => ({
    x: 0,
    y: from * BAND_HEIGHT,
    width: a.width,
    height: (to - from) * BAND_HEIGHT,
  });
  const hasChanged = (i: number): boolean => changedShare(a, b, band(i, i + 1)) > 0;
  const joined: [number, number][] = [];
  for (const [from, to] of runsWhere(Math.ceil(a.height / BAND_HEIGHT), hasChanged)) {
    const last = joined.at(-1);
    if (last && (from - last[1]) * BAND_HEIGHT < gap) last[1] = to;
    else joined.push([from, to]);
  }
  return joined.map(([from, to]) => band(from, to));
}
