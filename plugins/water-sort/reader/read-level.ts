import type { Frame, Reading, Rect } from "tapwright";
import { halved, medianColour, type Rgb } from "tapwright/vision";
import { bandsOf } from "./bands.ts";
import { contentsOf, type Layers, layersOf } from "./layers.ts";
import { findOutlines, gradientsOf } from "./outlines.ts";
import { findTubes, obstruction } from "./tubes.ts";

export interface SeenLevel extends Layers {
  /** In reading order. */
  boxes: Rect[];
}

const LARGE_FRAME = 1_400_000;
const FEWEST_TUBES = 3;
/** How unlike the scenery empty glass may be: clear first, lest a pale liquid be taken for glass. */
const GLASS_TINTS = [5.5, 13, 22];

function readAtFullSize(frame: Frame): Reading<SeenLevel> {
  const gradients = gradientsOf(frame);
  let reading: Reading<SeenLevel> = { kind: "absent", reason: "No tubes show." };
  for (const outlines of findOutlines(gradients).slice(0, 3)) {
    const boxes = findTubes(gradients, outlines);
    if (boxes.length < FEWEST_TUBES) continue;
    const bands = boxes.map((box) => bandsOf(frame, box, outlines.silhouette));
    const obstacle = obstruction(boxes, outlines);
    if (obstacle) return { kind: "doubtful", reason: `A level shows, but ${obstacle}.` };
    for (const glass of GLASS_TINTS) {
      const layers = layersOf(
        bands.map((own) => contentsOf(own, boxes[0], glass)),
        boxes[0],
      );
      if (layers) return { kind: "found", value: { ...layers, boxes } };
    }
    if (reading.kind === "absent")
      reading = {
        kind: "doubtful",
        reason: `${boxes.length} tubes show, but their colours, as read, do not fill whole tubes.`,
      };
  }
  return reading;
}

/** Finds the tubes anywhere in a picture. A reading is given only if its colours add up. */
export function readLevel(frame: Frame): Reading<SeenLevel> {
  const quick = frame.width * frame.height > LARGE_FRAME ? readLevel(halved(frame)) : undefined;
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
