import type { Point, Rect } from "tapwright";
import { median, type Plane, runsWhere } from "tapwright/vision";
import type { Gradients, Outlines } from "./outlines.ts";

/** In tube widths: where the background beside a tube is sampled. */
const BESIDE = [0.1, 0.16];
/** Of the outlines' own threshold. */
const FAINT_WALL = 0.55;
/** Where a wall is sampled, in shares of its height from its top. */
const ALONG_WALL = {
  first: 0.1,
  step: 0.045,
  forStrength: [0.2, 0.35, 0.5, 0.65, 0.8],
  pastEnds: [-0.14, -0.09, -0.04, 1.04, 1.09, 1.14],
};
/** Of a wall's strength, and of a tube's height. */
const BACKGROUND_LINE = { leastStrength: 0.6, leastLength: 1.4 };
/** Of a tube's height. */
const BUSY_PART = { top: 0.15, height: 0.8 };

/** The share of points that have an edge on them or next to them; 0 as soon as it cannot reach `least`. */
export function shareOnEdges(
  { data, width }: Plane<Uint8Array>,
  origin: number,
  points: Point[],
  sideways: number,
  threshold: number,
  least: number,
): number {
  let misses = 0;
  for (const { x, y } of points) {
    const at = origin + y * width + x;
    const isOnEdge = data[at] > threshold || data[at - sideways] > threshold || data[at + sideways] > threshold;
    if (!isOnEdge && ++misses > points.length * (1 - least)) return 0;
  }
  return 1 - misses / points.length;
}

/** Looks for the walls of tubes of one shape. */
export class Walls {
  /** The least step in colour that is a wall. */
  readonly faint: number;
  /** From a tube's box to its left and right wall. */
  readonly offsets: [number, number];

  constructor(
    private readonly gradients: Gradients,
    { silhouette, threshold }: Outlines,
  ) {
    const [left, right] = silhouette.spans[silhouette.spans.length >> 1];
    this.offsets = [left + 1, right - 1];
    this.faint = Math.min(threshold * FAINT_WALL, 30);
  }

  edgeAt(x: number, y: number): number {
    const { data, width, height } = this.gradients.across;
    const at = Math.round(y) * width + x;
    return x < 1 || x >= width - 1 || y < 1 || y >= height - 2 ? 0 : Math.max(data[at - 1], data[at], data[at + 1]);
  }

  /** How much of a box's height has a wall at `x`. */
  shareAt(x: number, { y, height }: Rect, least: number = this.faint): number {
    const places = Array.from({ length: 16 }, (_, i) => y + height * (ALONG_WALL.first + i * ALONG_WALL.step));
    return places.filter((at) => this.edgeAt(x, at) > least).length / places.length;
  }

  strengthAt(x: number, { y, height }: Rect): number {
    return median(ALONG_WALL.forStrength.map((share) => this.edgeAt(x, y + share * height)));
  }

  /** A side bar's edge, or a line of the background, goes on past both ends of a place. A tube's wall does not. */
  isEndless(x: number, box: Rect): boolean {
    const wall = this.strengthAt(x, box);
    const isOnPicture = (y: number): boolean => y >= 1 && y < this.gradients.across.height - 2;
    return ALONG_WALL.pastEnds
      .map((share) => box.y + share * box.height)
      .every((y) => !isOnPicture(y) || this.edgeAt(x, y) > wall * BACKGROUND_LINE.leastStrength);
  }

  /** A line through a place that is much longer than a tube is the background's. */
  isTooLong(x: number, { y, height }: Rect): boolean {
    const step = height / 40;
    const from = Math.floor(y - height);
    const runs = runsWhere(120, (i) => this.edgeAt(x, from + i * step) > this.faint);
    return runs.some(([first, last]) => (last - first) * step > height * BACKGROUND_LINE.leastLength);
  }

  /** How much of the background just beside a box has level edges. In a banner's artwork much has. */
  busynessBeside(box: Rect): number {
    const { data, width } = this.gradients.down;
    const columns = BESIDE.flatMap((share) => [
      this.offsets[0] - share * box.width,
      this.offsets[1] + share * box.width,
    ]);
    const rows = Array.from(
      { length: Math.floor(box.height * BUSY_PART.height) },
      (_, i) => Math.round(box.y + box.height * BUSY_PART.top) + i,
    );
    const busy = rows.filter((y) => columns.some((x) => data[y * width + Math.round(box.x + x)] > 30));
    return busy.length / rows.length;
  }
}
