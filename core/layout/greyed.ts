import type { Frame } from "../base/frame.ts";
import { gapBetween, type Rect } from "../base/geometry.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { chroma, colourAt, colourDistance, contrastRatio, medianColour } from "../vision/colour.ts";
import { panelAt } from "./panels.ts";

/** The most contrast and colour of a button that has been made grey, and of one that has been faded. */
const GREY = { contrast: 3, chroma: 24 };
const FADED = { contrast: 2.4, chroma: 85 };

/** In heights of its text. */
const WIDEST_PLATE = 14;

/** In pixels: how far from a plate's side its edge may be, and the gap between two tabs. */
const [EDGE_REACH, TAB_GAP] = [5, 3];
const OTHER_COLOUR = 28;

/** A plate that ends at the words beside it, and not at an edge of its own, is none. */
function hasSides(frame: Frame, { x, y, width, height }: Rect): boolean {
  const isEdgeAt = (side: number, level: number): boolean => {
    const across = Array.from({ length: 4 * EDGE_REACH }, (_, i) =>
      colourAt(frame, { x: side - 2 * EDGE_REACH + i, y: level }),
    );
    return across.some((colour) => colourDistance(colour, across[0]) > OTHER_COLOUR);
  };
  return [x, x + width].every((side) => [0.22, 0.78].every((share) => isEdgeAt(side, y + share * height)));
}

/** The tabs that are not chosen look greyed, but they touch each other, and outnumber the chosen one. */
function isIdleTab(frame: Frame, line: Pick<TextLine, "box" | "paper">): boolean {
  const { box, parent } = panelAt(frame, line.box);
  const tabs = parent?.axis === "x" ? parent.children : [];
  const touches = tabs.some((tab) => tab.box !== box && gapBetween(tab.box, box, "x") <= TAB_GAP);
  const alike = tabs.filter((tab) => colourDistance(medianColour(frame, tab.box), line.paper) < OTHER_COLOUR);
  return touches && alike.length === tabs.length - 1;
}

/** The button that a line is written on, if it is on one. */
export function buttonUnder(frame: Frame, line: Pick<TextLine, "box" | "plate">): Rect | undefined {
  const panel = panelAt(frame, line.box);
  if (panel.kind === "button") return panel.box;
  // On artwork a button is no surface. A plate that is this wide is only a panel that the line is centred on.
  const widest = Math.min(0.9 * panel.box.width, WIDEST_PLATE * line.box.height);
  return line.plate && line.plate.width < widest && hasSides(frame, line.plate) ? line.plate : undefined;
}

/** Whether print is as weak as that of a control which cannot be used. */
export function isFaint({ paper, ink, dimmed }: Pick<TextLine, "paper" | "ink" | "dimmed">): boolean {
  const [contrast, colour] = [contrastRatio(paper, ink), Math.max(chroma(paper), chroma(ink))];
  return !dimmed && [GREY, FADED].some((most) => contrast < most.contrast && colour < most.chroma);
}

/** Faint words on no button may be a tab or a caption, and are not greyed. */
export function isGreyed(frame: Frame, line: Pick<TextLine, "box" | "plate" | "paper" | "ink" | "dimmed">): boolean {
  return isFaint(line) && buttonUnder(frame, line) !== undefined && !isIdleTab(frame, line);
}
