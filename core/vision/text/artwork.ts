import { type Frame, perFrame } from "../../base/frame.ts";
import { greyOf } from "../plane.ts";

/** The frame is judged in about this many tiles, each by this many samples a side. */
const [TILES, SAMPLES] = [900, 10];
/** Brightness is counted in bands this wide, so that faint noise stays in one. */
const BAND = 6;
/** Flat shapes and print fill a tile with a few shades, and a painting or photo does not. */
const FLAT = { shades: 3, leastShare: 0.6 };

/** The share of a frame that is painted or photographed, and not drawn in flat colours. */
export const artworkShare: (frame: Frame) => number = perFrame((frame) => {
  const { width, height, data } = greyOf(frame);
  const side = Math.sqrt((width * height) / TILES);
  const counts = new Uint8Array(Math.ceil(256 / BAND));
  let painted = 0;
  for (let top = 0; top + side <= height; top += side) {
    for (let left = 0; left + side <= width; left += side) {
      counts.fill(0);
      for (let row = 0; row < SAMPLES; row++) {
        const start = Math.floor(top + (row * side) / SAMPLES) * width + left;
        for (let column = 0; column < SAMPLES; column++)
          counts[Math.floor(data[Math.floor(start + (column * side) / SAMPLES)] / BAND)]++;
      }
      const commonest = counts.sort().subarray(-FLAT.shades);
      if (commonest.reduce((total, count) => total + count, 0) < FLAT.leastShare * SAMPLES ** 2) painted++;
    }
  }
  return painted / TILES;
});
