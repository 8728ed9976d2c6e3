// Which words of a label are its name, and which change from day to day.
import { numbersIn, type WrittenNumber } from "./numbers.ts";

const LEAST_CONFIDENCE = 0.8;
/** They stand on many buttons and figures of a game, so they do not say which one is meant. */
const COMMON_WORDS = new Set(
  `buy sell claim collect upgrade use hire get build make craft equip select unlock research open start go add take
  train level lvl lv cost costs price owned amount count total max all for until next free now sec second min hour per
  kaufen verkaufen abholen acheter vendre comprar vender`.split(/\s+/),
);
/** What comes before a count, a level or a price. */
const BEFORE_FIGURE = /(?:[:([=]|\b(?:level|lvl?|costs?|price|for|owned|have)\.?) ?$/i;

export function isLegible(line: { confidence: number; unread?: boolean; dimmed: boolean }): boolean {
  return !line.unread && !line.dimmed && line.confidence >= LEAST_CONFIDENCE;
}

function withoutNumbers(text: string): string {
  return numbersIn(text).reduce((rest, number) => rest.replace(number.text, " "), text);
}

/** Whether a text has a word of its own, as "Mace" and "Buy wood" do, and "Buy" and "Level: 3" do not. */
export function isName(text: string): boolean {
  const words = withoutNumbers(text).match(/\p{sc=Han}+|\p{L}{2,}/gu) ?? [];
  return words.some((word) => !COMMON_WORDS.has(word.toLowerCase()));
}

function isFigure(text: string, number: WrittenNumber): boolean {
  const isRate = /^ ?[/)\]]/.test(text.slice(number.index + number.text.length));
  const isPlain = /^[+\-−x×]? ?\d+%?$/.test(number.text);
  return !isPlain || isRate || BEFORE_FIGURE.test(text.slice(0, number.index));
}

function withHashes(text: string, isChanging: (number: WrittenNumber) => boolean): string {
  const words = text.replace(/^[^\p{L}\p{N}\p{Sc}+-]+/u, "").replace(/[\s:|.]+$/, "");
  let wording = words;
  for (const number of numbersIn(words).reverse()) {
    const hash = number.currency && number.text.includes(number.currency) ? number.text.replace(/\d.*\d|\d/, "#") : "#";
    if (isChanging(number))
      wording = wording.slice(0, number.index) + hash + wording.slice(number.index + number.text.length);
  }
  return wording;
}

/** With a `#` for every number. */
export function generalWording(text: string): string {
  return withHashes(text, () => true);
}

/** With a `#` for each count, level and price. Any other number is part of the name: "Buy 10" is not "Buy 500". */
export function exactWording(text: string): string {
  const words = withHashes(text, () => false);
  return withHashes(words, (number) => isFigure(words, number));
}
