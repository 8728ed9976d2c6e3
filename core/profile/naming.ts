// Writes a locator for an element, as a person would name it.
import { UsageError } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import { centreOf, contains, gapBetween, grown, type Rect } from "../base/geometry.ts";
import type { Element } from "../layout/layout.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { isMiss } from "../screen/locator.ts";
import { distanceOn } from "../screen/relations.ts";
import { numbersIn } from "../vision/text/numbers.ts";
import type { LocatorData } from "./locator-schema.ts";
import { type LocatorSource, locatorFrom } from "./locators.ts";

const NEIGHBOURS = ["sameRowAs", "below", "above"] as const;
const MOST_ANCHORS = 6;
/** In its own heights, upwards or downwards. */
const FURTHEST_ANCHOR = 10;
const LEAST_CONFIDENCE = 0.8;

/** These locators name no file, and come from none. */
const NO_PROFILE: LocatorSource = {
  folder: ".",
  value: {},
  phrases: (written) => [written].flat().map(String),
  placeOf: () => "",
  problem: (_, message) => new UsageError(message),
};

const isLegible = ({ confidence, unread, dimmed }: TextLine): boolean =>
  !unread && !dimmed && confidence >= LEAST_CONFIDENCE;
const hasWords = (line: TextLine): boolean => isLegible(line) && /\p{L}{2}|\p{sc=Han}/u.test(line.text);

/** On a button a number is part of the name, since "Buy 10" is not "Buy 500". Elsewhere it changes from day to day. */
function wordingsOf({ text }: TextLine, isButton: boolean): string[] {
  const words = text.replace(/^[^\p{L}\p{N}\p{Sc}+-]+/u, "").trim();
  let general = words;
  for (const number of numbersIn(words)) general = general.replace(number.text, "#");
  return [...new Set(isButton ? [words] : [general, words])];
}

/** Names the elements of one frame. Each locator is tried on it before it is given. */
export class Namer {
  readonly #eyes: Eyes;
  readonly #lines: TextLine[];
  readonly #uniqueNames = new Map<TextLine, LocatorData | undefined>();

  constructor(
    private readonly frame: Frame,
    private readonly elements: readonly Element[],
    eyes: Eyes,
  ) {
    this.#lines = elements.flatMap(({ lines }) => lines);
    // Trying a locator then costs no more reading.
    const read: Eyes["ocr"]["read"] = async (_, region, hints) =>
      region || hints
        ? this.#lines.filter(({ box }) => !region || contains(region, centreOf(box)))
        : eyes.ocr.read(frame);
    this.#eyes = { ...eyes, ocr: { read } };
  }

  /** Undefined for what is covered or cannot be read. */
  async locatorFor(element: Element): Promise<LocatorData | undefined> {
    if (element.covered) return undefined;
    const line = element.lines.find(hasWords) ?? element.lines.find(isLegible);
    if (element.lines.length && !line) return undefined;
    const alone = line && element.kind !== "number" ? await this.uniqueName(line) : undefined;
    if (alone) return alone;
    const box = line?.box ?? element.box;
    const written = (place: LocatorData): LocatorData => {
      if (element.kind === "number") return { number: place };
      return line
        ? { text: wordingsOf(line, element.kind === "button")[0], ...place }
        : { icon: element.shape ?? "any", ...place };
    };
    let counted: LocatorData | undefined;
    for await (const place of this.#placesOf(box, line)) {
      const all = await locatorFrom(NO_PROFILE, written(place), []).all().find(this.frame, this.#eyes);
      const nth = isMiss(all) ? -1 : all.findIndex((other) => contains(grown(box, 2), centreOf(other.box)));
      const isOnlyOne = Object.keys(place).length > 0 || (!isMiss(all) && all.length === 1);
      if (nth === 0 && isOnlyOne) return written(place);
      if (nth >= 0) counted ??= written({ ...place, nth });
    }
    return counted;
  }

  /** A wording that only this line has. */
  async uniqueName(line: TextLine): Promise<LocatorData | undefined> {
    if (this.#uniqueNames.has(line)) return this.#uniqueNames.get(line);
    const isButton = this.elements.some(({ kind, lines }) => kind === "button" && lines[0] === line);
    this.#uniqueNames.set(line, undefined);
    for (const text of wordingsOf(line, isButton)) {
      const all = await locatorFrom(NO_PROFILE, { text }, []).all().find(this.frame, this.#eyes);
      if (isMiss(all) || all.length > 1 || !contains(grown(line.box, 2), centreOf(all[0].box))) continue;
      this.#uniqueNames.set(line, { text });
      break;
    }
    return this.#uniqueNames.get(line);
  }

  /** Lines with words, which may serve as neighbours. */
  get anchors(): TextLine[] {
    return this.#lines.filter(hasWords);
  }

  /** Ways to say where a box is: by a neighbour, the nearest first, and at last by nothing. */
  async *#placesOf(box: Rect, own?: TextLine): AsyncIterable<LocatorData> {
    for (const name of NEIGHBOURS) {
      const near = (line: TextLine): number => distanceOn(this.frame, name, box, line.box);
      const isClose = (line: TextLine): boolean => gapBetween(box, line.box, "y") < FURTHEST_ANCHOR * line.box.height;
      const anchors = this.anchors.filter((line) => line !== own && Number.isFinite(near(line)) && isClose(line));
      for (const anchor of anchors.sort((a, b) => near(a) - near(b)).slice(0, MOST_ANCHORS)) {
        const neighbour = await this.uniqueName(anchor);
        if (neighbour) yield { [name]: neighbour };
      }
    }
    yield {};
  }
}
