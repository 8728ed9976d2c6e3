import type { Frame } from "../../../base/frame.ts";
import { grown, type Rect } from "../../../base/geometry.ts";
import { median, sum } from "../../../base/statistics.ts";
import { colourDistance, medianColour } from "../../../vision/colour.ts";
import { surfaceAt } from "../../../vision/surfaces.ts";
import { WIDE } from "../../../vision/text/fit.ts";
import { boundsOf, partOf, type Strip } from "../../../vision/text/strip.ts";
import type { Words } from "../engine.ts";
import { type CheckedGlyph as Glyph, proofread } from "./proofreading.ts";

/** The model often half sees a space. Less chance is needed where a word would end anyway. */
const SPACE = { inWord: 0.3, atBoundary: 0.03 };
/** In heights of the line: characters further apart than this belong to separate labels. */
const WIDEST_STEP = 1.6;
/** The same, from one button to the next. */
const LEAST_STEP_ACROSS = 0.75;
/** In heights of its capitals, where the ink shows the gap: the least space, and the most within one label. */
const GAP = { space: 0.42, widest: 1.1 };
/** A line is unread if this many of its letters, and this share of them, are odd or unsure. */
const UNREAD = { fewest: 2, share: 0.28, sureLetter: 0.7, leastConfidence: 0.5 };
/** The model gives these digits for two Cyrillic letters. */
const DIGIT_FOR_LETTER = /\p{Ll}{2}[36]o(?!\p{L})|(?<!\d)3a[\p{L}6]/u;
/** One letter turns a shorter word into another name. */
const LEAST_FORGIVING_WORD = 4;
/** The model reads an icon as some character, less surely than this. */
const ICON = { latin: 0.85, other: 0.95, amongOthers: 0.6, digit: 0.7, mostGlyphs: 2 };
const BADGE = { mostDigits: 3, paperDistance: 100 };
/** A strip's margin above and below the letters, as a share of its height. */
const MARGIN = 0.14;
const SURE_MARK = 0.95;

export const textOf = (glyphs: Glyph[]): string => glyphs.map(({ text }) => text).join("");

function followsSpace(glyph: Glyph, before: Glyph): boolean {
  const isBoundary = /\p{Ll}[\p{Lu}\d]|[:,]\p{L}/u.test(before.text + glyph.text);
  const isWideGap = (glyph.gap ?? 0) > GAP.space && /\p{sc=Latin}/u.test(before.text + glyph.text);
  return isWideGap || glyph.spaceBefore > (isBoundary ? SPACE.atBoundary : SPACE.inWord);
}

function splitWhere(glyphs: Glyph[], startsNew: (glyph: Glyph, before: Glyph) => boolean): Glyph[][] {
  const groups: Glyph[][] = [];
  for (const [i, glyph] of glyphs.entries()) {
    if (i === 0 || startsNew(glyph, glyphs[i - 1])) groups.push([]);
    groups[groups.length - 1].push(glyph);
  }
  return groups;
}

/** Small commas and points look alike, and only a comma stands before three digits in most games. */
function withLikelyCommas(glyphs: Glyph[]): Glyph[] {
  return glyphs.map((glyph, i) => {
    const isThousands = /\d$/.test(textOf(glyphs.slice(0, i))) && /^\.\d{3}(?![\dKMBT])/i.test(textOf(glyphs.slice(i)));
    return isThousands && glyph.confidence < SURE_MARK ? { ...glyph, text: "," } : glyph;
  });
}

function isUnread(part: Glyph[]): boolean {
  const letters = part.filter(({ text }) => /\p{L}/u.test(text)).length;
  // In a line of capitals, the model is often unsure of a letter's case alone.
  const isUnsure = ({ text, rival, confidence }: Glyph): boolean =>
    /\p{L}/u.test(text) && confidence < UNREAD.sureLetter && rival?.toLowerCase() !== text.toLowerCase();
  const odd = part.filter((glyph) => glyph.isBesideUnread || isUnsure(glyph));
  const mean = sum(part.map(({ confidence }) => confidence)) / part.length;
  const isForeign =
    part.some((glyph) => glyph.isForeign) || DIGIT_FOR_LETTER.test(spelt(splitWhere(part, followsSpace)));
  return isForeign || mean < UNREAD.leastConfidence || odd.length >= Math.max(UNREAD.fewest, UNREAD.share * letters);
}

const spelt = (words: Glyph[][]): string => words.map(textOf).join(" ").normalize("NFKC");

/** In a font whose digits are as low as its letters, a round number's noughts are read as o. */
function withNoughts(text: string): string[] {
  const mended = text.replace(/(?<=(?<!\p{L})\d+)o+(?!\p{L})/gu, (letters) => "0".repeat(letters.length));
  return mended === text ? [] : [mended];
}

function spellingsOf(words: Glyph[][]): string[] {
  return words.flatMap((word, w) =>
    word.flatMap((glyph, i) => {
      const letters = word.filter(({ text }) => /\p{L}/u.test(text)).length;
      const isOfWord = (rival: string): boolean =>
        letters - 1 + rival.length >= LEAST_FORGIVING_WORD || WIDE.test(glyph.text);
      const isNumeral = /^[IVXl]+$/.test(textOf(word)) || /\d/.test(textOf(word.slice(i)).replace(/^\d\p{Ll}.*/u, ""));
      const rivals = [glyph.rival, glyph.text === "m" && glyph.confidence < SURE_MARK ? "rn" : undefined];
      return rivals
        .filter((text): text is string => text !== undefined && /^\p{L}*$/u.test(text) && isOfWord(text) && !isNumeral)
        .map((text) => spelt(words.with(w, word.with(i, { ...glyph, text }))));
    }),
  );
}

/** A strip and what was read in it, from which labels are cut. */
export class ReadStrip {
  readonly #glyphs: Glyph[];

  constructor(
    private readonly frame: Frame,
    private readonly strip: Strip,
    glyphs: Glyph[],
  ) {
    this.#glyphs = proofread(frame, strip, withLikelyCommas(glyphs));
  }

  /** The labels in it, without the icons beside them. A badge is a label of its own. */
  labels(): Words[] {
    if (isUnread(this.#glyphs) && !/\d/.test(textOf(this.#glyphs))) return this.whole();
    return splitWhere(this.#glyphs, (glyph, before) => this.#startsLabel(glyph, before))
      .map((label) => label.filter(({ text }) => text !== "|"))
      .filter((label) => label.length)
      .map((label) => this.#withoutIcons(label))
      .flatMap((label) => this.#apartFromBadge(label))
      .filter((label) => /[\p{L}\p{N}?!+]/u.test(textOf(label)))
      .map((label) => this.#words(label));
  }

  /** All that is on each button or panel, in case it was cut wrongly. */
  whole(): Words[] {
    const parts = splitWhere(this.#glyphs, (glyph, before) => this.#isOnNextSurface(glyph, before));
    return parts.map((part) => this.#words(part));
  }

  /** Each number by itself, with its signs. */
  numbers(): Words[] {
    return [...textOf(this.#glyphs).matchAll(/[-−]?\p{Sc}?\d(?:[\d.,:/]|\p{L}{1,3}(?!\p{L}))*[%\p{Sc}]?/gu)].map(
      (found) => this.#words(this.#glyphs.slice(found.index, found.index + found[0].length)),
    );
  }

  /** Letters that follow closely are one label even so, as on a bar that is half full. */
  #isOnNextSurface(glyph: Glyph, before: Glyph): boolean {
    const { frame, strip } = this;
    const surfaceOf = ({ at }: Glyph): Rect | undefined =>
      surfaceAt(frame, partOf(strip, at, at).centre, strip.height * 0.8);
    return glyph.at - before.at > strip.height * LEAST_STEP_ACROSS && surfaceOf(glyph) !== surfaceOf(before);
  }

  #startsLabel(glyph: Glyph, before: Glyph): boolean {
    const isFar = glyph.at - before.at > this.strip.height * WIDEST_STEP || (glyph.gap ?? 0) > GAP.widest;
    return isFar || before.text === "|" || this.#isOnNextSurface(glyph, before);
  }

  #withoutIcons(label: Glyph[]): Glyph[] {
    const isWide = WIDE.test(textOf(label.slice(1, -1))) || label.every(({ text }) => WIDE.test(text));
    const startsWord = (glyph: Glyph, before: Glyph): boolean =>
      followsSpace(glyph, before) || WIDE.test(glyph.text) || WIDE.test(before.text);
    const isIcon = (word: Glyph[]): boolean =>
      word.length <= ICON.mostGlyphs &&
      word.every(({ text, confidence }) => {
        if (/[-+\p{Sc}]/u.test(text) && /\d/.test(textOf(label))) return false;
        if (/\d/.test(text)) return confidence < ICON.digit && word === words[0];
        if (/[!-~]/.test(text)) return confidence < ICON.latin;
        return confidence < (isWide ? ICON.amongOthers : ICON.other);
      });
    const words = splitWhere(label, startsWord);
    if (words.length > 1 && isIcon(words[0])) words.shift();
    if (words.length > 1 && isIcon(words[words.length - 1])) words.pop();
    return words.flat();
  }

  #apartFromBadge(label: Glyph[]): Glyph[][] {
    const digits = textOf(label).match(/(?<=\p{L}{3})\d+$/u)?.[0].length ?? 0;
    if (!digits || digits > BADGE.mostDigits) return [label];
    const parts = [label.slice(0, -digits), label.slice(-digits)];
    const [paper, badge] = parts.map((part) => medianColour(this.frame, grown(this.#box(part), 1)));
    return colourDistance(paper, badge) > BADGE.paperDistance ? parts : [label];
  }

  #box(part: Glyph[]): Rect {
    const { strip } = this;
    const all = this.#glyphs;
    const steps = all.slice(1).map((glyph, i) => glyph.at - all[i].at);
    const reach = Math.min(median(steps) || strip.height, strip.height) * 0.6;
    const margin = strip.height * MARGIN;
    const [first, last] = [part[0].at, part[part.length - 1].at];
    // At the strip's own ends its edge is the better guide, unless an unread icon lies between.
    const from = first > 0 && first < strip.height * 0.8 ? margin : first - reach;
    const to = last < strip.width && last > strip.width - strip.height * 0.8 ? strip.width - margin : last + reach;
    return boundsOf({ ...partOf(strip, from, Math.max(to, from + 1)), height: strip.height - 2 * margin });
  }

  /** One wrong digit is a wrong number, so a line with digits is as sure as the least sure of them. */
  #words(part: Glyph[]): Words {
    const words = splitWhere(part, followsSpace);
    const mean = sum(part.map(({ confidence }) => confidence)) / part.length;
    const digits = part.filter((glyph) => /\d/.test(glyph.text)).map(({ confidence }) => confidence);
    const doubts = isUnread(part)
      ? { unread: true }
      : { spellings: [...withNoughts(spelt(words)), ...spellingsOf(words)] };
    return { text: spelt(words), box: this.#box(part), confidence: Math.min(mean, ...digits), ...doubts };
  }
}
