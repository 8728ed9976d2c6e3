import { crop, type Frame } from "../base/frame.ts";
import { clipped, type Rect } from "../base/geometry.ts";
import { findBlobs } from "../vision/blobs.ts";
import { fromHex } from "../vision/colour.ts";
import { isMiss, type Miss, miss } from "./locator.ts";
import { asCandidate, type Placed, placed } from "./placed.ts";
import { inPixels } from "./region.ts";

export interface ColourOptions {
  /** Shares of the screen from 0 to 1. */
  region?: Rect;
  /** RGB distance. Default 24. */
  tolerance?: number;
  /** The fewest pixels in the patch. Default 64. */
  minPixels?: number;
}

type Patch = { box: Rect; pixels: number };

/** The largest patch of a colour, given as #rrggbb. */
export function colour(hex: string, { region, tolerance = 24, minPixels = 64 }: ColourOptions = {}): Placed<Patch> {
  const [red, green, blue] = fromHex(hex);

  /** The largest first. */
  function patchesOn(frame: Frame): Patch[] | Miss {
    const area = clipped(inPixels(region ?? { x: 0, y: 0, width: 1, height: 1 }, frame), frame);
    const { width, height, data } = region ? crop(frame, area) : frame;
    const mask = new Uint8Array(width * height);
    for (let i = 0; i < mask.length; i++) {
      if ((data[i * 4] - red) ** 2 + (data[i * 4 + 1] - green) ** 2 + (data[i * 4 + 2] - blue) ** 2 <= tolerance ** 2)
        mask[i] = 1;
    }
    const blobs = findBlobs({ width, height, data: mask }).blobs.sort((a, b) => b.area - a.area);
    const patches = blobs
      .filter((blob) => blob.area >= minPixels)
      .map((blob) => ({
        box: { x: area.x + blob.x, y: area.y + blob.y, width: blob.width, height: blob.height },
        pixels: blob.area,
      }));
    return patches.length ? patches : miss(`its largest patch has ${blobs[0]?.area ?? 0} pixels`);
  }

  return placed({
    description: `colour ${hex}`,
    plain(frame) {
      const patches = patchesOn(frame);
      return isMiss(patches) ? patches : patches[0];
    },
    async search(frame) {
      const patches = patchesOn(frame);
      return isMiss(patches) ? patches : patches.map(asCandidate);
    },
  });
}
