// Why the tubes that were found may not be the whole level. An empty tube or a hidden layer that is missed still adds up.
import { centreOf, type Frame, type Reading, type Rect } from "tapwright";
import {
  breakIn,
  contains,
  coveredReading,
  crossingsOf,
  cutOffReading,
  grown,
  median,
  medianColour,
  type Rgb,
} from "tapwright/vision";
import type { Outlines } from "./outlines.ts";
import { difference } from "./perception.ts";
import { crowds, footOf, MORE_BUSYNESS, pitchOf, rowsOf } from "./tubes.ts";
import type { Walls } from "./walls.ts";

const CROSSINGS = 48;
/** This much of both walls shows a tube, though the rest of it is hidden. */
const PARTLY_SEEN = 0.45;
const FILLED_SLOT = 12;
const COVER_STEP = 10;
/** Where a wall is searched for a break: up to this share of its height, and the rest in tube widths. */
const WALL_SCAN = { top: 0.93, aboveFoot: 0.4, reach: 0.14, pastBreak: 0.1 };
/** Shares of its height: what shows of its wall, and how far above its top that must have ended. */
const CUT_TUBE = { leastWall: 0.9, aboveTop: 0.1 };
/** A rack is cut if one margin is within a gap, and the other is wider by a share of the pitch, but under a share of the picture. */
const MARGINS = { narrowest: 1.1, leastDifference: 0.45, widest: 0.6 };
/** In the tube's own width and height. */
const CURTAIN = { leastWidth: 0.8, leastHeight: 0.7, mostHeight: 1.6, mostOffRow: 0.2 };
/** Height over width, and shares of the picture's width from its middle. */
const IN_RACK = { leastAspect: 1.3, mostOffCentre: 0.25 };
/** In pitches from its middle. */
const BESIDE_SLOT = 0.52;
/** Of a slot. */
const SAMPLED_HEIGHT = 0.6;

export interface Scene {
  frame: Frame;
  tubes: Rect[];
  outlines: Outlines;
  walls: Walls;
}

/** Something flat runs through the wall, and is not the background. */
function hasBrokenWall({ frame, walls, outlines }: Scene, tube: Rect): boolean {
  // A tube that seems short may only have its top hidden.
  const height = Math.max(tube.height, outlines.silhouette.height);
  const [top, bottom] = [footOf(tube) - height * WALL_SCAN.top, footOf(tube) - tube.width * WALL_SCAN.aboveFoot];
  return walls.offsets.some((offset, side) => {
    const x = tube.x + offset + (side ? -1 : 1);
    const crossings = crossingsOf(frame, { x, y: top }, { x, y: bottom }, tube.width * WALL_SCAN.reach, CROSSINGS);
    const found = breakIn(crossings, false);
    if (!found) return false;
    const background = median(crossings.map(({ sides }) => sides[1 - side]));
    const resumes = crossings.some(
      ({ at }) =>
        at.y < found.at.y - tube.width * WALL_SCAN.pastBreak && walls.edgeAt(Math.round(x), at.y) > 2 * walls.faint,
    );
    return Math.abs(found.grey - background) > COVER_STEP || resumes;
  });
}

/** A place with a good part of a tube's two walls, where no tube was found. */
function partlyHiddenAt({ frame, tubes, walls, outlines }: Scene, tops: number[]): Rect | undefined {
  const { width, height } = outlines.silhouette;
  const pitch = pitchOf(tubes);
  const least = Math.max(
    walls.faint,
    Math.min(...tubes.map((tube) => walls.strengthAt(tube.x + walls.offsets[0], tube))) * 0.5,
  );
  const busiest = Math.max(...tubes.map((tube) => walls.busynessBeside(tube))) + 2 * MORE_BUSYNESS;
  for (const y of tops) {
    for (let x = 0; x + width <= frame.width; x += 2) {
      const place = { x, y, width, height };
      const isWall = (offset: number): boolean =>
        walls.shareAt(x + offset, place, least) >= PARTLY_SEEN &&
        !walls.isEndless(x + offset, place) &&
        !walls.isTooLong(x + offset, place);
      if (!crowds(tubes, place, pitch) && walls.offsets.every(isWall) && walls.busynessBeside(place) <= busiest)
        return place;
    }
  }
  return undefined;
}

/** The side on which a row's next tube shows in part, or has no room to show though the other side has. */
function cutSide({ frame, tubes, walls }: Scene): "left" | "right" | undefined {
  const pitch = pitchOf(tubes);
  for (const row of rowsOf(tubes)) {
    const [first, last] = [row[0], row[row.length - 1]];
    const endsAtTop = (x: number): boolean =>
      walls.edgeAt(x, last.y - last.height * CUT_TUBE.aboveTop) < walls.strengthAt(x, last) / 2;
    const startsAt = (x: number): boolean =>
      Array.from({ length: pitch / 3 }, (_, i) => Math.round(x - pitch / 6) + i).some(
        (at) =>
          (at < first.x - 2 || at > last.x + last.width + 2) &&
          walls.shareAt(at, last) > CUT_TUBE.leastWall &&
          endsAtTop(at),
      );
    if (last.x + pitch + last.width > frame.width && startsAt(last.x + pitch + walls.offsets[0])) return "right";
    if (first.x - pitch < 0 && startsAt(first.x - pitch + walls.offsets[1])) return "left";
  }
  const left = Math.min(...tubes.map(({ x }) => x));
  const right = frame.width - Math.max(...tubes.map(({ x, width }) => x + width));
  const gap = pitch - tubes[0].width;
  if (
    Math.min(left, right) > gap * MARGINS.narrowest ||
    Math.abs(left - right) < pitch * MARGINS.leastDifference ||
    Number.isNaN(gap)
  )
    return undefined;
  // A page may set its tubes against one side, and leave more room than any that were cut off could fill.
  if (Math.max(left, right) > frame.width * MARGINS.widest) return undefined;
  return left < right ? "left" : "right";
}

/** Shapes about as tall as a tube that are none. */
function foreignShapes({ tubes, outlines }: Scene): Rect[] {
  const { width, height } = outlines.silhouette;
  return outlines.others.filter(
    (box) =>
      box.width > width * CURTAIN.leastWidth &&
      box.height > height * CURTAIN.leastHeight &&
      box.height < height * CURTAIN.mostHeight &&
      !tubes.some((tube) => contains(grown(box, 2), centreOf(tube)) || contains(tube, centreOf(box))),
  );
}

/** Where a row's next tube would stand, something as wide as one shows against the background. */
function hasFilledSlot({ frame, tubes }: Scene): boolean {
  const pitch = pitchOf(tubes);
  const colourAcross = (tube: Rect, x: number): Rgb =>
    medianColour(frame, {
      x: x - 2,
      y: tube.y + (tube.height * (1 - SAMPLED_HEIGHT)) / 2,
      width: 4,
      height: tube.height * SAMPLED_HEIGHT,
    });
  const isFilled = (tube: Rect, step: number): boolean => {
    const middle = centreOf(tube).x + step;
    if (
      !(middle > pitch / 2 && middle < frame.width - pitch / 2) ||
      crowds(tubes, { ...tube, x: tube.x + step }, pitch)
    )
      return false;
    const beside = [middle - pitch * BESIDE_SLOT, middle + pitch * BESIDE_SLOT].map((x) => colourAcross(tube, x));
    return beside.every((background) => difference(colourAcross(tube, middle), background) > FILLED_SLOT);
  };
  return tubes.some((tube) => isFilled(tube, pitch) || isFilled(tube, -pitch));
}

const CURTAINED: Reading<never> = {
  kind: "doubtful",
  reason: "A level shows, but something, such as a curtain, stands among its tubes.",
  advice: "Play by hand until every tube is open.",
};

/** `isWeaklyChecked`: the colours tell so little that even a whole row of tubes could be missing unnoticed. */
export function obstacleIn(scene: Scene, isWeaklyChecked: boolean): Reading<never> | undefined {
  const { frame, tubes, outlines } = scene;
  const { height } = outlines.silhouette;
  const broken = tubes.findIndex((tube) => hasBrokenWall(scene, tube));
  if (broken >= 0) return coveredReading(`A level shows, but something covers tube ${broken + 1}.`);
  const side = cutSide(scene);
  if (side) return cutOffReading(`A level shows, but it may run off the ${side} of the picture.`);
  const tops = rowsOf(tubes).map(([tube]) => footOf(tube) - height);
  const anywhere = Array.from(
    { length: Math.floor(((frame.height - height) / height) * 4) + 1 },
    (_, i) => (i * height) / 4,
  );
  const hidden = partlyHiddenAt(scene, isWeaklyChecked ? [...tops, ...anywhere] : tops);
  if (hidden)
    return coveredReading(
      `A level shows, but something covers part of the tube near ${Math.round(centreOf(hidden).x)},${Math.round(centreOf(hidden).y)}.`,
    );
  const standsInRow = (box: Rect): boolean =>
    tops.some((top) => Math.abs(top + height - box.y - box.height) < height * CURTAIN.mostOffRow);
  if (isWeaklyChecked && hasFilledSlot(scene)) return CURTAINED;
  const shapes = foreignShapes(scene);
  // An advert stands to one side, and a row of curtains does not.
  const isInRack = (box: Rect): boolean =>
    box.height > box.width * IN_RACK.leastAspect &&
    Math.abs(centreOf(box).x / frame.width - 0.5) < IN_RACK.mostOffCentre;
  return shapes.some((box) => standsInRow(box) || (isWeaklyChecked && isInRack(box))) ? CURTAINED : undefined;
}
