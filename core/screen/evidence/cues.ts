// How well a place on today's screen agrees with a thing that was recorded.
import type { Frame } from "../../base/frame.ts";
import { areaOf, centreOf, distance, grown, overlapArea, type Point, type Rect } from "../../base/geometry.ts";
import { median } from "../../base/statistics.ts";
import { matchTiles, type TileMatch } from "../../vision/likeness.ts";
import type { Thing } from "./format.ts";

/** A thing on the screen that it was recorded on. */
export interface Original extends Thing {
  frame: Frame;
  changing?: Rect;
}

/** Where it may be now. */
export interface Place {
  centre: Point;
  scale: number;
}

/** "same": pixel for pixel, or all but. "like": it would pass for the thing. */
export interface Look {
  verdict: "same" | "like" | "other";
  score: number;
}

/** In the thing's units. */
const SURROUNDINGS = { across: 7, down: 4.5, tile: 2, slack: 0.25, halfWeightAt: 4 };
const SAME_TILE = 0.96;
/** The least mean and the least tile. Writing at another size is drawn anew, and a picture may have gained a badge. */
const LIKE = {
  writing: { mean: 0.9, tile: 0.8 },
  resizedWriting: { mean: 0.78, tile: 0.5 },
  picture: { mean: 0.8, tile: 0 },
};
/** A tile with less weight holds only a scrap of something. */
const TELLING_WEIGHT = 0.6;
const OTHER_COLOUR = 40;
/** A shade or a veil leaves this share of the contrast, or less. */
const COVERED_CONTRAST = 0.72;

/** The size of its detail: a letter's height, or about a third of a picture. */
export function unitOf({ kind, box }: Thing): number {
  return Math.max(8, kind === "writing" ? box.height : Math.min(box.width, box.height) / 3);
}

/** A box of the recorded screen, where it would be with the thing at `place`. */
export function boxAt(thing: Thing, { centre, scale }: Place, box: Rect = thing.box): Rect {
  const from = centreOf(thing.box);
  return {
    x: centre.x + (box.x - from.x) * scale,
    y: centre.y + (box.y - from.y) * scale,
    width: box.width * scale,
    height: box.height * scale,
  };
}

function meanScore(tiles: Pick<TileMatch, "weight" | "score">[]): number {
  const total = tiles.reduce((sum, { weight }) => sum + weight, 0);
  return total ? tiles.reduce((sum, { weight, score }) => sum + weight * score, 0) / total : 0;
}

function tilesAt(thing: Original, frame: Frame, place: Place, box: Rect, side: number, slack: number): TileMatch[] {
  return matchTiles({ frame: thing.frame, box }, { frame, box: boxAt(thing, place, box) }, side, slack);
}

export function lookAt(thing: Original, frame: Frame, place: Place): Look {
  const { kind, box, changing } = thing;
  const unit = unitOf(thing);
  // The margin tells a word from the start of a longer one.
  const area = kind === "writing" ? grown(box, unit / 3, 1) : box;
  const isResized = Math.abs(place.scale - 1) > 0.01;
  const tiles = tilesAt(thing, frame, place, area, unit, isResized ? 0.2 : 0.08)
    .filter((tile) => !changing || overlapArea(tile.box, changing) < areaOf(tile.box) / 8)
    .map((tile) => (kind === "picture" && tile.colourGap > OTHER_COLOUR ? { ...tile, score: 0 } : tile));
  const score = meanScore(tiles);
  const worst = Math.min(score, ...tiles.flatMap((tile) => (tile.weight > TELLING_WEIGHT ? tile.score : [])));
  if (worst >= SAME_TILE) return { verdict: "same", score };
  const least = LIKE[kind === "writing" && isResized ? "resizedWriting" : kind];
  return { verdict: score >= least.mean && worst >= least.tile ? "like" : "other", score };
}

/** How much of what stood round the thing stands round the place, from 0 to 1, and whether it is under a shade. */
export function surroundingsAt(thing: Original, frame: Frame, place: Place): { score: number; isCovered: boolean } {
  const unit = unitOf(thing);
  const area = grown(thing.box, SURROUNDINGS.across * unit, SURROUNDINGS.down * unit);
  const all = tilesAt(thing, frame, place, area, SURROUNDINGS.tile * unit, SURROUNDINGS.slack);
  const around = all
    .filter(({ box }) => overlapArea(box, thing.box) < areaOf(box) / 4)
    .map(({ box, weight, score }) => ({
      weight: weight / (1 + distance(centreOf(box), centreOf(thing.box)) / (SURROUNDINGS.halfWeightAt * unit)),
      // Any two tiles of print agree by about half.
      score: Math.max(0, 2 * score - 1),
    }));
  const contrasts = all.flatMap(({ score, weight, contrast }) => (score > 0.85 && weight === 1 ? contrast : []));
  return {
    score: around.length ? meanScore(around) : 1,
    isCovered: contrasts.length > 1 && median(contrasts) < COVERED_CONTRAST,
  };
}

/** From 0 to 1. In another window a thing may keep to either edge, or to the middle, or move with the stretch. */
export function nearnessOf(thing: Original, frame: Frame, { centre, scale }: Place): number {
  const was = centreOf(thing.box);
  const offBy = (axis: "x" | "y", side: "width" | "height"): number => {
    const [then, now] = [thing.frame[side], frame[side]];
    const expected = [0, 0.5, 1, was[axis] / then].map((share) => share * now + (was[axis] - share * then) * scale);
    return Math.min(...expected.map((value) => Math.abs(value - centre[axis]))) / now;
  };
  // Rows come and go more often than columns do.
  return 1 / (1 + 20 * offBy("x", "width") + 8 * offBy("y", "height"));
}

/** Writing is known by its shape against its paper, so its template has a margin. */
export function templateBoxOf({ box, kind }: Pick<Original, "box" | "kind">): Rect {
  return grown(box, kind === "writing" ? 2 : 0);
}
