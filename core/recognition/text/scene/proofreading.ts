// The model drops the signs that it lacks, miscounts strokes, and gives Latin for Cyrillic. The ink shows each.
import type { Frame } from "../../../base/frame.ts";
import { gapBetween, grown, type Rect } from "../../../base/geometry.ts";
import { median, runsWhere } from "../../../base/statistics.ts";
import { colourDistance } from "../../../vision/colour.ts";
import { densityOf, type Letter, lettersIn, rowsOf } from "../../../vision/text/letters.ts";
import { boundsOf, type Strip } from "../../../vision/text/strip.ts";
import { UNKNOWN_CURRENCY } from "../../../vision/text/wording.ts";
import type { Glyph } from "./recogniser.ts";

/** A glyph, with what the ink says of it. */
export interface CheckedGlyph extends Glyph {
  /** The blank before it, in heights of the line's capitals. */
  gap?: number;
  /** A letter beside it was not read. */
  isBesideUnread?: boolean;
  /** Its shape is that of a Cyrillic letter, and not of the Latin one that it was read as. */
  isForeign?: boolean;
}

/** In heights of the line's capitals. */
const SPACE = 0.36;
const SIGN = { lowest: 0.8, tallest: 1.45, narrowest: 0.4, widest: 1.7, gapBefore: 0.3, gapAfter: 0.65, densest: 0.62 };
const SAME_INK = 60;
const STROKES = /^[Il1!|i"'[\]]$/;
/** The letters that the model gives for ₽, ₩, ₹, £ and the like. */
const LIKE_A_SIGN = /^[PFEWYfC#]$/;
const SURE_LETTER = 0.8;
/** Cyrillic has these at the height of a small letter. */
const SMALL_CAPITALS = /^[BHKMNT3]$/;

/** One letter's ink, and the glyphs that were read there. */
interface Slot extends Letter {
  glyphs: CheckedGlyph[];
}

const textOf = (slot?: Slot): string => slot?.glyphs.map(({ text }) => text).join("") ?? "";

const bottomOf = ({ box }: Slot): number => box.y + box.height;

/** Most currency signs are a letter with a bar through it. */
function hasCrossbar(slot: Slot): boolean {
  const middleOf = (rows: number[]): number[] =>
    rows.slice(Math.round(rows.length * 0.25), -Math.round(rows.length * 0.15));
  if (/[WY#]/.test(textOf(slot)))
    return slot.box.width > slot.box.height * 0.85 && middleOf(rowsOf(slot)).some((share) => share > 0.9);
  const leftEdge = rowsOf(slot, 0, 0.08).map((share) => share > 0);
  return (
    /[PFE]/.test(textOf(slot)) &&
    middleOf(leftEdge.map(Number)).includes(1) &&
    leftEdge.filter(Boolean).length < 0.6 * leftEdge.length
  );
}

class Proofreader {
  readonly #slots: Slot[];
  readonly #capitals: number;
  readonly #baseline: number;

  constructor(
    letters: Letter[],
    glyphs: Glyph[],
    private readonly left: number,
  ) {
    this.#slots = letters.map((letter) => ({ ...letter, glyphs: [] }));
    for (const glyph of glyphs) {
      const away = ({ box }: Slot): number => gapBetween(box, { x: left + glyph.at, y: 0, width: 0, height: 0 }, "x");
      this.#slots.reduce((best, slot) => (away(slot) < away(best) ? slot : best)).glyphs.push({ ...glyph });
    }
    this.#baseline = median(this.#slots.filter((slot) => !/[gjpqy,]/.test(textOf(slot))).map(bottomOf));
    const tall = this.#slots.filter((slot) => /[A-Z\dbdfhkl]/.test(textOf(slot)));
    this.#capitals = Math.max(
      median((tall.length ? tall : this.#slots).map(({ box }) => box.height)),
      this.#heightOfFirstCapital(),
    );
  }

  glyphs(): CheckedGlyph[] {
    this.#recountStrokes();
    for (const i of this.#slots.keys()) this.#findSign(i);
    for (const i of this.#slots.keys()) this.#markIfForeign(i);
    for (const i of this.#slots.keys()) this.#measureGap(i);
    return this.#slots.flatMap(({ glyphs }) => glyphs);
  }

  #measureGap(i: number): void {
    const [before, slot] = [this.#slots[i - 1], this.#slots[i]];
    if (!before || !slot.glyphs.length) return;
    const [last, first] = [before.glyphs.at(-1), slot.glyphs[0]];
    const gap = this.#gap(before, slot);
    // Print that is fainter than the rest of its line is no ink here, yet it was read.
    const holdsFaintPrint = last && gap * this.#capitals > first.at - last.at + this.#capitals;
    if (!holdsFaintPrint) first.gap = gap;
  }

  #heightOfFirstCapital(): number {
    return this.#slots.find((slot) => /^[A-IK-PR-Z]$/.test(textOf(slot)))?.box.height ?? 0;
  }

  #gap(a?: Slot, b?: Slot): number {
    return a && b ? gapBetween(a.box, b.box, "x") / this.#capitals : Number.POSITIVE_INFINITY;
  }

  #read(slot: Slot, text: string, spaceBefore: number): void {
    slot.glyphs = [{ text, at: slot.box.x + slot.box.width / 2 - this.left, confidence: 1, spaceBefore }];
  }

  /** A word of plain strokes, with any V and X, is a Roman numeral that has as many as the ink shows. */
  #recountStrokes(): void {
    const slots = this.#slots;
    const isStroke = (slot: Slot): boolean => {
      const rows = rowsOf(slot);
      const isUnbroken = rows.every((share) => share > 0);
      const isEven = Math.abs(rows[Math.round(rows.length * 0.25)] - rows[Math.round(rows.length * 0.75)]) < 0.2;
      const isShaped = slot.box.width < 0.5 * this.#capitals && slot.box.height > 0.85 * this.#capitals;
      return isUnbroken && isEven && isShaped && slot.glyphs.every(({ text }) => STROKES.test(text));
    };
    for (const [from, to] of runsWhere(slots.length, (i) => isStroke(slots[i]) || /^[VX]+$/.test(textOf(slots[i])))) {
      const word = slots.slice(from, to);
      // A V or an X leans over the space beside it.
      const isApart = (end: Slot, other?: Slot): boolean => this.#gap(end, other) > (isStroke(end) ? SPACE : SPACE / 2);
      const standsAlone =
        isApart(word[0], slots[from - 1]) && (isApart(slots[to - 1], slots[to]) || /^[.,:)]/.test(textOf(slots[to])));
      const isNumeral = standsAlone && word.some((slot) => /[Il!VX]/.test(textOf(slot)));
      if (!isNumeral) continue;
      for (const slot of word.filter(isStroke)) this.#read(slot, "I", Number(slot === word[0]));
      // The model may place a numeral's first stroke in the space before it.
      const earlier = slots[from - 1]?.glyphs ?? [];
      if (earlier.length > 1 && /[I!|]/.test(earlier[earlier.length - 1].text)) earlier.pop();
    }
  }

  /** What stands against a digit, in its ink and at its size, and was not read or is no plain letter. */
  #findSign(i: number): void {
    const [before, slot, after] = [this.#slots[i - 1], this.#slots[i], this.#slots[i + 1]];
    const isLead = /^\d/.test(textOf(after)) && this.#gap(slot, after) < SIGN.gapBefore;
    const isTail = /\d$/.test(textOf(before)) && this.#gap(before, slot) < SIGN.gapAfter;
    const [digit, other] = isLead ? [after, before] : [before, after];
    const isInWord = /[\p{L}\d]/u.test(textOf(other)) && this.#gap(slot, other) < SIGN.gapBefore;
    if (!(isLead || isTail) || isInWord || digit.glyphs.length > 2) return;
    const [height, width] = [slot.box.height / digit.box.height, slot.box.width / digit.box.height];
    const isSized = height > SIGN.lowest && height < SIGN.tallest && width > SIGN.narrowest && width < SIGN.widest;
    const isMisread = LIKE_A_SIGN.test(textOf(slot)) && (slot.glyphs[0].confidence < SURE_LETTER || hasCrossbar(slot));
    const isDropped = !slot.glyphs.length && digit.glyphs.length === 1 && densityOf(slot) < SIGN.densest;
    if (isSized && (isMisread || isDropped) && colourDistance(slot.colour, digit.colour) < SAME_INK)
      this.#read(slot, UNKNOWN_CURRENCY, Number(this.#gap(before, slot) > SPACE));
  }

  #markIfForeign(i: number): void {
    const [before, slot, after] = [this.#slots[i - 1], this.#slots[i], this.#slots[i + 1]];
    const height = slot.box.height / this.#capitals;
    const isAmongSmall = [before, after].some(
      (other) => /[abdefghnpqrty]/.test(textOf(other)) && this.#gap(slot, other) < SPACE,
    );
    const isSmallCapital = SMALL_CAPITALS.test(textOf(slot)) && height < 0.85 && height > 0.55;
    const descends =
      /^[anu]$/.test(textOf(slot)) && bottomOf(slot) - this.#baseline > Math.max(1.5, 0.12 * this.#capitals);
    if (isAmongSmall && (isSmallCapital || descends)) slot.glyphs[0].isForeign = true;
    const isLetterSized = height > 0.55 && slot.box.width > 0.5 * this.#capitals;
    const neighbour = [before, after].find(
      (other) => other?.glyphs.length === 1 && this.#gap(slot, other) < SPACE / 1.5,
    );
    if (!slot.glyphs.length && isLetterSized && neighbour) neighbour.glyphs[0].isBesideUnread = true;
  }
}

/** The glyphs of a level strip on even paper, corrected by its ink. Others are left as they were read. */
export function proofread(frame: Frame, strip: Strip, glyphs: Glyph[]): CheckedGlyph[] {
  const bounds = boundsOf(strip);
  const line: Rect = grown(bounds, 0, -strip.height * 0.04);
  const letters = strip.angle || !glyphs.length ? [] : lettersIn(frame, line, strip.height);
  return letters.length ? new Proofreader(letters, glyphs, bounds.x).glyphs() : glyphs;
}
