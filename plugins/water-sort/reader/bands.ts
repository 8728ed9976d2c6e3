import type { Frame, Rect } from "tapwright";
import { colourAt, luma, medianOfColours, type Rgb, runsWhere } from "tapwright/vision";
import type { Silhouette } from "./outlines.ts";
import { difference } from "./perception.ts";

/** A run of one colour in a tube, measured up from the tube's foot. */
export interface Band {
  from: number;
  to: number;
  colour: Rgb;
  /** How unlike the background beside the tube it is. */
  contrast: number;
  isMarked: boolean;
}

const EDGE = 4.5;
const SAME_COLOUR = 4.5;
/** Where a row is sampled, in tube widths from its middle. */
export const ALL_ACROSS = [-0.3, -0.24, -0.17, -0.09, 0, 0.09, 0.17, 0.24, 0.3];
export const CLEAR_OF_ICONS = [-0.39, -0.35, -0.31, 0.31, 0.35, 0.39];
/** In tube widths: thinner bands are rims, surfaces and gloss. */
const THINNEST_BAND = 0.2;
/** In tube widths: where a mark is looked for in a band, and the gap under a question mark's dot. */
const MARK = { endMargin: 0.12, halfWidth: 0.13, clearOf: 0.3, widestGap: 0.13, leastHeight: 0.15, mostHeight: 0.42 };
const LEAST_MARKED_SHARE = 0.1;
/** In tube widths from the middle. */
const MARK_SAMPLES = { on: [-0.12, -0.06, 0, 0.06, 0.12], beside: [-0.27, 0.27] };
/** Shares of a band's height. */
const BACKGROUND_SAMPLES = [0.2, 0.5, 0.8];

/** Whether something much lighter or darker, such as a question mark, is drawn down the middle. */
function hasMark(frame: Frame, tube: Rect, from: number, to: number, colour: Rgb): boolean {
  let [marked, total] = [0, 0];
  for (let up = from + tube.width * MARK.endMargin; up < to - tube.width * MARK.endMargin; up++) {
    const y = tube.y + tube.height - up;
    const standsOut = (dx: number): boolean =>
      Math.abs(luma(colourAt(frame, { x: tube.x + tube.width / 2 + dx, y })) - luma(colour)) > 60;
    // The gap between two balls runs right across; a mark does not.
    const isGap = standsOut(-tube.width * MARK.clearOf) && standsOut(tube.width * MARK.clearOf);
    for (let dx = -tube.width * MARK.halfWidth; dx <= tube.width * MARK.halfWidth; dx++, total++)
      if (!isGap && standsOut(dx)) marked++;
  }
  return marked > total * LEAST_MARKED_SHARE;
}

/** How far above the foot the middle of each mark is, such as each question mark. */
export function marksOf(frame: Frame, tube: Rect): number[] {
  const shadeAt = (share: number, up: number): number =>
    luma(colourAt(frame, { x: tube.x + tube.width * (0.5 + share), y: tube.y + tube.height - up }));
  const isMarked = (up: number): boolean =>
    MARK_SAMPLES.on.some((share) =>
      MARK_SAMPLES.beside.every((side) => Math.abs(shadeAt(share, up) - shadeAt(side, up)) > 60),
    );
  const marks: [number, number][] = [];
  for (const [from, to] of runsWhere(tube.height, isMarked)) {
    const last = marks.at(-1);
    // A question mark's dot stands a little apart.
    if (last && from - last[1] < tube.width * MARK.widestGap) last[1] = to;
    else marks.push([from, to]);
  }
  return marks.filter(([from, to]) => to - from > tube.width * MARK.leastHeight).map(([from, to]) => (from + to) / 2);
}

/** From the bottom up. The median across the tube sees past gloss, bubbles and question marks. */
export function bandsOf(frame: Frame, tube: Rect, spans: Silhouette["spans"], across: number[]): Band[] {
  const profile = spans
    .map(([left, right], y) =>
      medianOfColours(
        across.map((share) =>
          colourAt(frame, { x: tube.x + (left + right + 1) / 2 + share * (right - left), y: tube.y + y }),
        ),
      ),
    )
    .reverse();
  const reach = Math.max(1, Math.round(tube.width / 30));
  const isCalm = (up: number): boolean =>
    up >= reach && up < profile.length - reach && difference(profile[up - reach], profile[up + reach]) < EDGE;
  const stretches: { from: number; to: number; colours: Rgb[] }[] = [];
  for (const [from, to] of runsWhere(profile.length, isCalm).filter(([from, to]) => to - from >= 2)) {
    const colours = profile.slice(from, to);
    const joins = stretches.findLastIndex(
      (other) =>
        from - other.to < tube.width * MARK.mostHeight &&
        difference(medianOfColours(other.colours.slice(-20)), medianOfColours(colours.slice(0, 20))) < SAME_COLOUR,
    );
    // What lies between two stretches of one colour is a mark on it, unless it is thick enough to be a layer.
    const isBridged =
      joins >= 0 &&
      stretches.slice(joins + 1).every((between) => between.to - between.from < tube.width * THINNEST_BAND);
    if (isBridged)
      stretches.splice(joins, stretches.length, {
        from: stretches[joins].from,
        to,
        colours: [...stretches[joins].colours, ...colours],
      });
    else stretches.push({ from, to, colours });
  }
  return stretches
    .filter(({ from, to }) => to - from + 2 * reach >= tube.width * THINNEST_BAND)
    .map(({ from, to, colours }) => {
      const colour = medianOfColours(colours);
      const beside = (x: number): Rgb =>
        medianOfColours(
          BACKGROUND_SAMPLES.map((share) =>
            colourAt(frame, { x, y: tube.y + tube.height - from - (to - from) * share }),
          ),
        );
      const contrast = Math.min(...[tube.x - 2, tube.x + tube.width + 2].map((x) => difference(colour, beside(x))));
      return { from: from - reach, to: to + reach, colour, contrast, isMarked: hasMark(frame, tube, from, to, colour) };
    });
}
