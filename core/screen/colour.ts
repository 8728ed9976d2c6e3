import { crop } from "../base/frame.ts";
import { clipped, type Rect } from "../base/geometry.ts";
import { findBlobs } from "../vision/blobs.ts";
import { fromHex } from "../vision/colour.ts";
import { type Locator, locator, miss } from "./locator.ts";
import { inPixels } from "./region.ts";

export interface ColourOptions {
  /** Shares of the screen from 0 to 1. */
  region?: Rect;
  /** RGB distance. Default 24. */
  tolerance?: number;
  /** The fewest pixels in the patch. Default 64. */
  minPixels?: number;
}

/** The largest patch of a colour, given as #rrggbb. */
export function colour(
  hex: string,
  { region, tolerance = 24, minPixels = 64 }: ColourOptions = {},
): Locator<{ box: Rect; pixels: number }> {
  const [red, green, blue] = fromHex(hex);
  return locator(`colour ${hex}`, (frame) => {
    const area = clipped(inPixels(region ?? { x: 0, y: 0, width: 1, height: 1 }, frame), frame);
    const { width, height, data } = region ? crop(frame, area) : frame;
    const mask = new Uint8Array(width * height);
    for (let i = 0; i < mask.length; i++) {
      if ((data[i * 4] - red) ** 2 + (data[i * 4 + 1] - green) ** 2 + (data[i * 4 + 2] - blue) ** 2 <= tolerance ** 2)
        mask[i] = 1;
    }
    const [largest] = findBlobs({ width, height, data: mask }).blobs.sort((a, b) => b.area - a.area);
    if (!largest || largest.area < minPixels) return miss(`its largest patch has ${largest?.area ?? 0} pixels`);
    return {
      box: { x: area.x + largest.x, y: area.y + largest.y, width: largest.width, height: largest.height },
      pixels: largest.area,
    };
  });
}
