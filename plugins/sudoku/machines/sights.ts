import { type Frame, type Locator, locator, type Reader, reader } from "tapwright";
import { medianColour } from "tapwright/vision";
import { gridBox } from "../reader/mesh.ts";
import { readGrid, type SeenGrid } from "../reader/read-grid.ts";

/** A light theme's paper is brighter than this unless something shades it. */
const DIMMEST_PAPER = 150;

export function isDimmed({ sign, mesh }: SeenGrid, frame: Frame): boolean {
  return sign < 0 && Math.max(...medianColour(frame, gridBox(mesh))) < DIMMEST_PAPER;
}

/** A sudoku with one solution. */
export const anyGrid: Reader<SeenGrid> = reader("a sudoku", (frame, { digits }) => readGrid(frame, digits, true), {
  isDimmed,
});

export const anyScreen: Locator = locator("any screen", () => ({}));
