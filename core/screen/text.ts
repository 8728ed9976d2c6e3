import { distance } from "fastest-levenshtein";
import type { Rect } from "../base/geometry.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { says, type Wording } from "../vision/text/wording.ts";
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
  const shown =
    wording instanceof RegExp
      ? String(wording)
      : [wording]
          .flat()
          .map((phrase) => `"${phrase}"`)
          .join(" or ");
  return locator(`text ${shown}`, async (frame, { ocr }) => {
    const lines = await ocr.read(frame, region && inPixels(region, frame));
    const saying = lines.filter((line) => says(line.text, wording));
    const found = saying.find((line) => !line.dimmed && (!onButton || line.plate));
    if (found) return found;
    if (saying.length) return miss(saying[0].dimmed ? "it is dimmed behind something" : "it is not on a button");
    const [nearest] = lines.toSorted((a, b) => distance(a.text, shown) - distance(b.text, shown));
    return miss(nearest ? `the nearest of ${lines.length} lines is "${nearest.text}"` : "no text was found");
  });
}
