import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { BotError } from "../base/errors.ts";
import { decoderFor, decodeText, MEGABYTE, readBytes, withPlainSpacing } from "../base/files.ts";
import { decodeImage, imageFormat, loadImage } from "../vision/image-file.ts";
import type { SolveRequest } from "./plugin.ts";

const MAX_TEXT_BYTES = 16 * MEGABYTE;
const MAX_LINE_LENGTH = 64 * 1024;
const IMAGE_NAME = /\.(png|jpe?g|webp|bmp|gif|heic)$/i;

/** The lines of a file that is too long to hold. Its `start` shows how it is encoded. */
async function* linesOf(file: string, start: Buffer): AsyncGenerator<string> {
  const decoder = decoderFor(start.subarray(0, start.lastIndexOf("\n") + 1));
  let rest = "";
  for await (const chunk of createReadStream(file)) {
    // A final "\r" may be half of a line ending.
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r\n|\r(?!$)|\n/);
    rest = lines.pop() as string;
    if (rest.length > MAX_LINE_LENGTH)
      throw new BotError(
        "too-large",
        `${file} has a line past the limit of ${MAX_LINE_LENGTH / 1024} KB. Check that it is the right file.`,
      );
    yield* lines.map(withPlainSpacing);
  }
  if (rest) yield withPlainSpacing(rest).trimEnd();
}

export async function sourceFromBytes(bytes: Uint8Array, name: string): Promise<SolveRequest["source"]> {
  if (imageFormat(bytes)) return { frame: await decodeImage(bytes, name) };
  const text = decodeText(bytes);
  if (text.includes("\0"))
    throw new BotError(
      "not-an-image",
      `${name} is neither a picture nor text. Give a PNG, JPEG, WebP or BMP file, or a puzzle as text.`,
    );
  return {
    size: text.length,
    text: async () => text,
    async *lines() {
      yield* text.split("\n");
    },
  };
}

/** A picture or text, by content. A long text is streamed, not held. */
export async function sourceFromFile(file: string): Promise<SolveRequest["source"]> {
  const size = (await stat(file).catch(() => undefined))?.size ?? 0;
  if (size <= MAX_TEXT_BYTES) {
    const bytes = await readBytes(file, MAX_TEXT_BYTES);
    const isEmptyPicture = IMAGE_NAME.test(file) && !bytes.length;
    return isEmptyPicture ? { frame: await decodeImage(bytes, file) } : sourceFromBytes(bytes, file);
  }
  const start = await buffer(createReadStream(file, { end: MAX_TEXT_BYTES }));
  if (imageFormat(start)) return { frame: await loadImage(file) };
  return {
    size,
    text: async () => decodeText(await readBytes(file, MAX_TEXT_BYTES)),
    lines: () => linesOf(file, start),
  };
}
