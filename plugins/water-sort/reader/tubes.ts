import { centreOf, type Point, type Rect } from "tapwright";
import { contains, grown, median, type Plane } from "tapwright/vision";
import type { Gradients, Outlines, Silhouette } from "./outlines.ts";

const WALLS_SEEN = 0.86;
const FLOOR_SEEN = 0.75;

/** The share of points that have an edge on them or next to them; 0 as soon as it cannot reach `least`. */
function shareOnEdges(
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
    if (
      data[at] <= threshold &&
      data[at - sideways] <= threshold &&
      data[at + sideways] <= threshold &&
      ++misses > points.length * (1 - least)
    )
      return 0;
  }
  return 1 - misses / points.length;
}

/** A side bar's edge, or a line of the scenery, goes on past both ends of a place. A tube's wall does not. */
function hasEndlessWall({ data, width: stride }: Plane<Uint8Array>, box: Rect, { spans }: Silhouette): boolean {
  const edgeAt = (x: number, share: number): number => {
    const at = Math.round(box.y + share * box.height) * stride + x;
    return at < stride || at >= data.length - stride ? 255 : Math.max(data[at - 1], data[at], data[at + 1]);
  };
  const [left, right] = spans[spans.length >> 1];
  return [box.x + left + 1, box.x + right - 1].some((x) => {
    const wall = median([0.2, 0.35, 0.5, 0.65, 0.8].map((share) => edgeAt(x, share)));
    return [-0.14, -0.09, -0.04, 1.04, 1.09, 1.14].every((share) => edgeAt(x, share) > wall * 0.6);
  });
}

const clashes = (a: Rect, b: Rect): boolean =>
  Math.abs(a.x - b.x) < a.width * 0.85 && Math.abs(a.y - b.y) < a.height * 0.85;

/** Every place where the silhouette fits, in reading order: this finds tubes that are faint, corked, or touched by scenery. */
export function findTubes({ across, down }: Gradients, { alike, silhouette, threshold }: Outlines): Rect[] {
  const { width, height, walls, floor } = silhouette;
  const keel = floor[floor.length >> 1].y * down.width + floor[floor.length >> 1].x;
  const faint = Math.min(threshold * 0.55, 30);
  const fits: (Rect & { score: number })[] = [];
  for (let y = 0; y + height <= across.height; y++) {
    for (let x = 0; x + width <= across.width; x++) {
      const origin = y * across.width + x;
      // Nearly every place fails at once, on the floor's lowest point.
      if (
        Math.max(
          down.data[origin + keel],
          down.data[origin + keel - down.width],
          down.data[origin + keel + down.width],
        ) <= faint
      )
        continue;
      const floorShare = shareOnEdges(down, origin, floor, down.width, faint, FLOOR_SEEN);
      const wallShare = floorShare && shareOnEdges(across, origin, walls, 1, faint, WALLS_SEEN);
      if (!wallShare) continue;
      const exactness =
        walls.reduce(
          (total, point) => total + Math.min(threshold, across.data[origin + point.y * across.width + point.x]),
          0,
        ) /
        walls.length /
        threshold;
      // The inner edge of a floor fits too, so of equals the lowest is taken.
      fits.push({ x, y, width, height, score: wallShare * 2 + floorShare + exactness * 0.3 + y * 0.001 });
    }
  }
  const tubes = alike.map((box) => ({
    x: Math.round(box.x + (box.width - width) / 2),
    y: box.y + box.height - height,
    width,
    height,
  }));
  const inRow = (box: Rect): boolean => tubes.some((tube) => Math.abs(tube.y - box.y) <= 2);
  for (const fit of fits.sort((a, b) => Number(inRow(b)) - Number(inRow(a)) || b.score - a.score)) {
    if (!tubes.some((tube) => clashes(tube, fit)) && !hasEndlessWall(across, fit, silhouette))
      tubes.push({ x: fit.x, y: fit.y, width, height });
  }
  const rows: Rect[][] = [];
  for (const tube of tubes.sort((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row && tube.y - row[0].y < height / 2) row.push(tube);
    else rows.push([tube]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.x - b.x));
}

/** What else stands among the tubes that would make a reading of them incomplete. */
export function obstruction(tubes: Rect[], { others }: Outlines): string | undefined {
  const [{ width, height }] = tubes;
  const standsInRow = (box: Rect): boolean =>
    tubes.some((tube) => Math.abs(tube.y + height - box.y - box.height) < height * 0.2);
  const large = others.filter((box) => box.width > width * 0.8 && box.height > height * 0.3 && standsInRow(box));
  const apart = large.filter(
    (box) => !tubes.some((tube) => contains(grown(box, 2), centreOf(tube)) || contains(tube, centreOf(box))),
  );
  const isTubeWide = (box: Rect): boolean => Math.abs(box.width - width) < width * 0.1;
  if (apart.some(isTubeWide) || large.some((box) => isTubeWide(box) && box.height > height * 1.2))
    return "its tubes are of different heights";
  return apart.some((box) => box.height > height * 0.7 && box.height < height * 1.6)
    ? "something, such as a curtain, stands among its tubes"
    : undefined;
}
