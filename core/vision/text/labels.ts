import { type Frame, perFrame } from "../../base/frame.ts";
import { centreOf, contains, gapBetween, grown, overlapArea, type Rect, union } from "../../base/geometry.ts";
import { colourDistance, luma, type Rgb } from "../colour.ts";
import { findMarks } from "../marks.ts";
import { greyOf, type Plane, resample } from "../plane.ts";
import { findSurfaces, surfaceAt } from "../surfaces.ts";
import { paperAround, plateAround, strongestInk } from "../surround.ts";
import { isDash, lettersIn } from "./letters.ts";

/** A region that looks like a line of text. */
export interface Label {
  box: Rect;
  paper: Rgb;
  ink: Rgb;
  plate?: Rect;
}

const WIDEST_SPACE_IN_HEIGHTS = 0.8;
const WIDEST_TYPEWRITER_SPACE = 1.4;
const LEAST_CONTRAST = 22;
/** The share of the shorter's height that two letters have in common, the ratios of their heights, and the offset of two that are aligned. */
const NEXT_LETTER = { leastShared: 0.6, mostRatio: 1.35, mostRatioIfAligned: 1.9, mostOffset: 0.13 };
/** The share of its height that is level with the line, and its gap in the line's heights. */
const PUNCTUATION = { leastShared: 0.4, widestGap: 0.35 };
/** Of the divider's height. */
const TALLEST_BESIDE_DIVIDER = 0.85;
const MUCH_TALLER = 1.4;
/** Of a smaller label within a larger: its share inside, and the heights, as shares of the larger's, of a word beside an icon and of the same print. */
const PART = { leastInside: 0.8, tallestBesideIcon: 0.8, lowestOfSamePrint: 0.45 };
/** Width over height. */
const ASPECT = { thinnest: 0.2, widestCharacter: 1.15, leastLine: 1.4, leastOnButton: 1.5, leastWord: 2.2 };
/** In heights of the line: how far before it one is looked for, and its widest gap. */
const MINUS = { reach: 1.5, widestGap: 0.7 };
/** Of the paper round a mark, and round a whole label. */
const LEAST_EVENNESS = { mark: 0.62, label: 0.7 };
/** In heights of the label. */
const CROP_MARGIN = { across: 0.1, down: 0.14 };
/** Of the range from paper to ink, at each end: made pure white or black. */
const CLEAN_SHARE = 0.15;

interface Line {
  box: Rect;
  lastLetter: Rect;
  /** Words on two buttons are two lines. */
  surface?: Rect;
}

const bottomOf = (box: Rect): number => box.y + box.height;

/** Letters are about as tall as each other, or share a baseline or a top; an icon centred beside them does neither. */
function isNextLetter({ box, lastLetter }: Line, mark: Rect): boolean {
  if (mark.x - box.x - box.width > Math.max(box.height, mark.height) * WIDEST_SPACE_IN_HEIGHTS) return false;
  return [lastLetter, box].some((before) => {
    const [shorter, taller] = [Math.min(before.height, mark.height), Math.max(before.height, mark.height)];
    const shared = Math.min(bottomOf(before), bottomOf(mark)) - Math.max(before.y, mark.y);
    const offset = Math.min(Math.abs(before.y - mark.y), Math.abs(bottomOf(before) - bottomOf(mark)));
    return (
      shared > shorter * NEXT_LETTER.leastShared &&
      (taller < shorter * NEXT_LETTER.mostRatio ||
        (taller < shorter * NEXT_LETTER.mostRatioIfAligned && offset < taller * NEXT_LETTER.mostOffset))
    );
  });
}

function isTuckedIn({ box }: Line, mark: Rect): boolean {
  const shared = Math.min(bottomOf(box), bottomOf(mark)) - Math.max(box.y, mark.y);
  return (
    mark.height < box.height &&
    shared > mark.height * PUNCTUATION.leastShared &&
    mark.x - box.x - box.width < box.height * PUNCTUATION.widestGap
  );
}

/** A rule between two tabs: thin, clear of the words on each side, and longer than their letters. */
function isDivider(mark: Rect, marks: Rect[]): boolean {
  if (mark.width * 5 > mark.height) return false;
  const beside = marks.filter(
    (other) => other !== mark && !gapBetween(mark, other, "y") && gapBetween(mark, other, "x") < mark.height,
  );
  // A small bar blurs to the width of an I, but it hangs below the line.
  const hangsBelow = beside.length > 1 && beside.every((other) => bottomOf(other) < bottomOf(mark));
  if (mark.width * 8 > mark.height && !hangsBelow) return false;
  return beside.every(
    (other) => other.height < mark.height * TALLEST_BESIDE_DIVIDER && gapBetween(mark, other, "x") > mark.height / 4,
  );
}

/** A small mark beside a tall one may be its punctuation or the start of a smaller line, so it is tried as both. */
function joinIntoLines(frame: Frame, marks: Rect[]): Rect[] {
  const lines: Line[] = [];
  for (const mark of marks.toSorted((a, b) => a.x - b.x)) {
    if (isDivider(mark, marks)) continue;
    const surface = surfaceAt(frame, centreOf(mark), mark.height);
    const isAcross = (line: Line): boolean =>
      line.surface !== surface && gapBetween(line.box, mark, "x") > mark.height / 2;
    const words = lines.filter((line) => isNextLetter(line, mark) && !isAcross(line));
    // What it follows may be an icon or a scrap, which would spoil the line.
    const startsLine = words.every(
      ({ box, lastLetter }) => box.height > mark.height * MUCH_TALLER && lastLetter.height > mark.height * MUCH_TALLER,
    );
    const hosts = lines.filter((line) => isTuckedIn(line, mark));
    for (const line of [...words, ...hosts]) line.box = union(line.box, mark);
    // The inside of an icon is no letter after it.
    for (const line of words) if (!contains(line.lastLetter, centreOf(mark))) line.lastLetter = mark;
    if (startsLine) lines.push({ box: mark, lastLetter: mark, surface });
  }
  return lines.map(({ box }) => box);
}

/** The tail of a line, the dot of an i, or the hole of an o. */
function isPartOf(label: Label, other: Label): boolean {
  const area = ({ box }: Label): number => box.width * box.height;
  if (area(other) <= area(label) || overlapArea(other.box, label.box) < area(label) * PART.leastInside) return false;
  // A word beside an icon stands by itself too.
  if (
    label.box.height < other.box.height * PART.tallestBesideIcon &&
    label.box.width > label.box.height * ASPECT.leastWord
  )
    return false;
  const isSamePrint =
    colourDistance(label.paper, other.paper) < 40 && label.box.height > other.box.height * PART.lowestOfSamePrint;
  return (
    isSamePrint ||
    (label.box.width < label.box.height * ASPECT.widestCharacter &&
      other.box.width > other.box.height * ASPECT.leastLine)
  );
}

/** A minus is too low to be a mark. */
function withMinus(frame: Frame, box: Rect): Rect {
  const before = lettersIn(frame, box, box.height * MINUS.reach).findLast(
    (letter) => letter.box.x + letter.box.width <= box.x,
  );
  const isMinus =
    before && isDash(before, box) && box.x - before.box.x - before.box.width < box.height * MINUS.widestGap;
  return isMinus ? union(box, before.box) : box;
}

export const findLabels: (frame: Frame) => Label[] = perFrame((frame) =>
  // Scraps of artwork lie on no even paper, and would drag the text beside them into their line.
  joinIntoLines(
    frame,
    findMarks(frame).filter((mark) => mark.height < 16 || paperAround(frame, mark).evenness > LEAST_EVENNESS.mark),
  )
    .flatMap((box): Label[] => {
      if (box.height < 6 || box.width < box.height * ASPECT.thinnest) return [];
      const { colour: paper, evenness } = paperAround(frame, box);
      if (evenness < LEAST_EVENNESS.label) return [];
      const plate = plateAround(frame, box);
      // A lone character counts only on a button; elsewhere it is a clue, a date or an icon.
      if (box.width < box.height * ASPECT.widestCharacter && !plate) return [];
      const ink = strongestInk(frame, box, paper);
      return Math.abs(luma(ink) - luma(paper)) < LEAST_CONTRAST ? [] : [{ box, paper, ink, plate }];
    })
    .filter((label, _, all) => !all.some((other) => isPartOf(label, other)))
    .sort((a, b) => b.box.height - a.box.height)
    .map((label) => ({ ...label, box: withMinus(frame, label.box) }))
    .sort((a, b) => a.box.y - b.box.y),
);

/** Labels that follow each other so closely that they may be the words of one line in a typewriter's font. */
export const widelySpacedLines: (frame: Frame) => Rect[] = perFrame((frame) => {
  const runs: Rect[][] = [];
  for (const { box } of findLabels(frame).toSorted((a, b) => a.box.x - b.box.x)) {
    const isBefore = (last: Rect): boolean =>
      Math.abs(centreOf(last).y - centreOf(box).y) < box.height / 2 &&
      gapBetween(last, box, "x") < WIDEST_TYPEWRITER_SPACE * Math.max(last.height, box.height);
    const run = runs.find((words) => isBefore(words[words.length - 1]));
    if (run) run.push(box);
    else runs.push([box]);
  }
  return runs.filter((words) => words.length > 1).map((words) => words.reduce(union));
});

/** What is written on each button whose paper is too uneven for it to count as a label. */
export const labelsOnShadedButtons: (frame: Frame) => Rect[] = perFrame((frame) =>
  findSurfaces(frame)
    .filter((button) => !findLabels(frame).some(({ box }) => contains(button, centreOf(box))))
    .flatMap((button) => {
      const marks = findMarks(frame).filter((mark) => contains(button, centreOf(mark)) && mark.height < button.height);
      return marks.length ? marks.reduce(union) : [];
    })
    .filter(({ width, height }) => width > ASPECT.leastOnButton * height),
);

const PRINTED_HEIGHT = 34;
const PRINTED_MARGIN = 10;

/** The label as black print on white at the size that Tesseract reads best. */
export function printed(frame: Frame, { box, paper, ink }: Label): Plane<Uint8Array> {
  const region = grown(box, box.height * CROP_MARGIN.across, box.height * CROP_MARGIN.down);
  const zoom = PRINTED_HEIGHT / region.height;
  const crop = resample(greyOf(frame), region, Math.round(region.width * zoom), PRINTED_HEIGHT);
  const [width, height] = [crop.width + 2 * PRINTED_MARGIN, crop.height + 2 * PRINTED_MARGIN];
  const data = new Uint8Array(width * height).fill(255);
  const [white, black] = [luma(paper), luma(ink)];
  for (let i = 0; i < crop.data.length; i++) {
    const darkness = ((crop.data[i] - white) / (black - white) - CLEAN_SHARE) / (1 - 2 * CLEAN_SHARE);
    const at = (Math.floor(i / crop.width) + PRINTED_MARGIN) * width + (i % crop.width) + PRINTED_MARGIN;
    data[at] = 255 - 17 * Math.round(15 * Math.min(1, Math.max(0, darkness)));
  }
  return { width, height, data };
}
