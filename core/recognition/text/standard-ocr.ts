import type { Frame } from "../../base/frame.ts";
import { contains, grown, type Rect } from "../../base/geometry.ts";
import { artworkShare } from "../../vision/text/artwork.ts";
import { couldSay } from "../../vision/text/fit.ts";
import type { Strip } from "../../vision/text/strip.ts";
import { phrasesIn, resembles, type Wording } from "../../vision/text/wording.ts";
import { lineOf } from "./engine.ts";
import { ForeignText } from "./foreign.ts";
import type { Language } from "./languages.ts";
import type { Ocr, TextLine } from "./ocr.ts";
import { SceneText, type StripReading } from "./scene/scene-text.ts";
import { centredIn, FlatText, isLegible } from "./tesseract.ts";

/** With more artwork than this, a screen may have text that is not on even paper. */
const LEAST_ARTWORK = 0.012;
const SURE = { flat: 0.8, foreign: 0.7, scene: 0.98 };

const isSure = (line: TextLine): boolean => line.confidence >= SURE.flat;
const isEnglish = (phrase: string): boolean => !/(?!\p{sc=Latin})\p{L}/u.test(phrase);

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

  async read(frame: Frame, region?: Rect): Promise<TextLine[]> {
    if (region) return this.#read(frame, region);
    const lines = this.#byFrame.get(frame) ?? (await this.#read(frame));
    this.#byFrame.set(frame, lines);
    return lines;
  }

  /** Whether a frame is all flat colours, so that `quickLines` finds its English text. */
  isPlain(frame: Frame): boolean {
    return !this.languages.length && artworkShare(frame) < LEAST_ARTWORK;
  }

  /** What can be read without the model. */
  async quickLines(frame: Frame): Promise<TextLine[]> {
    return (await this.#flat.attempts(frame, centredIn())).filter(isLegible);
  }

  /** What the model alone reads, leaving out the boxes in `except`. */
  async sceneLines(frame: Frame, region?: Rect, except: readonly Rect[] = []): Promise<TextLine[]> {
    const lines: TextLine[] = [];
    for (const strip of await this.#scene.strips(frame, region)) {
      if (except.some((box) => contains(box, strip.centre) && strip.width < box.width + 2 * strip.height)) continue;
      for (const words of (await this.#readStrip(frame, strip, region)).lines) lines.push(lineOf(frame, words));
    }
    return lines;
  }

  /** The lines that might say the wording, the cheapest to read first. Each is read only when it is asked for. */
  async *candidates(frame: Frame, wording: Wording, region?: Rect): AsyncIterable<TextLine> {
    const phrases = phrasesIn(wording);
    const isPlain = this.isPlain(frame);
    const isWanted = (box: Rect): boolean => centredIn(region)(box) && couldSay(box, wording);
    // On artwork Tesseract drops points and mistakes digits.
    const suitsFlat = phrases.some(isEnglish) && (isPlain || wording instanceof RegExp || !/\d/.test(String(phrases)));
    const attempts = suitsFlat ? await this.#flat.attempts(frame, isWanted) : [];
    yield* attempts.filter(isLegible);
    if (!isPlain || !phrases.every(isEnglish)) return yield* this.#sceneCandidates(frame, wording, region);
    for (const { text, box } of attempts.filter((line) => !line.dimmed))
      if (resembles(text, wording)) yield* this.#sceneCandidates(frame, wording, grown(box, box.height * 0.2));
  }

  async close(): Promise<void> {
    await Promise.all([this.#flat.close(), this.#foreign.close()]);
  }

  async #read(frame: Frame, region?: Rect): Promise<TextLine[]> {
    if (!this.isPlain(frame)) return this.sceneLines(frame, region);
    const attempts = await this.#flat.attempts(frame, centredIn(region));
    const isIcon = ({ box, text }: TextLine): boolean => !region && box.width < box.height * 1.2 && !/\d/.test(text);
    const isAllRead =
      attempts.every((line) => isSure(line) || line.dimmed || isIcon(line)) && (attempts.length > 0 || !region);
    if (isAllRead) return attempts.filter(isLegible);
    const sure = attempts.filter((line) => isSure(line) || line.dimmed).filter(isLegible);
    const scene = await this.sceneLines(
      frame,
      region,
      sure.map(({ box }) => box),
    );
    const isReplaced = ({ box }: TextLine): boolean =>
      scene.some((line) => centredIn(line.box)(box) || centredIn(box)(line.box));
    return [...attempts.filter((line) => isLegible(line) && !isReplaced(line)), ...scene].sort(
      (a, b) => a.box.y - b.box.y,
    );
  }

  async *#sceneCandidates(frame: Frame, wording: Wording, region?: Rect): AsyncIterable<TextLine> {
    for (const strip of await this.#scene.strips(frame, region)) {
      if (!couldSay(strip, wording)) continue;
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
