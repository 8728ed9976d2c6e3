import type { Frame } from "../../../base/frame.ts";
import { clamp } from "../../../base/geometry.ts";
import { levelled, type Strip } from "../../../vision/text/strip.ts";
import { ByContent } from "../by-content.ts";
import { modelFile, network } from "./network.ts";

/** One character of a line. */
export interface Glyph {
  text: string;
  /** Where its middle is, in pixels from the line's start. */
  at: number;
  confidence: number;
  /** The chance that a space comes before it. */
  spaceBefore: number;
  /** What the model thought nearly as likely: another character, or none. */
  rival?: string;
}

const recogniser = network("ch_PP-OCRv4_rec_infer.onnx", { means: [0.5, 0.5, 0.5], spreads: [0.5, 0.5, 0.5] });

/** The model reads a picture of this height, in steps of this width. */
const [HEIGHT, STEP] = [48, 8];
const LEAST_RIVAL_CHANCE = 0.1;
const STEPS = { fewest: 3, most: 200 };

let alphabet: Promise<string[]> | undefined;

/** Its first class is "no new character", and its last the space. */
async function loadAlphabet(): Promise<string[]> {
  return [
    "",
    ...String(await modelFile("ppocr_keys_v1.txt"))
      .trimEnd()
      .split(/\r?\n/),
    " ",
  ];
}

/** Each step has a chance for every class. A character that lasts several steps counts once. `at` is from 0 to 1. */
function decode(chances: Float32Array, classes: string[]): Glyph[] {
  const steps = chances.length / classes.length;
  const space = classes.length - 1;
  const glyphs: Glyph[] = [];
  let [before, spaceBefore] = [0, 0];
  for (let step = 0; step < steps; step++) {
    const row = chances.subarray(step * classes.length, (step + 1) * classes.length);
    let [best, second] = [0, 1];
    for (let i = 1; i < row.length; i++) {
      if (row[i] > row[best]) [best, second] = [i, best];
      else if (row[i] > row[second]) second = i;
    }
    const last = glyphs[glyphs.length - 1];
    const certainty = {
      confidence: row[best],
      rival: row[second] > LEAST_RIVAL_CHANCE ? classes[second].trim() : undefined,
    };
    if (best === 0 || best === space) spaceBefore = Math.max(spaceBefore, row[space]);
    else if (best !== before) {
      glyphs.push({ text: classes[best], at: (step + 0.5) / steps, spaceBefore, ...certainty });
      spaceBefore = 0;
    } else if (row[best] > last.confidence) Object.assign(last, certainty);
    before = best;
  }
  return glyphs;
}

/** Reads lines of text, each picture only once. */
export class Recogniser {
  readonly #known = new ByContent<Glyph[]>();

  /** `squeeze` narrows the picture, which saves as much time and loses some letters. */
  async read(frame: Frame, strip: Strip, squeeze = 1): Promise<Glyph[]> {
    const steps = clamp(Math.round((squeeze * (strip.width / strip.height) * HEIGHT) / STEP), STEPS.fewest, STEPS.most);
    const picture = levelled(frame, strip, { width: steps * STEP, height: HEIGHT });
    const glyphs = await this.#known.get(picture, async () => {
      alphabet ??= loadAlphabet();
      return decode(await recogniser(picture), await alphabet);
    });
    return glyphs.map((glyph) => ({ ...glyph, at: glyph.at * strip.width }));
  }
}
