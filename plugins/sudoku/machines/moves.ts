import { centreOf, type Frame, type Locator, locator, type Match, type Move, miss, type Rect, tap } from "tapwright";
import { type Appearance, appearanceOf, changedShare, grown, unlikeness } from "tapwright/vision";
import { digitIn } from "../reader/cells.ts";
import { cellBox, gridBox } from "../reader/mesh.ts";
import { findPicker } from "../reader/pad.ts";
import type { SeenGrid } from "../reader/read-grid.ts";

/** A selected cell may differ from a highlighted one by as little as this. */
export const FAINTEST_SELECTION = 5;
/** A cell may swell over its neighbours, and a picker may fade, for this long after a digit. */
const CLEARING_MS = 1500;
const CALM_MS = 120;

export const lookOf = (frame: Frame, { mesh }: SeenGrid, cell: number): Appearance =>
  appearanceOf(frame, cellBox(mesh, cell));
const surroundOf = (key: Rect): Rect => grown(key, key.height * 0.6, key.height * 0.4);

export function showing(grid: SeenGrid, cell: number, digit: number): Locator {
  return locator(`a ${digit} in the cell`, (frame, { digits }) =>
    digitIn(frame, grid, cell, digits) === digit ? {} : undefined,
  );
}

/** The grid's edges look as they did, and the key, if there is one, is still there. */
function inPlace(grid: Match<SeenGrid>, key?: Rect): Locator {
  const { x, y, width, height } = gridBox(grid.mesh);
  const edges = [y - 3, y + height].map((top) => ({ x, y: top, width, height: 3 }));
  return locator("the grid where it was", (frame) => {
    // A highlight may reach the edge for a box's width.
    const hasMoved = edges.some((edge) => changedShare(grid.frame, frame, edge) > 0.45);
    return hasMoved || (key && !hasSameStrokes(grid.frame, frame, key)) ? miss("it has moved") : {};
  });
}

/** In whatever colours, since a key that is chosen or was last touched may be tinted or reversed. */
function hasSameStrokes(before: Frame, after: Frame, key: Rect): boolean {
  const [ours, theirs] = [before, after].map((frame) => appearanceOf(frame, grown(key, 2)).pattern);
  const dot = (a: Float32Array, b: Float32Array): number => a.reduce((total, value, i) => total + value * b[i], 0);
  return Math.abs(dot(ours, theirs)) > 0.7 * Math.sqrt(dot(ours, ours) * dot(theirs, theirs));
}

/** A tap on a cell, once the grid is in its place. */
export function tapping(grid: Match<SeenGrid>, cell: number): Move {
  const box = cellBox(grid.mesh, cell);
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

/**
 * Selecting a cell does no harm, so it may follow the last digit with no look between. The cell must come nearer to
 * the `selected` look, since a highlight of its row changes it too. The only blank may have that look already.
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
    (isOnlyBlank && gapOn(frame) < FAINTEST_SELECTION);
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
    given: inPlace(grid, key),
    givenWithinMs: CLEARING_MS,
    until: showing(grid, cell, digit),
    retry: false,
  };
}

/** Where the digit comes first, its key must be seen to be chosen, or the last digit would go into the next cell. */
export function choosing(grid: Match<SeenGrid>, key: Rect): Move {
  const region = surroundOf(key);
  const hasChanged = (before: Frame, frame: Frame): boolean =>
    unlikeness(appearanceOf(before, region), appearanceOf(frame, region)) > FAINTEST_SELECTION;
  return {
    gestures: [tap(centreOf(key))],
    given: inPlace(grid, key),
    calmMs: CALM_MS,
    region,
    until: (before) => locator("the key to be chosen", (frame) => (hasChanged(before, frame) ? {} : undefined)),
    restMs: CALM_MS,
    retry: false,
  };
}

/** A digit's key in a picker that has opened since that frame. */
export function pickerKey(grid: SeenGrid, digit: number, closed: () => Frame): Locator<{ box: Rect }> {
  return locator(`a ${digit} in a picker`, (frame, { digits }) => {
    const box = findPicker(frame, closed(), gridBox(grid.mesh), digits).get(digit);
    return box && { box };
  });
}

/** Opens a cell's picker, once the last has closed, and taps the digit in it. */
export function picking(grid: Match<SeenGrid>, cell: number, digit: number): [open: Move, pick: Move] {
  let closed = grid.frame;
  const key = pickerKey(grid, digit, () => closed);
  const open: Move = {
    ...whenCalm(tapping(grid, cell)),
    until(before) {
      closed = before;
      return key;
    },
    restMs: CALM_MS / 2,
  };
  return [open, { gestures: [tap(key)], until: showing(grid, cell, digit), retry: false }];
}
