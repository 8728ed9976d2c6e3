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
/** How much lower a true match may score when reduced and out of step with the blocks. */
const COARSE_LOSS = 0.35;
const SCALE_STEP = 1.08;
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
): Candidate[] {
  const levels = new Map<number, Plane>();
  return scales
    .flatMap((scale) => {
      const step = clamp(Math.floor((Math.min(template.width, template.height) * scale) / COARSE_SIDE), 1, 16);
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

/** Searches a reduced picture, then confirms each likely place at full size, starting where the template last was. */
export class OpenCvMatcher implements TemplateMatcher {
  readonly #lastSeen = new WeakMap<Frame, TemplateMatch>();

  async match(frame: Frame, template: Frame, options: MatchOptions = {}): Promise<MatchResult> {
    const { threshold = 0.9, scale = 1, all = false, colourTolerance = 40 } = options;
    if (greyOf(template).data.every((value, _, values) => value === values[0])) {
      throw new BotError(
        "flat-template",
        "A template of one shade matches nothing. Crop it with some detail, or look for its colour.",
      );
    }
    const { cv } = await loadOpenCv();
    const range = scale === "any" ? ANY_SCALE : typeof scale === "number" ? ([scale, scale] as const) : scale;
    const region = clipped(options.region ?? { x: 0, y: 0, width: frame.width, height: frame.height }, frame);
    const passes = (match: TemplateMatch): boolean =>
      match.score >= threshold &&
      (colourTolerance === false || match.colourDistance <= colourTolerance) &&
      !match.differsAt;
    const inspected = (match: TemplateMatch | undefined): TemplateMatch | undefined =>
      match && passes(match) && threshold >= LEAST_STRICT_THRESHOLD && colourTolerance !== false
        ? withBlemish(frame, template, match)
        : match;
    const near = (candidate: Candidate, size: number): TemplateMatch | undefined =>
      matchNear(cv, frame, template, region, candidate, clamp(size, range[0], range[1]));

    const last = this.#lastSeen.get(template);
    const again =
      last && !all ? inspected(near({ ...last, centre: centreOf(last.box), slack: 2 }, last.scale)) : undefined;
    if (again && passes(again) && again.score >= CERTAIN) return { matches: [again], best: again };

    const seen: TemplateMatch[] = [];
    for (const candidate of coarseCandidates(
      cv,
      frame,
      template,
      region,
      scalesIn(range),
      threshold - COARSE_LOSS,
    ).slice(0, MOST_CANDIDATES[all ? "all" : "one"])) {
      if (seen.some((match) => passes(match) && contains(match.box, candidate.centre))) continue;
      let match = near(candidate, candidate.scale);
      for (
        let nudge = (SCALE_STEP - 1) / 2;
        match && match.score > threshold - COARSE_LOSS && range[0] < range[1] && nudge > 0.005;
        nudge /= 2
      ) {
        const from: number = match.scale;
        for (const other of [near(candidate, from * (1 - nudge)), near(candidate, from * (1 + nudge))])
          if (other && other.score > match.score) match = other;
      }
      match = inspected(match);
      if (match) seen.push(match);
      if (match && !all && passes(match) && match.score >= CERTAIN) break;
    }
    if (range[0] <= 1 && range[1] >= 1 && (all || !seen.some((match) => passes(match) && match.score >= CERTAIN)))
      for (const corner of exactPlaces(frame, template, region, all ? MOST_CANDIDATES.all : 1))
        seen.push({
          box: { ...corner, width: template.width, height: template.height },
          score: 1,
          scale: 1,
          colourDistance: 0,
        });
    seen.sort((a, b) => b.score - a.score);
    const matches: TemplateMatch[] = [];
    for (const match of seen.filter(passes)) {
      if (!matches.some(({ box }) => overlapArea(box, match.box) > 0.4 * box.width * box.height)) matches.push(match);
    }
    if (matches.length) this.#lastSeen.set(template, matches[0]);
    return { matches: all ? matches : matches.slice(0, 1), best: matches[0] ?? seen[0] };
  }
}
