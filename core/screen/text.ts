import { distance } from "fastest-levenshtein";
import type { Frame } from "../base/frame.ts";
import { overlapArea, type Rect } from "../base/geometry.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { StandardOcr } from "../recognition/text/standard-ocr.ts";
import { numbersIn } from "../vision/text/numbers.ts";
import { phrasesIn, says, type Wording } from "../vision/text/wording.ts";
import { isMiss, type Miss, miss } from "./locator.ts";
import { type Placed, placed, sighted } from "./placed.ts";
import { searched } from "./region.ts";

export interface TextOptions {
  /** Shares of the screen from 0 to 1, so that it suits any size. */
  region?: Rect;
  /** Only text that is written on a button. */
  onButton?: boolean;
}

const LETTER = /\p{L}/u;

/** In a line that is a label and its number, such as "Gold 1,250", the label's part. */
function labelIn(line: TextLine, wording: Wording): TextLine | undefined {
  const [number, another] = numbersIn(line.text);
  if (!number || another) return undefined;
  const before = line.text.slice(0, number.index);
  const after = line.text.slice(number.index + number.text.length);
  const pitch = line.box.width / line.text.length;
  const part = (from: number, { length }: string): TextLine => ({
    ...line,
    box: { ...line.box, x: line.box.x + from * pitch, width: length * pitch },
  });
  if (says(before, wording) && !LETTER.test(after)) return part(0, before);
  if (says(after, wording) && !LETTER.test(before)) return part(line.text.length - after.length, after);
  return undefined;
}

/** A line of text on the top layer: words that a pop-up has dimmed do not count. */
export function text(wording: Wording, { region, onButton }: TextOptions = {}): Placed<TextLine> {
  const phrases = phrasesIn(wording);
  const shown = wording instanceof RegExp ? String(wording) : phrases.map((phrase) => `"${phrase}"`).join(" or ");
  const withNumbers = wording instanceof RegExp ? wording : [...phrases, ...phrases.map((phrase) => `${phrase} #`)];

  async function linesSaying(
    frame: Frame,
    { ocr }: Eyes,
    area: Rect | undefined,
    most: number,
    isAnchor = false,
  ): Promise<TextLine[] | Miss> {
    const part = searched(region, area, frame);
    const candidates =
      ocr instanceof StandardOcr
        ? ocr.candidates(frame, isAnchor ? withNumbers : wording, part)
        : await ocr.read(frame, part);
    const lines: TextLine[] = [];
    const found: TextLine[] = [];
    for await (const line of candidates) {
      lines.push(line);
      const label = isAnchor ? labelIn(line, wording) : undefined;
      const saying = says(line.text, wording) ? line : label;
      // Two engines may read one line.
      const isNew = saying && !found.some(({ box }) => overlapArea(box, saying.box) > 0);
      if (isNew && !line.dimmed && (!onButton || line.plate)) found.push(saying);
      if (found.length === most) break;
    }
    if (found.length) return found;
    const saying = lines.find((line) => says(line.text, wording));
    if (saying) return miss(saying.dimmed ? "it is dimmed behind something" : "it is not on a button");
    const [nearest] = lines.toSorted((a, b) => distance(a.text, shown) - distance(b.text, shown));
    return miss(
      nearest ? `the nearest of ${lines.length} lines is "${nearest.text}"` : "no text of its length was found",
    );
  }

  return placed({
    description: `text ${shown}`,
    async plain(frame, eyes) {
      const lines = await linesSaying(frame, eyes, undefined, 1);
      return isMiss(lines) ? lines : lines[0];
    },
    async search(frame, eyes, area, isAnchor) {
      const lines = await linesSaying(frame, eyes, area, Number.POSITIVE_INFINITY, isAnchor);
      return isMiss(lines) ? lines : lines.map(sighted);
    },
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
