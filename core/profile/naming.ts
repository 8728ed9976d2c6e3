// Writes a locator for an element, as a person would name it.
import { UsageError } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import { centreOf, contains, grown, type Rect } from "../base/geometry.ts";
import { buttonUnder } from "../layout/greyed.ts";
import type { Element } from "../layout/layout.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { isMiss } from "../screen/locator.ts";
import { neighboursInColumn, neighboursInRow } from "../screen/neighbours.ts";
import { exactWording, generalWording, isLegible, isName } from "../vision/text/steady-words.ts";
import type { LocatorData } from "./locator-schema.ts";
import { type LocatorSource, locatorFrom } from "./locators.ts";

const MOST_NEIGHBOURS = 6;

/** These locators name no file, and come from none. */
const NO_PROFILE: LocatorSource = {
  folder: ".",
  units: undefined,
  phrases: (written) => [written].flat().map(String),
  placeOf: () => "",
  problem: (_, message) => new UsageError(message),
};

const isOn = (box: Rect) => (other: { box: Rect }) => contains(grown(box, 2), centreOf(other.box));

/** Where a locator finds a box among its matches, and how many those are. The place is -1 if it does not. */
export async function placeAmong(
  data: LocatorData,
  box: Rect,
  frame: Frame,
  eyes: Eyes,
): Promise<{ nth: number; count: number }> {
  const all = await locatorFrom(NO_PROFILE, data, []).all().find(frame, eyes);
  return isMiss(all) ? { nth: -1, count: 0 } : { nth: all.findIndex(isOn(box)), count: all.length };
}

/** A wording that only this line has, with no number in it unless that is what tells it from others. */
export async function uniqueWording(line: TextLine, frame: Frame, eyes: Eyes): Promise<string | undefined> {
  for (const text of new Set([generalWording(line.text), exactWording(line.text)])) {
    const { nth, count } = await placeAmong({ text }, line.box, frame, eyes);
    if (nth === 0 && count === 1) return text;
  }
  return undefined;
}

/** Names the elements of one frame, which has been read whole. Each locator is tried on it before it is given. */
export class Namer {
  readonly #eyes: Eyes;
  readonly #names: TextLine[];
  readonly #wordings = new Map<TextLine, string | undefined>();

  constructor(
    private readonly frame: Frame,
    elements: readonly Element[],
    eyes: Eyes,
  ) {
    const lines = elements.flatMap((element) => element.lines);
    this.#names = lines.filter((line) => isLegible(line) && isName(line.text));
    // Trying a locator then costs no more reading.
    const read: Eyes["ocr"]["read"] = async (_, region, hints) =>
      region || hints ? lines.filter(({ box }) => !region || contains(region, centreOf(box))) : eyes.ocr.read(frame);
    this.#eyes = { ...eyes, ocr: { read } };
  }

  /** Undefined for what is covered or cannot be read. */
  async locatorFor(element: Element): Promise<LocatorData | undefined> {
    if (element.covered) return undefined;
    const line = element.lines.find((one) => this.#names.includes(one)) ?? element.lines.find(isLegible);
    if (element.lines.length && !line) return undefined;
    const box = line?.box ?? element.box;
    const written = (place: LocatorData): LocatorData => {
      if (element.kind === "number") return { number: place };
      if (!line) return { icon: element.shape ?? "any", ...place };
      return { text: (buttonUnder(this.frame, line) ? exactWording : generalWording)(line.text), ...place };
    };
    const alone = await placeAmong(written({}), box, this.frame, this.#eyes);
    const isOnlyOne = alone.nth === 0 && alone.count === 1;
    if (isOnlyOne && line && element.kind !== "number") return written({});
    const own = line && element.kind === "label" ? await this.#wordingOf(line) : undefined;
    if (own) return { text: own };
    let counted: LocatorData | undefined;
    for await (const place of this.#placesOf(box, line)) {
      const { nth } = await placeAmong(written(place), box, this.frame, this.#eyes);
      if (nth === 0) return written(place);
      if (nth > 0) counted ??= written({ ...place, nth });
    }
    if (isOnlyOne) return written({});
    return counted ?? (alone.nth >= 0 ? written({ nth: alone.nth }) : undefined);
  }

  async #wordingOf(line: TextLine): Promise<string | undefined> {
    if (!this.#wordings.has(line)) this.#wordings.set(line, await uniqueWording(line, this.frame, this.#eyes));
    return this.#wordings.get(line);
  }

  /** Ways to say where a box is by a neighbour, the best first. */
  async *#placesOf(box: Rect, own?: TextLine): AsyncIterable<LocatorData> {
    const others = this.#names.filter((line) => line !== own);
    for (const neighbours of [neighboursInRow, neighboursInColumn]) {
      for (const { relation, line } of neighbours(this.frame, box, others).slice(0, MOST_NEIGHBOURS)) {
        const text = await this.#wordingOf(line);
        if (text) yield { [relation]: { text } };
      }
    }
  }
}
