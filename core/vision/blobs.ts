import type { Rect } from "../base/geometry.ts";
import type { Plane } from "./plane.ts";

/** A connected patch of pixels, with its bounding box. */
export interface Blob extends Rect {
  area: number;
  /** Its number in `labels`, from 1. */
  label: number;
}

/** The patches of values above `level`. Pixels that touch at a corner are joined unless `diagonals` is false. */
export function findBlobs(
  { width, height, data }: Plane,
  level = 0,
  diagonals = true,
): { blobs: Blob[]; labels: Int32Array } {
  const labels = new Int32Array(width * height);
  const blobs: Blob[] = [];
  const pending: number[] = [];
  const reach = diagonals ? 1 : 0;
  for (let seed = 0; seed < labels.length; seed++) {
    if (data[seed] <= level || labels[seed]) continue;
    const label = blobs.length + 1;
    const top = Math.floor(seed / width);
    let [left, right, bottom, area] = [width, 0, top, 0];
    // Flood fill, a horizontal run at a time.
    for (pending.push(seed); pending.length; ) {
      const at = pending.pop() as number;
      if (labels[at]) continue;
      const y = Math.floor(at / width);
      const row = y * width;
      let from = at - row;
      let to = from;
      while (from > 0 && data[row + from - 1] > level) from--;
      while (to < width - 1 && data[row + to + 1] > level) to++;
      labels.fill(label, row + from, row + to + 1);
      area += to - from + 1;
      left = Math.min(left, from);
      right = Math.max(right, to);
      bottom = Math.max(bottom, y);
      for (let next = row - width; next <= row + width; next += 2 * width) {
        if (next < 0 || next >= labels.length) continue;
        let inRun = false;
        for (let i = next + Math.max(0, from - reach), end = next + Math.min(width - 1, to + reach); i <= end; i++) {
          const open = data[i] > level && !labels[i];
          if (open && !inRun) pending.push(i);
          inRun = open;
        }
      }
    }
    blobs.push({ x: left, y: top, width: right - left + 1, height: bottom - top + 1, area, label });
  }
  return { blobs, labels };
}
