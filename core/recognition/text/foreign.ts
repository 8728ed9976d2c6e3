import type { Frame } from "../../base/frame.ts";
import { grown } from "../../base/geometry.ts";
import { quantile } from "../../base/statistics.ts";
import type { Rgb } from "../../vision/colour.ts";
import { greyOf } from "../../vision/plane.ts";
import { printed } from "../../vision/text/labels.ts";
import { boundsOf, levelled, type Strip } from "../../vision/text/strip.ts";
import type { Words } from "./engine.ts";
import type { Language } from "./languages.ts";
import { PrintReader } from "./print-reader.ts";

const HEIGHT = 48;
/** A strip's margin round its letters, as a share of its height. */
const MARGIN = 0.12;
/** Letters are among the brightest or the darkest of a strip's pixels. */
const INK_SHARES = [0.97, 0.03];
const LEAST_CONTRAST = 25;
/** Tesseract puts spaces between the characters of scripts that have none. */
const FALSE_SPACE =
  /(?<=[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}]) +| +(?=[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}])/gu;

const grey = (level: number): Rgb => [level, level, level];

/** Reads strips in the languages that a profile adds, with Tesseract. */
export class ForeignText {
  readonly #readers: PrintReader[];

  constructor(languages: readonly Language[]) {
    this.#readers = languages.map((language) => new PrintReader(language));
  }

  /** The readings that have a letter which English lacks, surest first. Both light and dark letters are tried. */
  async read(frame: Frame, strip: Strip): Promise<Words[]> {
    if (!this.#readers.length) return [];
    const size = { width: Math.max(1, Math.round((strip.width / strip.height) * HEIGHT)), height: HEIGHT };
    const picture = levelled(frame, strip, size);
    const { data } = greyOf(picture);
    const paper = quantile(data, 0.5);
    const inks = INK_SHARES.map((share) => quantile(data, share)).filter(
      (ink) => Math.abs(ink - paper) > LEAST_CONTRAST,
    );
    const letters = grown({ x: 0, y: 0, ...size }, -HEIGHT * MARGIN);
    const box = grown(boundsOf(strip), -strip.height * MARGIN);
    const readings: Words[] = [];
    for (const reader of this.#readers) {
      for (const ink of inks) {
        const { text, confidence } = await reader.read(
          printed(picture, { box: letters, paper: grey(paper), ink: grey(ink) }),
        );
        if (/(?![a-z])\p{L}/iu.test(text)) readings.push({ text: text.replace(FALSE_SPACE, ""), confidence, box });
      }
    }
    return readings.sort((a, b) => b.confidence - a.confidence);
  }

  async close(): Promise<void> {
    await Promise.all(this.#readers.map((reader) => reader.close()));
  }
}
