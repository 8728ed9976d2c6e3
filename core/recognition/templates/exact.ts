import { type Frame, perFrame, pixelsOf } from "../../base/frame.ts";
import type { Point, Rect } from "../../base/geometry.ts";

const isOpaque = (pixel: number): boolean => pixel >>> 24 === 255;

/** The index of a pixel in the template's rarest colour, which is likely to be rare on screen too. */
const anchorOf = perFrame((template): number => {
  const pixels = pixelsOf(template);
  const counts = new Map<number, number>();
  for (const pixel of pixels) if (isOpaque(pixel)) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
  const [rarest] = [...counts].sort((a, b) => a[1] - b[1])[0] ?? [];
  return pixels.indexOf(rarest);
});

/** The corners at which a template's pixels are on screen unchanged. A reduced search can miss those of a fine pattern. */
export function exactPlaces(frame: Frame, template: Frame, region: Rect, most: number): Point[] {
  const [screen, wanted, anchor] = [pixelsOf(frame), pixelsOf(template), anchorOf(template)];
  if (anchor < 0) return [];
  const offsetOf = (i: number): number => Math.floor(i / template.width) * frame.width + (i % template.width);
  // What ruled out the last place is tried first at the next, since on flat colour it rules out most.
  let telling = 0;
  const liesAt = (corner: number): boolean => {
    const differs = (pixel: number, i: number): boolean => isOpaque(pixel) && screen[corner + offsetOf(i)] !== pixel;
    if (differs(wanted[telling], telling)) return false;
    const first = wanted.findIndex(differs);
    if (first >= 0) telling = first;
    return first < 0;
  };
  const places: Point[] = [];
  for (let y = region.y; y + template.height <= region.y + region.height && places.length < most; y++) {
    const start = y * frame.width + region.x;
    const row = screen.subarray(start + offsetOf(anchor), start + offsetOf(anchor) + region.width - template.width + 1);
    for (let x = row.indexOf(wanted[anchor]); x >= 0; x = row.indexOf(wanted[anchor], x + 1))
      if (liesAt(start + x)) places.push({ x: region.x + x, y });
  }
  return places.slice(0, most);
}
