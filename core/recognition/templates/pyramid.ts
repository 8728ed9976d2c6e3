import type { Frame } from "../../base/frame.ts";
import type { Point, Rect, Size } from "../../base/geometry.ts";
import { median } from "../../base/statistics.ts";
import { greyOf, type Plane, resample } from "../../vision/plane.ts";

/** A region's brightness at one `step`th of its size, straight from the colour bytes. */
export function reducedGrey({ data, width: stride }: Frame, region: Rect, step: number): Plane {
  const [width, height] = [Math.floor(region.width / step), Math.floor(region.height / step)];
  const grey = new Uint8Array(width * height);
  // Every other pixel of a large block says as much as all of them.
  const skip = step >= 6 ? 2 : 1;
  const divisor = 256 * Math.ceil(step / skip) ** 2;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let total = 0;
      for (let dy = 0; dy < step; dy += skip) {
        const start = ((region.y + y * step + dy) * stride + region.x + x * step) * 4;
        for (let i = start; i < start + step * 4; i += skip * 4)
          total += 77 * data[i] + 150 * data[i + 1] + 29 * data[i + 2];
      }
      grey[y * width + x] = total / divisor;
    }
  }
  return { width, height, data: grey };
}

export interface SizedTemplate {
  grey: Plane;
  mask?: Plane;
}

/** The template at `scale`, cut to whole pixels. */
export function sizedTemplate(template: Frame, scale: number): SizedTemplate {
  const size: Size = {
    width: Math.max(1, Math.floor(template.width * scale + 0.01)),
    height: Math.max(1, Math.floor(template.height * scale + 0.01)),
  };
  const region = { x: 0, y: 0, width: size.width / scale, height: size.height / scale };
  const grey = resample(greyOf(template), region, size.width, size.height);
  const alpha = new Uint8Array(template.width * template.height).map((_, i) => template.data[i * 4 + 3]);
  if (alpha.every((value) => value === 255)) return { grey };
  const mask = resample({ ...template, data: alpha }, region, size.width, size.height);
  return { grey, mask: { ...size, data: mask.data.map((value) => (value > 240 ? 255 : 0)) } };
}

/** The share of a template's variance that its inside must have, to be searched for alone. */
const LEAST_INNER_VARIANCE = 0.05;
/** In grey levels, between a template's outermost pixels and those just within. */
const LEAST_BORDER_STEP = 30;

function varianceOf({ data }: Plane): number {
  let [total, squares] = [0, 0];
  for (const value of data) [total, squares] = [total + value, squares + value * value];
  return squares / data.length - (total / data.length) ** 2;
}

function hasBorder({ width, height, data }: Plane, depth: number): boolean {
  const across = Array.from({ length: width }, (_, x) => Math.abs(data[x] - data[depth * width + x]));
  const down = Array.from({ length: height }, (_, y) => Math.abs(data[y * width] - data[y * width + depth]));
  return median([...across, ...down]) > LEAST_BORDER_STEP;
}

/**
 * The template as it is searched for in a picture reduced by `step`. There a thin border mixes with whatever lies
 * outside it, so it is left off, and `inset` is 1.
 */
export function coarseTemplate(template: Frame, scale: number, step: number): SizedTemplate & { inset: number } {
  const whole = sizedTemplate(template, scale / step);
  if (step === 1 || whole.mask || !hasBorder(greyOf(template), Math.ceil(step / scale))) return { ...whole, inset: 0 };
  const inner = { x: 1, y: 1, width: whole.grey.width - 2, height: whole.grey.height - 2 };
  const grey = resample(whole.grey, inner, inner.width, inner.height);
  return varianceOf(grey) > LEAST_INNER_VARIANCE * varianceOf(whole.grey) ? { grey, inset: 1 } : { ...whole, inset: 0 };
}

/** Local maxima of at least `floor`, best first; the greatest is always among them. */
export function peaksOf({ width, height, data }: Plane, floor: number): (Point & { score: number })[] {
  let top = -1;
  for (let i = 0; i < data.length; i++) if (data[i] > top) top = data[i];
  const least = Math.min(floor, top);
  const peaks: (Point & { score: number })[] = [];
  for (let i = 0; i < data.length; i++) {
    const score = data[i];
    if (score < least) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    const beaten =
      (x > 0 && data[i - 1] >= score) ||
      (y > 0 && data[i - width] >= score) ||
      (x < width - 1 && data[i + 1] > score) ||
      (y < height - 1 && data[i + width] > score);
    if (!beaten) peaks.push({ x, y, score });
  }
  return peaks.sort((a, b) => b.score - a.score);
}
