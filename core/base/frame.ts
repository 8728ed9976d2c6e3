import { clipped, type Point, type Rect, type Size } from "./geometry.ts";

/** A picture: rows of RGBA bytes. Never changed once made, so readings of it can be kept. */
export interface Frame extends Size {
  readonly data: Uint8Array;
}

/** Computes once per frame. A still screen keeps its frame, so waiting on it costs nothing. */
export function perFrame<T>(compute: (frame: Frame) => T): (frame: Frame) => T {
  const known = new WeakMap<Frame, T>();
  return (frame) => {
    if (!known.has(frame)) known.set(frame, compute(frame));
    return known.get(frame) as T;
  };
}

/** A whole pixel at a time: red in the low byte, alpha in the high. */
export function pixelsOf({ data }: Pick<Frame, "data">): Int32Array {
  const aligned = data.byteOffset % 4 ? new Uint8Array(data) : data;
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length >> 2);
}

/** A copy of the part of a region that lies in the frame. */
export function crop(frame: Frame, region: Rect): Frame {
  const { x, y, width, height } = clipped(region, frame);
  const data = new Uint8Array(width * height * 4);
  for (let row = 0; row < height; row++) {
    const start = ((y + row) * frame.width + x) * 4;
    data.set(frame.data.subarray(start, start + width * 4), row * width * 4);
  }
  return { width, height, data };
}

/** Each pixel is the mean of four, all channels at once. */
export const halved: (frame: Frame) => Frame = perFrame((frame) => {
  const [width, height] = [frame.width >> 1, frame.height >> 1];
  const [from, to] = [pixelsOf(frame), new Int32Array(width * height)];
  const stride = frame.width;
  for (let y = 0, i = 0; y < height; y++) {
    for (let at = 2 * y * stride, end = i + width; i < end; i++, at += 2) {
      const a = from[at];
      const b = from[at + 1];
      const c = from[at + stride];
      const d = from[at + stride + 1];
      const upper = ((a & b) + (((a ^ b) >> 1) & 0x7f7f7f7f)) | 0;
      const lower = ((c & d) + (((c ^ d) >> 1) & 0x7f7f7f7f)) | 0;
      to[i] = ((upper | lower) - (((upper ^ lower) >> 1) & 0x7f7f7f7f)) | 0;
    }
  }
  return { width, height, data: new Uint8Array(to.buffer) };
});

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

/** A copy of a frame with another laid on it, which must fit. */
export function withPatch(frame: Frame, patch: Frame, { x, y }: Point): Frame {
  const data = new Uint8Array(frame.data);
  const rowBytes = patch.width * 4;
  for (let row = 0; row < patch.height; row++)
    data.set(patch.data.subarray(row * rowBytes, (row + 1) * rowBytes), ((y + row) * frame.width + x) * 4);
  return { width: frame.width, height: frame.height, data };
}
