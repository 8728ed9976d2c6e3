import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { BotError, codeOf, messageOf } from "../errors.ts";
import { decodeText, MEGABYTE, readBytes } from "../files.ts";
import { drawOn } from "../vision/drawing/render.ts";
import type { Frame } from "../vision/frame.ts";
import { decodeImage, imageFormat, loadImage } from "../vision/image-file.ts";
import type { Report, SolveRequest } from "./plugin.ts";

const MAX_TEXT_BYTES = 16 * MEGABYTE;
const MAX_LINE_LENGTH = 64 * 1024;
const IMAGE_NAME = /\.(png|jpe?g|webp|bmp|gif|heic)$/i;

/** What `--json` and the endpoint give for one input. */
export function answerOf(result: Report | Error, file: string, ms: number): Record<string, unknown> {
  const rounded = Math.round(ms * 100) / 100;
  return result instanceof Error
    ? { file, ms: rounded, error: { code: codeOf(result), message: messageOf(result) } }
    : { file, ms: rounded, ...result.fields };
}

/** A report's drawing, on the picture that it is about or else on a white sheet. */
export function pictureOf(report: Report, frame?: Frame): Promise<Frame> {
  if (!report.drawing)
    throw new BotError("no-drawing", "There is nothing to draw for this input. Leave out the option.");
  const { shapes, width = 1, height = 1 } = report.drawing();
  return drawOn(frame ?? { width, height, data: new Uint8Array(width * height * 4).fill(255) }, shapes);
}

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
