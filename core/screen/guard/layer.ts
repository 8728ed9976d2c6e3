import type { Frame } from "../../base/frame.ts";
import { areaOf, centreOf, contains, grown, overlapArea, type Rect } from "../../base/geometry.ts";
import { median } from "../../base/statistics.ts";
import { groupOf } from "../../layout/belonging.ts";
import { panelAt } from "../../layout/panels.ts";
import type { TextLine } from "../../recognition/text/ocr.ts";
import { contrastRatio } from "../../vision/colour.ts";
import { findIcons } from "../../vision/icons.ts";
import { findMarks } from "../../vision/marks.ts";
import { cardAround, gameColumns } from "../../vision/panels.ts";
import { paperAround } from "../../vision/surround.ts";
import { type Harm, harmsIn } from "./harms.ts";
import { asks, isChoice } from "./words.ts";

/** A title or a close mark may stand out from its card by this share of the card's width. */
const OVERHANG = 0.12;

/** In heights of its label. */
const TALLEST_BUTTON = 4;
/** Of the contrast on a dialog, what a veil leaves to the page under it. */
const VEILED_CONTRAST = 0.25;

export const textsOf = (lines: readonly TextLine[]): string[] => lines.map(({ text }) => text);

/** Why not to tap, if these lines speak of any harm but the kinds in `except`. */
export function harmAmong(lines: readonly TextLine[], except: readonly Harm[] = []): string | undefined {
  const harm = harmsIn(textsOf(lines)).find((kind) => !except.includes(kind));
  const quoted = lines.find(({ text }) => harm && harmsIn([text]).includes(harm));
  return harm && `the screen speaks of ${harm}${quoted ? ` ("${quoted.text}")` : ""}`;
}

/** A white dialog on a page that has been faded has only its outline to show for itself. */
function cardOverVeil(frame: Frame, plate: Rect, lines: readonly TextLine[]): Rect | undefined {
  const { kind, box } = groupOf(frame, plate);
  const contrastOf = (isInside: boolean): number =>
    median(
      lines.flatMap((line) =>
        contains(box, centreOf(line.box)) === isInside ? contrastRatio(line.paper, line.ink) : [],
      ),
    );
  return kind === "card" && contrastOf(false) < VEILED_CONTRAST * contrastOf(true) ? box : undefined;
}

/** The top layer, as seen from one button on it. */
export class Layer {
  /** The dialog's panel, where the button is on one. */
  readonly card: Rect | undefined;
  /** It lies over another screen. */
  readonly isDialog: boolean;
  /** The button's own words. */
  readonly own: TextLine[];
  /** All else that the layer says. */
  readonly others: TextLine[];
  /** The button's own box. */
  readonly plate: Rect;

  constructor(
    readonly frame: Frame,
    all: readonly TextLine[],
    readonly button: { box: Rect; plate?: Rect },
  ) {
    const inGame = all.filter(({ box }) => contains(gameColumns(frame), centreOf(box)));
    const lit = inGame.filter((line) => !line.dimmed);
    const panel = panelAt(frame, button.box);
    const drawn = panel.kind === "button" ? panel.box : undefined;
    const plate = drawn ?? button.plate ?? lit.find(({ box }) => contains(box, centreOf(button.box)))?.plate;
    // A shape round bare words that is no taller than a button is their button.
    const shape = plate ? undefined : cardAround(frame, button.box);
    this.plate = plate ?? (shape && shape.height < TALLEST_BUTTON * button.box.height ? shape : button.box);
    this.card = cardAround(frame, this.plate) ?? cardOverVeil(frame, this.plate, lit);
    this.isDialog = this.card !== undefined || lit.length < inGame.length;
    this.own = lit.filter(({ box }) => contains(this.plate, centreOf(box)));
    // A card may be only part of its dialog, so what lies round it is left out only if that is plainly another screen.
    const isOverPage = this.card && lit.some(({ box }) => !this.holds(box) && box.y > centreOf(this.card as Rect).y);
    const isOverLitPage = isOverPage && lit.length === inGame.length;
    this.others = lit.filter((line) => !this.own.includes(line) && (!isOverLitPage || this.#isNear(line)));
  }

  holds(box: Rect): boolean {
    return this.card !== undefined && contains(grown(this.card, this.card.width * OVERHANG), centreOf(box));
  }

  /** The layer's other buttons. */
  get choices(): TextLine[] {
    const plate = this.plate;
    const lines = this.others.filter(({ box }) => !this.card || this.holds(box));
    const above = lines.findLast(({ box }) => centreOf(box).y < plate.y);
    // A card's own edges can pass for the plate of its title.
    const isOnPlate = above?.plate !== undefined && above.plate.width < 0.93 * (this.card ?? this.frame).width;
    return lines.filter((line) => {
      const isBesideOrBelow = centreOf(line.box).y > plate.y && /\p{L}{2}/u.test(line.text);
      return isBesideOrBelow || (line === above && isOnPlate) || isChoice(line.text);
    });
  }

  get question(): string | undefined {
    return textsOf(this.others).find(asks);
  }

  /** A number on or against a button is its cost, though the coin beside it cannot be read. */
  get priceTag(): string | undefined {
    const near = grown(this.plate, this.button.box.height, this.button.box.height * 0.6);
    const isOnButton = (line: TextLine): boolean => contains(line.box, centreOf(this.button.box));
    const tags = [...this.own, ...this.others].filter((line) => overlapArea(line.box, near) > 0 && !isOnButton(line));
    return textsOf(tags).find((text) => /^\W*\w? ?\d[\d,.]*k?\W*$/i.test(text) && !/^[+x×]/.test(text));
  }

  /** A picture on the button, such as a coin, that is no arrow. */
  get hasPictureOnButton(): boolean {
    const words = this.own.map(({ box }) => grown(box, box.height * 0.3));
    const isArrow = (mark: Rect): boolean =>
      findIcons(this.frame).some(({ box, shape }) => contains(box, centreOf(mark)) && shape !== "square");
    const inside = grown(this.plate, -this.plate.height * 0.08);
    return findMarks(this.frame).some(
      (mark) =>
        overlapArea(mark, inside) >= areaOf(mark) &&
        Math.min(mark.width, mark.height) > this.button.box.height * 0.6 &&
        !words.some((box) => overlapArea(box, mark) > 0) &&
        !isArrow(mark) &&
        paperAround(this.frame, mark).evenness > 0.8,
    );
  }

  /** A dialog that does not shade the screen, and that the button is not on. */
  get cover(): TextLine | undefined {
    return this.others.find((line) => {
      const card = isChoice(line.text) ? cardAround(this.frame, line.plate ?? line.box) : undefined;
      return card && !contains(card, centreOf(this.button.box));
    });
  }

  #isNear({ box }: TextLine): boolean {
    const card = this.card as Rect;
    return contains(grown(card, card.width * OVERHANG, card.height), centreOf(box));
  }
}
