// The parts that a screen is built of: a dialog's card, and the bars round a game.
import { type Frame, perFrame } from "../base/frame.ts";
import { centreOf, clipped, grown, overlapArea, type Point, type Rect, scaled } from "../base/geometry.ts";
import { findBlobs } from "./blobs.ts";
import { colourAt, colourDistance, luma } from "./colour.ts";
import { greyOf } from "./plane.ts";
import { paperAround } from "./surround.ts";

const CARD = { samplesAcross: 160, samePaper: 26, leastWidthShare: 0.35, mostAreaShare: 0.8, leastFill: 0.3 };
/** A sheet that rests on the screen's edge is a card only if it is this much brighter than what it covers. */
const SHEET_CONTRAST = 40;
/** A bar's edge is a step in brightness along nearly all of a straight line. */
const EDGE = { leastStep: 9, leastShare: 0.85, samples: 60, reach: 2 };
/** In shares of the screen. A wider side bar counts only where it leaves the game a phone's shape. */
const BAR = { tallest: 0.14, widest: 0.08, phoneShape: 1.3 };
const LEAST_SHARE_ON_CARD = 0.9;
/** Shares of the screen: where the page above a bottom sheet is sampled, and how high the sheet may reach. */
const SHEET = { sampleAt: 0.02, highest: 0.25 };
/** From the middle, in heights of the screen: surely within a phone's picture. */
const PHONE_REACH = 0.12;
/** Of the game's width. */
const MOST_OFF_CENTRE = 0.07;

/** The panel of one colour that a button or line lies on, if that is a card over the rest of the screen. */
export function cardAround(frame: Frame, box: Rect): Rect | undefined {
  const step = Math.max(1, Math.min(frame.width, frame.height) / CARD.samplesAcross);
  const [width, height] = [Math.floor(frame.width / step), Math.floor(frame.height / step)];
  const paper = paperAround(frame, grown(box, 2)).colour;
  const data = new Uint8Array(width * height).map((_, i) => {
    const at = { x: ((i % width) + 0.5) * step, y: (Math.floor(i / width) + 0.5) * step };
    return colourDistance(colourAt(frame, at), paper) < CARD.samePaper ? 1 : 0;
  });
  const [panel] = findBlobs({ width, height, data }, 0, false)
    .blobs.filter((blob) => overlapArea(scaled(blob, step), box) > LEAST_SHARE_ON_CARD * box.width * box.height)
    .sort((a, b) => b.area - a.area);
  if (!panel || panel.area < CARD.leastFill * panel.width * panel.height) return undefined;
  const card = scaled(panel, step);
  const isSized =
    panel.width >= CARD.leastWidthShare * Math.min(width, height) &&
    panel.width * panel.height <= CARD.mostAreaShare * width * height &&
    card.height > 2 * box.height;
  if (!isSized || panel.width < width) return isSized ? card : undefined;
  const above = colourAt(frame, { x: frame.width * SHEET.sampleAt, y: card.y / 2 });
  return card.y > frame.height * SHEET.highest && luma(paper) - luma(above) > SHEET_CONTRAST ? card : undefined;
}

function isEdge(frame: Frame, pointAt: (share: number) => Point, across: Point): boolean {
  const { data, width } = greyOf(frame);
  const offset = (across.y * width + across.x) * EDGE.reach;
  let steps = 0;
  for (let i = 0.5; i < EDGE.samples; i++) {
    const { x, y } = pointAt(i / EDGE.samples);
    const at = Math.floor(y) * width + Math.floor(x);
    if (Math.abs(data[at] - data[at - offset]) >= EDGE.leastStep) steps++;
  }
  return steps >= EDGE.leastShare * EDGE.samples;
}

/** The first of the whole numbers from `from` towards `to` at which there is an edge; or else `to`. */
function firstEdge(from: number, to: number, isAt: (at: number) => boolean): number {
  const step = Math.sign(to - from);
  for (let at = Math.round(from); Math.abs(to - at) > 2 * EDGE.reach; at += step) if (isAt(at)) return at;
  return to;
}

/** The game's own columns: the frame without an emulator's side bar or advert panel. */
export const gameColumns: (frame: Frame) => Rect = perFrame((frame) => {
  const { width, height } = frame;
  const isAt = (x: number): boolean => isEdge(frame, (share) => ({ x, y: share * height }), { x: 1, y: 0 });
  const between = (margin: number): Rect => {
    const [left, right] = [firstEdge(margin, 0, isAt), firstEdge(width - margin, width, isAt)];
    return { x: left, y: 0, width: right - left, height };
  };
  const phone = width > height / BAR.phoneShape ? between(Math.max(0, width / 2 - height * PHONE_REACH)) : undefined;
  const isPhone = phone && height > phone.width * BAR.phoneShape;
  return isPhone ? phone : between(width * BAR.widest);
});

/** The game's columns without a title bar or a banner above or below. */
export const gameArea: (frame: Frame) => Rect = perFrame((frame) => {
  const columns = gameColumns(frame);
  const isAt = (y: number): boolean =>
    isEdge(frame, (share) => ({ x: columns.x + share * columns.width, y }), { x: 0, y: 1 });
  const top = firstEdge(frame.height * BAR.tallest, 0, isAt);
  const bottom = firstEdge(frame.height * (1 - BAR.tallest), frame.height, isAt);
  return clipped({ ...columns, y: top, height: bottom - top }, frame);
});

/** Whether a box is centred across the game, as a heading or its button is and a message in a chat is not. */
export function isCentred(frame: Frame, box: Rect, across: Rect = gameColumns(frame)): boolean {
  return Math.abs(centreOf(box).x - centreOf(across).x) < across.width * MOST_OFF_CENTRE;
}
