import type { Frame } from "../../base/frame.ts";
import type { Rect } from "../../base/geometry.ts";
import type { Rgb } from "../colour.ts";
import { paperAround, plateAround, strongestInk } from "../surround.ts";
import { findLabels } from "./labels.ts";
import { isDimmedAmong, isShaded } from "./shade.ts";

const BLACK: Rgb = [0, 0, 0];

/** How the text in a tight box is printed. */
export function printOf(frame: Frame, box: Rect): { paper: Rgb; ink: Rgb; plate?: Rect; dimmed: boolean } {
  const paper = paperAround(frame, box).colour;
  const ink = strongestInk(frame, box, paper);
  // The strongest ink may be the dark outline of bright letters.
  const brightest = strongestInk(frame, box, BLACK);
  const dimmed = isShaded(frame, paper, brightest) && isDimmedAmong(frame, { paper, ink }, findLabels(frame));
  return { paper, ink, plate: plateAround(frame, box), dimmed };
}
