import { type Frame, type Locator, locator, type Reader, type Rect, reader } from "tapwright";
import { gridBox, grown, isShaded, medianColour, strongestInk } from "tapwright/vision";
import { readGrid, type SeenGrid } from "../reader/read-grid.ts";

export function isDimmed({ sign, lattice }: SeenGrid, frame: Frame): boolean {
  return sign < 0 && isShaded(frame, medianColour(frame, gridBox(lattice)));
}

/** Neither its paper nor its ink is bright, so a pop-up's shade lies over it. */
export function isKeyShaded(frame: Frame, key: Rect): boolean {
  const paper = medianColour(frame, grown(key, key.height * 0.3));
  return isShaded(frame, paper, strongestInk(frame, key, paper));
}

/** A sudoku with one solution. */
export const anyGrid: Reader<SeenGrid> = reader("a sudoku", (frame, { digits }) => readGrid(frame, digits, true), {
  isDimmed,
});

export const anyScreen: Locator = locator("any screen", () => ({}));
