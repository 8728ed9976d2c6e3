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
  "chevron-left": (x, y) => Math.abs(x - CHEVRON.inset - CHEVRON.slope * Math.abs(y - 0.5)) / CHEVRON.slope,
  "chevron-right": (x, y) => Math.abs(1 - CHEVRON.inset - x - CHEVRON.slope * Math.abs(y - 0.5)) / CHEVRON.slope,
};
/** In the unit square: how far its point is from the side, and its arms' run for each rise. */
const CHEVRON = { inset: 0.12, slope: 1.6 };
/** In the unit square: how far from a stroke ink still belongs to it, and its core. */
const STROKE = { reach: 0.17, core: 0.04 };
/** The share of the ink that is on the strokes, and of their cores that is inked. */
const FIT = { leastOnStrokes: 0.9, leastInked: 0.8 };
/** The blur at its edge, and the share of pixels that may be wrong. */
const TRIANGLE = { edge: 0.2, mostWrong: 0.04 };
/** Of an icon's contrast. */
const INK = { faintest: 0.2, solid: 0.3 };
const TRIANGLE_ASPECT = { least: 0.6, most: 1.2 };
const SQUARE_ASPECT = { least: 0.78, most: 1.28 };
const CHEVRON_ASPECT = { least: 0.35, most: 0.8 };
const WIDEST_ASPECT = 1.3;
const LEAST_EVENNESS = 0.7;

/** Whether the strokes are all inked and the ink is all on the strokes. */
function follows(ink: Float32Array, distanceTo: (x: number, y: number) => number): boolean {
  let [total, near, strokePixels, inked] = [0, 0, 0, 0];
  for (let i = 0; i < ink.length; i++) {
    const away = distanceTo(((i % SIDE) + 0.5) / SIDE, (Math.floor(i / SIDE) + 0.5) / SIDE);
    total += ink[i];
    if (away < STROKE.reach) near += ink[i];
    if (away < STROKE.core) strokePixels++;
    if (away < STROKE.core && ink[i] > INK.faintest) inked++;
  }
  return near > FIT.leastOnStrokes * total && inked > FIT.leastInked * strokePixels;
}

/** Solid, and pointing right. */
function isTriangle(ink: Float32Array): boolean {
  const wrong = ink.filter((value, i) => {
    const depth = 1 - ((i % SIDE) + 0.5) / SIDE - 2 * Math.abs((Math.floor(i / SIDE) + 0.5) / SIDE - 0.5);
    return Math.abs(depth) > TRIANGLE.edge && value > 0.5 !== depth > 0;
  });
  return wrong.length < TRIANGLE.mostWrong * ink.length;
}

/** The plain icon that fills `box`, if one does. */
function iconIn(frame: Frame, box: Rect, paper: Rgb): Icon | undefined {
  const paperLuma = luma(paper);
  const difference = resample(greyOf(frame), box, SIDE, SIDE).data.map((value) => Math.abs(value - paperLuma));
  const contrast = Math.max(...difference);
  const ink = difference.map((value) => clamp((value / contrast - INK.faintest) / (1 - INK.faintest), 0, 1));
  const aspect = box.width / box.height;
  const named = (shape: IconShape): Icon => ({ shape, box, paper, ink: strongestInk(frame, box, paper), contrast });
  if (aspect > TRIANGLE_ASPECT.least && aspect < TRIANGLE_ASPECT.most && isTriangle(ink)) return named("play");
  if (aspect > SQUARE_ASPECT.least && aspect < SQUARE_ASPECT.most) {
    // The outermost pixels may be blur; a disc still lacks the corners within them.
    if (
      ink.every(
        (value, i) => value > INK.solid || [i % SIDE, Math.floor(i / SIDE)].some((at) => at === 0 || at === SIDE - 1),
      )
    )
      return named("square");
    if (follows(ink, DISTANCE_TO.cross)) return named("cross");
  }
  if (aspect < CHEVRON_ASPECT.least || aspect > CHEVRON_ASPECT.most) return undefined;
  const chevron = (["chevron-left", "chevron-right"] as const).find((shape) => follows(ink, DISTANCE_TO[shape]));
  return chevron && named(chevron);
}

/** Crosses, chevrons, and solid squares and triangles, of any size and colour, each on even paper. */
export const findIcons: (frame: Frame) => Icon[] = perFrame((frame) =>
  findMarks(frame).flatMap((box) => {
    if (box.height < 6 || box.width > box.height * WIDEST_ASPECT || box.width < box.height * CHEVRON_ASPECT.least)
      return [];
    const { colour, evenness } = paperAround(frame, box);
    return (evenness > LEAST_EVENNESS && iconIn(frame, box, colour)) || [];
  }),
);
