// Which thing a person meant by a tap.
import type { Frame } from "../base/frame.ts";
import { centreOf, clipped, contains, distance, gapBetween, grown, type Point, type Rect } from "../base/geometry.ts";
import { groupOf } from "../layout/belonging.ts";
import { buttonUnder } from "../layout/greyed.ts";
import { picturesOf } from "../layout/icons.ts";
import { panelAt } from "../layout/panels.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { neighboursInRow } from "../screen/neighbours.ts";
import { matchTiles } from "../vision/likeness.ts";
import { findMarks } from "../vision/marks.ts";
import { paperAround } from "../vision/surround.ts";
import { isLegible, isName } from "../vision/text/steady-words.ts";

/** `lines` could each name it, the best first. A picture has `boxes`, the tightest first. */
export type Tapped = ({ lines: TextLine[] } | { boxes: Rect[] }) & {
  /** It is the whole of a button, or it is what lies under the finger, so its middle will do. */
  isWhole: boolean;
};

/** In shares of the screen's shorter side. */
const PATCH_SIDES = [0.08, 0.13, 0.2, 0.3];
const [LARGEST_ICON_SHARE, ROW_REACH_SHARE] = [0.12, 0.05];
/** Where this share of the lines cannot be read, the rest are look-alikes of a script that the reader lacks. */
const FOREIGN_SHARE = 0.3;
/** In heights of its text: the tallest card that is one control, and the furthest that a field is from its label. */
const [TALLEST_TILE, FURTHEST_LABEL] = [12, 25];
const ON_PLAIN_GROUND = 0.6;

const dot = (at: Point): Rect => ({ ...at, width: 0, height: 0 });

/** More than an icon that was taken for a letter. */
function isWriting(line: TextLine): boolean {
  if (!isLegible(line)) return line.box.width > 2 * line.box.height;
  return /[\p{L}\d].*[\p{L}\d]|[+-] ?\d|\p{sc=Han}/u.test(line.text);
}

/** A line that can stand for a control, whether or not it can be read. */
export function isNameLine(line: TextLine): boolean {
  return isWriting(line) && (isLegible(line) ? isName(line.text) : !/^[\d\W]+$/.test(line.text));
}

/** The lit lines of writing in a band across the screen. */
export async function writingIn(frame: Frame, { ocr }: Eyes, top: number, bottom: number): Promise<TextLine[]> {
  const band = clipped({ x: 0, y: top, width: frame.width, height: bottom - top }, frame);
  const read = await ocr.read(frame, undefined, { near: band });
  const lines = read.filter((line) => contains(band, centreOf(line.box)) && !line.dimmed && isWriting(line));
  const worded = lines.filter(({ text, unread }) => unread || /\p{L}{2}/u.test(text));
  const unread = worded.filter((line) => line.unread).length;
  const isForeign = unread > 1 && unread >= FOREIGN_SHARE * worded.length;
  return lines.map((line) => (isForeign && worded.includes(line) ? { ...line, unread: true } : line));
}

export function writingAround(frame: Frame, eyes: Eyes, box: Rect): Promise<TextLine[]> {
  const reach = ROW_REACH_SHARE * Math.min(frame.width, frame.height);
  return writingIn(frame, eyes, box.y - reach, box.y + box.height + reach);
}

/** The box of a small picture under a point that stands clear of its ground. */
function iconAt(frame: Frame, at: Point): Rect | undefined {
  const largest = LARGEST_ICON_SHARE * Math.min(frame.width, frame.height);
  const whole = picturesOf(frame).find(({ box, button }) => contains(button ?? box, at))?.box;
  const marks = findMarks(frame)
    .filter((box) => contains(grown(box, 3), at) && paperAround(frame, box).evenness >= ON_PLAIN_GROUND)
    .sort((a, b) => Number(contains(b, at)) - Number(contains(a, at)) || b.width * b.height - a.width * a.height);
  const icon = [whole ?? [], marks].flat().find(({ width, height }) => Math.max(width, height) < largest);
  return icon && clipped(grown(icon, 2), frame);
}

/** Ever larger squares round a point, from the first that has something drawn in much of it. */
function patchesAround(frame: Frame, at: Point): { box: Rect; isTight: boolean }[] {
  const patches = PATCH_SIDES.map((share, i) => ({
    box: clipped(grown(dot(at), (Math.min(frame.width, frame.height) * share) / 2), frame),
    isTight: i === 0,
  }));
  const hasDetail = ({ box }: { box: Rect }): boolean =>
    matchTiles({ frame, box }, { frame, box }, box.width / 4, 0).filter(({ weight }) => weight > 0.7).length >= 5;
  return patches.filter(hasDetail);
}

/** A name before a figure, and else in reading order. */
const namesFirst = (lines: TextLine[]): TextLine[] => [
  ...lines.filter((line) => isNameLine(line) && !/\d/.test(line.text)),
  ...lines.filter((line) => isNameLine(line) && /\d/.test(line.text)),
  ...lines.filter((line) => !isNameLine(line) && /\p{L}|^[+-]/u.test(line.text)),
];

/** Undefined where nothing is near enough to find the place by. */
export async function thingAt(frame: Frame, at: Point, eyes: Eyes): Promise<Tapped | undefined> {
  const panel = panelAt(frame, grown(dot(at), 1));
  const lines = await writingAround(frame, eyes, panel.kind === "button" ? panel.box : dot(at));
  const linesOn = (box: Rect): TextLine[] => lines.filter((line) => contains(box, centreOf(line.box)));
  const [under] = lines
    .filter(({ box }) => contains(grown(box, box.height / 4), at))
    .sort((a, b) => distance(centreOf(a.box), at) - distance(centreOf(b.box), at));
  const button = panel.kind === "button" ? panel.box : under && buttonUnder(frame, under);
  // A small button in a line of larger words is read as a part of that line, unless it is read by itself.
  if (button && under && under.box.width > button.width + under.box.height)
    lines.splice(lines.indexOf(under), 1, ...(await eyes.ocr.read(frame, button)).filter(isWriting));
  const onButton = button ? namesFirst(linesOn(button)) : [];
  if (onButton.length) return { lines: onButton, isWhole: true };
  const bare = button ? linesOn(button) : [under ?? []].flat();
  if (under && namesFirst([under]).length) return { lines: [under], isWhole: false };
  // A button that says only "10" is named by that, unless it has a name above.
  if (button && bare.length) return { lines: bare, isWhole: true };
  const icon = under ? undefined : iconAt(frame, at);
  if (icon) return { boxes: [icon], isWhole: true };
  const card = groupOf(frame, grown(dot(at), 1));
  const titles = card.kind === "screen" ? [] : linesOn(card.box).filter(isNameLine);
  if (titles.length && card.box.height < TALLEST_TILE * titles[0].box.height)
    return { lines: namesFirst(titles), isWhole: false };
  const patches = patchesAround(frame, at);
  const spot = grown(dot(at), 2);
  const labels = neighboursInRow(frame, spot, lines.filter(isNameLine))
    .map(({ line }) => line)
    .filter(({ box }) => gapBetween(box, spot, "x") < FURTHEST_LABEL * box.height);
  if (labels.length && (under || !patches[0]?.isTight)) return { lines: labels, isWhole: false };
  if (patches.length) return { boxes: patches.map(({ box }) => box), isWhole: false };
  return under && { lines: [under], isWhole: false };
}
