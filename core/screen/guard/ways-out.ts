import type { Frame } from "../../base/frame.ts";
import { centreOf, contains } from "../../base/geometry.ts";
import type { TextLine } from "../../recognition/text/ocr.ts";
import { gameColumns, isCentred } from "../../vision/panels.ts";
import { resembles, says } from "../../vision/text/wording.ts";
import { type Locator, locator, refusal } from "../locator.ts";
import { linesOn } from "../text.ts";
import { harmAmong, Layer, textsOf } from "./layer.ts";
import { approved } from "./territory.ts";
import { ACKNOWLEDGEMENTS, AGREEMENTS, CLOSINGS, isTutorial, REFUSALS, SKIPS } from "./words.ts";

/** A dialog says little. With more lines than this it is a screen of the game, whose buttons we do not know. */
const MOST_LINES = 10;

/** Gives the reason not to tap a label, if there is one. */
type Rule = (layer: Layer, label: TextLine, frame: Frame) => string | undefined;

/** An offer may fill the screen, and shade nothing. */
const refusing: Rule = (layer, { box }, frame) =>
  layer.isDialog || (isCentred(frame, box) && box.y > frame.height / 2) ? undefined : "it is not on a dialog";

function notDialog({ isDialog, card, others }: Layer): string | undefined {
  return isDialog && (card || others.length <= MOST_LINES) ? undefined : "it is not on a dialog";
}

function harmOn({ own, others, priceTag }: Layer): string | undefined {
  return harmAmong([...others, ...own]) ?? (priceTag && `"${priceTag}" beside it may be its cost`);
}

/** "Cancel" under "Cancel your order?" is the answer yes. */
function echoOf({ others }: Layer, { text }: TextLine): string | undefined {
  const verb = text.toLowerCase().match(/\p{L}+/u)?.[0] ?? text;
  const echo = textsOf(others).find((line) => line.toLowerCase().includes(verb) && !isTutorial([line]));
  return echo && `it would do what "${echo}" says`;
}

const acknowledging: Rule = (layer) => {
  const { choices, question, others } = layer;
  if (choices.length) return notDialog(layer) ?? harmOn(layer) ?? `it is a choice against "${choices[0].text}"`;
  if (!others.length) return "what it answers cannot be read";
  return notDialog(layer) ?? harmOn(layer) ?? (question && `it would answer "${question}"`);
};

const closing: Rule = (layer, label) =>
  notDialog(layer) ??
  echoOf(layer, label) ??
  harmAmong(layer.others, ["a price", "a cost", "an advert", "another app", "sending", "a permission"]);

const skipping: Rule = (layer, label) =>
  (isTutorial(textsOf([label, ...layer.others])) ? undefined : notDialog(layer)) ??
  harmOn(layer) ??
  echoOf(layer, label) ??
  (layer.others.length > MOST_LINES ? "it is not on a dialog" : undefined);

const askedFor: Rule = (layer, label) =>
  notDialog(layer) ??
  harmOn(layer) ??
  (says(label.text, AGREEMENTS) && layer.question ? `it would answer "${layer.question}"` : undefined) ??
  (says(label.text, SKIPS) ? echoOf(layer, label) : undefined);

/** The label that closes a pop-up and agrees to nothing. `extraLabels` are a profile's own. */
export function popUpExit(extraLabels: readonly string[] = []): Locator<TextLine> {
  const rules: [readonly string[], Rule][] = [
    [REFUSALS, refusing],
    [extraLabels, askedFor],
    [CLOSINGS, closing],
    [SKIPS, skipping],
    [ACKNOWLEDGEMENTS, acknowledging],
  ];
  return locator("a pop-up's way out", async (frame, eyes) => {
    const isLabel = (labels: readonly string[]) => (line: TextLine) =>
      !line.dimmed && says(line.text, labels) && contains(gameColumns(frame), centreOf(line.box));
    const quick = await linesOn(frame, eyes, (lines) => lines.some(isLabel(REFUSALS)));
    const isMisread = ({ text, dimmed }: TextLine): boolean =>
      !dimmed && rules.some(([labels]) => resembles(text, labels));
    const seen = !quick.some(isLabel(REFUSALS)) && quick.some(isMisread) ? await eyes.ocr.read(frame) : quick;
    let reason: string | undefined;
    for (const [labels, rule] of rules) {
      for (const label of seen.filter(isLabel(labels))) {
        const judged = (lines: TextLine[]): string | undefined => rule(new Layer(frame, lines, label), label, frame);
        // Small print that the quick reading passed over may be the price.
        const objection = judged(seen) ?? (rule === refusing ? undefined : judged(await eyes.ocr.read(frame)));
        if (!objection) return approved(label);
        reason ??= `"${label.text}" is not safe: ${objection}`;
      }
    }
    return refusal(
      reason ?? harmAmong(seen.filter((line) => !line.dimmed)) ?? "nothing on screen is known to be safe to tap",
    );
  });
}
