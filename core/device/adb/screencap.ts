import type { Frame } from "../../base/frame.ts";
import { frameFromBgra } from "../desktop/window-system.ts";

/** Android's PixelFormat numbers. */
const [RGBA_8888, RGBX_8888, RGB_888, RGB_565, BGRA_8888] = [1, 2, 3, 4, 5];
const BYTES_PER_PIXEL: Record<number, number> = {
  [RGBA_8888]: 4,
  [RGBX_8888]: 4,
  [RGB_888]: 3,
  [RGB_565]: 2,
  [BGRA_8888]: 4,
};

/**
 * Raw `screencap` output: width, height, format and, since Android 9, a colour space, then the pixels.
 * Undefined for anything else, such as an HDR format or a warning printed first.
 */
export function parseScreencap(bytes: Buffer): Frame | undefined {
  if (bytes.length < 12) return undefined;
  const [width, height, format] = [0, 4, 8].map((offset) => bytes.readUInt32LE(offset));
  const headerBytes = bytes.length - width * height * BYTES_PER_PIXEL[format];
  if ((headerBytes !== 12 && headerBytes !== 16) || !width || !height) return undefined;
  const pixels = bytes.subarray(headerBytes);
  if (format === BGRA_8888) return frameFromBgra(pixels, width, height);
  const data = BYTES_PER_PIXEL[format] === 4 ? pixels : new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) {
    if (format === RGB_888)
      for (let channel = 0; channel < 3; channel++) data[i * 4 + channel] = pixels[i * 3 + channel];
    if (format === RGB_565) {
      const packed = pixels[i * 2] | (pixels[i * 2 + 1] << 8);
      data[i * 4] = ((packed >> 11) * 255) / 31;
      data[i * 4 + 1] = (((packed >> 5) & 63) * 255) / 63;
      data[i * 4 + 2] = ((packed & 31) * 255) / 31;
    }
    data[i * 4 + 3] = 255;
  }
  return { width, height, data };
}
