import { extname } from "node:path";
import { filetypemime } from "magic-bytes.js";
import { BotError } from "../base/errors.ts";
import { MEGABYTE, readBytes, writeWhole } from "../base/files.ts";
import { type Frame, pixelsOf } from "../base/frame.ts";
import type { Size } from "../base/geometry.ts";
import { loadCanvas, loadSharp } from "./libraries.ts";

export const MAX_IMAGE_BYTES: number = 100 * MEGABYTE;
const MAX_PIXELS = 64_000_000;
const FORMATS = ["png", "jpeg", "webp", "bmp", "gif", "heif", "avif"];
const HEADER_BYTES = 64;

/** By content, so a wrong extension does no harm. */
export function imageFormat(bytes: Uint8Array): string | undefined {
  return FORMATS.find((format) => filetypemime(bytes.subarray(0, HEADER_BYTES)).includes(`image/${format}`));
}

function checkSize({ width, height }: Size, name: string): void {
  if (width * height <= MAX_PIXELS) return;
  throw new BotError(
    "too-large",
    `${name} is ${width} by ${height}, past the limit of ${MAX_PIXELS / 1e6} megapixels. Scale it down.`,
  );
}

async function decodeBmp(bytes: Buffer, name: string): Promise<Frame> {
  const isOldHeader = bytes.readUInt32LE(14) === 12;
  const [width, height] = isOldHeader
    ? [bytes.readUInt16LE(18), bytes.readUInt16LE(20)]
    : [bytes.readInt32LE(18), Math.abs(bytes.readInt32LE(22))];
  checkSize({ width, height }, name);
  if (bytes.length < bytes.readUInt32LE(2)) throw new Error("it is cut short");
  const { createCanvas, loadImage } = await loadCanvas();
  const image = await loadImage(bytes);
  const canvas = createCanvas(width, height);
  const context = canvas.getContext("2d");
  context.drawImage(image, 0, 0);
  return { width, height, data: new Uint8Array(context.getImageData(0, 0, width, height).data) };
}

function layOnWhite(data: Uint8Array): void {
  const pixels = pixelsOf({ data });
  let isOpaque = true;
  // Screenshots have an alpha channel but do not use it; a sample is enough to tell.
  for (let i = 0; i < pixels.length && isOpaque; i += 31) isOpaque = pixels[i] >> 24 === -1;
  for (let i = 0; i < pixels.length && !isOpaque; i++) {
    if (pixels[i] >> 24 === -1) continue;
    const opacity = data[i * 4 + 3] / 255;
    for (let at = i * 4; at < i * 4 + 3; at++) data[at] = 255 + (data[at] - 255) * opacity;
    data[i * 4 + 3] = 255;
  }
}

export interface DecodeOptions {
  /** For templates, whose transparent pixels are a mask. Otherwise they are white, as a viewer shows them. */
  keepAlpha?: boolean;
}

/** The picture as a viewer displays it: turned by its EXIF tag, in 8-bit RGB. */
export async function decodeImage(
  bytes: Uint8Array,
  name: string,
  { keepAlpha = false }: DecodeOptions = {},
): Promise<Frame> {
  const format = imageFormat(bytes);
  if (!format) {
    throw new BotError(
      "not-an-image",
      `${name} is ${bytes.length ? "not a picture" : "empty"}. Give a PNG, JPEG, WebP or BMP file.`,
    );
  }
  try {
    if (format === "bmp") return await decodeBmp(Buffer.from(bytes), name);
    const sharp = await loadSharp();
    sharp.cache(false);
    const settings = { limitInputPixels: false, failOn: "error" } as const;
    const header = await sharp(bytes, settings).metadata();
    checkSize(header, name);
    // A live capture has the device's own colours, so a screenshot keeps them too; converting them triples the time.
    const image = sharp(bytes, { ...settings, ignoreIcc: header.space !== "cmyk" });

    const { data, info } = await image
      .rotate()
      .toColourspace("srgb")
      .ensureAlpha()
      .raw({ depth: "uchar" })
      .toBuffer({ resolveWithObject: true });
    if (!keepAlpha && header.hasAlpha) layOnWhite(data);
    return { width: info.width, height: info.height, data };
  } catch (error) {
    if (error instanceof BotError) throw error;
    throw new BotError(
      "bad-image",
      `${name} cannot be read as ${format.toUpperCase()}. It is damaged, cut short or of a rare kind. Save it again as PNG or JPEG.`,
    );
  }
}

/** PNG, JPEG, WebP or BMP, told by content, as a viewer displays it. */
export async function loadImage(file: string, options?: DecodeOptions): Promise<Frame> {
  return decodeImage(await readBytes(file, MAX_IMAGE_BYTES), file, options);
}

/** In plain JavaScript, so that a failure's frame is saved even where no native image library loads. */
export async function encodePng({ width, height, data }: Frame): Promise<Buffer> {
  const { PNG } = await import("pngjs");
  const png = Object.assign(new PNG(), { width, height, data: Buffer.from(data.buffer, data.byteOffset, data.length) });
  return PNG.sync.write(png, { filterType: 2, deflateLevel: 3 });
}

/** JPEG or WebP where the name says so, else PNG. */
export async function saveImage(frame: Frame, file: string): Promise<void> {
  const format = ({ ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp" } as const)[extname(file).toLowerCase()];
  if (!format) return writeWhole(file, await encodePng(frame));
  const sharp = await loadSharp();
  const raw = { width: frame.width, height: frame.height, channels: 4 } as const;
  return writeWhole(file, await sharp(frame.data, { raw }).toFormat(format, { quality: 90 }).toBuffer());
}
