// Where a recorded thing may be on today's screen.
import { crop, type Frame, sameSize } from "../../base/frame.ts";
import { centreOf, contains, distance, type Point, type Rect, union } from "../../base/geometry.ts";
import type { Eyes } from "../../recognition/eyes.ts";
import type { TextLine } from "../../recognition/text/ocr.ts";
import { findMarks } from "../../vision/marks.ts";
import { isLegible } from "../../vision/text/steady-words.ts";
import { isMiss } from "../locator.ts";
import { inShares } from "../region.ts";
import { type TextMatch, text } from "../text.ts";
import { type Look, lookAt, type Original, type Place, templateBoxOf, unitOf } from "./cues.ts";

/** A place that has the thing's name or its look. */
export interface Sighted extends Place {
  look: Look;
  /** The line there, if it was found by its name. */
  line?: TextMatch;
}

/** The ways to search, the quickest first. */
export const SEARCHES = ["where it was", "at one size", "by its name", "everywhere"] as const;
export type Search = (typeof SEARCHES)[number];

type Scale = number | readonly [number, number];

const ROUGH_LIKENESS = 0.72;
const MOST_PLACES = 60;
/** Nothing looks this alike at a wrong scale. */
const RIGHT_SCALE = 0.93;
/** Text's own size is measured only this well, so a likelier scale that is this near is the true one. */
const SCALE_ERROR = 0.12;

/** The box round the ink of a line's longest run with no digit in it, or of all of it where its digits are its name. */
export function steadyPartOf(frame: Frame, line: TextLine, hasChangingNumber: boolean): Rect {
  const { text, box } = line;
  // In a script that cannot be read, a digit in a word is a letter.
  const plain = !isLegible(line) ? text.replace(/\S*\p{L}\S*/gu, (word) => word.replace(/\d/g, "x")) : text;
  const runs = hasChangingNumber ? [...plain.matchAll(/\D+ (?=\S*\d)|\D+/g)] : [];
  const [run] = runs.sort((a, b) => b[0].trim().length - a[0].trim().length);
  const pitch = box.width / text.length;
  const part = run ? { ...box, x: box.x + run.index * pitch, width: run[0].trimEnd().length * pitch } : box;
  const ink = findMarks(frame).filter((mark) => contains(part, centreOf(mark)) && mark.height < 1.2 * box.height);
  const inked = ink.length ? ink.reduce(union) : part;
  // A reader's margin round a short word may be wider than the word.
  const isAllOfIt = inked.width > Math.min(part.width / 2, part.width - box.height);
  return isAllOfIt && inked.width < part.width + box.height ? inked : part;
}

/** A game keeps its size, or grows with its window's width or height. */
function likelyScales(then: Frame, now: Frame): number[] {
  return [...new Set([1, now.width / then.width, now.height / then.height])];
}

const sizesOf = (then: Frame, now: Frame): string => `${then.width}x${then.height} ${now.width}x${now.height}`;
/** The scale that the last thing was found at, which the next is sought at first. */
const lastScales = new Map<string, number>();

export function noteScale(then: Frame, now: Frame, scale: number): void {
  lastScales.set(sizesOf(then, now), scale);
}

function atBestScale(thing: Original, frame: Frame, centre: Point, scales: number[], ...known: Sighted[]): Sighted {
  return [
    ...known,
    ...scales.map((scale) => ({ centre, scale, look: lookAt(thing, frame, { centre, scale }) })),
  ].reduce((best, other) => (other.look.score > best.look.score ? other : best));
}

/** A short name measures its own scale badly, so that of its neighbour comes first. */
async function byName(thing: Original, frame: Frame, eyes: Eyes, area?: Rect, known?: number): Promise<Sighted[]> {
  if (thing.text === undefined) return [];
  const lines = await text(thing.text, { region: area && inShares(area, frame) })
    .all()
    .find(frame, eyes);
  if (isMiss(lines)) return [];
  return lines.map((line) => {
    const box = steadyPartOf(frame, line, Boolean(thing.text?.includes("#")));
    const measured = box.width / thing.box.width;
    const scales = likelyScales(thing.frame, frame).filter((scale) => Math.abs(scale / measured - 1) < SCALE_ERROR);
    return {
      ...atBestScale(thing, frame, centreOf(box), scales.length ? scales : [known ?? measured]),
      line,
    };
  });
}

const templates = new WeakMap<Original, Frame>();

async function byLook(
  thing: Original,
  frame: Frame,
  { matcher }: Eyes,
  scale: Scale,
  region?: Rect,
): Promise<Sighted[]> {
  const template = templates.get(thing) ?? crop(thing.frame, templateBoxOf(thing));
  templates.set(thing, template);
  const options = { scale, region, all: true, threshold: ROUGH_LIKENESS, colourTolerance: false } as const;
  return (await matcher.match(frame, template, options)).matches.slice(0, MOST_PLACES).map((match) => {
    const centre = centreOf(match.box);
    const found = atBestScale(thing, frame, centre, [match.scale]);
    if (found.look.verdict === "other") return found;
    // A plain shape, such as an arrow, matches at a wrong scale too.
    const others = likelyScales(thing.frame, frame).filter((other) => other !== match.scale);
    return atBestScale(thing, frame, centre, others, found);
  });
}

/** Words that can be read must be read, unless they are the very same pixels: "Buy 10" looks much like "Buy 18". */
export function isSighting({ text, isUnsure }: Original, { look, line }: Sighted): boolean {
  return (
    line !== undefined ||
    look.verdict === "same" ||
    (look.verdict === "like" && (text === undefined || Boolean(isUnsure)))
  );
}

/** Searches one frame for one thing. A fuller search does not repeat what a quicker one did. */
export class PlaceFinder {
  readonly #found = new Map<string, Sighted[]>();

  constructor(
    private readonly thing: Original,
    private readonly frame: Frame,
    private readonly eyes: Eyes,
  ) {}

  /** Every place that may be the thing, with those that only resemble it. `scale` is that of its neighbour. */
  async places(search: Search, area?: Rect, scale?: number): Promise<Sighted[]> {
    const { thing, frame } = this;
    if (search === "where it was") {
      const place = { centre: centreOf(thing.box), scale: 1 };
      const look = sameSize(thing.frame, frame) ? lookAt(thing, frame, place) : undefined;
      return look?.verdict === "same" ? [{ ...place, look }] : [];
    }
    const named = search === "at one size" ? [] : await this.#by("name", area, scale);
    const alike = await this.#alike(named.length ? "at one size" : search, area, scale);
    const places: Sighted[] = [];
    for (const place of [...named, ...alike.sort((a, b) => b.look.score - a.look.score)])
      if (!places.some(({ centre }) => distance(centre, place.centre) < 0.7 * unitOf(thing) * place.scale))
        places.push(place);
    return places;
  }

  async #alike(search: Search, area?: Rect, known?: number): Promise<Sighted[]> {
    const { thing, frame } = this;
    const likely = likelyScales(thing.frame, frame);
    const scales = [...new Set([known ?? lastScales.get(sizesOf(thing.frame, frame)) ?? 1, ...likely])];
    const isEachTried = search === "everywhere" || (search === "by its name" && thing.text === undefined);
    const isRangeTried = search === "everywhere" && likely.length > 1 && known === undefined;
    const range: Scale[] = isRangeTried ? [[Math.min(...likely), Math.max(...likely)]] : [];
    const found: Sighted[] = [];
    for (const scale of isEachTried ? [...scales, ...range] : scales.slice(0, 1)) {
      found.push(...(await this.#by(scale, area)));
      if (found.some(({ look }) => look.score > RIGHT_SCALE)) break;
    }
    return found;
  }

  async #by(way: "name" | Scale, area?: Rect, known?: number): Promise<Sighted[]> {
    const { thing, frame, eyes } = this;
    const key = JSON.stringify([way, area]);
    const found =
      this.#found.get(key) ??
      (await (way === "name" ? byName(thing, frame, eyes, area, known) : byLook(thing, frame, eyes, way, area)));
    this.#found.set(key, found);
    return found;
  }
}
