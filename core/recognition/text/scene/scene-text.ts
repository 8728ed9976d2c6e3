import type { Frame } from "../../../base/frame.ts";
import { centreOf, contains, grown, type Rect } from "../../../base/geometry.ts";
import { findMarks } from "../../../vision/marks.ts";
import { paperAround } from "../../../vision/surround.ts";
import { couldSay } from "../../../vision/text/fit.ts";
import { boundsOf, type Strip, splitAtBlanks, uprightStrip } from "../../../vision/text/strip.ts";
import { phrasesIn, sharesLetters, type Wording } from "../../../vision/text/wording.ts";
import type { Words } from "../engine.ts";
import { isLineSized, LineFinder } from "./finder.ts";
import { ReadStrip, textOf } from "./pieces.ts";
import { type Glyph, Recogniser } from "./recogniser.ts";

/** What a strip says. `others` are other ways to take it, which a search for given words may use. */
export interface StripReading {
  lines: Words[];
  others: Words[];
}

const DISPUTED_CONFIDENCE = 0.6;
/** Where no line was detected, a reading must be very sure to count. The margin is in heights of the mark. */
const LONE = { leastConfidence: 0.9, leastHeight: 8, leastEvenness: 0.8, mostMarks: 24, margin: 0.25 };
/** A second reading is of the strip with this much more margin, as a share of its height. */
const SECOND_MARGIN = 0.2;

/** A rough reading is of this many heights of a strip, narrowed so. For a few strips it saves nothing. */
const SAMPLE = { heights: 2.8, squeeze: 0.65, fewestStrips: 3 };
function numberIn(glyphs: Glyph[]): string {
  return textOf(glyphs)
    .replace(/[.,](?=\d{3}(?!\d))|[^\d.,:/]/g, "")
    .replaceAll(",", ".");
}

const leastConfidenceOf = (glyphs: Glyph[]): number =>
  Math.min(...glyphs.filter(({ text }) => /\d/.test(text)).map(({ confidence }) => confidence));

/** Reads text of any look, on any background, with the PP-OCRv4 models. */
export class SceneText {
  readonly #finder = new LineFinder();
  readonly #recogniser = new Recogniser();

  /** Where there is text. Reading costs more, and is asked for strip by strip. */
  async strips(frame: Frame, region?: Rect, wantsDigits = true): Promise<Strip[]> {
    const found = await this.#finder.find(frame, region);
    const screen = { x: 0, y: 0, width: frame.width, height: frame.height };
    if (!region) return wantsDigits ? [...found, ...(await this.#loneDigits(frame, screen, found))] : found;
    const isInRow = ({ centre }: Strip): boolean => centre.y >= region.y && centre.y < region.y + region.height;
    const strips = found.filter(isInRow);
    return wantsDigits ? [...strips, ...(await this.#loneDigits(frame, region, found))] : strips;
  }

  /** The strips that might say the wording. With `mayRuleOut`, a rough reading of each one's middle must not rule it out. */
  async *stripsFor(
    frame: Frame,
    wording: Wording,
    region: Rect | undefined,
    mayRuleOut: boolean,
  ): AsyncIterable<Strip> {
    const mayBeOneCharacter = wording instanceof RegExp || phrasesIn(wording).some((phrase) => phrase.length === 1);
    const found = await this.strips(frame, region, mayBeOneCharacter);
    const fitting = found
      .flatMap((strip) => (couldSay(strip, wording) ? strip : splitAtBlanks(frame, strip)))
      .filter((strip) => couldSay(strip, wording));
    const isWorthSifting = mayRuleOut && fitting.length > SAMPLE.fewestStrips && !(wording instanceof RegExp);
    for (const strip of fitting) {
      const sample = { ...strip, width: Math.min(strip.width, SAMPLE.heights * strip.height) };
      const rough = isWorthSifting ? textOf(await this.#recogniser.read(frame, sample, SAMPLE.squeeze)) : "";
      if (sharesLetters(rough, wording)) yield strip;
    }
  }

  /** The detector passes over a digit that stands alone. */
  async #loneDigits(frame: Frame, region: Rect, detected: Strip[]): Promise<Strip[]> {
    const isFree = (box: Rect): boolean => !detected.some((strip) => contains(boundsOf(strip), centreOf(box)));
    const marks = findMarks(frame).filter(
      (box) =>
        contains(region, centreOf(box)) &&
        box.height >= LONE.leastHeight &&
        box.width < box.height &&
        isFree(box) &&
        paperAround(frame, box).evenness > LONE.leastEvenness,
    );
    // On artwork a digit is no mark of its own, but a tight region says where it is.
    const wholeRegion = isLineSized(region, frame) && isFree(region) ? [region] : [];
    const boxes = marks.length > LONE.mostMarks ? [] : marks.map((box) => grown(box, box.height * LONE.margin));
    const digits: Strip[] = [];
    for (const strip of [...wholeRegion, ...boxes].map(uprightStrip)) {
      if (digits.some((other) => contains(boundsOf(other), strip.centre))) continue;
      const glyphs = await this.#recogniser.read(frame, strip);
      if (numberIn(glyphs) && glyphs.every(({ confidence }) => confidence > LONE.leastConfidence)) digits.push(strip);
    }
    return digits;
  }

  /** In a region, a number is read twice, and counts by itself where the rest of its line lies outside. */
  async read(frame: Frame, strip: Strip, region?: Rect): Promise<StripReading> {
    const first = await this.#recogniser.read(frame, strip);
    const glyphs = region && numberIn(first) ? await this.#checked(frame, strip, first) : first;
    const read = new ReadStrip(frame, strip, glyphs);
    const isWanted = ({ box }: Words): boolean => !region || contains(region, centreOf(box));
    const unread = { text: "", box: boundsOf(strip), confidence: 0, unread: true };
    const labels = (glyphs.length ? read.labels() : [unread]).filter(isWanted);
    const isBeside = region && !labels.length && !contains(region, centreOf(boundsOf(strip)));
    return { lines: isBeside ? read.numbers().filter(isWanted) : labels, others: read.whole().filter(isWanted) };
  }

  /** Where two readings differ in their digits, the surer one stands, as a doubtful one. */
  async #checked(frame: Frame, strip: Strip, first: Glyph[]): Promise<Glyph[]> {
    const margin = strip.height * SECOND_MARGIN;
    const wider = { ...strip, width: strip.width + margin, height: strip.height + margin };
    const second = (await this.#recogniser.read(frame, wider)).map((glyph) => ({
      ...glyph,
      at: glyph.at - margin / 2,
    }));
    const surer = numberIn(second) && leastConfidenceOf(second) > leastConfidenceOf(first) ? second : first;
    if (numberIn(first) === numberIn(second)) return surer;
    return surer.map((glyph) => ({
      ...glyph,
      confidence: Math.min(glyph.confidence, /\d/.test(glyph.text) ? DISPUTED_CONFIDENCE : 1),
    }));
  }
}
