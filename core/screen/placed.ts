import type { Frame } from "../base/frame.ts";
import { inReadingOrder, intersection, type Point, type Rect, union } from "../base/geometry.ts";
import type { Eyes } from "../recognition/eyes.ts";
import { isMiss, type Locator, locator, type Miss, miss } from "./locator.ts";
import { distanceOn, RELATIONS, type RelationName } from "./relations.ts";

type Boxed = { box: Rect };
type Anchor = Locator<Boxed>;

/** A locator that can be narrowed by what stands near it. Where several things fit, the nearest is its match. */
export interface Placed<T extends Boxed> extends Locator<T> {
  rightOf(anchor: Anchor): Placed<T>;
  leftOf(anchor: Anchor): Placed<T>;
  above(anchor: Anchor): Placed<T>;
  below(anchor: Anchor): Placed<T>;
  sameRowAs(anchor: Anchor): Placed<T>;
  /** On the anchor's box or, if it is a label on a button, on that button. */
  within(anchor: Anchor): Placed<T>;
  /** From 0, or from -1 at the end: in reading order, or the nearest first beside an anchor. */
  nth(index: number): Placed<T>;
  /** Moves the match, and so a tap on it, by multiples of its own height, which suits any screen size. */
  offset(by: Partial<Point>): Placed<T>;
  /** Every match, in the order of `nth`. */
  all(): Locator<T[]>;
}

/** One thing of a kind. A doubtful one keeps its place, so that a further one is not taken for the nearest. */
export interface Candidate<T> {
  box: Rect;
  found: T | Miss;
}

/** A kind of thing on screen. */
export interface Kind<T extends Boxed> {
  description: string;
  /** Every one, or those in `area`. `isAnchor`: only its place is wanted. */
  search(frame: Frame, eyes: Eyes, area: Rect | undefined, isAnchor: boolean): Promise<Candidate<T>[] | Miss>;
  /** The match when nothing narrows it. Default: the only one. */
  plain?(frame: Frame, eyes: Eyes): Promise<T | Miss> | T | Miss;
}

interface Narrowing {
  ties: [RelationName, Anchor][];
  index?: number;
  shift?: Partial<Point>;
}

/** How to find every place of a locator that is used as an anchor. */
const placesOf = new WeakMap<Anchor, (frame: Frame, eyes: Eyes) => Promise<Boxed[] | Miss>>();

async function boxesOf(anchor: Anchor, name: RelationName, frame: Frame, eyes: Eyes): Promise<Rect[] | Miss> {
  const found = await (placesOf.get(anchor) ?? anchor.find)(frame, eyes);
  if (isMiss(found)) return miss(`${anchor.description} was not found: ${found.why}`);
  return [found].flat().map((one: Boxed & { plate?: Rect }) => (name === "within" && one.plate) || one.box);
}

async function ranked<T extends Boxed>(
  kind: Kind<T>,
  { ties }: Narrowing,
  frame: Frame,
  eyes: Eyes,
  isAnchor: boolean,
): Promise<Candidate<T>[] | Miss> {
  let area: Rect | undefined;
  const rulers: ((box: Rect) => number)[] = [];
  for (const [name, anchor] of ties) {
    const boxes = await boxesOf(anchor, name, frame, eyes);
    if (isMiss(boxes)) return boxes;
    const { zone } = RELATIONS[name];
    area = intersection(
      area ?? { x: 0, y: 0, width: frame.width, height: frame.height },
      boxes.map((box) => zone(box, frame)).reduce(union),
    );
    rulers.push((box) => Math.min(...boxes.map((other) => distanceOn(frame, name, box, other))));
  }
  const candidates = area && !(area.width && area.height) ? [] : await kind.search(frame, eyes, area, isAnchor);
  if (!ties.length) return isMiss(candidates) ? candidates : candidates.toSorted(inReadingOrder);
  const fitting = (isMiss(candidates) ? [] : candidates.toSorted(inReadingOrder))
    .map((candidate) => ({ ...candidate, distance: rulers.reduce((total, ruler) => total + ruler(candidate.box), 0) }))
    .filter(({ distance }) => Number.isFinite(distance))
    .sort((a, b) => a.distance - b.distance);
  if (fitting.length) return fitting;
  const anchors = ties.map(([, anchor]) => anchor.description).join(" and ");
  return miss(
    `${anchors} was found, but not ${kind.description} there${isMiss(candidates) ? `: ${candidates.why}` : ""}`,
  );
}

function shifted<T extends Boxed>(found: T, { x = 0, y = 0 }: Partial<Point> = {}): T {
  const { box } = found;
  return x || y
    ? { ...found, isShifted: true, box: { ...box, x: box.x + x * box.height, y: box.y + y * box.height } }
    : found;
}

export function placed<T extends Boxed>(kind: Kind<T>, narrowing: Narrowing = { ties: [] }): Placed<T> {
  const { ties, index, shift } = narrowing;
  const words = ties.map(([name, anchor]) => `${RELATIONS[name].words} ${anchor.description}`);
  const description = [kind.description, ...words, ...(index === undefined ? [] : [`at index ${index}`])].join(" ");
  const isNarrowed = ties.length > 0 || index !== undefined;
  const one = locator<T>(description, async (frame, eyes) => {
    const candidates =
      isNarrowed || !kind.plain
        ? await ranked(kind, narrowing, frame, eyes, false)
        : [{ found: await kind.plain(frame, eyes) }];
    if (isMiss(candidates)) return candidates;
    if (!isNarrowed && candidates.length > 1) return miss(`${candidates.length} show; name a neighbour`);
    const found = candidates.at(index ?? 0)?.found ?? miss(`there are only ${candidates.length}`);
    return isMiss(found) ? found : shifted(found, shift);
  });
  const every = (isAnchor: boolean): Locator<T[]> =>
    locator<T[]>(`every ${description}`, async (frame, eyes) => {
      const candidates = await ranked(kind, narrowing, frame, eyes, isAnchor);
      if (isMiss(candidates)) return candidates;
      const chosen = candidates.filter((candidate) => index === undefined || candidate === candidates.at(index));
      const sure = chosen.flatMap(({ found }) => (isMiss(found) ? [] : [shifted(found, shift)]));
      return sure.length ? sure : (chosen[0]?.found as Miss | undefined);
    });
  const tied = (name: RelationName) => (anchor: Anchor) =>
    placed(kind, { ...narrowing, ties: [...ties, [name, anchor]] });
  const made: Placed<T> = {
    ...one,
    rightOf: tied("rightOf"),
    leftOf: tied("leftOf"),
    above: tied("above"),
    below: tied("below"),
    sameRowAs: tied("sameRowAs"),
    within: tied("within"),
    nth: (at) => placed(kind, { ...narrowing, index: at }),
    offset: (by) => placed(kind, { ...narrowing, shift: by }),
    all: () => every(false),
  };
  // An anchor that has an anchor of its own means the nearest.
  const meansNearest = ties.length > 0 && index === undefined;
  const places = meansNearest ? made.nth(0).all() : every(true);
  placesOf.set(made, places.find);
  return made;
}

export function asCandidate<T extends Boxed>(found: T): Candidate<T> {
  return { box: found.box, found };
}
