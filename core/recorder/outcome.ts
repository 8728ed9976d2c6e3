// What a recorded gesture's outcome shows of the game.
import type { Frame } from "../base/frame.ts";
import { centreOf, contains, distance, type Rect } from "../base/geometry.ts";
import { allPanels, panelsOf } from "../layout/panels.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import type { Effect } from "../screen/effect.ts";
import { linesOn } from "../screen/text.ts";
import { numbersIn } from "../vision/text/numbers.ts";
import { generalWording, isLegible, isName } from "../vision/text/steady-words.ts";
import type { Screens } from "./describe-tap.ts";

/** The first words of the dialog that shows. */
export async function dialogTitleOn(frame: Frame, eyes: Eyes): Promise<string | undefined> {
  const dialog = allPanels(panelsOf(frame)).find(({ kind }) => kind === "dialog");
  const lines = (await linesOn(frame, eyes)).filter(({ box }) => !dialog || contains(dialog.box, centreOf(box)));
  const hasDimmed = dialog !== undefined || lines.some(({ dimmed }) => dimmed);
  const title = lines.find((line) => isLegible(line) && isName(line.text));
  return title && hasDimmed ? generalWording(title.text) : undefined;
}

function amountsOn(lines: TextLine[]): { sign: string; text: string; box: Rect }[] {
  return lines.flatMap((line) =>
    numbersIn(line.text).flatMap(({ currency, text }) => (currency ? { sign: currency, text, box: line.box } : [])),
  );
}

/**
 * The sign of the game's own money, if the tap changed an amount of it in place.
 * Real money is paid in a shop's own dialog.
 */
export async function gameMoneyIn(
  { before, after, effect }: Screens & { effect?: Effect },
  eyes: Eyes,
): Promise<string | undefined> {
  if (effect?.isDialog || effect?.isLarge) return undefined;
  const [then, now] = [amountsOn(await eyes.ocr.read(before)), amountsOn(await eyes.ocr.read(after))];
  const hasMoved = ({ sign, text, box }: (typeof then)[number]): boolean =>
    now.some(
      (one) => one.sign === sign && one.text !== text && distance(centreOf(one.box), centreOf(box)) < box.height,
    );
  return then.find(hasMoved)?.sign;
}
