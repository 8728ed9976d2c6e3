import { type Frame, type Locator, locator, type Reader, type Rect, reader } from "tapwright";
import { grown, medianColour, strongestInk } from "tapwright/vision";
import { gridBox } from "../reader/mesh.ts";
import { readGrid, type SeenGrid } from "../reader/read-grid.ts";

/** A light theme's paper is brighter than this unless something shades it. */
const DIMMEST_PAPER = 150;

export function isDimmed({ sign, mesh }: SeenGrid, frame: Frame): boolean {
  return sign < 0 && Math.max(...medianColour(frame, gridBox(mesh))) < DIMMEST_PAPER;
}

/** Neither its paper nor its ink is bright, so a pop-up's shade lies over it. */
export function isKeyShaded(frame: Frame, key: Rect): boolean {
  const paper = medianColour(frame, grown(key, key.height * 0.3));
  return Math.max(...paper, ...strongestInk(frame, key, paper)) < DIMMEST_PAPER;
}

/** A sudoku with one solution. */
export const anyGrid: Reader<SeenGrid> = reader("a sudoku", (frame, { digits }) => readGrid(frame, digits, true), {
  isDimmed,
});

export const anyScreen: Locator = locator("any screen", () => ({}));
