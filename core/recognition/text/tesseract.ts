import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Worker } from "tesseract.js";
import type { Frame } from "../../base/frame.ts";
import { centreOf, contains, type Rect } from "../../base/geometry.ts";
import type { Plane } from "../../vision/plane.ts";
import { findLabels, printed } from "../../vision/text/labels.ts";
import { isDimmedAmong } from "../../vision/text/shade.ts";
import type { Ocr, TextLine } from "./ocr.ts";

type Words = Pick<TextLine, "text" | "confidence">;

const REMEMBERED_LABELS = 2000;
const LEAST_CONFIDENCE = 0.35;

/** A line is also tried without its first, taller mark, in case that is an icon. It was none if the whole reads well. */
function isTailOf(line: TextLine, other: TextLine): boolean {
  const isWithin = other.box.width > line.box.width && contains(other.box, centreOf(line.box));
  return (
    isWithin &&
    other.confidence > 0.8 &&
    /^[\p{L}\p{N}]{2}/u.test(other.text) &&
    other.text.toLowerCase().includes(line.text.toLowerCase())
  );
}

export async function startTesseract(): Promise<Worker> {
  const { createWorker, OEM, PSM } = await import("tesseract.js");
  const languageData = dirname(createRequire(import.meta.url).resolve("@tesseract.js-data/eng"));
  const worker = await createWorker("eng", OEM.LSTM_ONLY, {
    langPath: join(languageData, "4.0.0_best_int"),
    cacheMethod: "none",
  });
  await worker.setParameters({
    tessedit_pageseg_mode: PSM.SINGLE_LINE,
    user_defined_dpi: "150",
    tessedit_do_invert: "0",
    debug_file: "/dev/null",
  });
  return worker;
}

export function asPgm({ width, height, data }: Plane<Uint8Array>): Buffer {
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), data]);
}

/** Reads only what looks like a label, since Tesseract misses buttons on a whole screen, and each label only once. */
export class TesseractOcr implements Ocr {
  #worker: Promise<Worker> | undefined;
  #closed = false;
  readonly #byContent = new Map<string, Words>();
  readonly #byFrame = new WeakMap<Frame, TextLine[]>();

  async read(frame: Frame, region?: Rect): Promise<TextLine[]> {
    const wanted = ({ box }: { box: Rect }): boolean => !region || contains(region, centreOf(box));
    const known = this.#byFrame.get(frame);
    if (known) return known.filter(wanted);
    const lines: TextLine[] = [];
    const labels = findLabels(frame);
    for (const label of labels.filter(wanted)) {
      const words = await this.#recognise(asPgm(printed(frame, label)));
      // Tesseract may rate a right reading of a non-word, such as "3d 7h", at nothing.
      if (words.confidence >= LEAST_CONFIDENCE ? words.text : /^[\p{L}\p{N} ]{4,}$/u.test(words.text))
        lines.push({ ...words, ...label, dimmed: isDimmedAmong(frame, label, labels) });
    }
    const whole = lines.filter((line) => !lines.some((other) => isTailOf(line, other)));
    if (!region) this.#byFrame.set(frame, whole);
    return whole;
  }

  async #recognise(image: Buffer): Promise<Words> {
    if (this.#closed) throw new Error("The OCR service is closed.");
    const key = createHash("sha1").update(image).digest("base64");
    let words = this.#byContent.get(key);
    if (!words) {
      this.#worker ??= startTesseract();
      const { data } = await (await this.#worker).recognize(image);
      words = { text: data.text.trim(), confidence: data.confidence / 100 };
    }
    // Put back last, so that the label unused for longest is the first key.
    this.#byContent.delete(key);
    this.#byContent.set(key, words);
    if (this.#byContent.size > REMEMBERED_LABELS) this.#byContent.delete(this.#byContent.keys().next().value as string);
    return words;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#worker)?.terminate();
  }
}
