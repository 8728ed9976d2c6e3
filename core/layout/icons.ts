import { type Frame, perFrame } from "../base/frame.ts";
import { areaOf, centreOf, contains, gapBetween, grown, overlapArea, type Rect, union } from "../base/geometry.ts";
import { findIcons, type IconShape } from "../vision/icons.ts";
import { findMarks } from "../vision/marks.ts";
import { paperAround } from "../vision/surround.ts";
import { allPanels, panelsOf } from "./panels.ts";

/** A small picture that stands by itself. */
export interface Picture {
  box: Rect;
  shape?: IconShape;
  /** The button that holds it and nothing else. */
  button?: Rect;
}

const LEAST_SIDE = 5;
/** Of the screen's shorter side. */
const SMALLEST_SHARE = 0.012;
const MOST_ELONGATION = 2.6;
/** A scrap of artwork lies on no even paper. */
const LEAST_EVENNESS = 0.85;

const isCompact = ({ width, height }: Rect): boolean =>
  Math.min(width, height) >= LEAST_SIDE && Math.max(width / height, height / width) < MOST_ELONGATION;

/** Marks that lie one in another are one picture. */
function merged(marks: readonly Rect[]): Rect[] {
  const wholes: Rect[] = [];
  for (const mark of marks.toSorted((a, b) => areaOf(b) - areaOf(a))) {
    const at = wholes.findIndex((whole) => overlapArea(whole, mark) > areaOf(mark) / 2);
    if (at < 0) wholes.push(mark);
    else wholes[at] = union(wholes[at], mark);
  }
  return wholes;
}

/** Every compact mark that stands alone or fills a button. Some may be letters, which only reading can tell. */
export const picturesOf: (frame: Frame) => Picture[] = perFrame((frame) => {
  const buttons = allPanels(panelsOf(frame))
    .filter(({ kind, marks }) => kind === "button" && isCompact(marks.reduce(union)))
    .map(({ box, marks }) => ({ box: marks.reduce(union), button: box }));
  const isOnButton = (mark: Rect): boolean => buttons.some(({ button }) => contains(grown(button, 2), centreOf(mark)));
  const marks = merged(findMarks(frame));
  const isLetter = (mark: Rect): boolean =>
    marks.some(
      (other) => other !== mark && !gapBetween(mark, other, "y") && gapBetween(mark, other, "x") < mark.height / 6,
    );
  const smallest = Math.min(frame.width, frame.height) * SMALLEST_SHARE;
  const alone = marks
    .filter((mark) => isCompact(mark) && !isOnButton(mark) && !isLetter(mark))
    .filter(
      (mark) => paperAround(frame, mark).evenness >= LEAST_EVENNESS && Math.max(mark.width, mark.height) >= smallest,
    )
    .map((box) => ({ box }));
  return [...buttons, ...alone].map((picture) => ({
    ...picture,
    shape: findIcons(frame).find(({ box }) => overlapArea(box, picture.box) > areaOf(picture.box) / 2)?.shape,
  }));
});
