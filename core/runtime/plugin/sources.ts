import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { BotError } from "../../base/errors.ts";
import { decodeText, MEGABYTE, readBytes } from "../../base/files.ts";
import { decodeImage, imageFormat, loadImage } from "../../vision/image-file.ts";
import type { SolveRequest } from "./plugin.ts";

const MAX_TEXT_BYTES = 16 * MEGABYTE;
const MAX_LINE_LENGTH = 64 * 1024;
const IMAGE_NAME = /\.(png|jpe?g|webp|bmp|gif|heic)$/i;

async function* linesOf(file: string, head: Buffer): AsyncGenerator<string> {
  const isUtf16 = head.subarray(0, 4).includes(0);
  if (isUtf16) return yield* decodeText(await readBytes(file, MAX_TEXT_BYTES)).split("\n");
  let rest = "";
  for await (const chunk of createReadStream(file, "utf8")) {
    // A final "\r" may be half of a line ending.
    const lines = (rest + chunk).replace(/^\ufeff/, "").split(/\r\n|\r(?!$)|\n/);
    rest = lines.pop() as string;
    if (rest.length > MAX_LINE_LENGTH)
      throw new BotError(
        "too-large",
        `${file} has a line past the limit of ${MAX_LINE_LENGTH / 1024} KB. Check that it is the right file.`,
      );
    yield* lines;
  }
  if (rest) yield rest.replace(/\r$/, "");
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
  const handle = await open(file).catch(() => undefined);
  try {
    const info = await handle?.stat();
    // Small files, pipes and all that is wrong take the plain way, which has the messages.
    if (!handle || !info?.isFile() || info.size < MEGABYTE) {
      const bytes = await readBytes(file, MAX_TEXT_BYTES);
      return IMAGE_NAME.test(file) && !bytes.length
        ? { frame: await decodeImage(bytes, file) }
        : await sourceFromBytes(bytes, file);
    }
    const { buffer: head } = await handle.read(Buffer.alloc(16), 0, 16, 0);
    if (imageFormat(head)) return { frame: await loadImage(file) };
    return {
      size: info.size,
      text: async () => decodeText(await readBytes(file, MAX_TEXT_BYTES)),
      lines: () => linesOf(file, head),
    };
  } finally {
    await handle?.close();
  }
}
