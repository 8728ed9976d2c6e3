// A frame as a person sees it: elements in panels.
import type { Frame } from "../base/frame.ts";
import { areaOf, inReadingOrder, overlapArea, type Rect } from "../base/geometry.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import type { IconShape } from "../vision/icons.ts";
import { numbersIn } from "../vision/text/numbers.ts";
import { printOf } from "../vision/text/print.ts";
import { buttonUnder, isGreyed } from "./greyed.ts";
import { type Picture, picturesOf } from "./icons.ts";
import { type Panel, panelAt } from "./panels.ts";

export interface Element {
  kind: "label" | "number" | "icon" | "button";
  box: Rect;
  /** The card, row, list or dialog that it is on, or else the screen. */
  panel: Panel;
  /** What it says, line by line. */
  lines: TextLine[];
  shape?: IconShape;
  greyed: boolean;
  /** Something that shades the screen lies over it. */
  covered: boolean;
}

function panelRound(frame: Frame, box: Rect): Panel {
  const panel = panelAt(frame, box);
  return panel.kind === "button" ? (panel.parent as Panel) : panel;
}

function kindOf({ text }: TextLine): "label" | "number" {
  const [number] = numbersIn(text);
  return number?.text === text.trim() ? "number" : "label";
}

function elementsOfLines(frame: Frame, lines: TextLine[]): Element[] {
  const buttons = new Map<Rect, Element>();
  const labels: Element[] = [];
  for (const line of lines) {
    const button = buttonUnder(frame, line);
    const state = { panel: panelRound(frame, line.box), greyed: isGreyed(frame, line), covered: line.dimmed };
    if (!button) labels.push({ kind: kindOf(line), box: line.box, lines: [line], ...state });
    else if (buttons.has(button)) buttons.get(button)?.lines.push(line);
    else buttons.set(button, { kind: "button", box: button, lines: [line], ...state });
  }
  return [...labels, ...buttons.values()];
}

function elementOfPicture(frame: Frame, { box, button, shape }: Picture): Element {
  const print = printOf(frame, box);
  return {
    kind: button ? "button" : "icon",
    box: button ?? box,
    panel: panelRound(frame, box),
    lines: [],
    shape,
    greyed: isGreyed(frame, { box, ...print, plate: button }),
    covered: print.dimmed,
  };
}

/** Every element of a frame, in reading order. */
export async function elementsOf(frame: Frame, { ocr }: Eyes): Promise<Element[]> {
  const lines = await ocr.read(frame);
  const pictures = picturesOf(frame);
  // An icon may be read as a letter, or as text that cannot be read.
  const isIcon = ({ box, text, unread }: TextLine): boolean =>
    box.width < 1.8 * box.height &&
    (unread ||
      (!/\d|\p{sc=Han}|\p{L}{2}|^[+-]$/u.test(text) &&
        pictures.some((picture) => overlapArea(picture.box, box) > areaOf(picture.box) / 2)));
  const written = elementsOfLines(
    frame,
    lines.filter((line) => !isIcon(line)),
  );
  const isText = ({ box }: Picture): boolean => written.some((other) => overlapArea(other.box, box) > areaOf(box) / 3);
  const drawn = pictures.filter((picture) => !isText(picture)).map((picture) => elementOfPicture(frame, picture));
  return [...written, ...drawn].sort(inReadingOrder);
}
