import { centreOf, type DigitClassifier, type Frame, type Rect } from "tapwright";
import {
  clipped,
  colourDistance,
  contains,
  distance,
  findMarks,
  greyOf,
  grown,
  median,
  medianColour,
  medianOfColours,
  resample,
  strongestInk,
  sum,
} from "tapwright/vision";

/** Keys by digit. */
export type Pad = Map<number, Rect>;

interface Key {
  digit: number;
  box: Rect;
}

/** In cells. */
const KEY_HEIGHT = { least: 0.15, most: 1.3 };
/** An app may hide the key of a digit that is used up, and a picker those that cannot go in the cell. */
const FEWEST_PICKER_KEYS = 4;
/** So many digits do not stand in order by chance. */
const FEWEST_SURE_KEYS = 6;
const FAINTEST_CHOICE = 12;
const SURE_DIGIT = 0.9;
/** In heights of a digit. */
const SIZE_OF_NEIGHBOUR = { least: 0.6, most: 1.3 };
/** In heights of its digit: how its height and place may differ from its row's, and how far its paper reaches. */
const KEY = { heightLeeway: 0.15, placeLeeway: 0.25, paperAcross: 0.45, paperDown: 0.2 };
/** In cells, from one key to the next. */
const KEY_STEP = { onPad: [1.8, 3.5, 9], onPicker: 3, onWholePicker: 1.5 };

/** 0 if it is not surely a digit. */
export function digitAt(frame: Frame, box: Rect, digits: DigitClassifier): number {
  const region = clipped(grown(box, Math.ceil(box.height / 8)), frame);
  const ink = resample(greyOf(frame), region, region.width, region.height);
  const paper = median(ink.data.subarray(0, ink.width));
  const [{ digit, probability }] = digits.classify(
    { ...ink, data: ink.data.map((value) => Math.abs(value - paper)) },
    clipped({ ...box, x: box.x - region.x, y: box.y - region.y }, ink),
  );
  return probability > SURE_DIGIT ? digit : 0;
}

/** A digit with a neighbour of its size is part of a word, a score or a clock. */
function isAlone(box: Rect, marks: Rect[]): boolean {
  return !marks.some(
    (other) =>
      other.height < box.height * SIZE_OF_NEIGHBOUR.most &&
      other.height > box.height * SIZE_OF_NEIGHBOUR.least &&
      Math.abs(centreOf(other).y - centreOf(box).y) < box.height / 2 &&
      Math.abs(centreOf(other).x - centreOf(box).x) > box.width / 2 &&
      Math.max(other.x - box.x - box.width, box.x - other.x - other.width) < box.height * 0.5,
  );
}

function loneDigits(frame: Frame, pitch: number, digits: DigitClassifier, isWanted: (box: Rect) => boolean): Key[] {
  const marks = findMarks(frame);
  const isSized = ({ width, height }: Rect): boolean =>
    height > pitch * KEY_HEIGHT.least && height < pitch * KEY_HEIGHT.most && width <= height;
  return marks
    .filter((box) => isSized(box) && isWanted(box) && isAlone(box, marks))
    .map((box) => ({ digit: digitAt(frame, box, digits), box }))
    .filter(({ digit }) => digit > 0);
}

const isAsTall = (a: Rect, b: Rect): boolean => Math.abs(a.height - b.height) <= 1 + b.height * KEY.heightLeeway;

/** The keys of one size that are linked to this one by steps of a key's distance. */
function groupOf(key: Key, keys: Key[], reach: number): Key[] {
  const group = [key];
  for (const member of group)
    for (const other of keys)
      if (!group.includes(other) && isAsTall(other.box, key.box) && distance(member.box, other.box) < reach)
        group.push(other);
  return group;
}

/** Along rows from the top, as on a phone, or from the bottom, as on a calculator, or down columns. */
function isInOrder(keys: Key[]): boolean {
  const sorted = keys.toSorted((a, b) => a.digit - b.digit);
  const follows = (test: (dx: number, dy: number) => boolean): boolean =>
    sorted.slice(1).every(({ digit, box }, i) => {
      const [from, to] = [centreOf(sorted[i].box), centreOf(box)];
      const steps = (gap: number): number => (Math.abs(gap) < box.height / 2 ? 0 : Math.sign(gap));
      return digit > sorted[i].digit && test(steps(to.x - from.x), steps(to.y - from.y));
    });
  return (
    follows((dx, dy) => (dy || dx) > 0) || follows((dx, dy) => (-dy || dx) > 0) || follows((dx, dy) => (dx || dy) > 0)
  );
}

/** The keys that stand in order. A clock or a counter to one side of the pad may have digits of the same size. */
function withoutStrays(group: Key[]): Key[] {
  if (isInOrder(group)) return group;
  const cuts = group.flatMap(({ box: edge }) => [
    group.filter(({ box }) => centreOf(box).y > edge.y),
    group.filter(({ box }) => centreOf(box).y < edge.y + edge.height),
    group.filter(({ box }) => centreOf(box).x > edge.x),
    group.filter(({ box }) => centreOf(box).x < edge.x + edge.width),
  ]);
  const spreadOf = (keys: Key[]): number => sum(keys.flatMap((a) => keys.map((b) => distance(a.box, b.box))));
  // A stray may be in order too, in place of a key, but it stands further off.
  const [keys = []] = cuts
    .filter((cut) => cut.length >= FEWEST_SURE_KEYS && isInOrder(cut))
    .sort((a, b) => b.length - a.length || spreadOf(a) - spreadOf(b));
  return keys;
}

function largestOf(groups: Key[][]): Pad {
  const [pad = []] = groups.sort((a, b) => b.length - a.length || b[0].box.height - a[0].box.height);
  return new Map(pad.map(({ digit, box }) => [digit, box]));
}

/** A mark of the keys' size, just where two keys in line with it put a digit that was not read, is that digit. */
function withUnreadKeys(pad: Pad, marks: Rect[]): Pad {
  const whole = new Map(pad);
  for (let digit = 1; digit <= 9; digit++) {
    for (const [near, far] of pad.has(digit)
      ? []
      : [
          [-1, 1],
          [1, 2],
          [-1, -2],
        ]) {
      const [a, b] = [pad.get(digit + near), pad.get(digit + far)];
      if (!a || !b) continue;
      const along = (axis: "x" | "y"): number =>
        centreOf(a)[axis] - ((centreOf(b)[axis] - centreOf(a)[axis]) * near) / (far - near);
      const isThere = (box: Rect): boolean =>
        distance(centreOf(box), { x: along("x"), y: along("y") }) < a.height * KEY.placeLeeway;
      const isFree = (box: Rect): boolean => ![...whole.values()].includes(box);
      const box = marks.find((mark) => isAsTall(mark, a) && mark.width < mark.height && isThere(mark) && isFree(mark));
      if (box && pad.size >= FEWEST_SURE_KEYS) whole.set(digit, box);
    }
  }
  return whole;
}

/** The number pad, anywhere outside the grid: the largest group of digits that stand in order. */
export function findPad(frame: Frame, grid: Rect, digits: DigitClassifier): Pad {
  const pitch = grid.width / 9;
  const keys = loneDigits(frame, pitch, digits, (box) => !contains(grid, centreOf(box)));
  // Keys that are used up leave gaps, and a lone digit of the same size may stand nearby.
  const reaches = KEY_STEP.onPad.map((cells) => cells * pitch);
  const groups = keys.flatMap((key) => reaches.map((reach) => withoutStrays(groupOf(key, keys, reach))));
  const pad = largestOf(groups.filter((group) => group.length > 0));
  return withUnreadKeys(pad, findMarks(frame));
}

/** Digits of one size, each once, that were not there `before`. They may stand in any order, and over the grid. */
export function findPicker(frame: Frame, before: Frame, grid: Rect, digits: DigitClassifier): Pad {
  const pitch = grid.width / 9;
  const wasThere = (box: Rect): boolean =>
    findMarks(before).some(
      (old) =>
        distance(centreOf(old), centreOf(box)) <= 2 &&
        Math.abs(old.height - box.height) <= 2 &&
        digitAt(before, old, digits) === digitAt(frame, box, digits),
    );
  const keys = loneDigits(frame, pitch, digits, (box) => !wasThere(box));
  const isPicker = (group: Key[]): boolean =>
    group.length >= FEWEST_PICKER_KEYS && new Set(group.map(({ digit }) => digit)).size === group.length;
  return largestOf(keys.map((key) => groupOf(key, keys, pitch * KEY_STEP.onPicker)).filter(isPicker));
}

/** A picker with no frame to compare with. Then it must have all its digits, in order, in cells of about this pitch. */
export function findWholePicker(frame: Frame, pitch: number, digits: DigitClassifier): Pad {
  const keys = loneDigits(frame, pitch, digits, () => true);
  const sameHeight = (key: Key): Key[] => keys.filter(({ box }) => Math.abs(box.height - key.box.height) <= 1);
  const groups = keys
    .filter(({ digit }) => digit === 5)
    .map((key) => groupOf(key, sameHeight(key), pitch * KEY_STEP.onWholePicker));
  return largestOf(groups.filter((group) => group.length === 9 && isInOrder(group)));
}

/** Of these digits, the one whose key is drawn unlike the others, as the chosen one is where the digit comes first. */
export function oddKeyOut(frame: Frame, pad: Pad, among: number[]): number | undefined {
  const looks = among.flatMap((digit) => {
    const box = pad.get(digit);
    if (!box) return [];
    const paper = medianColour(frame, grown(box, box.height * KEY.paperAcross, box.height * KEY.paperDown));
    return { digit, paper, ink: strongestInk(frame, box, paper) };
  });
  const [paper, ink] = [
    medianOfColours(looks.map((look) => look.paper)),
    medianOfColours(looks.map((look) => look.ink)),
  ];
  // Thin strokes are paler than thick ones, so ink counts for less.
  const oddness = (look: (typeof looks)[number]): number =>
    colourDistance(look.paper, paper) + colourDistance(look.ink, ink) / 6;
  const [oddest] = looks.toSorted((a, b) => oddness(b) - oddness(a));
  return oddest && oddness(oddest) > FAINTEST_CHOICE ? oddest.digit : undefined;
}
