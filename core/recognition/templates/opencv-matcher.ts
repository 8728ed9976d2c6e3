import { BotError } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import { centreOf, clamp, clipped, contains, grown, overlapArea, type Point, type Rect } from "../../base/geometry.ts";
import { colourAt, colourDistance } from "../../vision/colour.ts";
import { greyOf, type Plane } from "../../vision/plane.ts";
import { blemishIn } from "./blemish.ts";
import { exactPlaces } from "./exact.ts";
import type { MatchOptions, MatchResult, TemplateMatch, TemplateMatcher } from "./matcher.ts";
import { correlate, loadOpenCv, type OpenCv } from "./opencv.ts";
import { coarseTemplate, peaksOf, reducedGrey, sizedTemplate } from "./pyramid.ts";

/** A template keeps enough of its shape at this many pixels on its shorter side. */
const COARSE_SIDE = 10;
/** At this many it keeps its words too, which tell it from others of that shape. */
const FINE_SIDE = 24;
/** How much lower a true match may score when reduced and out of step with the blocks. */
const COARSE_LOSS = 0.35;
const SCALE_STEP = 1.08;
const FINEST_NUDGE = 0.005;
const ANY_SCALE = [0.4, 2.5] as const;
const MOST_CANDIDATES = { one: 24, all: 2000 };
/** No other place can be usefully better than a match this good. */
const CERTAIN = 0.985;
/** As near to 1 as the correlation of equal pictures is computed. */
const FLAWLESS = 0.99999;
/** A lower threshold, like going by shape alone, asks for a rough likeness, in which a part may differ. */
const LEAST_STRICT_THRESHOLD = 0.8;

interface Candidate {
  centre: Point;
  scale: number;
  /** How far off the centre may be, in pixels. */
  slack: number;
  score: number;
}

function scalesIn([low, high]: readonly [number, number]): number[] {
  const steps = Math.ceil(Math.log(high / low) / Math.log(SCALE_STEP));
  return Array.from({ length: steps + 1 }, (_, i) => low * (high / low) ** (i / (steps || 1)));
}

function meanColourDistance(frame: Frame, template: Frame, box: Rect): number {
  const step = Math.ceil(Math.sqrt((template.width * template.height) / 600));
  let [total, count] = [0, 0];
  for (let y = 0; y < template.height; y += step) {
    for (let x = 0; x < template.width; x += step) {
      if (template.data[(y * template.width + x) * 4 + 3] < 255) continue;
      const onScreen = {
        x: box.x + ((x + 0.5) * box.width) / template.width,
        y: box.y + ((y + 0.5) * box.height) / template.height,
      };
      total += colourDistance(colourAt(frame, onScreen), colourAt(template, { x, y }));
      count++;
    }
  }
  return total / Math.max(1, count);
}

function coarseCandidates(
  cv: OpenCv,
  frame: Frame,
  template: Frame,
  region: Rect,
  scales: number[],
  floor: number,
  side: number,
): Candidate[] {
  const levels = new Map<number, Plane>();
  return scales
    .flatMap((scale) => {
      const step = clamp(Math.floor((Math.min(template.width, template.height) * scale) / side), 1, 16);
      const image = levels.get(step) ?? reducedGrey(frame, region, step);
      levels.set(step, image);
      const { grey, mask, inset } = coarseTemplate(template, scale, step);
      if (grey.width > image.width || grey.height > image.height) return [];
      return peaksOf(correlate(cv, image, grey, mask), floor).map(({ x, y, score }) => ({
        centre: {
          x: region.x + (x - inset) * step + (template.width * scale) / 2,
          y: region.y + (y - inset) * step + (template.height * scale) / 2,
        },
        scale,
        slack: step + 1,
        score,
      }));
    })
    .sort((a, b) => b.score - a.score);
}

function matchNear(
  cv: OpenCv,
  frame: Frame,
  template: Frame,
  region: Rect,
  { centre, slack }: Candidate,
  scale: number,
): TemplateMatch | undefined {
  const { grey, mask } = sizedTemplate(template, scale);
  const around = grown(
    { x: centre.x - region.x, y: centre.y - region.y, width: 0, height: 0 },
    grey.width / 2 + slack,
    grey.height / 2 + slack,
  );
  const inside = clipped(around, region);
  const window = { ...inside, x: inside.x + region.x, y: inside.y + region.y };
  if (window.width < grey.width || window.height < grey.height) return undefined;
  const [{ x, y, score }] = peaksOf(correlate(cv, reducedGrey(frame, window, 1), grey, mask), 1);
  const box = { x: window.x + x, y: window.y + y, width: grey.width, height: grey.height };
  return { box, score: Math.min(1, score), scale, colourDistance: meanColourDistance(frame, template, box) };
}

function withBlemish(frame: Frame, template: Frame, match: TemplateMatch): TemplateMatch {
  if (match.score > FLAWLESS) return match;
  const blemish = blemishIn(reducedGrey(frame, match.box, 1), sizedTemplate(template, match.scale));
  return blemish ? { ...match, differsAt: { x: match.box.x + blemish.x, y: match.box.y + blemish.y } } : match;
}

function rangeOf(scale: NonNullable<MatchOptions["scale"]>): readonly [number, number] {
  if (scale === "any") return ANY_SCALE;
  return typeof scale === "number" ? [scale, scale] : scale;
}

/** One search of a frame for a template. */
class Search {
  readonly #threshold: number;
  readonly #colourTolerance: number | false;
  readonly #range: readonly [number, number];
  readonly #region: Rect;

  constructor(
    private readonly cv: OpenCv,
    private readonly frame: Frame,
    private readonly template: Frame,
    { threshold = 0.9, scale = 1, colourTolerance = 40, region }: MatchOptions,
  ) {
    this.#threshold = threshold;
    this.#colourTolerance = colourTolerance;
    this.#range = rangeOf(scale);
    this.#region = clipped(region ?? { x: 0, y: 0, width: frame.width, height: frame.height }, frame);
  }

  passes({ score, colourDistance, differsAt }: TemplateMatch): boolean {
    const isColourAlike = this.#colourTolerance === false || colourDistance <= this.#colourTolerance;
    return score >= this.#threshold && isColourAlike && !differsAt;
  }

  /** A certain match where there was one before. */
  again(last: TemplateMatch): TemplateMatch | undefined {
    const match = this.#inspected(this.#near({ ...last, centre: centreOf(last.box), slack: 2 }, last.scale));
    if (!match || !this.#isCertain(match)) return undefined;
    return match.score > FLAWLESS ? match : (this.exact(false)[0] ?? match);
  }

  /** The likely places, passing or not, best first. Unless `all` are wanted, it stops at a certain one. */
  everywhere(all: boolean): TemplateMatch[] {
    const [low, high] = this.#range;
    const seen: TemplateMatch[] = [];
    const isSettled = (): boolean => !all && seen.some((match) => this.#isCertain(match));
    this.#confirm(this.#candidates(scalesIn(this.#range), COARSE_SIDE), all, seen);
    // Among many places and scales that look alike when reduced, the true one may rank too low to be confirmed.
    const likeliestScale = clamp(1, low, high);
    if (!isSettled()) this.#confirm(this.#candidates([likeliestScale], FINE_SIDE), all, seen);
    const hasExact = !all && seen.some((match) => this.passes(match) && match.score > FLAWLESS);
    return [...(hasExact ? [] : this.exact(all)), ...seen].sort((a, b) => b.score - a.score);
  }

  /** The places where the template's very pixels are. */
  exact(all: boolean): TemplateMatch[] {
    const { frame, template } = this;
    if (clamp(1, ...this.#range) !== 1) return [];
    return exactPlaces(frame, template, this.#region, all ? MOST_CANDIDATES.all : 1).map((corner) => ({
      box: { ...corner, width: template.width, height: template.height },
      score: 1,
      scale: 1,
      colourDistance: 0,
    }));
  }

  #candidates(scales: number[], side: number): Candidate[] {
    const floor = this.#threshold - COARSE_LOSS;
    return coarseCandidates(this.cv, this.frame, this.template, this.#region, scales, floor, side);
  }

  /** Adds to `seen` what each candidate is at full size. */
  #confirm(candidates: Candidate[], all: boolean, seen: TemplateMatch[]): void {
    for (const candidate of candidates.slice(0, MOST_CANDIDATES[all ? "all" : "one"])) {
      if (seen.some((match) => this.passes(match) && contains(match.box, candidate.centre))) continue;
      const match = this.#inspected(this.#atBestScale(candidate));
      if (match) seen.push(match);
      if (match && !all && this.#isCertain(match)) return;
    }
  }

  #isCertain(match: TemplateMatch): boolean {
    return this.passes(match) && match.score >= CERTAIN;
  }

  /** Nudges the scale both ways, by ever less. */
  #atBestScale(candidate: Candidate): TemplateMatch | undefined {
    const [low, high] = this.#range;
    let match = this.#near(candidate, candidate.scale);
    if (!match || low >= high || match.score <= this.#threshold - COARSE_LOSS) return match;
    for (let nudge = (SCALE_STEP - 1) / 2; nudge > FINEST_NUDGE; nudge /= 2) {
      const from: number = match.scale;
      for (const other of [this.#near(candidate, from * (1 - nudge)), this.#near(candidate, from * (1 + nudge))])
        if (other && other.score > match.score) match = other;
    }
    return match;
  }

  #near(candidate: Candidate, scale: number): TemplateMatch | undefined {
    return matchNear(this.cv, this.frame, this.template, this.#region, candidate, clamp(scale, ...this.#range));
  }

  #inspected(match: TemplateMatch | undefined): TemplateMatch | undefined {
    const isStrict = this.#threshold >= LEAST_STRICT_THRESHOLD && this.#colourTolerance !== false;
    return match && isStrict && this.passes(match) ? withBlemish(this.frame, this.template, match) : match;
  }
}

/** Searches a reduced picture, then confirms each likely place at full size, starting where the template last was. */
export class OpenCvMatcher implements TemplateMatcher {
  readonly #lastSeen = new WeakMap<Frame, TemplateMatch>();

  async match(frame: Frame, template: Frame, options: MatchOptions = {}): Promise<MatchResult> {
    const { all = false } = options;
    if (greyOf(template).data.every((value, _, values) => value === values[0])) {
      throw new BotError(
        "flat-template",
        "A template of one shade matches nothing. Crop it with some detail, or look for its colour.",
      );
    }
    const { cv } = await loadOpenCv();
    const search = new Search(cv, frame, template, options);
    const last = this.#lastSeen.get(template);
    const again = last && !all ? search.again(last) : undefined;
    if (again) return { matches: [again], best: again };

    const seen = search.everywhere(all);
    const matches: TemplateMatch[] = [];
    for (const match of seen.filter((other) => search.passes(other))) {
      if (!matches.some(({ box }) => overlapArea(box, match.box) > 0.4 * box.width * box.height)) matches.push(match);
    }
    if (matches.length) this.#lastSeen.set(template, matches[0]);
    return { matches: all ? matches : matches.slice(0, 1), best: matches[0] ?? seen[0] };
  }
}
