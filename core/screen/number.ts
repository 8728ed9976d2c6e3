import { centreOf, contains, type Rect } from "../base/geometry.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { StandardOcr } from "../recognition/text/standard-ocr.ts";
import { type DecimalMark, numbersIn, type WrittenNumber } from "../vision/text/numbers.ts";
import { type Locator, locator, type Miss, miss } from "./locator.ts";
import { inPixels } from "./region.ts";

/** Where a number is, and what it can be. */
export interface NumberOptions {
  /** Shares of the screen from 0 to 1. It must hold just one number. */
  region?: Rect;
  /** The plausible range. A reading outside it is a miss. */
  min?: number;
  max?: number;
  /** The game's decimal mark. Without it, or a range that settles it, "1.250" is a miss. */
  decimal?: DecimalMark;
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

function judged({ text, box, confidence, values, of }: Sighting, options: NumberOptions): NumberMatch | Miss {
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

/** The one number in a region of the top layer. A doubtful reading is a miss that says why. */
export function number(options: NumberOptions = {}): Locator<NumberMatch> {
  return locator("a number", async (frame, { ocr }) => {
    const region = options.region && inPixels(options.region, frame);
    // Tesseract is sure of some digits that it reads wrongly.
    const lines = await (ocr instanceof StandardOcr ? ocr.sceneLines(frame, region) : ocr.read(frame, region));
    const top = lines.filter((line) => !line.dimmed);
    const sightings = top
      .flatMap((line) => sightingsIn(line, options.decimal))
      .filter(({ box }) => !region || contains(region, centreOf(box)));
    if (sightings.length === 1) return judged(sightings[0], options);
    if (sightings.length)
      return miss(
        `${sightings.length} numbers show, first "${sightings[0].text}" and "${sightings[1].text}"; narrow the region`,
      );
    if (top.length) return miss(`there is only the text "${top[0].text}"`);
    return miss(lines.length ? "it is dimmed behind something" : "no text was found");
  });
}
