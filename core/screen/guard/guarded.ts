import type { Frame } from "../../base/frame.ts";
import { centreOf, contains, type Rect } from "../../base/geometry.ts";
import type { TextLine } from "../../recognition/text/ocr.ts";
import { gameArea, gameColumns, isCentred } from "../../vision/panels.ts";
import { says } from "../../vision/text/wording.ts";
import { isMiss, type Locator, locator, type Miss, refusal } from "../locator.ts";
import { linesOn } from "../text.ts";
import { harmsIn } from "./harms.ts";
import { harmAmong, Layer } from "./layer.ts";
import { approved, type Provisos } from "./territory.ts";
import { REFUSALS } from "./words.ts";

/** What else is known of the screen that a button is on. */
export interface GuardOptions {
  /** A heading, which the button must be centred under. */
  under?: Locator<{ box: Rect }>;
  /** The locator knows this screen by several marks, so a shop or a banner elsewhere on it does not count. */
  known?: boolean;
}

/** Both are centred, the one above the other, as on a game's own screen. */
export function isUnder(frame: Frame, button: Rect, heading: Rect): boolean {
  return (
    heading.y < button.y &&
    (isCentred(frame, button, heading) || [button, heading].every((box) => isCentred(frame, box)))
  );
}

/** "Watch for coins" on a button of its own ties nothing to the button beside it. */
function isAdvertButton({ text, plate }: TextLine): boolean {
  if (!plate || /\b(?:collect|claim|next)\b/i.test(text)) return false;
  const harms = harmsIn([text]);
  return harms.includes("an advert") && !harms.includes("a price") && !harms.includes("another app");
}

function judged(frame: Frame, layer: Layer, known: boolean): Provisos | Miss {
  const { own, others, button, priceTag, cover } = layer;
  if (!contains(gameColumns(frame), centreOf(button.box))) return refusal("it is in a bar beside the game");
  if (cover) return refusal(`a dialog with "${cover.text}" is over it`);
  const ownHarm = harmAmong(own);
  if (ownHarm) return refusal(ownHarm);
  const way = others.find(({ text }) => says(text, REFUSALS));
  if (way) return refusal(`it accepts what "${way.text}" refuses`);
  if (known) return {};
  if (priceTag) return refusal(`"${priceTag}" beside it may be its cost`);
  const said = others.filter((line) => !isAdvertButton(line));
  const isInBar = ({ box }: TextLine): boolean => !contains(gameArea(frame), centreOf(box));
  const harm = harmAmong(said.filter((line) => !isInBar(line)));
  return harm ? refusal(harm) : { inBanner: harmAmong(said.filter(isInBar)) };
}

/**
 * A button, but only where a tap on it is safe: in our game, on the top layer, with nothing there about a price, a
 * cost, an advert, erasing, an account, sending or a permission. Otherwise it is a miss that says why.
 */
export function guarded<T extends { box: Rect }>(
  button: Locator<T>,
  { under, known = false }: GuardOptions = {},
): Locator<T> {
  return locator(`guarded ${button.description}`, async (frame, eyes) => {
    const heading = await under?.find(frame, eyes);
    if (isMiss(heading)) return heading;
    const found = await button.find(frame, eyes);
    if (isMiss(found)) return found;
    if (heading && !isUnder(frame, found.box, heading.box)) return refusal("it is not centred under its heading");
    const lines = await linesOn(frame, eyes, known ? (quick) => quick.length > 0 : undefined);
    const verdict = judged(frame, new Layer(frame, lines, found), known);
    return isMiss(verdict) ? verdict : approved(found, verdict);
  });
}
