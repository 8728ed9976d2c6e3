// A tap that was asked for may spend the game's own money. It may not spend real money, or start an advert, unasked.

import type { Frame } from "../../base/frame.ts";
import { centreOf, contains, distance, gapBetween, grown, type Rect } from "../../base/geometry.ts";
import type { Gesture } from "../../base/gestures.ts";
import { groupOf } from "../../layout/belonging.ts";
import { buttonUnder } from "../../layout/greyed.ts";
import { ancestryOf, linesOf, type Panel, panelAt } from "../../layout/panels.ts";
import { videoMarksOf } from "../../layout/video-mark.ts";
import type { Eyes } from "../../recognition/eyes.ts";
import type { TextLine } from "../../recognition/text/ocr.ts";
import { findIcons } from "../../vision/icons.ts";
import { says } from "../../vision/text/wording.ts";
import { type Miss, refusal } from "../locator.ts";
import type { AimOptions } from "../match.ts";
import { showsRealPrice, speaksOfAdvert } from "./harms.ts";
import { CLOSINGS, REFUSALS, VAGUE_WORDS } from "./words.ts";

const BUYING =
  /^\W*(?:buy|purchase|subscribe|pay|unlock|order|upgrade|join|start|try|kaufen|acheter|comprar|acquista|купить|购买|購入|구매)/iu;
/** In heights of the button's label. */
const REACH = 3;
/** Of the screen's shorter side. */
const FINGERTIP = 0.04;
/** A card with more is a page of the game, and its tabs and links are not about all that is on it. */
const MOST_LINES_OF_OFFER = 10;

/** Whether a box looks just as it did when the tap was recorded, and the guard passed it. */
type IsKnown = (box: Rect) => boolean;

/** The part of the screen that speaks for a button. */
class Surroundings {
  readonly area: Rect;
  readonly #group: Panel;
  readonly #button: Rect;
  /** The card or dialog round it, unless it is on the page itself. */
  readonly #card: Panel | undefined;

  constructor(
    private readonly frame: Frame,
    private readonly target: { box: Rect; text?: string },
  ) {
    const { box, text = "" } = target;
    const screen = { x: 0, y: 0, width: frame.width, height: frame.height };
    this.#group = groupOf(frame, box);
    this.#button = buttonUnder(frame, target) ?? box;
    const round = ancestryOf(this.#group);
    const own = round.find(({ kind }) => kind === "row") ?? round.find(({ kind }) => kind === "dialog") ?? this.#group;
    // A full-width band of the page is no card, and a price in the next band may be its own.
    const mayBuyAnything = BUYING.test(text) || VAGUE_WORDS.test(text);
    const isLong = !mayBuyAnything && linesOf(own.marks).length > MOST_LINES_OF_OFFER;
    const isPage = own.kind === "screen" || (own.kind === "card" && (isLong || own.box.width > frame.width - 4));
    this.#card = isPage ? undefined : own;
    const near = grown(this.#button, REACH * box.height);
    this.area = this.#card?.box ?? (mayBuyAnything ? screen : near);
  }

  /** Whether something in `area` is about this button, and not about another button or card. */
  concerns(box: Rect, lines: readonly TextLine[]): boolean {
    if (contains(grown(this.#button, 2), centreOf(box))) return true;
    if (this.#card) return true;
    const { frame } = this;
    const group = groupOf(frame, box);
    const isOnOtherCard = group !== this.#group && (group.kind === "row" || group.box.width < frame.width - 4);
    if (
      isOnOtherCard ||
      (panelAt(frame, box).kind === "button" &&
        gapBetween(box, this.#button, "y") > 0 &&
        !VAGUE_WORDS.test(this.target.text ?? ""))
    )
      return false;
    const isLevel = (other: Rect): boolean => gapBetween(box, other, "y") === 0;
    const isOtherButton = (line: TextLine): boolean =>
      line.box !== box && isLevel(line.box) && panelAt(frame, line.box).kind === "button";
    return isLevel(this.#button) || !lines.some(isOtherButton);
  }
}

/** Quick where it can be. Only the careful reading sees every currency sign. */
async function linesIn(frame: Frame, { ocr }: Eyes, around: Surroundings, isKnown?: IsKnown): Promise<TextLine[]> {
  const quick = (await ocr.read(frame, around.area, { isEnough: () => false })).filter(({ dimmed }) => !dimmed);
  const careful: TextLine[] = [];
  for (const { text, box } of quick)
    if (/\d/.test(text) && around.concerns(box, quick) && !isKnown?.(box))
      careful.push(...(await ocr.read(frame, grown(box, box.height * 0.3))));
  return [...careful, ...quick];
}

async function labelAt(frame: Frame, { ocr }: Eyes, box: Rect): Promise<string | undefined> {
  const button = buttonUnder(frame, { box });
  const lines = await ocr.read(frame, button ?? grown(box, 4 * box.height, 0), { isEnough: () => true });
  return lines.find(
    (line) => !line.dimmed && /\p{L}{2}/u.test(line.text) && (button || contains(line.box, centreOf(box))),
  )?.text;
}

/** The refusal of a tap that could spend real money or start an advert, unless it is permitted. */
export async function refusalOfPurchase(
  frame: Frame,
  eyes: Eyes,
  found: { box: Rect; text?: string; isShifted?: boolean; isAsRecorded?: IsKnown },
  { spendRealMoney, watchAdvert, gameMoney }: AimOptions & { gameMoney?: string },
): Promise<Miss | undefined> {
  const whole = { x: 0, y: 0, width: frame.width, height: frame.height };
  if (found.isAsRecorded?.(whole)) return undefined;
  // What counts is the label that the finger lands on, which a picture, a point or an offset does not say.
  const { box, isShifted } = found;
  const target = found.text === undefined || isShifted ? { box, text: await labelAt(frame, eyes, box) } : found;
  const isWayOut = says(target.text ?? "", [...REFUSALS, ...CLOSINGS, "No", "Cancel", "Back", "X"]);
  if (isWayOut || (spendRealMoney && watchAdvert)) return undefined;
  const isCross = findIcons(frame).some(
    ({ shape, box }) => shape === "cross" && distance(centreOf(box), centreOf(target.box)) < box.width,
  );
  if (isCross && target.text === undefined) return undefined;
  const around = new Surroundings(frame, target);
  if (found.isAsRecorded?.(around.area)) return undefined;
  const all = await linesIn(frame, eyes, around, found.isAsRecorded);
  const lines = all.filter(({ box }) => around.concerns(box, all));
  const price = !spendRealMoney && lines.find((line) => showsRealPrice(line.text, gameMoney));
  if (price)
    return refusal(
      `it stands with the price "${price.text}". To pay it, add "spendRealMoney: true" there; if that sign is the game's own money, name it in gameMoney`,
    );
  if (watchAdvert) return undefined;
  const hasVideoMark = videoMarksOf(frame).some(
    (box) => contains(around.area, centreOf(box)) && around.concerns(box, all),
  );
  const advert = lines.find(({ text }) => speaksOfAdvert(text));
  if (!advert && !hasVideoMark) return undefined;
  const sign = advert ? `an advert ("${advert.text}")` : "the mark of a video";
  return refusal(`it stands with ${sign}. To watch it, add "watchAdvert: true" there`);
}

/** A short swipe is a tap, and a key may press whatever button has the focus. Back is safe anywhere. */
export async function refusalOfBlindGesture(
  frame: Frame,
  eyes: Eyes,
  gesture: Gesture,
  options: AimOptions & { gameMoney?: string },
): Promise<Miss | undefined> {
  if (gesture.kind === "drag") {
    const [start, end] = [gesture.path[0], gesture.path[gesture.path.length - 1]];
    const side = FINGERTIP * Math.min(frame.width, frame.height);
    const box = grown({ ...start, width: 0, height: 0 }, side / 2);
    const mayBeTap = distance(start, end) < 3 * side || contains(buttonUnder(frame, { box }) ?? box, end);
    return mayBeTap ? refusalOfPurchase(frame, eyes, { box }, options) : undefined;
  }
  if ("key" in gesture && /^(back|escape)$/i.test(gesture.key)) return undefined;
  const lit = (await eyes.ocr.read(frame)).filter(({ dimmed }) => !dimmed);
  const price = !options.spendRealMoney && lit.find(({ text }) => showsRealPrice(text, options.gameMoney));
  const advert = !options.watchAdvert && lit.find(({ text }) => speaksOfAdvert(text));
  const sign = price || advert;
  return sign ? refusal(`a key could accept "${sign.text}". Close that first`) : undefined;
}
