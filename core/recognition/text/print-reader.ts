import type { Worker } from "tesseract.js";
import type { Plane } from "../../vision/plane.ts";
import { ByContent } from "./by-content.ts";
import type { Words } from "./engine.ts";
import { findLanguage, type Language } from "./languages.ts";

export async function startTesseract({ code, folder }: Language = findLanguage("eng")): Promise<Worker> {
  const { createWorker, OEM, PSM } = await import("tesseract.js");
  const worker = await createWorker(code, OEM.LSTM_ONLY, { langPath: folder, cacheMethod: "none" });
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

/** Tesseract on one line of black print at a time, and each picture only once. It starts on first need. */
export class PrintReader {
  #worker: Promise<Worker> | undefined;
  #closed = false;
  readonly #known = new ByContent<Omit<Words, "box">>();

  constructor(private readonly language?: Language) {}

  start(): Promise<Worker> {
    this.#worker ??= startTesseract(this.language);
    return this.#worker;
  }

  async read(print: Plane<Uint8Array>): Promise<Omit<Words, "box">> {
    if (this.#closed) throw new Error("The OCR service is closed.");
    return this.#known.get(print, async () => {
      const { data } = await (await this.start()).recognize(asPgm(print));
      return { text: data.text.trim(), confidence: data.confidence / 100 };
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#worker)?.terminate();
  }
}
