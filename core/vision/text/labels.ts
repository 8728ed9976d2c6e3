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
    return shared > shorter * 0.6 && (taller < shorter * 1.35 || (taller < shorter * 1.9 && offset < taller * 0.13));
  });
}

function isTuckedIn({ box }: Line, mark: Rect): boolean {
  const shared = Math.min(bottomOf(box), bottomOf(mark)) - Math.max(box.y, mark.y);
  return mark.height < box.height && shared > mark.height * 0.4 && mark.x - box.x - box.width < box.height * 0.35;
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
  return beside.every((other) => other.height < mark.height * 0.85 && gapBetween(mark, other, "x") > mark.height / 4);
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
      ({ box, lastLetter }) => box.height > mark.height * 1.4 && lastLetter.height > mark.height * 1.4,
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
  if (area(other) <= area(label) || overlapArea(other.box, label.box) < area(label) * 0.8) return false;
  // A word beside an icon stands by itself too.
  if (label.box.height < other.box.height * 0.8 && label.box.width > label.box.height * 2.2) return false;
  const isSamePrint = colourDistance(label.paper, other.paper) < 40 && label.box.height > other.box.height * 0.45;
  return isSamePrint || (label.box.width < label.box.height * 1.15 && other.box.width > other.box.height * 1.4);
}

/** A minus is too low to be a mark. */
function withMinus(frame: Frame, box: Rect): Rect {
  const before = lettersIn(frame, box, box.height * 1.5).findLast((letter) => letter.box.x + letter.box.width <= box.x);
  const isMinus = before && isDash(before, box) && box.x - before.box.x - before.box.width < box.height * 0.7;
  return isMinus ? union(box, before.box) : box;
}

export const findLabels: (frame: Frame) => Label[] = perFrame((frame) =>
  // Scraps of artwork lie on no even paper, and would drag the text beside them into their line.
  joinIntoLines(
    frame,
    findMarks(frame).filter((mark) => mark.height < 16 || paperAround(frame, mark).evenness > 0.62),
  )
    .flatMap((box): Label[] => {
      if (box.height < 6 || box.width < box.height * 0.2) return [];
      const { colour: paper, evenness } = paperAround(frame, box);
      if (evenness < 0.7) return [];
      const plate = plateAround(frame, box);
      // A lone character counts only on a button; elsewhere it is a clue, a date or an icon.
      if (box.width < box.height * 1.15 && !plate) return [];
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
    .filter(({ width, height }) => width > 1.5 * height),
);

const PRINTED_HEIGHT = 34;
const PRINTED_MARGIN = 10;

/** The label as black print on white at the size that Tesseract reads best. */
export function printed(frame: Frame, { box, paper, ink }: Label): Plane<Uint8Array> {
  const region = grown(box, box.height * 0.1, box.height * 0.14);
  const zoom = PRINTED_HEIGHT / region.height;
  const crop = resample(greyOf(frame), region, Math.round(region.width * zoom), PRINTED_HEIGHT);
  const [width, height] = [crop.width + 2 * PRINTED_MARGIN, crop.height + 2 * PRINTED_MARGIN];
  const data = new Uint8Array(width * height).fill(255);
  const [white, black] = [luma(paper), luma(ink)];
  for (let i = 0; i < crop.data.length; i++) {
    const darkness = ((crop.data[i] - white) / (black - white) - 0.15) / 0.7;
    const at = (Math.floor(i / crop.width) + PRINTED_MARGIN) * width + (i % crop.width) + PRINTED_MARGIN;
    data[at] = 255 - 17 * Math.round(15 * Math.min(1, Math.max(0, darkness)));
  }
  return { width, height, data };
}
