import type { Frame, Reading, Rect } from "tapwright";
import { halved, medianColour, type Rgb } from "tapwright/vision";
import { HIDDEN } from "../engine/level.ts";
import { bandsOf, marksOf, SAMPLINGS } from "./bands.ts";
import { contentsOf, GRAINS, type Layers, layersOf } from "./layers.ts";
import { obstacleIn, type Scene } from "./obstacles.ts";
import { findOutlines, gradientsOf, spansAt } from "./outlines.ts";
import { findTubes } from "./tubes.ts";
import { Walls } from "./walls.ts";

export interface SeenLevel extends Layers {
  /** In reading order. */
  boxes: Rect[];
}

const LARGE_FRAME = 1_400_000;
const FEWEST_TUBES = 3;
/** How unlike the scenery empty glass may be: clear first, lest a pale liquid be taken for glass. */
const GLASS_TINTS = [5.5, 13, 22];

/** The usual way to read layers, then one for large icons in them, then one for layers of any height. */
const WAYS = [
  { across: SAMPLINGS[0], grain: GRAINS[0] },
  { across: SAMPLINGS[1], grain: GRAINS[0] },
  { across: SAMPLINGS[0], grain: GRAINS[1] },
];

function layersIn(
  { frame, tubes, outlines: { silhouette } }: Scene,
  { across, grain }: (typeof WAYS)[number],
): Layers | undefined {
  const bands = tubes.map((tube) => bandsOf(frame, tube, spansAt(silhouette, tube.height), across));
  const marks = tubes.map((tube, i) => (bands[i].some(({ isMarked }) => isMarked) ? marksOf(frame, tube) : []));
  for (const glass of GLASS_TINTS) {
    const contents = bands.map((own, i) => contentsOf(own, tubes[i], glass, grain));
    const layers = layersOf({ contents, marks, heights: tubes.map(({ height }) => height), usual: silhouette }, grain);
    if (layers) return layers;
  }
  return undefined;
}

function readAtFullSize(frame: Frame): Reading<SeenLevel> {
  const gradients = gradientsOf(frame);
  const scenes: Scene[] = [];
  const judged = (scene: Scene, layers: Layers): Reading<SeenLevel> =>
    obstacleIn(scene, layers.palette.has(HIDDEN)) ?? { kind: "found", value: { ...layers, boxes: scene.tubes } };
  for (const outlines of findOutlines(gradients).slice(0, 3)) {
    const walls = new Walls(gradients, outlines);
    const scene = { frame, outlines, walls, tubes: findTubes(gradients, outlines, walls) };
    if (scene.tubes.length < FEWEST_TUBES) continue;
    const layers = layersIn(scene, WAYS[0]);
    if (layers) return judged(scene, layers);
    scenes.push(scene);
  }
  const [first] = scenes;
  if (!first) return { kind: "absent", reason: "No tubes show." };
  const obstacle = obstacleIn(first, false);
  if (obstacle) return obstacle;
  for (const way of WAYS.slice(1)) {
    const layers = layersIn(first, way);
    // With hidden layers too little is checked to trust a less usual way.
    if (layers && !layers.palette.has(HIDDEN)) return judged(first, layers);
  }
  return {
    kind: "doubtful",
    reason: `${first.tubes.length} tubes show, but their colours, as read, do not fill whole tubes.`,
  };
}

/** Finds the tubes anywhere in a picture. A reading is given only if its colours add up. */
export function readLevel(frame: Frame): Reading<SeenLevel> {
  const quick = frame.width * frame.height > LARGE_FRAME ? readLevel(halved(frame)) : undefined;
  if (quick?.kind === "doubtful" && quick.advice) return quick;
  if (quick?.kind !== "found") return readAtFullSize(frame);
  const { boxes, ruler } = quick.value;
  const doubled = boxes.map(({ x, y, width, height }) => ({
    x: x * 2,
    y: y * 2,
    width: width * 2,
    height: height * 2,
  }));
  return {
    kind: "found",
    value: { ...quick.value, boxes: doubled, ruler: { foot: ruler.foot * 2, unit: ruler.unit * 2 } },
  };
}

/** The middle of one layer's place. */
export function slotOf({ boxes, ruler }: SeenLevel, tube: number, layer: number): Rect {
  const { x, y, width, height } = boxes[tube];
  return {
    x: x + width * 0.2,
    y: y + height - ruler.foot - (layer + 0.7) * ruler.unit,
    width: width * 0.6,
    height: ruler.unit * 0.4,
  };
}

export function colourInSlot(frame: Frame, level: SeenLevel, tube: number, layer: number): Rgb {
  return medianColour(frame, slotOf(level, tube, layer));
}
