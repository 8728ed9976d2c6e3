import type { Rect } from "tapwright";
import { type Gradients, type Outlines, SAME_SIZE } from "./outlines.ts";
import { shareOnEdges, type Walls } from "./walls.ts";

const WALLS_SEEN = 0.86;
const FLOOR_SEEN = 0.75;
/** A tube is of another height if it differs by this share, and is no less than this many widths tall. */
const OTHER_HEIGHT = { leastShare: 0.13, leastWidths: 1.35 };
export const MORE_BUSYNESS = 0.08;
/** How near two tubes stand: across in pitches, or in widths if the pitch is wider than so many, and down in heights. */
const NEAREST = { widestPitch: 2.2, pitches: 0.86, widths: 1.03, heights: 0.85 };
/** What a fit's score counts beside its floor. */
const WEIGHT = { walls: 2, exactness: 0.3, lowness: 0.001 };
/** The share of the height that it lacks in which a short tube may seem to have walls. */
const MOST_WALL_ABOVE = 0.2;

export const footOf = ({ y, height }: Rect): number => y + height;

/** Tubes that stand side by side, from the top row down and from left to right. */
export function rowsOf(tubes: Rect[]): Rect[][] {
  const rows: Rect[][] = [];
  for (const tube of tubes.toSorted((a, b) => footOf(a) - footOf(b))) {
    const row = rows.at(-1);
    if (row && footOf(tube) - footOf(row[0]) < tube.height / 2) row.push(tube);
    else rows.push([tube]);
  }
  return rows.map((row) => row.sort((a, b) => a.x - b.x));
}

/** The least distance from one tube to the next; NaN if none has a neighbour. */
export function pitchOf(tubes: Rect[]): number {
  const steps = rowsOf(tubes).flatMap((row) => row.slice(1).map((tube, i) => tube.x - row[i].x));
  return steps.length ? Math.min(...steps) : Number.NaN;
}

/** Whether a place is nearer to a tube than another tube could stand. */
export function crowds(tubes: Rect[], place: Rect, pitch: number): boolean {
  const nearest = pitch < place.width * NEAREST.widestPitch ? pitch * NEAREST.pitches : place.width * NEAREST.widths;
  return tubes.some(
    (tube) =>
      Math.abs(tube.x - place.x) < nearest && Math.abs(footOf(tube) - footOf(place)) < place.height * NEAREST.heights,
  );
}

/** Every place where the silhouette's floor and walls fit. */
function fitsOf(
  { across, down }: Gradients,
  { silhouette, threshold }: Outlines,
  faint: number,
): (Rect & { score: number })[] {
  const { width, height, walls, floor } = silhouette;
  const keel = floor[floor.length >> 1].y * down.width + floor[floor.length >> 1].x;
  const fits: (Rect & { score: number })[] = [];
  for (let y = 0; y + height <= across.height; y++) {
    for (let x = 0, origin = y * across.width; x + width <= across.width; x++, origin++) {
      // Nearly every place fails at once, on the floor's lowest point.
      const at = origin + keel;
      if (down.data[at] <= faint && down.data[at - down.width] <= faint && down.data[at + down.width] <= faint)
        continue;
      const floorShare = shareOnEdges(down, origin, floor, down.width, faint, FLOOR_SEEN);
      const wallShare = floorShare && shareOnEdges(across, origin, walls, 1, faint, WALLS_SEEN);
      if (!wallShare) continue;
      const strengths = walls.map((point) =>
        Math.min(threshold, across.data[origin + point.y * across.width + point.x]),
      );
      const exactness = strengths.reduce((total, strength) => total + strength, 0) / walls.length / threshold;
      // The inner edge of a floor fits too, so of equals the lowest is taken.
      fits.push({
        x,
        y,
        width,
        height,
        score: wallShare * WEIGHT.walls + floorShare + exactness * WEIGHT.exactness + y * WEIGHT.lowness,
      });
    }
  }
  return fits;
}

/** In reading order. Fitting the silhouette finds tubes that are faint, corked or touched by background. */
export function findTubes(gradients: Gradients, outlines: Outlines, walls: Walls): Rect[] {
  const { width, height } = outlines.silhouette;
  const outlined = outlines.alike.map((box) => ({
    x: Math.round(box.x + (box.width - width) / 2),
    y: footOf(box) - height,
    width,
    height,
  }));
  const pitch = pitchOf(outlined);
  const busiest = Math.max(...outlined.map((tube) => walls.busynessBeside(tube))) + MORE_BUSYNESS;
  const inRow = (box: Rect): boolean => outlined.some((tube) => Math.abs(tube.y - box.y) <= 2);
  const fits = fitsOf(gradients, outlines, walls.faint);
  // Only a whole outline shows a tube of another height, since walls that just end may be covered.
  const otherHeights = outlines.others.filter(
    (box) =>
      Math.abs(box.width - width) <= 2 + width * SAME_SIZE.width &&
      Math.abs(box.height - height) > height * OTHER_HEIGHT.leastShare &&
      box.height > width * OTHER_HEIGHT.leastWidths &&
      outlined.some((tube) => Math.abs(footOf(tube) - footOf(box)) <= 3) &&
      !crowds(outlined, box, pitch) &&
      (box.height > height ||
        walls.offsets.every(
          (offset) =>
            walls.shareAt(box.x + offset, { ...box, y: footOf(box) - height, height: height - box.height }) <
            MOST_WALL_ABOVE,
        )),
  );
  const tubes = [...outlined, ...otherHeights.map(({ x, y, height }) => ({ x, y, width, height }))];
  for (const { x, y } of fits.sort((a, b) => Number(inRow(b)) - Number(inRow(a)) || b.score - a.score)) {
    const place = { x, y, width, height };
    if (crowds(tubes, place, pitch) || walls.offsets.some((offset) => walls.isEndless(x + offset, place))) continue;
    if (inRow(place) || walls.busynessBeside(place) <= busiest) tubes.push(place);
  }
  // A corner of the background may fit too, off by itself.
  const isStray = ([tube, neighbour]: Rect[]): boolean =>
    !neighbour && !inRow(tube) && [1, -1].some((side) => outlined.every(({ x }) => (tube.x - x) * side > width));
  return rowsOf(tubes)
    .filter((row) => !isStray(row))
    .flat();
}
