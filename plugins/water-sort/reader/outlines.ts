import type { Frame, Point, Rect } from "tapwright";
import { type Blob, findBlobs, greyOf, type Plane, peakIn, quantile } from "tapwright/vision";

/** Where a silhouette is straight: a share of its height, and two of its width. */
const SAMPLED = { belowTop: 0.12, aboveFoot: 0.4, floorReach: 0.3 };
/** In widths: how far off centre and how narrow a vessel's row may be. Then the share of its rows that are so. */
const SYMMETRY = { mostOffset: 0.12, leastSpan: 0.25, leastRows: 0.85 };
/** Its height as a share of the picture's, and over its own width. */
const VESSEL = { leastHeight: 0.055, mostHeight: 0.7, leastAspect: 1.35, mostAspect: 12 };
/** Shares by which two tubes of one size may differ. */
export const SAME_SIZE = { width: 0.04, height: 0.02 };
const FAINT_WALL_QUANTILE = 0.2;

export interface Gradients {
  /** The step in colour across, and down, at each pixel: that of the channel which changes most. */
  across: Plane<Uint8Array>;
  down: Plane<Uint8Array>;
  either: Plane<Uint8Array>;
}

export function gradientsOf({ width, height, data }: Frame): Gradients {
  const [across, down, either] = [0, 1, 2].map(() => new Uint8Array(width * height));
  const step = (a: number, b: number): number =>
    Math.max(Math.abs(data[a] - data[b]), Math.abs(data[a + 1] - data[b + 1]), Math.abs(data[a + 2] - data[b + 2]));
  for (let y = 1; y < height - 1; y++) {
    for (let i = y * width + 1; i < (y + 1) * width - 1; i++) {
      across[i] = step(4 * i - 4, 4 * i + 4);
      down[i] = step(4 * (i - width), 4 * (i + width));
      either[i] = Math.max(across[i], down[i]);
    }
  }
  return {
    across: { width, height, data: across },
    down: { width, height, data: down },
    either: { width, height, data: either },
  };
}

/** A tube's silhouette, from the top left of its box. */
export interface Silhouette {
  width: number;
  height: number;
  /** For each row, its first and last pixel. */
  spans: [number, number][];
  walls: Point[];
  floor: Point[];
}

export interface Outlines {
  threshold: number;
  /** The most common size of tall, upright shape. */
  alike: Rect[];
  others: Rect[];
  silhouette: Silhouette;
}

/** From faint glass up to outlines that stand out from a busy picture. */
const THRESHOLDS = [130, 85, 52, 32, 20];
const SHADES = [238, 222, 190];
const LEAST_TUBES = 2;

function silhouetteOf(blob: Blob, labels: Int32Array, stride: number): Silhouette {
  const { width, height } = blob;
  const has = (x: number, y: number): boolean => labels[(blob.y + y) * stride + blob.x + x] === blob.label;
  const xs = Array.from({ length: width }, (_, x) => x);
  const ys = Array.from({ length: height }, (_, y) => y);
  const spans = ys.map((y): [number, number] => [xs.findIndex((x) => has(x, y)), xs.findLastIndex((x) => has(x, y))]);
  const walls = ys
    .filter(
      (y) =>
        y % Math.ceil(height / 30) === 0 && y > height * SAMPLED.belowTop && y < height - width * SAMPLED.aboveFoot,
    )
    .flatMap((y) => [
      { x: spans[y][0] + 1, y },
      { x: spans[y][1] - 1, y },
    ]);
  const floor = xs
    .filter((x) => x % 2 === 0 && Math.abs(x / width - 0.5) < SAMPLED.floorReach)
    .map((x) => ({ x, y: ys.findLastIndex((y) => has(x, y)) - 1 }));
  return { width, height, spans, walls, floor };
}

/** The same shape at another height, with its straight middle lengthened or shortened. */
export function spansAt({ spans }: Silhouette, height: number): Silhouette["spans"] {
  const ends = Math.floor(Math.min(spans.length, height) / 2);
  const middle = Array.from({ length: height - 2 * ends }, () => spans[spans.length >> 1]);
  return [...spans.slice(0, ends), ...middle, ...spans.slice(spans.length - ends)];
}

function isVessel({ width, height, spans }: Silhouette): boolean {
  const balanced = spans.filter(
    ([left, right]) =>
      Math.abs(left - (width - 1 - right)) < width * SYMMETRY.mostOffset + 1 &&
      right - left > width * SYMMETRY.leastSpan,
  );
  return balanced.length > height * SYMMETRY.leastRows;
}

/** The vessels of one size among the blobs above `level`, if there are several. */
function vesselsIn(plane: Plane<Uint8Array>, level: number): Omit<Outlines, "threshold"> | undefined {
  const shortest = Math.max(24, Math.min(plane.height, plane.width * 2) * VESSEL.leastHeight);
  const { blobs, labels } = findBlobs(plane, level);
  const tall = blobs.filter(({ height }) => height > shortest * 0.5 && height < plane.height * VESSEL.mostHeight);
  const vessels = tall.filter(
    (blob) =>
      blob.height > shortest &&
      blob.width >= 12 &&
      blob.height > blob.width * VESSEL.leastAspect &&
      blob.height < blob.width * VESSEL.mostAspect &&
      isVessel(silhouetteOf(blob, labels, plane.width)),
  );
  const [alike] = vessels
    .map((blob) =>
      vessels.filter(
        ({ width, height }) =>
          Math.abs(width - blob.width) <= 2 + blob.width * SAME_SIZE.width &&
          Math.abs(height - blob.height) <= 2 + blob.height * SAME_SIZE.height,
      ),
    )
    .sort((a, b) => b.length * b[0].height - a.length * a[0].height);
  if (!alike || alike.length < LEAST_TUBES) return undefined;
  const typical = alike.toSorted((a, b) => a.width * a.height - b.width * b.height)[alike.length >> 1];
  return {
    alike,
    others: tall.filter((blob) => !alike.includes(blob)),
    silhouette: silhouetteOf(typical, labels, plane.width),
  };
}

const mostFirst = (a: Outlines, b: Outlines): number =>
  b.alike.length * b.silhouette.height - a.alike.length * a.silhouette.height;

/** The outlines at each strength of edge that shows several vessels of one size, those with most first. */
export function findOutlines({ either }: Gradients): Outlines[] {
  return THRESHOLDS.flatMap((threshold) => {
    const vessels = vesselsIn(either, threshold);
    return vessels ? { ...vessels, threshold } : [];
  }).sort(mostFirst);
}

/** Lines of the background join the edges of the tubes before them. Glass that is lighter or darker than all that stands apart. */
export function findOutlinesByShade(frame: Frame, { across }: Gradients): Outlines[] {
  const light = greyOf(frame);
  const dark = { ...light, data: light.data.map((value) => 255 - value) };
  return [light, dark]
    .flatMap((plane) => SHADES.flatMap((level) => vesselsIn(plane, level) ?? []))
    .map((vessels) => {
      const [{ x, y }] = vessels.alike;
      const edges = vessels.silhouette.walls.map((wall) =>
        peakIn(across, { x: x + wall.x - 2, y: y + wall.y, width: 4, height: 1 }),
      );
      return { ...vessels, threshold: quantile(edges, FAINT_WALL_QUANTILE) };
    })
    .sort(mostFirst);
}
