import { type Frame, perFrame } from "../base/frame.ts";
import { clamp, type Rect } from "../base/geometry.ts";
import { luma, type Rgb } from "./colour.ts";
import { findMarks } from "./marks.ts";
import { greyOf, resample } from "./plane.ts";
import { paperAround, strongestInk } from "./surround.ts";

export type IconShape = "cross" | "chevron-left" | "chevron-right" | "square" | "play";

/** A plain symbol on even paper. */
export interface Icon {
  shape: IconShape;
  box: Rect;
  paper: Rgb;
  ink: Rgb;
  /** How far its brightness is from the paper's: 0 to 255. */
  contrast: number;
}

const SIDE = 14;

/** How far a point of the unit square lies from each outline's strokes. */
const DISTANCE_TO: Record<Exclude<IconShape, "square" | "play">, (x: number, y: number) => number> = {
  cross: (x, y) => Math.min(Math.abs(x - y), Math.abs(x + y - 1)) / Math.SQRT2,
  "chevron-left": (x, y) => Math.abs(x - 0.12 - 1.6 * Math.abs(y - 0.5)) / 1.6,
  "chevron-right": (x, y) => Math.abs(0.88 - x - 1.6 * Math.abs(y - 0.5)) / 1.6,
};

/** Whether the strokes are all inked and the ink is all on the strokes. */
function follows(ink: Float32Array, distanceTo: (x: number, y: number) => number): boolean {
  let [total, near, strokePixels, inked] = [0, 0, 0, 0];
  for (let i = 0; i < ink.length; i++) {
    const away = distanceTo(((i % SIDE) + 0.5) / SIDE, (Math.floor(i / SIDE) + 0.5) / SIDE);
    total += ink[i];
    if (away < 0.17) near += ink[i];
    if (away < 0.04) strokePixels++;
    if (away < 0.04 && ink[i] > 0.2) inked++;
  }
  return near > 0.9 * total && inked > 0.8 * strokePixels;
}

/** Solid, and pointing right. */
function isTriangle(ink: Float32Array): boolean {
  const wrong = ink.filter((value, i) => {
    const depth = 1 - ((i % SIDE) + 0.5) / SIDE - 2 * Math.abs((Math.floor(i / SIDE) + 0.5) / SIDE - 0.5);
    return Math.abs(depth) > 0.2 && value > 0.5 !== depth > 0;
  });
  return wrong.length < 0.04 * ink.length;
}

/** The plain icon that fills `box`, if one does. */
function iconIn(frame: Frame, box: Rect, paper: Rgb): Icon | undefined {
  const paperLuma = luma(paper);
  const difference = resample(greyOf(frame), box, SIDE, SIDE).data.map((value) => Math.abs(value - paperLuma));
  const contrast = Math.max(...difference);
  const ink = difference.map((value) => clamp((value / contrast - 0.2) / 0.8, 0, 1));
  const aspect = box.width / box.height;
  const named = (shape: IconShape): Icon => ({ shape, box, paper, ink: strongestInk(frame, box, paper), contrast });
  if (aspect > 0.6 && aspect < 1.2 && isTriangle(ink)) return named("play");
  if (aspect > 0.78 && aspect < 1.28) {
    // The outermost pixels may be blur; a disc still lacks the corners within them.
    if (
      ink.every((value, i) => value > 0.3 || [i % SIDE, Math.floor(i / SIDE)].some((at) => at === 0 || at === SIDE - 1))
    )
      return named("square");
    if (follows(ink, DISTANCE_TO.cross)) return named("cross");
  }
  if (aspect < 0.35 || aspect > 0.8) return undefined;
  const chevron = (["chevron-left", "chevron-right"] as const).find((shape) => follows(ink, DISTANCE_TO[shape]));
  return chevron && named(chevron);
}

/** Crosses, chevrons, and solid squares and triangles, of any size and colour, each on even paper. */
export const findIcons: (frame: Frame) => Icon[] = perFrame((frame) =>
  findMarks(frame).flatMap((box) => {
    if (box.height < 6 || box.width > box.height * 1.3 || box.width < box.height * 0.35) return [];
    const { colour, evenness } = paperAround(frame, box);
    return (evenness > 0.7 && iconIn(frame, box, colour)) || [];
  }),
);
