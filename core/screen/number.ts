import type { Frame } from "../base/frame.ts";
import { centreOf, contains, type Rect } from "../base/geometry.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { StandardOcr } from "../recognition/text/standard-ocr.ts";
import { type DecimalMark, numbersIn, type WrittenNumber } from "../vision/text/numbers.ts";
import { isMiss, type Miss, miss } from "./locator.ts";
import { type Placed, placed } from "./placed.ts";
import { searched } from "./region.ts";

/** Where a number is, and what it can be. */
export interface NumberOptions {
  /** Shares of the screen from 0 to 1. It must hold just one number. */
  region?: Rect;
  /** The plausible range. A reading outside it is a miss. */
  min?: number;
  max?: number;
  /** The game's decimal mark. Without it, or a range that settles it, "1.250" is a miss. */
  decimal?: DecimalMark;
  /** For a counter that always shows this many digits, as "00140" does. Without it, a leading zero is a miss. */
  digits?: number;
}

/** A number on screen. A time is in seconds, and "80%" is 80. */
export interface NumberMatch {
  value: number;
  /** The 5 of "3/5". */
  of?: number;
  /** As it is written. */
  text: string;
  box: Rect;
}

type Sighting = WrittenNumber & Pick<TextLine, "box" | "confidence">;

const LEAST_CONFIDENCE = 0.75;

function sightingsIn({ text, box, confidence }: TextLine, decimal?: DecimalMark): Sighting[] {
  const pitch = box.width / text.length;
  return numbersIn(text, decimal).map((written) => ({
    ...written,
    confidence,
    box: { ...box, x: box.x + written.index * pitch, width: written.text.length * pitch },
  }));
}

function valuesOf({ text, values }: Sighting, digits?: number): number[] {
  if (digits === undefined) return values;
  return text.length === digits && /^\d+$/.test(text) ? [Number(text)] : [];
}

function judged(sighting: Sighting, options: NumberOptions): NumberMatch | Miss {
  const { text, box, confidence, of } = sighting;
  const values = valuesOf(sighting, options.digits);
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = options;
  if (confidence < LEAST_CONFIDENCE) return miss(`it may say "${text}", but is not clear enough`);
  if (!values.length || of?.length === 0) return miss(`"${text}" is not written as a number is`);
  const plausible = values.filter((value) => value >= min && value <= max);
  if (!plausible.length) return miss(`"${text}" is outside the range from ${min} to ${max}`);
  if (plausible.length > 1) return miss(`"${text}" could be ${plausible.join(" or ")}; give the option decimal`);
  if (!of) return { value: plausible[0], text, box };
  // Both parts are written alike.
  if (of.length > values.length) return miss(`"${text}" could be of ${of.join(" or ")}; give the option decimal`);
  return { value: plausible[0], of: of[values.indexOf(plausible[0])] ?? of[0], text, box };
}

/** The one number in a region of the top layer, or the nearest to a neighbour. A doubtful reading is a miss that says why. */
export function number(options: NumberOptions = {}): Placed<NumberMatch> {
  async function numbersOn(frame: Frame, { ocr }: Eyes, area?: Rect): Promise<Sighting[] | Miss> {
    const region = searched(options.region, area, frame);
    // Tesseract is sure of some digits that it reads wrongly.
    const lines = await (ocr instanceof StandardOcr ? ocr.sceneLines(frame, region) : ocr.read(frame, region));
    const top = lines.filter((line) => !line.dimmed);
    const sightings = top
      .flatMap((line) => sightingsIn(line, options.decimal))
      .filter(({ box }) => !region || contains(region, centreOf(box)));
    if (sightings.length) return sightings;
    if (top.length) return miss(`there is only the text "${top[0].text}"`);
    return miss(lines.length ? "it is dimmed behind something" : "no text was found");
  }

  return placed({
    description: "a number",
    async plain(frame, eyes) {
      const sightings = await numbersOn(frame, eyes);
      if (isMiss(sightings)) return sightings;
      const [first, second] = sightings;
      if (!second) return judged(first, options);
      return miss(`${sightings.length} numbers show, first "${first.text}" and "${second.text}"; narrow the region`);
    },
    async search(frame, eyes, area) {
      const sightings = await numbersOn(frame, eyes, area);
      return isMiss(sightings) ? sightings : sightings.map((one) => ({ box: one.box, found: judged(one, options) }));
    },
  });
}
