// The guard: one function of the top layer and the button, which allows a tap only on evidence.
import type { Frame } from "../../base/frame.ts";
import { centreOf, contains, grown, type Point, type Rect, union } from "../../base/geometry.ts";
import { videoMarksOf } from "../../layout/video-mark.ts";
import type { Eyes } from "../../recognition/eyes.ts";
import type { TextLine } from "../../recognition/text/ocr.ts";
import { gameArea, gameColumns, isCentred } from "../../vision/panels.ts";
import { says } from "../../vision/text/wording.ts";
import type { DeferredChecks } from "./game-bounds.ts";
import { harmsIn } from "./harms.ts";
import { harmAmong, Layer, textsOf } from "./layer.ts";
import { doubtsAbout } from "./understanding.ts";
import { HARMLESS_KIND } from "./vocabulary.ts";
import { AGREEMENTS, CLOSINGS, isTutorial, REFUSALS, SKIPS, VAGUE_WORDS } from "./words.ts";

/**
 * Why the button is wanted. "leave": to close a pop-up. "leave by this label": the same, by a label that a profile
 * gives. "go on": it is the game's own. "go on a known screen": and the caller knows that screen by several marks.
 */
export type Purpose = "leave" | "leave by this label" | "go on" | "go on a known screen";

/** The reason not to tap, or else what is left for the run to check. */
export type Verdict = string | DeferredChecks;

/** A dialog says little. With more lines than this it is a screen of the game, whose buttons we do not know. */
const MOST_LINES = 10;
/** In words. */
const LONGEST_LABEL = 3;
const NO_DIALOG = "it is not on a dialog";

function notDialog({ isDialog, card, others }: Layer): string | undefined {
  return isDialog && (card || others.length <= MOST_LINES) ? undefined : NO_DIALOG;
}

/** "Cancel" under "Cancel your order?" is the answer yes. */
function echoOf({ others }: Layer, label: string): string | undefined {
  const verb = label.toLowerCase().match(/\p{L}+/u)?.[0] ?? label;
  const echo = textsOf(others).find((line) => line.toLowerCase().includes(verb) && !isTutorial([line]));
  return echo && `it would do what "${echo}" says`;
}

/** "Watch for coins" on a button of its own ties nothing to the button beside it. */
function isAdvertButton({ text, plate }: TextLine): boolean {
  if (!plate || /\b(?:collect|claim|next)\b/i.test(text)) return false;
  const harms = harmsIn([text]);
  return harms.includes("an advert") && !harms.includes("a price") && !harms.includes("another app");
}

/** What the button's own look says against it. */
function costOfButton(layer: Layer, label: string): string | undefined {
  const { frame, plate, card, priceTag, others } = layer;
  const isOnOtherButton = (mark: Point): boolean =>
    others.some((line) => line.plate && line.plate.width < (card ?? frame).width * 0.93 && contains(line.plate, mark));
  const near = card ?? grown(plate, plate.height);
  const marks = videoMarksOf(frame).map(centreOf);
  if (marks.some((mark) => contains(plate, mark) || (contains(near, mark) && !isOnOtherButton(mark))))
    return "it has the mark of a video";
  if (VAGUE_WORDS.test(label) && layer.hasPictureOnButton) return "the picture on it may be its cost";
  return priceTag && `"${priceTag}" beside it may be its cost`;
}

function unknownKind({ others }: Layer): string | undefined {
  return HARMLESS_KIND.test(textsOf(others).join(" "))
    ? undefined
    : "nothing shows that this is a win, a tip or a welcome";
}

function judgeLeaving(layer: Layer, label: string, isOwnLabel: boolean): string | undefined {
  const { frame, button, own, others, choices, question } = layer;
  if (says(label, REFUSALS)) {
    // An offer may fill the screen, and shade nothing.
    const isOnOffer = isCentred(frame, button.box) && button.box.y > frame.height / 2;
    return layer.isDialog || isOnOffer ? undefined : NO_DIALOG;
  }
  if (says(label, CLOSINGS)) {
    const closingAgreesToNone = ["a price", "a cost", "an advert", "another app", "sending", "a permission"] as const;
    return notDialog(layer) ?? echoOf(layer, label) ?? harmAmong(others, closingAgreesToNone);
  }
  const isSkip = says(label, SKIPS);
  const isInTutorial = isSkip && isTutorial([label, ...textsOf(others)]) && others.length <= MOST_LINES;
  const risk =
    (isInTutorial ? undefined : notDialog(layer)) ??
    harmAmong([...others, ...own]) ??
    costOfButton(layer, label) ??
    (others.length ? undefined : "what it answers cannot be read");
  if (risk) return risk;
  // Where there is another button, its label is what we turn down.
  const [doubt] = doubtsAbout(layer, isSkip ? choices : []);
  if (isSkip) {
    const mayCost = !says(label, "Cancel") && !isInTutorial && !isOwnLabel;
    return echoOf(layer, label) ?? doubt?.reason ?? (mayCost ? "it is not a tutorial that it skips" : undefined);
  }
  if (question && (!isOwnLabel || says(label, AGREEMENTS))) return `it would answer "${question}"`;
  if (isOwnLabel) return doubt?.reason;
  return choices.length ? `it is a choice against "${choices[0].text}"` : (doubt?.reason ?? unknownKind(layer));
}

function judgeGoingOn(layer: Layer, label: string, isKnown: boolean): Verdict {
  const { frame, own, others, cover, card } = layer;
  if (cover) return `a dialog with "${cover.text}" is over it`;
  const way = others.find(({ text }) => says(text, REFUSALS));
  const objection = harmAmong(own) ?? (way && `it accepts what "${way.text}" refuses`);
  if (objection || isKnown) return objection || {};
  const said = others.filter((line) => !isAdvertButton(line));
  const isInBar = ({ box }: TextLine): boolean => !contains(gameArea(frame), centreOf(box));
  const risk = costOfButton(layer, label) ?? harmAmong(said.filter((line) => !isInBar(line)));
  if (risk) return risk;
  const inBanner = harmAmong(said.filter(isInBar));
  if (says(label, "Cancel")) return echoOf(layer, label) ?? { inBanner };
  // On a screen of the game, a button such as "Level 12" says itself what it does.
  const isVague = VAGUE_WORDS.test(label);
  if (!isVague && !card) return { inBanner };
  const question = card && isVague && (layer.question ?? textsOf(others).find((text) => says(text, "No")));
  if (question) return `it would answer "${question}"`;
  // Small print under the button is no label of another.
  const isOtherButton = (line: TextLine): boolean =>
    layer.choices.includes(line) &&
    line.text.split(" ").length <= LONGEST_LABEL &&
    !/\d/.test(line.text) &&
    !line.unread;
  const otherButtons = others.filter((line) => isAdvertButton(line) || isInBar(line) || isOtherButton(line));
  const isPrize = !layer.isDialog && says(label, ["Collect", "Claim"]);
  return (isVague && !isPrize && unknownKind(layer)) || { inBanner, doubts: doubtsAbout(layer, otherButtons) };
}

function judgeTap(layer: Layer, purpose: Purpose): Verdict {
  const { frame, button, own } = layer;
  if (!contains(gameColumns(frame), centreOf(button.box))) return "it is in a bar beside the game";
  const label = own.find(({ box }) => contains(box, centreOf(button.box)))?.text ?? textsOf(own).join(" ");
  if (purpose === "go on" || purpose === "go on a known screen") return judgeGoingOn(layer, label, purpose !== "go on");
  return judgeLeaving(layer, label, purpose !== "leave") ?? {};
}

/** What is shaded round a dialog says nothing of it, and a full page is slow to read with care. */
async function carefulLines({ frame, card }: Layer, quick: TextLine[], { ocr }: Eyes): Promise<TextLine[]> {
  if (!card || !quick.some(({ dimmed }) => dimmed)) return ocr.read(frame);
  const lit = quick.flatMap(({ box, dimmed }) => (dimmed ? [] : grown(box, box.height)));
  const near = lit.reduce(union, grown(card, card.width / 4));
  const isNear = ({ box }: TextLine): boolean => contains(near, centreOf(box));
  const careful = (await ocr.read(frame, undefined, { near })).filter(isNear);
  return [...careful, ...quick.filter((line) => !isNear(line))].sort((a, b) => a.box.y - b.box.y);
}

/** Judges by quick `lines` where they can be trusted. They may misread a word or a sign, and pass over small print. */
export async function judgeOn(
  frame: Frame,
  eyes: Eyes,
  lines: TextLine[],
  button: { box: Rect; plate?: Rect; text?: string },
  purpose: Purpose,
): Promise<Verdict> {
  const layer = new Layer(frame, lines, button);
  const quick = judgeTap(layer, purpose);
  if (purpose === "go on a known screen" || says(button.text ?? "", REFUSALS)) return quick;
  const isPlainlyHarmful = typeof quick === "string" && harmAmong([...layer.others, ...layer.own]) !== undefined;
  const isPlainlySafe = typeof quick !== "string" && purpose === "go on" && !layer.card && !quick.doubts?.length;
  if (isPlainlyHarmful || isPlainlySafe || quick === NO_DIALOG) return quick;
  return judgeTap(new Layer(frame, await carefulLines(layer, lines, eyes), button), purpose);
}
