// The panels of a frame, from its pixels alone.
import { type Frame, perFrame } from "../base/frame.ts";
import { areaOf, centreOf, contains, gapBetween, grown, overlapArea, type Rect, union } from "../base/geometry.ts";
import { median } from "../base/statistics.ts";
import { luma, medianColour } from "../vision/colour.ts";
import { clustersOf, findMarks } from "../vision/marks.ts";
import { findSurfaces } from "../vision/surfaces.ts";
import { isShaded } from "../vision/text/shade.ts";

/** A "row" is one of a list that runs downwards. The members of a sideways list are cards or buttons. */
export type PanelKind = "screen" | "dialog" | "list" | "row" | "card" | "button";

export interface Panel {
  kind: PanelKind;
  box: Rect;
  parent?: Panel;
  children: Panel[];
  /** The letters and icons on it, and on the panels in it. */
  marks: Rect[];
  /** For a list, the way that it runs. */
  axis?: "x" | "y";
}

/** A surface with this share of the screen is its background. */
const BACKGROUND_SHARE = 0.9;
const NESTED_SHARE = 0.9;
/** In heights of what is written on it, and as a share of the screen. */
const BUTTON = { tallest: 11, widestGap: 2.5, mostLines: 3, mostShare: 0.12, offCentre: 0.16 };
/** Members of a list differ in their shared side by this share at most, and are this share of their length apart. */
const LIST = { fewest: 3, misalignment: 0.06, widestGap: 0.7, likeLength: 0.25 };
const DIALOG = { leastShare: 0.02, leastContrast: 25 };
/** In pixels, and as a share of a panel's shorter side, which is how far in a round corner reaches. */
const OUTLINE = { thickest: 3, reach: 0.15 };

/** A faint outline breaks into slivers, which are no part of what is written on its panel. */
function isSliverOf(box: Rect, mark: Rect): boolean {
  const fromSide = Math.min(mark.x - box.x, box.x + box.width - mark.x - mark.width);
  return mark.width <= OUTLINE.thickest && fromSide <= OUTLINE.reach * Math.min(box.width, box.height);
}

/** The marks' boxes, joined into lines. */
export function linesOf(marks: readonly Rect[]): Rect[] {
  const lines: Rect[] = [];
  for (const mark of marks.toSorted((a, b) => a.y - b.y)) {
    const last = lines.at(-1);
    if (last && centreOf(mark).y < last.y + last.height) lines[lines.length - 1] = union(last, mark);
    else lines.push(mark);
  }
  return lines;
}

/** One short label or icon in its middle, perhaps with an icon off to one side. */
function isButton({ box, children, ...panel }: Panel, frame: Frame): boolean {
  const marks = panel.marks.filter((mark) => !isSliverOf(box, mark));
  if (!marks.length) return false;
  const lines = linesOf(marks);
  const height = Math.max(...lines.map((line) => line.height));
  const isIcon = (part: Rect): boolean => part.width < 1.6 * part.height;
  const labels = lines.map((line) => {
    const clusters = clustersOf(
      marks.filter((mark) => contains(line, centreOf(mark))),
      BUTTON.widestGap * height,
    );
    return clusters.length === 2 ? clusters.filter((cluster) => !isIcon(cluster)) : clusters;
  });
  if (labels.some((parts) => parts.length !== 1)) return false;
  const [middle, wanted] = [centreOf(labels.flat().reduce(union)), centreOf(box)];
  return (
    areaOf(box) < BUTTON.mostShare * areaOf(frame) &&
    children.every((child) => isIcon(child.box) && child.box.height < box.height) &&
    lines.length <= BUTTON.mostLines &&
    box.height < BUTTON.tallest * height &&
    Math.abs(middle.x - wanted.x) < BUTTON.offCentre * box.width &&
    Math.abs(middle.y - wanted.y) < BUTTON.offCentre * box.height
  );
}

/** It is lit, and all round it is shaded. */
function isDialog({ box }: Panel, frame: Frame): boolean {
  const { x, y, width, height } = grown(box, Math.min(box.width, box.height) * 0.1);
  const sides = [
    { x, y: y - 4, width, height: 4 },
    { x, y: y + height, width, height: 4 },
  ].filter((side) => side.y > 0 && side.y < frame.height);
  const own = medianColour(frame, box);
  const isShade = (side: Rect): boolean => {
    const colour = medianColour(frame, side);
    return isShaded(frame, colour, colour) && luma(own) - luma(colour) > DIALOG.leastContrast;
  };
  const isCentred = Math.abs(centreOf(box).x - frame.width / 2) < 0.1 * frame.width;
  return areaOf(box) > DIALOG.leastShare * areaOf(frame) && isCentred && sides.length > 0 && sides.every(isShade);
}

/** Runs of panels that follow each other along an axis, in line. */
function listsAmong(panels: Panel[], axis: "x" | "y"): Panel[][] {
  const [across, breadth, length] =
    axis === "y" ? (["x", "width", "height"] as const) : (["y", "height", "width"] as const);
  const follows = ({ box: a }: Panel, { box: b }: Panel): boolean =>
    Math.max(Math.abs(a[across] - b[across]), Math.abs(a[breadth] - b[breadth])) <=
      2 + LIST.misalignment * a[breadth] && gapBetween(a, b, axis) <= LIST.widestGap * Math.max(a[length], b[length]);
  const runs: Panel[][] = [];
  for (const panel of panels.toSorted((a, b) => a.box[axis] - b.box[axis])) {
    const run = runs.find((members) => follows(members[members.length - 1], panel));
    if (run) run.push(panel);
    else runs.push([panel]);
  }
  return runs.flatMap((run) => {
    const usual = median(run.map(({ box }) => box[length]));
    // The first and the last may be cut short, but a longer one there is a header or a footer.
    const isLong = ({ box }: Panel): boolean => box[length] > (1 + LIST.likeLength) * usual;
    const members = run.filter((panel, i) => !isLong(panel) || (i > 0 && i < run.length - 1));
    const alike = members.filter(({ box }) => Math.abs(box[length] - usual) < LIST.likeLength * usual);
    return run.length >= LIST.fewest && alike.length >= Math.max(2, members.length / 2) ? [members] : [];
  });
}

function groupLists(parent: Panel): void {
  // A grid is a list of its rows.
  for (const axis of ["x", "y"] as const) {
    for (const members of listsAmong(parent.children, axis)) {
      const box = members.map((member) => member.box).reduce(union);
      const marks = members.flatMap((member) => member.marks);
      const list: Panel = { kind: "list", axis, box, parent, children: members, marks };
      for (const member of members) {
        member.parent = list;
        if (axis === "y" && member.kind === "card") member.kind = "row";
      }
      parent.children = [...parent.children.filter((child) => !members.includes(child)), list];
    }
  }
}

/** Gives a panel and all in it their kinds, and drops the borders and bevels that only hold another panel. */
function classified(panel: Panel, frame: Frame): Panel {
  const children = panel.children.map((child) => classified(child, frame));
  const [only] = children;
  const isBorder = children.length === 1 && only.marks.length === panel.marks.length;
  if (isBorder && panel.kind !== "screen" && areaOf(only.box) > areaOf(panel.box) / 2)
    return { ...only, box: panel.box };
  const made = { ...panel, children };
  if (made.kind === "card" && isButton(made, frame)) return { ...made, kind: "button", children: [] };
  return made;
}

function link(panel: Panel): void {
  for (const child of panel.children) {
    child.parent = panel;
    link(child);
  }
  groupLists(panel);
}

/** The whole screen, as the root of its panels. */
export const panelsOf: (frame: Frame) => Panel = perFrame((frame) => {
  const allMarks = findMarks(frame);
  const screen = { x: 0, y: 0, width: frame.width, height: frame.height };
  const root: Panel = { kind: "screen", box: screen, children: [], marks: allMarks };
  const panels = findSurfaces(frame)
    .filter((box) => areaOf(box) < BACKGROUND_SHARE * areaOf(frame))
    .map((box): Panel => {
      const inside = grown(box, -1);
      const marks = allMarks.filter(
        (mark) => overlapArea(mark, inside) >= areaOf(mark) && areaOf(mark) < 0.8 * areaOf(box),
      );
      return { kind: "card", box, children: [], marks };
    })
    .filter(({ marks }) => marks.length);
  for (const [i, panel] of panels.entries()) {
    const holds = ({ box }: Panel): boolean => overlapArea(box, panel.box) > NESTED_SHARE * areaOf(panel.box);
    (panels.slice(i + 1).find(holds) ?? root).children.push(panel);
  }
  const tree = classified(root, frame);
  link(tree);
  const [dialog, another] = allPanels(tree).filter((panel) => panel.kind === "card" && isDialog(panel, frame));
  // Several are the cards of a dark page.
  if (dialog && (!another || ancestryOf(another).includes(dialog))) dialog.kind = "dialog";
  return tree;
});

/** The smallest panel that a box lies on. */
export function panelAt(frame: Frame, box: Rect): Panel {
  const holds = (panel: Panel): boolean =>
    contains(panel.box, centreOf(box)) && overlapArea(panel.box, box) > areaOf(box) / 2;
  let panel = panelsOf(frame);
  for (let inner: Panel | undefined = panel; inner; inner = panel.children.find(holds)) panel = inner;
  return panel;
}

/** The panel, and those round it, from the inside out. */
export function ancestryOf(panel: Panel): Panel[] {
  return panel.parent ? [panel, ...ancestryOf(panel.parent)] : [panel];
}

export function allPanels(panel: Panel): Panel[] {
  return [panel, ...panel.children.flatMap(allPanels)];
}
