import type { Frame } from "../../../base/frame.ts";
import type { Point, Rect } from "../../../base/geometry.ts";
import { type Blob, findBlobs } from "../../../vision/blobs.ts";
import { levelled, type Strip, uprightStrip } from "../../../vision/text/strip.ts";
import { network } from "./network.ts";

const detector = network("ch_PP-OCRv4_det_infer.onnx", {
  means: [0.485, 0.456, 0.406],
  spreads: [0.229, 0.224, 0.225],
});

/** The model takes sides that are multiples of this. */
const STRIDE = 32;
/** The model marks the core of each line with the chance that it is text. */
const CORE = { leastChance: 0.3, leastMeanChance: 0.5, leastSide: 2 };
/** A core grows back into its line by this many times its area over its perimeter. */
const GROWTH = 1.6;
/** In radians. Less may be only the outline of level letters; more is not a line to be read across. */
const SLANT = { least: 0.05, most: 0.8, leastElongation: 2.5 };

/** The direction in which points spread most, if they clearly lie along one. */
function slantOf(points: Point[], mean: Point): number {
  let [xx, xy, yy] = [0, 0, 0];
  for (const { x, y } of points) {
    xx += (x - mean.x) ** 2;
    xy += (x - mean.x) * (y - mean.y);
    yy += (y - mean.y) ** 2;
  }
  const angle = Math.atan2(2 * xy, xx - yy) / 2;
  const difference = Math.hypot(xx - yy, 2 * xy);
  const elongation = Math.sqrt((xx + yy + difference) / (xx + yy - difference));
  const isSlanted = Math.abs(angle) > SLANT.least && Math.abs(angle) < SLANT.most;
  return isSlanted && elongation > SLANT.leastElongation ? angle : 0;
}

/** The tightest strip round some pixels. */
function stripRound(points: Point[]): Strip {
  const mean = { x: 0, y: 0 };
  for (const { x, y } of points) {
    mean.x += x / points.length;
    mean.y += y / points.length;
  }
  const angle = slantOf(points, mean);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  let [start, end, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const { x, y } of points) {
    [start, end] = [Math.min(start, x * cos + y * sin), Math.max(end, x * cos + y * sin)];
    [top, bottom] = [Math.min(top, y * cos - x * sin), Math.max(bottom, y * cos - x * sin)];
  }
  const [along, down] = [(start + end) / 2, (top + bottom) / 2];
  const centre = { x: along * cos - down * sin, y: along * sin + down * cos };
  return { centre, width: end - start + 1, height: bottom - top + 1, angle };
}

function pixelsIn(blob: Blob, labels: Int32Array, stride: number): Point[] {
  const points: Point[] = [];
  for (let y = blob.y; y < blob.y + blob.height; y++)
    for (let x = blob.x; x < blob.x + blob.width; x++) if (labels[y * stride + x] === blob.label) points.push({ x, y });
  return points;
}

/** The lines of text in an area, each with a margin. The area is looked at `zoom` times its size. */
export async function detectLines(frame: Frame, area: Rect, zoom: number): Promise<Strip[]> {
  const [width, height] = [area.width, area.height].map((side) => Math.ceil((side * zoom) / STRIDE) * STRIDE);
  const seen = { ...uprightStrip(area), width: width / zoom, height: height / zoom };
  const chances = await detector(levelled(frame, seen, { width, height }));
  const { blobs, labels } = findBlobs({ width, height, data: chances }, CORE.leastChance);
  return blobs.flatMap((blob) => {
    const points = pixelsIn(blob, labels, width);
    const meanChance = points.reduce((total, { x, y }) => total + chances[y * width + x], 0) / points.length;
    const core = stripRound(points);
    if (meanChance < CORE.leastMeanChance || Math.min(core.width, core.height) < CORE.leastSide) return [];
    const margin = (GROWTH * core.width * core.height) / (2 * (core.width + core.height));
    return {
      centre: {
        x: seen.centre.x + (core.centre.x + 0.5 - width / 2) / zoom,
        y: seen.centre.y + (core.centre.y + 0.5 - height / 2) / zoom,
      },
      width: (core.width + 2 * margin) / zoom,
      height: (core.height + 2 * margin) / zoom,
      angle: core.angle,
    };
  });
}
