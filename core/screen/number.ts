import type { Frame } from "../base/frame.ts";
import { centreOf, contains, gapBetween, type Rect } from "../base/geometry.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { type Notation, numbersIn, type WrittenNumber } from "../vision/text/numbers.ts";
import { isMiss, type Miss, miss } from "./locator.ts";
import { type Placed, placed } from "./placed.ts";
import { searched } from "./region.ts";
import { DIMMED } from "./text.ts";

/** Where a number is, and what it can be. */
export interface NumberOptions extends Notation {
  /** Shares of the screen from 0 to 1. It must hold just one number. */
  region?: Rect;
  /** The plausible range. A reading outside it is a miss. */
  min?: number;
  max?: number;
  /** For a counter that always shows this many digits, as "00140" does. Without it, a leading zero is a miss. */
  digits?: number;
}

/** A number on screen. A time is in seconds, and "80%" is 80. */
export interface NumberMatch {
  value: number;
  /** The 5 of "3/5". */
  of?: number;
  /** Its sign, such as "$", or "¤" for one that could not be named. */
  currency?: string;
  /** As it is written. */
  text: string;
  box: Rect;
}

type Candidate = WrittenNumber & Pick<TextLine, "box" | "confidence">;

const LEAST_CONFIDENCE = 0.75;
/** In heights of the line. */
const WIDEST_SPACE = 0.6;

function candidatesIn({ text, box, confidence, unread }: TextLine, notation: Notation): Candidate[] {
  const pitch = box.width / text.length;
  return numbersIn(text, notation).map((written) => ({
    ...written,
    confidence: unread ? 0 : confidence,
    box: { ...box, x: box.x + written.index * pitch, width: written.text.length * pitch },
  }));
}

/** A unit may be read as a line of its own. The line keeps its pitch, so that each number keeps its place. */
function withUnitBeside(line: TextLine, lines: TextLine[]): TextLine {
  const { box, text } = line;
  const next = lines.find(
    (other) =>
      other.box.x > box.x &&
      Math.abs(centreOf(other.box).y - centreOf(box).y) < box.height / 2 &&
      gapBetween(box, other.box, "x") < box.height * WIDEST_SPACE,
  );
  const [unit] = (/\d$/.test(text) && !next?.unread && next?.text.match(/^[\p{L}\p{Sc}]+/u)) || [];
  const joined = `${text} ${unit}`;
  return unit ? { ...line, text: joined, box: { ...box, width: (box.width * joined.length) / text.length } } : line;
}

function valuesOf({ text, values }: Candidate, digits?: number): number[] {
  if (digits === undefined) return values;
  return text.length === digits && /^\d+$/.test(text) ? [Number(text)] : [];
}

function judged(candidate: Candidate, options: NumberOptions): NumberMatch | Miss {
  const { text, box, confidence, of, currency, problem } = candidate;
  const values = valuesOf(candidate, options.digits);
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = options;
  if (confidence < LEAST_CONFIDENCE) return miss(`it may say "${text}", but is not clear enough`);
  if (problem) return miss(`"${text}" ${problem}`);
  if (!values.length || of?.length === 0) return miss(`"${text}" is not written as a number is`);
  const plausible = values.filter((value) => value >= min && value <= max);
  if (!plausible.length) return miss(`"${text}" is outside the range from ${min} to ${max}`);
  if (plausible.length > 1) return miss(`"${text}" could be ${plausible.join(" or ")}; give the option decimal`);
  if (!of) return { value: plausible[0], currency, text, box };
  // Both parts are written alike.
  if (of.length > values.length) return miss(`"${text}" could be of ${of.join(" or ")}; give the option decimal`);
  return { value: plausible[0], of: of[values.indexOf(plausible[0])] ?? of[0], currency, text, box };
}

/** The one number in a region of the top layer, or the nearest to a neighbour. A doubtful reading is a miss that says why. */
export function number(options: NumberOptions = {}): Placed<NumberMatch> {
  async function numbersOn(frame: Frame, { ocr }: Eyes, area?: Rect): Promise<Candidate[] | Miss> {
    const region = searched(options.region, area, frame);
    const lines = await ocr.read(frame, region ?? { x: 0, y: 0, width: frame.width, height: frame.height });
    const top = lines.filter((line) => !line.dimmed);
    const candidates = top
      .flatMap((line) => candidatesIn(withUnitBeside(line, top), options))
      .filter(({ box }) => !region || contains(region, centreOf(box)));
    if (candidates.length) return candidates;
    if (top.length) return miss(`there is only the text "${top[0].text}"`);
    return miss(lines.length ? DIMMED : "no text was found");
  }

  return placed({
    description: "a number",
    async plain(frame, eyes) {
      const candidates = await numbersOn(frame, eyes);
      if (isMiss(candidates)) return candidates;
      const [first, second] = candidates;
      if (!second) return judged(first, options);
      return miss(`${candidates.length} numbers show, first "${first.text}" and "${second.text}"; narrow the region`);
    },
    async search(frame, eyes, area) {
      const candidates = await numbersOn(frame, eyes, area);
      return isMiss(candidates) ? candidates : candidates.map((one) => ({ box: one.box, found: judged(one, options) }));
    },
  });
}
