// Whether all that a layer says is understood.
import { centreOf, contains, gapBetween, grown, type Rect, type Size } from "../../base/geometry.ts";
import type { TextLine } from "../../recognition/text/ocr.ts";
import { numbersIn } from "../../vision/text/numbers.ts";
import type { Layer } from "./layer.ts";
import { COUNTED, unknownWordsIn } from "./vocabulary.ts";

/** Something on a layer that could mean anything. */
export interface Doubt {
  box: Rect;
  reason: string;
}

/** In heights of a line. */
const [NEAR_LABEL, NEAR_BUTTON] = [2.5, 5];
const LONGEST_NAME = 3;
/** In heights of a line, how much larger its own plate is at most. */
const PLATE_MARGIN = 4;
/** As a share of the height of an upright screen. */
const STATUS_BAR = 0.05;
const SURE = { letter: 0.9, digit: 0.8 };

/** An icon or a scrap of artwork may be taken for a letter or two, or for a digit. */
function isScrap({ text, box, unread, confidence }: TextLine): boolean {
  const isShort = box.width < 2 * box.height;
  if (/\d|\p{Sc}/u.test(text)) return isShort && /^\d$/.test(text) && confidence < SURE.digit;
  return isShort && (Boolean(unread) || confidence < SURE.letter || text.length < 2);
}

/** The end of a line may be read a second time by itself. */
function isFragment({ box }: TextLine, lines: readonly TextLine[]): boolean {
  return lines.some((other) => other.box.width > box.width * 1.2 && contains(grown(other.box, 2), centreOf(box)));
}

/** A title, or the name of a picture that was solved. */
function isName({ text, unread }: TextLine): boolean {
  const words = text.trim().split(/\s+/);
  return (
    !unread &&
    words.length <= LONGEST_NAME &&
    words.every((word) => /^(?:\p{Lu}[\p{sc=Latin}'.!-]*|&|a|of|on|in|to|with|the|and)$/u.test(word))
  );
}

/** A counter, or words with no amount that are on a plate of their own. */
function isCaption({ text, unread, box, plate }: TextLine): boolean {
  const margin = PLATE_MARGIN * box.height;
  const hasOwnPlate = plate !== undefined && plate.width < box.width + margin && plate.height < margin;
  return !unread && (!/\p{L}{2}/u.test(text) || (hasOwnPlate && !/\d/.test(text)));
}

function isInStatusBar(frame: Size, { box }: TextLine): boolean {
  return frame.height > frame.width && box.y + box.height < STATUS_BAR * frame.height;
}

function hasLooseAmount(line: TextLine, lines: readonly TextLine[]): boolean {
  const amounts = numbersIn(line.text).filter(({ text }) => !/[:%/]|^\+|\d ?(?:[hms]|min|sec)\b/i.test(text));
  if (!amounts.length || /^\W*[\dx×]+[x×]\d+\W*$/.test(line.text)) return false;
  const labels = ({ box }: TextLine): boolean =>
    !gapBetween(box, line.box, "y") ||
    (!gapBetween(box, line.box, "x") && gapBetween(box, line.box, "y") < NEAR_LABEL * line.box.height);
  // A heading such as "Level Completed!" counts nothing.
  const isLabel = (other: TextLine): boolean =>
    COUNTED.test(other.text) && !/\d|!|completed|solved/i.test(other.text) && labels(other);
  return !COUNTED.test(line.text) && !lines.some(isLabel);
}

function reasonToDoubt(line: TextLine, lines: readonly TextLine[]): string | undefined {
  if (line.unread) return "some of its words cannot be read";
  const [word] = unknownWordsIn(line.text);
  if (word) return `"${line.text}" is not understood`;
  return hasLooseAmount(line, lines) ? `"${line.text}" may be a cost` : undefined;
}

/** On a card, every line must be understood. Off it there may also be names, and captions far from the button. */
export function doubtsAbout(layer: Layer, passedOver: readonly TextLine[] = []): Doubt[] {
  const { others, button } = layer;
  const lines = others.filter((line) => !isScrap(line) && !isFragment(line, others) && !passedOver.includes(line));
  const nearButton = grown(layer.plate, NEAR_BUTTON * button.box.height);
  const isIncidental = (line: TextLine): boolean =>
    !layer.holds(line.box) &&
    (isName(line) ||
      isInStatusBar(layer.frame, line) ||
      (isCaption(line) && !contains(nearButton, centreOf(line.box))));
  return lines.flatMap((line) => {
    const reason = isIncidental(line) ? undefined : reasonToDoubt(line, lines);
    return reason ? { box: line.box, reason } : [];
  });
}
