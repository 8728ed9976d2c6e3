import type { Frame } from "../base/frame.ts";
import { centreOf, contains, gapBetween, grown, type Rect, type Size } from "../base/geometry.ts";
import { belongsWith, groupOf, isButtonOfRow } from "../layout/belonging.ts";

/** How one thing may stand to another, its anchor. */
export interface Relation {
  words: string;
  /** The way that it runs, unless the one lies on the other. */
  axis?: "x" | "y";
  /** Whether it lies on the right side of the anchor. */
  isOnSide(box: Rect, anchor: Rect): boolean;
  /** All that could hold it, so that no more is read. */
  zone(anchor: Rect, screen: Size): Rect;
  /** How far from the anchor it is. Undefined if it is out of line. */
  distance(box: Rect, anchor: Rect): number | undefined;
}

/** In line heights. A row's button may be centred on two lines of text, and the next row's is further off than that. */
const ROW_REACH = 1.3;
/** In the anchor's heights: how far a zone reaches to either side, to hold all of a larger thing. */
const ZONE_MARGIN = { row: 7, column: 10 };
/** Of two things as far along, the one more in line is nearer. */
const WEIGHT_ACROSS = 3;

const endOf = (box: Rect, axis: "x" | "y"): number => box[axis] + (axis === "x" ? box.width : box.height);

/** `side` is -1 for the left, 1 for the right, and 0 for either. */
function inRow(words: string, side: number): Relation {
  return {
    words,
    axis: "x",
    isOnSide: (box, anchor) =>
      side ? (centreOf(box).x - centreOf(anchor).x) * side > anchor.width / 2 : !contains(anchor, centreOf(box)),
    zone: (anchor, { width }) => ({ ...grown(anchor, anchor.height * ZONE_MARGIN.row), x: 0, width }),
    distance(box, anchor) {
      const [ours, theirs] = [centreOf(box), centreOf(anchor)];
      const across = Math.abs(ours.y - theirs.y);
      const isInRow =
        across <= Math.max(Math.min(box.height, anchor.height) * ROW_REACH, Math.max(box.height, anchor.height) / 2);
      return isInRow ? gapBetween(box, anchor, "x") + WEIGHT_ACROSS * across : undefined;
    },
  };
}

/** `side` is -1 for above, and 1 for below. */
function inColumn(words: string, side: number): Relation {
  return {
    words,
    axis: "y",
    isOnSide: (box, anchor) => (centreOf(box).y - centreOf(anchor).y) * side > anchor.height / 2,
    zone(anchor, { height }) {
      const column = grown(anchor, anchor.height * ZONE_MARGIN.column);
      return side > 0
        ? { ...column, y: anchor.y, height: height - anchor.y }
        : { ...column, y: 0, height: endOf(anchor, "y") };
    },
    distance(box, anchor) {
      const across = gapBetween(box, anchor, "x");
      return across <= anchor.height ? gapBetween(box, anchor, "y") + WEIGHT_ACROSS * across : undefined;
    },
  };
}

export const RELATIONS = {
  rightOf: inRow("right of", 1),
  leftOf: inRow("left of", -1),
  sameRowAs: inRow("in the same row as", 0),
  above: inColumn("above", -1),
  below: inColumn("below", 1),
  within: {
    words: "within",
    zone: (anchor) => grown(anchor, Math.min(anchor.width, anchor.height) / 2),
    isOnSide: (box, anchor) => contains(anchor, centreOf(box)),
    distance: () => 0,
  },
} satisfies Record<string, Relation>;

export type RelationName = keyof typeof RELATIONS;

/** How far a thing is from its anchor on a frame. Infinite if it does not stand so, or belongs to another card. */
export function distanceOn(frame: Frame, name: RelationName, box: Rect, anchor: Rect): number {
  const { axis, isOnSide, distance }: Relation = RELATIONS[name];
  if (!isOnSide(box, anchor)) return Number.POSITIVE_INFINITY;
  const inLine = distance(box, anchor);
  if (inLine === undefined)
    return axis === "x" && isButtonOfRow(frame, box, anchor) ? frame.width : Number.POSITIVE_INFINITY;
  if (!axis || groupOf(frame, box) === groupOf(frame, anchor)) return inLine;
  // Whatever is on the anchor's own card comes first.
  return belongsWith(frame, box, anchor, axis) ? inLine + 2 * frame.width : Number.POSITIVE_INFINITY;
}
