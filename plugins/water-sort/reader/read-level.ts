import type { Frame, Reading, Rect } from "tapwright";
import { centreOf } from "tapwright";
import { appearanceOf, grown, medianColour, type Rgb, readHalvedFirst, scaled } from "tapwright/vision";
import { HIDDEN } from "../engine/level.ts";
import { isExactIn, layersOfAnyHeight } from "./any-height.ts";
import { ballsIn } from "./balls.ts";
import { ALL_ACROSS, type Band, bandsOf, CLEAR_OF_ICONS, marksOf } from "./bands.ts";
import { contentsOf, contentsUnderSolidSpace, type Layers, layersOf, type MeasuredTubes } from "./layers.ts";
import { obstacleIn, type Scene } from "./obstacles.ts";
import { findOutlines, findOutlinesByShade, type Gradients, gradientsOf, type Outlines, spansAt } from "./outlines.ts";
import { difference } from "./perception.ts";
import { findTubes } from "./tubes.ts";
import { Walls } from "./walls.ts";

export interface SeenLevel extends Layers {
  /** In reading order. */
  boxes: Rect[];
}

const LARGE_FRAME = 1_400_000;
/** So few may add up by chance in part of a level. */
const FEW_COLOURS = 3;
const SAME_AS_GLASS = 2;
const FEWEST_TUBES = 3;
/** From a layer's middle, as a share of its height or width. */
const ICON_REACH = 0.22;
/** In pixels. A larger picture of such tubes would show no more. */
const AMPLE_WIDTH = 60;
/** How unlike the background empty glass may be: clear first, lest a pale liquid be taken for glass. */
const GLASS_TINTS = [5.5, 13, 22];
/** In tube widths: how much of the lowest layer may be out of sight. */
const UNSEEN = { behindOutline: 0.07, inRoundFoot: 0.15 };
/** Shares of a tube's width, and of a layer. */
const SLOT = { width: 0.6, height: 0.4 };

/** Whether the colours change at the same shares of a tube. */
function isSameDivision(a: Layers, b: Layers): boolean {
  const sharesOf = ({ tubes, capacity }: Layers): number[] =>
    tubes.flatMap((tube) => tube.flatMap((name, i) => (name === tube[i + 1] ? [] : (i + 1) / Number(capacity))));
  const others = sharesOf(b);
  return sharesOf(a).every((share, i) => Math.abs(share - others[i]) < 1e-9);
}

function iconsIn(frame: Frame, boxes: Rect[]): MeasuredTubes["lookAt"] {
  return (ruler, tube, layer) => {
    const middle = centreOf(slotOf({ boxes, ruler }, tube, layer));
    return appearanceOf(
      frame,
      grown({ ...middle, width: 0, height: 0 }, Math.min(boxes[tube].width, ruler.unit) * ICON_REACH),
    );
  };
}

/** Layers of any height can come near to a few of one height, so an exact count in a finer unit wins. */
function layersIn({ frame, tubes, outlines: { silhouette } }: Scene, across: number[]): Layers | undefined {
  const bands = tubes.map((tube) => bandsOf(frame, tube, spansAt(silhouette, tube.height), across));
  const marks = tubes.map((tube, i) => (bands[i].some(({ isMarked }) => isMarked) ? marksOf(frame, tube) : []));
  const heights = tubes.map(({ height }) => height);
  const isPlausible = (layers: Layers | undefined, contents: Band[][]): layers is Layers => {
    const empties = bands.flatMap((own, i) =>
      contents[i].length ? [] : own.filter(({ from, to }) => to - from > heights[i] / 2),
    );
    const isGlass = (colour: Rgb): boolean => empties.some((band) => difference(band.colour, colour) < SAME_AS_GLASS);
    return layers !== undefined && ![...layers.palette.values()].some(isGlass);
  };
  const exactly = (contents: Band[][], unseen: number): Layers | undefined =>
    new Set(heights).size === 1 ? layersOfAnyHeight(contents, silhouette.height, unseen) : undefined;
  const inGlass = GLASS_TINTS.map((glass) => bands.map((own, i) => contentsOf(own, tubes[i], glass)));
  const inSolid = contentsUnderSolidSpace(inGlass[0], tubes);
  for (const contents of inSolid ? [...inGlass, inSolid] : inGlass) {
    const even = layersOf({ contents, marks, heights, usual: silhouette, lookAt: iconsIn(frame, tubes) });
    if (!isPlausible(even, contents)) continue;
    const exact = exactly(contents, 0);
    if (!exact || isSameDivision(exact, even)) return even;
    // With few edges left, some fine unit always fits a lowest layer that looks a little short.
    const unseen = silhouette.width * UNSEEN.behindOutline;
    return isExactIn(Number(even.capacity), contents, silhouette.height, unseen) ? even : exact;
  }
  // Here a thin top band is a layer, and no surface.
  const liquids = bands.map((own) => own.filter(({ contrast }) => contrast > GLASS_TINTS[0]));
  const exact = exactly(liquids, silhouette.width * UNSEEN.inRoundFoot);
  return isPlausible(exact, liquids) ? exact : undefined;
}

function ballLayersIn({ frame, tubes, outlines }: Scene, { either }: Gradients): Layers | undefined {
  const contents = ballsIn(frame, either, tubes);
  const heights = tubes.map(({ height }) => height);
  return (
    contents &&
    layersOf({
      contents,
      marks: tubes.map(() => []),
      heights,
      usual: outlines.silhouette,
      lookAt: iconsIn(frame, tubes),
    })
  );
}

function* likelyOutlines(frame: Frame, gradients: Gradients): Generator<Outlines> {
  yield* findOutlines(gradients).slice(0, 3);
  yield* findOutlinesByShade(frame, gradients).slice(0, 2);
}

function readAtFullSize(frame: Frame): Reading<SeenLevel> {
  const gradients = gradientsOf(frame);
  const scenes: Scene[] = [];
  const judged = (scene: Scene, layers: Layers): Reading<SeenLevel> =>
    obstacleIn(scene, layers.palette.has(HIDDEN) || layers.palette.size <= FEW_COLOURS) ?? {
      kind: "found",
      value: { ...layers, boxes: scene.tubes },
    };
  for (const outlines of likelyOutlines(frame, gradients)) {
    const walls = new Walls(gradients, outlines);
    const scene = { frame, outlines, walls, tubes: findTubes(gradients, outlines, walls) };
    if (scene.tubes.length < FEWEST_TUBES) continue;
    const layers = layersIn(scene, ALL_ACROSS);
    if (layers) return judged(scene, layers);
    scenes.push(scene);
  }
  const [first] = scenes;
  if (!first) return { kind: "absent", reason: "No tubes show." };
  for (const scene of scenes) {
    const balls = ballLayersIn(scene, gradients);
    if (balls) return judged(scene, balls);
  }
  const obstacle = obstacleIn(first, false);
  if (obstacle) return obstacle;
  const layers = layersIn(first, CLEAR_OF_ICONS);
  // With hidden layers too little is checked to trust a less usual way.
  if (layers && !layers.palette.has(HIDDEN)) return judged(first, layers);
  return {
    kind: "doubtful",
    reason: `${first.tubes.length} tubes show, but their colours, as read, do not fill whole tubes.`,
    advice: first.tubes[0].width >= AMPLE_WIDTH ? "Check that every tube is at rest and uncovered." : undefined,
  };
}

/** Finds the tubes anywhere in a picture. A reading is given only if its colours add up. */
export function readLevel(frame: Frame): Reading<SeenLevel> {
  return readHalvedFirst(frame, readAtFullSize, {
    largePixels: LARGE_FRAME,
    doubled: ({ boxes, ruler, ...level }) => ({
      ...level,
      boxes: boxes.map((box) => scaled(box, 2)),
      ruler: { foot: ruler.foot * 2, unit: ruler.unit * 2 },
    }),
    isFinal: (reading) => reading.kind === "found" || (reading.kind === "doubtful" && reading.advice !== undefined),
  });
}

/** The middle of one layer's place. */
export function slotOf({ boxes, ruler }: Pick<SeenLevel, "boxes" | "ruler">, tube: number, layer: number): Rect {
  const { x, y, width, height } = boxes[tube];
  return {
    x: x + (width * (1 - SLOT.width)) / 2,
    y: y + height - ruler.foot - (layer + (1 + SLOT.height) / 2) * ruler.unit,
    width: width * SLOT.width,
    height: ruler.unit * SLOT.height,
  };
}

export function colourInSlot(frame: Frame, level: SeenLevel, tube: number, layer: number): Rgb {
  return medianColour(frame, slotOf(level, tube, layer));
}
