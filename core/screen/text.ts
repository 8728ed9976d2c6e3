import { distance } from "fastest-levenshtein";
import type { Frame } from "../base/frame.ts";
import type { Rect } from "../base/geometry.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { StandardOcr } from "../recognition/text/standard-ocr.ts";
import { phrasesIn, says, type Wording } from "../vision/text/wording.ts";
import { type Locator, locator, miss } from "./locator.ts";
import { inPixels } from "./region.ts";

export interface TextOptions {
  /** Shares of the screen from 0 to 1, so that it suits any size. */
  region?: Rect;
  /** Only text that is written on a button. */
  onButton?: boolean;
}

/** A line of text on the top layer: words that a pop-up has dimmed do not count. */
export function text(wording: Wording, { region, onButton }: TextOptions = {}): Locator<TextLine> {
  const quoted = phrasesIn(wording).map((phrase) => `"${phrase}"`);
  const shown = wording instanceof RegExp ? String(wording) : quoted.join(" or ");
  return locator(`text ${shown}`, async (frame, { ocr }) => {
    const area = region && inPixels(region, frame);
    const candidates = ocr instanceof StandardOcr ? ocr.candidates(frame, wording, area) : await ocr.read(frame, area);
    const lines: TextLine[] = [];
    for await (const line of candidates) {
      if (says(line.text, wording) && !line.dimmed && (!onButton || line.plate)) return line;
      lines.push(line);
    }
    const saying = lines.find((line) => says(line.text, wording));
    if (saying) return miss(saying.dimmed ? "it is dimmed behind something" : "it is not on a button");
    const [nearest] = lines.toSorted((a, b) => distance(a.text, shown) - distance(b.text, shown));
    return miss(
      nearest ? `the nearest of ${lines.length} lines is "${nearest.text}"` : "no text of its length was found",
    );
  });
}

/**
 * The text on a screen, for code that makes sense of it as a whole. The lines that are quick to read will do if the
 * screen is all flat colours, or if they are `enough`. Otherwise every line is read.
 */
export async function linesOn(
  frame: Frame,
  { ocr }: Eyes,
  enough?: (lines: TextLine[]) => boolean,
): Promise<TextLine[]> {
  if (ocr instanceof StandardOcr && (enough || ocr.isPlain(frame))) {
    const lines = await ocr.quickLines(frame);
    if (ocr.isPlain(frame) || enough?.(lines)) return lines;
  }
  return ocr.read(frame);
}
