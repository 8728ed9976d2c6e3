import type { Eyes, Frame, Report } from "tapwright";
import { required } from "tapwright/vision";
import { readGrid, type SeenGrid } from "./reader/read-grid.ts";
import { gridReport } from "./reports.ts";

export function requireGrid(frame: Frame, { digits }: Eyes): SeenGrid {
  return required(
    readGrid(frame, digits),
    "Take a sharper picture with the whole grid in it, or type the puzzle as text.",
  );
}

export function readScreen(frame: Frame, eyes: Eyes): Report {
  return gridReport(requireGrid(frame, eyes));
}
