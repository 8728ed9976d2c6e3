import type { Frame } from "../base/frame.ts";
import { areaOf, centreOf, contains, grown, intersection, overlapArea, type Rect } from "../base/geometry.ts";
import { findMarks } from "../vision/marks.ts";
import { allPanels, ancestryOf, linesOf, type Panel, panelAt, panelsOf } from "./panels.ts";

const MOST_PLACES = 4;
const FEWEST_LINES = 3;
/** In pixels; and how many of the marks that left their places must have gone one way, as a number and as a share. */
const SHIFT = { slack: 2, fewest: 3, leastShare: 0.25 };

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

/** The list that something is on. Where none is drawn: the few lines round it, and any list there that it may head. */
export function scrollablesAround(frame: Frame, box: Rect, axis: "x" | "y"): Rect[] {
  const list = ancestryOf(panelAt(frame, box)).find((panel) => mayScroll(panel, axis));
  if (list) return [list.box];
  const around = axis === "y" ? grown(box, 0, box.height * 4) : grown(box, box.width * 2, 0);
  const near = allPanels(panelsOf(frame)).filter(
    (panel) => mayScroll(panel, axis) && overlapArea(panel.box, around) > 0,
  );
  return [intersection(around, panelsOf(frame).box), ...near.map((panel) => panel.box)];
}

/** Whether what is on a list has moved along it. Counters and progress bars change too, but in place. */
export function hasShifted(before: Frame, after: Frame, list: Rect, axis: "x" | "y"): boolean {
  const across = axis === "y" ? "x" : "y";
  const [then, now] = [before, after].map((frame) => findMarks(frame).filter((mark) => contains(list, centreOf(mark))));
  const isAlike = (a: Rect, b: Rect): boolean =>
    ([across, "width", "height"] as const).every((key) => Math.abs(a[key] - b[key]) <= SHIFT.slack);
  const ways = then
    .map((mark) => now.filter((other) => isAlike(mark, other)).map((other) => other[axis] - mark[axis]))
    .filter((offsets) => offsets.every((offset) => Math.abs(offset) > SHIFT.slack));
  const least = Math.max(SHIFT.fewest, SHIFT.leastShare * ways.length);
  const wentBy = (shift: number) => (offsets: number[]) => offsets.some((one) => Math.abs(one - shift) <= SHIFT.slack);
  return [...new Set(ways.flat())].some((shift) => ways.filter(wentBy(shift)).length >= least);
}
