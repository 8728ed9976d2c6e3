// A line's ink, letter by letter, to check a reading against.
import { crop, type Frame } from "../../base/frame.ts";
import { clipped, grown, type Rect } from "../../base/geometry.ts";
import { runsWhere, sum } from "../../base/statistics.ts";
import { luma, type Rgb } from "../colour.ts";
import { boundsAbove, greyOf, type Plane } from "../plane.ts";
import { paperAround, strongestInk } from "../surround.ts";

/** A letter, or several that touch. */
export interface Letter {
  box: Rect;
  colour: Rgb;
  /** 1 for ink, over `box`. */
  mask: Plane;
}

/** On less even paper than this, ink cannot be told from artwork. */
const LEAST_EVENNESS = 0.9;
const INK_SHARE = 0.45;
/** In heights of the line, above and below. */
const MARGIN = 0.1;
/** Its thickness and its middle's place in heights of the line, and its width over its thickness. */
const DASH = { thickest: 0.25, highest: 0.35, lowest: 0.75, leastAspect: 1.4 };

/** The letters of a line on even paper, and whatever else lies within `reach` pixels of its ends. */
export function lettersIn(frame: Frame, line: Rect, reach: number): Letter[] {
  const { colour: paper, evenness } = paperAround(frame, line);
  if (evenness < LEAST_EVENNESS) return [];
  const area = clipped(grown(line, reach, line.height * MARGIN), frame);
  const [paperLuma, inkLuma] = [luma(paper), luma(strongestInk(frame, line, paper))];
  const { width, height, data } = greyOf(crop(frame, area));
  const ink = {
    width,
    height,
    data: data.map((value) => Number((value - paperLuma) / (inkLuma - paperLuma) > INK_SHARE)),
  };
  const boundsOfColumns = (from: number, to: number): Rect | undefined =>
    boundsAbove(ink, { x: from, y: 0, width: to - from, height }, 0);
  return runsWhere(width, (x) => boundsOfColumns(x, x + 1) !== undefined).flatMap(([from, to]) => {
    const own = boundsOfColumns(from, to) as Rect;
    // The edge of a button runs through the whole band.
    if (own.height === height) return [];
    const box = { ...own, x: area.x + own.x, y: area.y + own.y };
    const pixelAt = (i: number): number =>
      ink.data[(own.y + Math.floor(i / own.width)) * width + own.x + (i % own.width)];
    const mask = { ...own, data: new Uint8Array(own.width * own.height).map((_, i) => pixelAt(i)) };
    return { box, colour: strongestInk(frame, box, paper), mask };
  });
}

/** The share of each of a letter's rows that is ink, between two shares of its width. */
export function rowsOf({ mask: { width, height, data } }: Letter, from = 0, to = 1): number[] {
  const left = Math.floor(from * width);
  const right = Math.max(left + 1, Math.round(to * width));
  return Array.from(
    { length: height },
    (_, y) => sum(data.subarray(y * width + left, y * width + right)) / (right - left),
  );
}

export function densityOf({ mask }: Letter): number {
  return sum(mask.data) / mask.data.length;
}

/** A minus, against letters of this box's height. */
export function isDash({ box }: Letter, line: Rect): boolean {
  const middle = (box.y + box.height / 2 - line.y) / line.height;
  return (
    box.height < line.height * DASH.thickest &&
    box.width > box.height * DASH.leastAspect &&
    box.width < line.height &&
    middle > DASH.highest &&
    middle < DASH.lowest
  );
}
