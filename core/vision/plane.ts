import { type Frame, perFrame, pixelsOf } from "../base/frame.ts";
import type { Rect, Size } from "../base/geometry.ts";

/** In steps. */
const TENT_RADIUS = 0.75;

/** One number per pixel: brightness, ink or a mask. */
export interface Plane<Data extends Uint8Array | Float32Array = Uint8Array | Float32Array> extends Size {
  readonly data: Data;
}

export function emptyPlane(width: number, height: number): Plane<Float32Array> {
  return { width, height, data: new Float32Array(width * height) };
}

/** A frame's brightness. The result is shared, so do not change it. */
export const greyOf: (frame: Frame) => Plane<Uint8Array> = perFrame((frame) => {
  const { width, height } = frame;
  const pixels = pixelsOf(frame);
  const data = new Uint8Array(width * height);
  for (let i = 0, before = 0, grey = 0; i < data.length; i++) {
    const pixel = pixels[i];
    // Screens are mostly flat, so the pixel before usually has the answer.
    if (pixel !== before) grey = (77 * (pixel & 255) + 150 * ((pixel >> 8) & 255) + 29 * ((pixel >> 16) & 255)) >> 8;
    before = pixel;
    data[i] = grey;
  }
  return { width, height, data };
});

interface Taps {
  count: number;
  index: Int32Array;
  weight: Float32Array;
}

/** A tent filter as wide as the step: it interpolates when enlarging and averages when reducing. */
function tentTaps(start: number, length: number, outputs: number, limit: number): Taps {
  const step = length / outputs;
  const radius = Math.max(1, step * TENT_RADIUS);
  const count = Math.ceil(2 * radius);
  const index = new Int32Array(outputs * count);
  const weight = new Float32Array(outputs * count);
  for (let out = 0; out < outputs; out++) {
    const centre = start + (out + 0.5) * step - 0.5;
    const first = Math.floor(centre - radius) + 1;
    let total = 0;
    for (let k = 0; k < count; k++) {
      index[out * count + k] = Math.min(limit - 1, Math.max(0, first + k));
      weight[out * count + k] = Math.max(0, 1 - Math.abs(first + k - centre) / radius);
      total += weight[out * count + k];
    }
    for (let k = 0; k < count; k++) weight[out * count + k] /= total;
  }
  return { count, index, weight };
}

/** The usual case, with two taps each way, in one pass. */
function interpolated({ data: from, width: stride }: Plane, across: Taps, down: Taps): Plane<Float32Array> {
  const result = emptyPlane(across.index.length / 2, down.index.length / 2);
  const to = result.data;
  const { index, weight } = across;
  for (let j = 0, at = 0; j < down.index.length; j += 2) {
    const upper = down.index[j] * stride;
    const lower = down.index[j + 1] * stride;
    const share = down.weight[j + 1];
    for (let k = 0; k < index.length; k += 2) {
      const left = index[k];
      const right = index[k + 1];
      const above = from[upper + left] + weight[k + 1] * (from[upper + right] - from[upper + left]);
      const below = from[lower + left] + weight[k + 1] * (from[lower + right] - from[lower + left]);
      to[at++] = above + share * (below - above);
    }
  }
  return result;
}

/** A region, which may lie between pixels or past the edge, at a new size. */
export function resample(source: Plane, region: Rect, width: number, height: number): Plane<Float32Array> {
  const across = tentTaps(region.x, region.width, width, source.width);
  const down = tentTaps(region.y, region.height, height, source.height);
  if (across.count === 2 && down.count === 2) return interpolated(source, across, down);
  const left = across.index[0];
  const line = new Float32Array(across.index[across.index.length - 1] - left + 1);
  const result = emptyPlane(width, height);
  const [from, to] = [source.data, result.data];
  for (let y = 0; y < height; y++) {
    line.fill(0);
    for (let k = y * down.count; k < (y + 1) * down.count; k++) {
      const weight = down.weight[k];
      if (weight > 0)
        for (let x = 0, at = down.index[k] * source.width + left; x < line.length; x++)
          line[x] += weight * from[at + x];
    }
    for (let x = 0, k = 0; x < width; x++) {
      let value = 0;
      for (const end = k + across.count; k < end; k++) value += across.weight[k] * line[across.index[k] - left];
      to[y * width + x] = value;
    }
  }
  return result;
}

export function resized(source: Plane, factor: number): Plane<Float32Array> {
  const { width, height } = source;
  return resample(
    source,
    { x: 0, y: 0, width, height },
    Math.max(1, Math.round(width * factor)),
    Math.max(1, Math.round(height * factor)),
  );
}

/** Rows become columns. */
export function transposed({ width, height, data }: Plane): Plane<Float32Array> {
  const result = emptyPlane(height, width);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) result.data[x * height + y] = data[y * width + x];
  return result;
}

/** The mean over a square of `2 * radius + 1`, by running sums. */
export function boxBlur({ width, height, data }: Plane, radius: number): Plane<Float32Array> {
  const result = emptyPlane(width, height);
  const columns = new Float64Array(width);
  const addRow = (row: number, sign: number): void => {
    const at = Math.min(height - 1, Math.max(0, row)) * width;
    for (let x = 0; x < width; x++) columns[x] += sign * data[at + x];
  };
  for (let y = -radius; y < radius; y++) addRow(y, 1);
  const area = (2 * radius + 1) ** 2;
  for (let y = 0; y < height; y++) {
    addRow(y + radius, 1);
    let total = 0;
    for (let x = -radius; x < radius; x++) total += columns[Math.min(width - 1, Math.max(0, x))];
    for (let x = 0; x < width; x++) {
      total += columns[Math.min(width - 1, x + radius)];
      result.data[y * width + x] = total / area;
      total -= columns[Math.max(0, x - radius)];
    }
    addRow(y - radius, -1);
  }
  return result;
}

/** The greatest value in a region of whole pixels. */
export function peakIn({ data, width }: Plane, region: Rect): number {
  let peak = 0;
  for (let y = region.y; y < region.y + region.height; y++) {
    for (let i = y * width + region.x, end = i + region.width; i < end; i++) if (data[i] > peak) peak = data[i];
  }
  return peak;
}

/** The tightest box round the values above `level` in a region of whole pixels. */
export function boundsAbove({ data, width }: Plane, region: Rect, level: number): Rect | undefined {
  let [left, top, right, bottom] = [width, -1, -1, -1];
  for (let y = region.y; y < region.y + region.height; y++) {
    for (let x = region.x; x < region.x + region.width; x++) {
      if (data[y * width + x] <= level) continue;
      if (top < 0) top = y;
      bottom = y;
      if (x < left) left = x;
      if (x > right) right = x;
    }
  }
  return top < 0 ? undefined : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}
