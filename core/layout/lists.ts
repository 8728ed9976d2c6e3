import type { Frame } from "../base/frame.ts";
import { areaOf, centreOf, contains, grown, intersection, type Rect } from "../base/geometry.ts";
import { allPanels, ancestryOf, linesOf, type Panel, panelAt, panelsOf } from "./panels.ts";

const MOST_PLACES = 4;
const FEWEST_LINES = 3;

/** A list that runs this way, or a box with several lines, or a list, in it. */
function mayScroll(panel: Panel, axis: "x" | "y"): boolean {
  if (panel.kind === "list") return panel.axis === axis;
  const isBox = panel.kind !== "screen" && panel.kind !== "button" && panel.parent?.axis !== axis;
  const holdsList = panel.children.some((child) => child.axis === axis);
  return (
    isBox && !holdsList && (axis === "x" ? panel.children.length > 1 : linesOf(panel.marks).length >= FEWEST_LINES)
  );
}

/** Where something might scroll along an axis, the likeliest first. The whole screen is always among them. */
export function scrollablesOf(frame: Frame, axis: "x" | "y"): Rect[] {
  const screen = panelsOf(frame).box;
  const weightOf = (panel: Panel): number => areaOf(panel.box) * (panel.kind === "list" ? 2 : 1);
  const panels = allPanels(panelsOf(frame))
    .filter((panel) => mayScroll(panel, axis))
    .sort((a, b) => weightOf(b) - weightOf(a))
    .slice(0, MOST_PLACES);
  // A long list in the middle of the screen moves as the whole page would.
  const length = axis === "y" ? "height" : "width";
  const isPage = ({ box }: Panel): boolean => contains(box, centreOf(screen)) && box[length] > 0.6 * screen[length];
  const places = panels.filter((panel) => !isPage(panel)).map(({ box }) => box);
  return panels.length && isPage(panels[0]) ? [screen, ...places] : [...places, screen];
}

/** The list that something is on. Where none is drawn, the few lines round it. */
export function scrollableAround(frame: Frame, box: Rect, axis: "x" | "y"): Rect {
  const list = ancestryOf(panelAt(frame, box)).find((panel) => mayScroll(panel, axis));
  const around = axis === "y" ? grown(box, 0, box.height * 4) : grown(box, box.width * 2, 0);
  return list?.box ?? intersection(around, panelsOf(frame).box);
}
