import { distance } from "fastest-levenshtein";
import type { Frame } from "../base/frame.ts";
import { overlapArea, type Rect } from "../base/geometry.ts";
import { buttonUnder, isFaint, isGreyed } from "../layout/greyed.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { numbersIn } from "../vision/text/numbers.ts";
import { phrasesIn, says, type Wording } from "../vision/text/wording.ts";
import { isMiss, type Miss, miss } from "./locator.ts";
import { asCandidate, type Placed, placed } from "./placed.ts";
import { searched } from "./region.ts";

/** A line that says what was wanted. */
export interface TextMatch extends TextLine {
  /** It is on a button that looks as if it cannot be used. */
  greyed: boolean;
}

/** Where to look for text. */
export interface TextOptions {
  /** Shares of the screen from 0 to 1, so that it suits any size. */
  region?: Rect;
  /** Only text that is written on a button. */
  onButton?: boolean;
}

export const DIMMED = "it is dimmed behind something";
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

function whyNot(lines: TextLine[], wording: Wording, shown: string): Miss {
  const read = lines.filter(({ unread }) => !unread);
  const saying = read.find((line) => says(line.text, wording));
  if (saying) return miss(saying.dimmed ? DIMMED : "it is not on a button");
  const [nearest] = read.toSorted((a, b) => distance(a.text, shown) - distance(b.text, shown));
  const unread = lines.length - read.length;
  const more =
    unread > read.length / 4 ? `, and ${unread} could not be read; if the game is in another script, set language` : "";
  return miss(
    nearest
      ? `the nearest of ${read.length} lines is "${nearest.text}"${more}`
      : `no text of its length was found${more}`,
  );
}

/** A line of text on the top layer: words that a pop-up has dimmed do not count. Of several, a live one comes first. */
export function text(wording: Wording, { region, onButton }: TextOptions = {}): Placed<TextMatch> {
  const phrases = phrasesIn(wording);
  const shown = wording instanceof RegExp ? String(wording) : phrases.map((phrase) => `"${phrase}"`).join(" or ");
  const withNumbers = wording instanceof RegExp ? wording : [...phrases, ...phrases.map((phrase) => `${phrase} #`)];

  /** The lines that say it exactly or, if there are none, by a spelling that the reader could not rule out. */
  function among(frame: Frame, lines: TextLine[], isAnchor: boolean, mayRespell: boolean): TextMatch[] {
    const found: TextMatch[] = [];
    for (const line of lines.filter(({ dimmed, unread }) => !dimmed && !unread)) {
      if (onButton && !line.plate && !buttonUnder(frame, line)) continue;
      const text = [line.text, ...((mayRespell && line.spellings) || [])].find((spelling) => says(spelling, wording));
      const label = isAnchor ? labelIn(line, wording) : undefined;
      const saying = text === undefined ? label : { ...line, text };
      // Two engines may read one line.
      if (saying && !found.some(({ box }) => overlapArea(box, saying.box) > 0))
        found.push({ ...saying, greyed: isGreyed(frame, line) });
    }
    return found;
  }
  async function linesSaying(
    frame: Frame,
    { ocr }: Eyes,
    area: Rect | undefined,
    want: "one" | "all" | "anchors",
  ): Promise<TextMatch[] | Miss> {
    const isAnchor = want === "anchors";
    const hasLiveOne = (lines: TextLine[]): boolean => among(frame, lines, false, false).some((line) => !isFaint(line));
    const lines = await ocr.read(frame, searched(region, area, frame), {
      wording: isAnchor ? withNumbers : wording,
      isEnough: want === "one" ? hasLiveOne : undefined,
    });
    const exact = among(frame, lines, isAnchor, false);
    const found = exact.length ? exact : among(frame, lines, isAnchor, true);
    return found.length ? found : whyNot(lines, wording, shown);
  }
  return placed({
    description: `text ${shown}`,
    async plain(frame, eyes) {
      const lines = await linesSaying(frame, eyes, undefined, "one");
      return isMiss(lines) ? lines : (lines.find((line) => !isFaint(line)) ?? lines[0]);
    },
    async search(frame, eyes, area, isAnchor) {
      const lines = await linesSaying(frame, eyes, area, isAnchor ? "anchors" : "all");
      return isMiss(lines) ? lines : lines.map(asCandidate);
    },
  });
}

/**
 * The text on a screen, for code that makes sense of it as a whole. The lines that are quick to read will do if the
 * screen is all flat colours, or if they are `enough`. Otherwise every line is read.
 */
export function linesOn(frame: Frame, { ocr }: Eyes, enough?: (lines: TextLine[]) => boolean): Promise<TextLine[]> {
  return ocr.read(frame, undefined, { isEnough: enough ?? (() => false) });
}
