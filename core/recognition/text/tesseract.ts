import type { Frame } from "../../base/frame.ts";
import { centreOf, contains, type Rect } from "../../base/geometry.ts";
import { findLabels, type Label, printed } from "../../vision/text/labels.ts";
import { printOf } from "../../vision/text/print.ts";
import { isDimmedAmong } from "../../vision/text/shade.ts";
import type { Ocr, TextLine } from "./ocr.ts";
import { PrintReader } from "./print-reader.ts";

const LEAST_CONFIDENCE = 0.35;
/** Bounds the time of one search. The widest are read, since a screen with more is full of lone digits or scraps. */
const MOST_LABELS = 400;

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

/** Tesseract may rate a right reading of a non-word, such as "3d 7h", at nothing. */
export function isLegible({ text, confidence }: TextLine): boolean {
  return confidence >= LEAST_CONFIDENCE ? text !== "" : /^[\p{L}\p{N} ]{4,}$/u.test(text);
}

/** Reads English print on even paper, label by label, since Tesseract misses buttons on a whole screen. */
export class FlatText {
  readonly #reader = new PrintReader();
  readonly #byLabel = new WeakMap<Label, TextLine>();

  /** Each label whose box is wanted, legible or not. */
  async attempts(frame: Frame, isWanted: (box: Rect) => boolean): Promise<TextLine[]> {
    const labels = findLabels(frame);
    const wanted = labels
      .filter(({ box }) => isWanted(box))
      .sort((a, b) => b.box.width - a.box.width)
      .slice(0, MOST_LABELS);
    // A longer line round a wanted one shows whether that is only its tail.
    const needed = labels.filter((label) => wanted.some(({ box }) => contains(label.box, centreOf(box))));
    const lines: TextLine[] = [];
    for (const label of needed) {
      const line = this.#byLabel.get(label) ?? {
        ...(await this.#reader.read(printed(frame, label))),
        ...label,
        dimmed: isDimmedAmong(frame, label, labels) && printOf(frame, label.box).dimmed,
      };
      this.#byLabel.set(label, line);
      lines.push(line);
    }
    return lines.filter((line) => isWanted(line.box) && !lines.some((other) => isTailOf(line, other)));
  }

  prepare(): void {
    // The first reading reports a failure.
    this.#reader.start().catch(() => undefined);
  }

  close(): Promise<void> {
    return this.#reader.close();
  }
}

export const centredIn =
  (region?: Rect) =>
  (box: Rect): boolean =>
    !region || contains(region, centreOf(box));

/** The `ocr` service with Tesseract alone: light and quick, for English on flat colours. */
export class TesseractOcr implements Ocr {
  readonly #flat = new FlatText();

  async read(frame: Frame, region?: Rect): Promise<TextLine[]> {
    return (await this.#flat.attempts(frame, centredIn(region))).filter(isLegible);
  }

  close(): Promise<void> {
    return this.#flat.close();
  }
}
