import {
  BotError,
  centreOf,
  either,
  type Frame,
  type Locator,
  locator,
  type Match,
  type Move,
  miss,
  type Rect,
  tap,
  together,
} from "tapwright";
import {
  type Appearance,
  appearanceOf,
  changedShare,
  colourDistance,
  distance,
  gridBox,
  grown,
  medianColour,
  unlikeness,
} from "tapwright/vision";
import { digitIn } from "../reader/cells.ts";
import { digitAt, findPicker } from "../reader/pad.ts";
import { boxOf, placeOf } from "../reader/places.ts";
import type { SeenGrid } from "../reader/read-grid.ts";
import type { Conventions } from "./conventions.ts";
import { anyScreen, isKeyShaded } from "./locators.ts";
import { isInPlace, movedGrid } from "./place.ts";

/** A selected cell may differ from a highlighted one by as little as this. */
export const FAINTEST_SELECTION = 5;
/** A cell may swell over its neighbours, and a picker may fade, for this long after a digit. */
const CLEARING_MS = 1500;
const CALM_MS = 120;
/** Of a cell: an outline lies this near its edge, on either side. */
const OUTLINE_REACH = 0.15;

export const lookOf = (frame: Frame, { lattice }: SeenGrid, cell: number): Appearance =>
  appearanceOf(frame, boxOf(lattice, cell));
const surroundOf = (key: Rect): Rect => grown(key, key.height * 0.6, key.height * 0.4);

export function noKeyFor(digit: number): BotError {
  return new BotError(
    "timeout",
    `No number pad with a ${digit} shows. For a game that takes the keyboard, set the option entry: keys.`,
  );
}

export function hasKeyChanged(key: Rect, before: Frame, after: Frame): boolean {
  return unlikeness(appearanceOf(before, surroundOf(key)), appearanceOf(after, surroundOf(key))) > FAINTEST_SELECTION;
}

export function showing(grid: SeenGrid, cell: number, digit: number): Locator {
  return locator(`a ${digit} in the cell`, (frame, { digits }) =>
    digitIn(frame, grid, cell, digits) === digit ? {} : undefined,
  );
}

function blank(grid: SeenGrid, cell: number): Locator {
  return locator("the cell to be blank", (frame, { digits }) => (digitIn(frame, grid, cell, digits) ? undefined : {}));
}

function inPlace(grid: Match<SeenGrid>): Locator {
  return locator("the grid where it was", (frame) => (isInPlace(grid, frame) ? {} : miss("it has moved")));
}

/** Keys may close up as digits are used up, so one that has changed at all must still read as its digit. */
function keyInPlace(grid: Match<SeenGrid>, digit: number, key: Rect): Locator {
  const stays = locator("the key where it was", (frame, { digits }) =>
    changedShare(grid.frame, frame, grown(key, 2)) < 0.02 || digitAt(frame, key, digits) === digit ? {} : undefined,
  );
  return together(inPlace(grid), stays);
}

/** A tap on a cell, once the grid is in its place. */
export function tapping(grid: Match<SeenGrid>, cell: number): Move {
  const box = boxOf(grid.lattice, cell);
  // Many games take a selection or a digit off when it is given twice.
  return {
    gestures: [tap(centreOf(box))],
    given: inPlace(grid),
    givenWithinMs: CLEARING_MS,
    region: box,
    retry: false,
  };
}

/** The move, once nothing moves round its cell. */
export function whenCalm(move: Move): Move {
  const box = move.region as Rect;
  return { ...move, region: grown(box, box.width), calmMs: CALM_MS };
}

/** All four sides have changed, and the middle has not. A neighbour's outline has one side here, and a highlight tints it. */
function isNewlyOutlined(box: Rect, before: Frame, frame: Frame): boolean {
  const { x, y } = centreOf(box);
  const sides = [
    { x, y: box.y },
    { x, y: box.y + box.height },
    { x: box.x, y },
    { x: box.x + box.width, y },
  ].map((at) => grown({ ...at, width: 0, height: 0 }, box.width * OUTLINE_REACH));
  const middle = grown(box, -box.width * OUTLINE_REACH);
  const isTinted = colourDistance(medianColour(before, middle), medianColour(frame, middle)) > FAINTEST_SELECTION;
  return !isTinted && sides.every((side) => changedShare(before, frame, side) > 0);
}

/**
 * Selecting a cell does no harm, so it may follow the last digit with no look between. The cell must come nearer to
 * the `selected` look or gain an outline, since a highlight of its row changes it too. The only blank may have that look already.
 */
export function selecting(
  grid: Match<SeenGrid>,
  cell: number,
  selected: Appearance | undefined,
  isOnlyBlank: boolean,
): Move {
  const gapOn = (frame: Frame): number => (selected ? unlikeness(lookOf(frame, grid, cell), selected) : 0);
  const isSelected = (before: Frame, frame: Frame): boolean =>
    !selected ||
    gapOn(frame) < gapOn(before) - FAINTEST_SELECTION / 2 ||
    (isOnlyBlank && gapOn(frame) < FAINTEST_SELECTION) ||
    isNewlyOutlined(boxOf(grid.lattice, cell), before, frame);
  return {
    ...tapping(grid, cell),
    until: (before) => locator("the cell to be selected", (frame) => (isSelected(before, frame) ? {} : undefined)),
    independent: true,
  };
}

/** By its key on the pad or, with none, the keyboard. It waits to see the selection, or it could land in the cell before. */
export function entering(grid: Match<SeenGrid>, cell: number, digit: number, key?: Rect): Move {
  return {
    gestures: [key ? tap(centreOf(key)) : { kind: "type", text: String(digit) }],
    given: together(key ? keyInPlace(grid, digit, key) : inPlace(grid), blank(grid, cell)),
    givenWithinMs: CLEARING_MS,
    until: showing(grid, cell, digit),
    retry: false,
  };
}

/** The first of two presses. A key that is armed already enters its digit, and the second is then not made. */
export function arming(grid: Match<SeenGrid>, cell: number, digit: number, key?: Rect): Move {
  const armed = (before: Frame): Locator =>
    locator("the key to be armed", (frame) => (!key || hasKeyChanged(key, before, frame) ? {} : undefined));
  return {
    ...entering(grid, cell, digit, key),
    until: (before) => either(showing(grid, cell, digit), armed(before)),
    restMs: CALM_MS,
  };
}

/** A tap on the filled cell that is furthest from a picker, which takes no digit and so does no harm. */
export function closingPicker(grid: Match<SeenGrid>, cell: number, digit: number): Move {
  const apart = (other: number): number => distance(placeOf(other), placeOf(cell));
  const [far] = [...grid.givens]
    .flatMap((shown, other) => (shown === "0" ? [] : other))
    .sort((a, b) => apart(b) - apart(a));
  const isUncovered = showing(grid, far, Number(grid.givens[far]));
  return { ...tapping(grid, far), given: isUncovered, region: undefined, until: showing(grid, cell, digit) };
}

/** Where the digit comes first, its key must be seen to be chosen, or the last digit would go into the next cell. */
export function choosing(grid: Match<SeenGrid>, digit: number, key: Rect): Move {
  const region = surroundOf(key);
  return {
    gestures: [tap(centreOf(key))],
    given: keyInPlace(grid, digit, key),
    calmMs: CALM_MS,
    region,
    until: (before) => locator("the key to be chosen", (frame) => (hasKeyChanged(key, before, frame) ? {} : undefined)),
    restMs: CALM_MS,
    retry: false,
  };
}

/** A digit's key in a picker that has opened since that frame. */
export function pickerKey(grid: SeenGrid, digit: number, closed: () => Frame): Locator<{ box: Rect }> {
  return locator(`a ${digit} in a picker`, (frame, { digits }) => {
    const box = findPicker(frame, closed(), gridBox(grid.lattice), digits).get(digit);
    return box && !isKeyShaded(frame, box) ? { box } : undefined;
  });
}

/** Opens a cell's picker, once the last has closed, and taps the digit in it. */
export function picking(
  grid: Match<SeenGrid>,
  cell: number,
  digit: number,
  { picker: open, closing }: Conventions,
  isLast: boolean,
): Move[] {
  // The last digit may bring up the win, and a tap to close the picker would land on that.
  const needsClosing = closing.way === "on a tap" && !isLast;
  let closed = grid.frame;
  const key = pickerKey(grid, digit, () => closed);
  // If the grid moved under the tap, the picker may be another cell's.
  const unmoved = locator("the grid where it was", (frame, { digits }) =>
    movedGrid(grid, frame, digits) ? miss("it has moved") : {},
  );
  const opening: Move = {
    ...whenCalm(tapping(grid, cell)),
    // A picker that is still open would take the tap for one of its keys.
    given: together(inPlace(grid), blank(grid, cell)),
    until(before) {
      closed = before;
      open.wanted = { cell, digit, grid, wasSeenOpen: false };
      return together(key, unmoved);
    },
    restMs: CALM_MS / 2,
    onSeen() {
      open.wanted = { cell, digit, grid, wasSeenOpen: true };
    },
  };
  const onSeen = (): void => {
    open.wanted = undefined;
  };
  const pick: Move = {
    gestures: [tap(key)],
    until() {
      if (open.wanted) open.wanted.wasPicked = true;
      return needsClosing ? anyScreen : showing(grid, cell, digit);
    },
    retry: false,
  };
  const moves = needsClosing ? [pick, closingPicker(grid, cell, digit)] : [pick];
  return [opening, ...moves.with(-1, { ...moves[moves.length - 1], onSeen })];
}
