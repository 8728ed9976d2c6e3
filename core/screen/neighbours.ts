// The lines that could tell a thing from others of its kind, the likeliest first.
import type { Frame } from "../base/frame.ts";
import { centreOf, gapBetween, type Rect } from "../base/geometry.ts";
import { groupOf } from "../layout/belonging.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { distanceOn } from "./relations.ts";

/** In the neighbour's heights: how far above a thing its title may be, and how far below it its caption. */
const FURTHEST = { title: 10, caption: 1.5 };

/** A line, and how the thing stands to it. */
export interface Neighbour {
  relation: "sameRowAs" | "below" | "above";
  line: TextLine;
}

const hasDigit = ({ text }: TextLine): boolean => /\d/.test(text);

/** A row's name comes first in it, and a description or a figure after. */
export function neighboursInRow(frame: Frame, box: Rect, lines: readonly TextLine[]): Neighbour[] {
  const isLevel = (line: TextLine): boolean =>
    Math.abs(centreOf(line.box).y - centreOf(box).y) < 0.7 * Math.max(box.height, line.box.height);
  const rankOf = (line: TextLine): number =>
    gapBetween(box, line.box, "x") / line.box.height +
    (line.box.x > box.x ? 12 : 0) +
    (hasDigit(line) ? 8 : 0) +
    (isLevel(line) ? 0 : 30) +
    line.text.length / 4;
  return lines
    .filter((line) => Number.isFinite(distanceOn(frame, "sameRowAs", box, line.box)))
    .filter((line) => isLevel(line) || groupOf(frame, box).kind === "row")
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((line) => ({ relation: "sameRowAs", line }));
}

/** A title is larger than its description, and on the thing's own card. */
export function neighboursInColumn(frame: Frame, box: Rect, lines: readonly TextLine[]): Neighbour[] {
  const gapTo = (line: TextLine): number => gapBetween(box, line.box, "y") / line.box.height;
  const rankOf = ({ line }: Neighbour): number =>
    gapTo(line) - (4 * line.box.height) / box.height + (groupOf(frame, line.box) === groupOf(frame, box) ? 0 : 10);
  const standing = (relation: "below" | "above", furthest: number): Neighbour[] =>
    lines
      .filter((line) => gapTo(line) < furthest && Number.isFinite(distanceOn(frame, relation, box, line.box)))
      .map((line) => ({ relation, line }));
  return [...standing("below", FURTHEST.title), ...standing("above", FURTHEST.caption)].sort(
    (a, b) => rankOf(a) - rankOf(b),
  );
}
