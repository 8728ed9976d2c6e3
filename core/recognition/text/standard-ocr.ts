import type { Frame } from "../../base/frame.ts";
import { contains, grown, type Rect } from "../../base/geometry.ts";
import { artworkShare } from "../../vision/text/artwork.ts";
import { couldSay } from "../../vision/text/fit.ts";
import { labelsOnShadedButtons, widelySpacedLines } from "../../vision/text/labels.ts";
import type { Strip } from "../../vision/text/strip.ts";
import { phrasesIn, resembles, says, type Wording } from "../../vision/text/wording.ts";
import { lineOf } from "./engine.ts";
import { ForeignText } from "./foreign.ts";
import type { Language } from "./languages.ts";
import type { Ocr, ReadHints, TextLine } from "./ocr.ts";
import { SceneText, type StripReading } from "./scene/scene-text.ts";
import { centredIn, FlatText, isLegible } from "./tesseract.ts";

/** With more artwork than this, a screen may have text that is not on even paper. */
const LEAST_ARTWORK = 0.012;
const SURE = { flat: 0.8, label: 0.6, foreign: 0.7, scene: 0.98 };

/** Tesseract is sure of some digits that it reads wrongly, of a Roman numeral's strokes, of Cyrillic, and of ü as ii. */
const MISTAKABLE = { digits: /\d/, letters: /(?<!\p{L})(?:[IVXl|!]{2,}|[Il|])(?!\p{L})|\p{Ll}\p{Lu}|ii/u };

const isSure = ({ confidence, text, box }: TextLine): boolean =>
  confidence >= SURE.flat && couldSay(box, text) && !MISTAKABLE.digits.test(text) && !MISTAKABLE.letters.test(text);

/** Whether Tesseract's reading will do as the answer to a search. Where any number will do, a wrong digit does no harm. */
function settlesSearch({ confidence, text }: TextLine, wording: Wording): boolean {
  const takesAnyNumber = wording instanceof RegExp || !MISTAKABLE.digits.test(String(wording));
  const least = MISTAKABLE.digits.test(text) ? SURE.flat : SURE.label;
  return confidence >= least && takesAnyNumber && !MISTAKABLE.letters.test(text);
}

/** Beside an icon of a stronger colour, Tesseract may see the icon alone. */
const isMostlyLost = ({ text, box }: TextLine): boolean => !couldSay(box, text);

/** A word of about the right length that Tesseract could not make out, as in an outlined font. */
function isGarbled({ text, confidence }: TextLine, wording: Wording): boolean {
  const isAsLong = (phrase: string): boolean => Math.abs(phrase.length - text.length) <= 1;
  return confidence < SURE.label && /^\p{L}[\p{L} ]{2,}$/u.test(text) && phrasesIn(wording).some(isAsLong);
}

/** Tesseract reads no other script, and loses a sign and a digit that stand alone, as "+1" does. */
const suitsTesseract = (phrase: string): boolean => !/(?!\p{sc=Latin})\p{L}|^[+-]\d+$/u.test(phrase);

/**
 * Tesseract reads flat English labels in a few milliseconds each. The scene-text model reads the rest, and is loaded
 * only when a screen has artwork, or a label that Tesseract is unsure of.
 */
export class StandardOcr implements Ocr {
  readonly #flat = new FlatText();
  readonly #scene = new SceneText();
  readonly #foreign: ForeignText;
  readonly #byFrame = new WeakMap<Frame, TextLine[]>();

  constructor(private readonly languages: readonly Language[] = []) {
    this.#foreign = new ForeignText(languages);
  }

  async read(frame: Frame, region?: Rect, { wording, near, isEnough }: ReadHints = {}): Promise<TextLine[]> {
    if (wording) {
      const lines: TextLine[] = [];
      for await (const line of this.#candidates(frame, wording, region)) {
        lines.push(line);
        if (isEnough?.(lines)) break;
      }
      return lines;
    }
    if (isEnough) {
      const quick = (await this.#flat.attempts(frame, centredIn(region))).filter(isLegible);
      if (this.#isPlain(frame) || isEnough(quick)) return quick;
    }
    if (region) return this.#sceneLines(frame, region);
    if (near) return this.#byFrame.get(frame) ?? this.#readWhole(frame, near);
    const lines = this.#byFrame.get(frame) ?? (await this.#readWhole(frame));
    this.#byFrame.set(frame, lines);
    return lines;
  }

  /** Whether a frame is all flat colours, so that Tesseract finds its English text. */
  #isPlain(frame: Frame): boolean {
    return !this.languages.length && artworkShare(frame) < LEAST_ARTWORK;
  }

  /** What the model alone reads. */
  async #sceneLines(frame: Frame, region?: Rect, isWanted = (_: Strip) => true): Promise<TextLine[]> {
    const lines: TextLine[] = [];
    for (const strip of (await this.#scene.strips(frame, region)).filter(isWanted))
      for (const words of (await this.#readStrip(frame, strip, region)).lines) lines.push(lineOf(frame, words));
    return lines;
  }

  /** The lines that might say the wording, the cheapest to read first. Each is read only when it is asked for. */
  async *#candidates(frame: Frame, wording: Wording, region?: Rect): AsyncIterable<TextLine> {
    if (!this.#isPlain(frame) || !phrasesIn(wording).every(suitsTesseract))
      return yield* this.#sceneCandidates(frame, wording, region);
    const attempts = await this.#flat.attempts(frame, (box) => centredIn(region)(box) && couldSay(box, wording));
    const isDoubtful = (line: TextLine): boolean =>
      !line.dimmed &&
      (says(line.text, wording)
        ? !settlesSearch(line, wording)
        : isMostlyLost(line) ||
          isGarbled(line, wording) ||
          resembles(line.text, wording) ||
          says(line.text.replace(/[|!]/g, "I"), wording));
    yield* attempts.filter((line) => isLegible(line) && !(isDoubtful(line) && says(line.text, wording)));
    for (const { box } of attempts.filter(isDoubtful))
      yield* this.#sceneCandidates(frame, wording, grown(box, box.height * 0.2));
    const couldHoldIt = (box: Rect): boolean => centredIn(region)(box) && couldSay(box, wording);
    for (const box of labelsOnShadedButtons(frame).filter(couldHoldIt))
      yield* this.#sceneCandidates(frame, wording, grown(box, box.height * 0.4));
    if (!phrasesIn(wording).some((phrase) => phrase.includes(" "))) return;
    for (const box of widelySpacedLines(frame).filter(couldHoldIt)) {
      const words = (await this.#flat.attempts(frame, centredIn(box))).toSorted((a, b) => a.box.x - b.box.x);
      const joined = words.map(({ text }) => text).join(" ");
      if (says(joined, wording) || resembles(joined, wording))
        yield* this.#sceneCandidates(frame, wording, grown(box, box.height * 0.2));
    }
  }

  prepare(): void {
    this.#flat.prepare();
  }

  async close(): Promise<void> {
    await Promise.all([this.#flat.close(), this.#foreign.close()]);
  }

  async #readWhole(frame: Frame, near?: Rect): Promise<TextLine[]> {
    const isNear = ({ centre }: Strip): boolean => !near || contains(near, centre);
    if (!this.#isPlain(frame)) return this.#sceneLines(frame, undefined, isNear);
    const attempts = await this.#flat.attempts(frame, centredIn(near));
    const isIcon = ({ box, text }: TextLine): boolean => box.width < box.height * 1.2 && !/\d/.test(text);
    if (attempts.every((line) => isSure(line) || line.dimmed || isIcon(line))) return attempts.filter(isLegible);
    const sure = attempts.filter((line) => (isSure(line) || line.dimmed) && isLegible(line)).map(({ box }) => box);
    const isRead = ({ centre, width, height }: Strip): boolean =>
      sure.some((box) => contains(box, centre) && width < box.width + 2 * height);
    const scene = await this.#sceneLines(frame, undefined, (strip) => isNear(strip) && !isRead(strip));
    const isReplaced = ({ box }: TextLine): boolean =>
      scene.some((line) => centredIn(line.box)(box) || centredIn(box)(line.box));
    return [...attempts.filter((line) => isLegible(line) && !isReplaced(line)), ...scene].sort(
      (a, b) => a.box.y - b.box.y,
    );
  }

  async *#sceneCandidates(frame: Frame, wording: Wording, region?: Rect): AsyncIterable<TextLine> {
    // A rough reading cannot rule out a script that the model lacks.
    for await (const strip of this.#scene.stripsFor(frame, wording, region, !this.languages.length)) {
      const { lines, others } = await this.#readStrip(frame, strip, region);
      for (const words of [...lines, ...others]) yield lineOf(frame, words);
    }
  }

  async #readStrip(frame: Frame, strip: Strip, region?: Rect): Promise<StripReading> {
    const { lines, others } = await this.#scene.read(frame, strip, region);
    const foreign = (await this.#foreign.read(frame, strip)).filter(({ box }) => centredIn(region)(box));
    const isSceneSure = lines.length > 0 && lines.every(({ confidence }) => confidence >= SURE.scene);
    const isForeign = foreign.length > 0 && foreign[0].confidence >= SURE.foreign && !isSceneSure;
    return isForeign
      ? { lines: foreign.slice(0, 1), others: [...foreign.slice(1), ...lines, ...others] }
      : { lines, others: [...others, ...foreign] };
  }
}
