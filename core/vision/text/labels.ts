import { luma, type Rgb } from "../colour.ts";
import { type Frame, perFrame } from "../frame.ts";
import { grown, type Rect, union } from "../geometry.ts";
import { findMarks } from "../marks.ts";
import { greyOf, type Plane, resample } from "../plane.ts";
import { paperAround, plateAround, strongestInk } from "../surround.ts";

/** A region that looks like a line of text. */
export interface Label {
  box: Rect;
  paper: Rgb;
  ink: Rgb;
  plate?: Rect;
}

const WIDEST_SPACE_IN_HEIGHTS = 0.8;
const LEAST_CONTRAST = 22;
/** Bounds the time spent on a busy picture; the tallest labels are kept. */
const MOST_LABELS = 120;

function continues(line: Rect, mark: Rect): boolean {
  const shared = Math.min(line.y + line.height, mark.y + mark.height) - Math.max(line.y, mark.y);
  const [shorter, taller] = [Math.min(line.height, mark.height), Math.max(line.height, mark.height)];
  const gap = mark.x - line.x - line.width;
  if (mark.height < line.height / 2) return shared > shorter * 0.4 && gap < taller * 0.35;
  return shared > shorter * 0.6 && taller < shorter * 1.9 && gap < taller * WIDEST_SPACE_IN_HEIGHTS;
}

function joinIntoLines(marks: Rect[]): Rect[] {
  const lines: Rect[] = [];
  for (const mark of marks.toSorted((a, b) => a.x - b.x)) {
    const index = lines.findLastIndex((line) => continues(line, mark));
    if (index < 0) lines.push(mark);
    else lines[index] = union(lines[index], mark);
  }
  return lines;
}

export const findLabels: (frame: Frame) => Label[] = perFrame((frame) =>
  joinIntoLines(findMarks(frame))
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
    .sort((a, b) => b.box.height - a.box.height)
    .slice(0, MOST_LABELS)
    .sort((a, b) => a.box.y - b.box.y),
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
