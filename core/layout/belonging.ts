// Whether a thing belongs with its neighbour, by the panels that they are on.
import type { Frame } from "../base/frame.ts";
import { centreOf, contains, gapBetween, type Rect } from "../base/geometry.ts";
import { allPanels, ancestryOf, linesOf, type Panel, panelAt } from "./panels.ts";

/** In the neighbour's heights. */
const [NEAR, TALLEST_ROW, TALLEST_CELL] = [2, 9, 5];
/** In pixels: a border between two cells of a table. */
const THICKEST_RULE = 6;

/** A button, a pill or a cell holds one line, which may well belong with what is beside it. */
function holdsOneLine({ kind, marks, children }: Panel): boolean {
  return kind === "button" || (kind === "card" && !children.length && linesOf(marks).length === 1);
}

/** The card, row or dialog that a box belongs to, or else the screen. */
export function groupOf(frame: Frame, box: Rect): Panel {
  return ancestryOf(panelAt(frame, box)).find((panel) => panel.kind !== "list" && !holdsOneLine(panel)) as Panel;
}

function areCellsOfOneRow({ box: a }: Panel, { box: b }: Panel): boolean {
  return Math.max(Math.abs(a.y - b.y), Math.abs(a.height - b.height), gapBetween(a, b, "x")) <= THICKEST_RULE;
}

/** The outermost panel round `box` that does not hold `other` too. */
function groupApart(frame: Frame, box: Rect, other: Rect): Panel | undefined {
  return ancestryOf(groupOf(frame, box)).findLast(
    (panel) => panel.kind !== "list" && !contains(panel.box, centreOf(other)),
  );
}

/** Whether a thing that stands beside its neighbour, or above or below it, is not on another card. */
export function belongsWith(frame: Frame, box: Rect, neighbour: Rect, axis: "x" | "y"): boolean {
  const [ours, theirs] = [groupApart(frame, box, neighbour), groupApart(frame, neighbour, box)];
  const isCard = (panel: Panel): boolean => linesOf(panel.marks).length > 1 && !contains(panel.box, centreOf(box));
  if (axis === "y") {
    // A heading's panel stands over its page, but one card of several has nothing to do with the next.
    const arePeers = ours && theirs && Math.abs(ours.box.height - theirs.box.height) < theirs.box.height / 2;
    return !(arePeers && isCard(theirs) && panelAt(frame, neighbour).kind !== "button");
  }
  if (ours && theirs) return areCellsOfOneRow(ours, theirs);
  if (ours) return ours.box.height < TALLEST_CELL * neighbour.height;
  return !theirs || !isCard(theirs) || gapBetween(theirs.box, box, "x") < NEAR * neighbour.height;
}

/** In a list, the one button of a row goes with that row's title, even if they are not level. */
export function isButtonOfRow(frame: Frame, box: Rect, title: Rect): boolean {
  const row = ancestryOf(groupOf(frame, title)).find(({ kind }) => kind === "row");
  if (!row || row.box.height > TALLEST_ROW * title.height) return false;
  const buttons = allPanels(row).filter((panel) => panel.kind === "button" && panel.box.width > 1.5 * panel.box.height);
  const [firstLine] = linesOf(row.marks);
  const isTitle = title.y < firstLine.y + title.height / 2;
  return isTitle && buttons.length === 1 && contains(buttons[0].box, centreOf(box));
}
