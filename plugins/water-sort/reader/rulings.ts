import type { Size } from "tapwright";
import { sum } from "tapwright/vision";
import type { Band } from "./bands.ts";

/** Layer `n` is centred `foot + (n + 0.5) * unit` above a tube's foot. */
export interface Ruler {
  foot: number;
  unit: number;
}

const MOST_LAYERS = 12;
/** In layers. */
export const LEVEL_WITHIN = 0.07;
/** In layers: how far a band's middle and its length may be from the ruler's. */
const TOLERANCE = { middle: 0.27, length: 0.5 };
/** In layers: where it is taken to start at most, and how far from there it may. */
const LOWEST_LAYER = { start: 0.15, leeway: 0.6 };
/** The layer heights that are tried: a tube holds at least so many, each at least so many widths, and each try is finer by this ratio. */
const UNIT = { fewestInTube: 1.9, leastOfWidth: 0.3, step: 1.015 };
/** In layers above the tube's own. */
const FOOT = { lowest: -0.2, highest: 0.55 };
const COST_OF_LAYER = 0.004;
/** In tube widths. */
const WIDEST_JOINT = 0.07;
/** How many layers each band is, and how badly that fits; undefined if it does not. */
function measure(contents: Band[][], { foot, unit }: Ruler): { counts: number[][]; error: number } | undefined {
  let error = 0;
  const counts: number[][] = [];
  for (const bands of contents) {
    let below = 0;
    counts.push([]);
    for (const { from, to } of bands) {
      const count = Math.round((to - foot) / unit) - below;
      // A round foot makes the lowest layer any height, so only its top is judged.
      const start = below ? from : Math.max(foot, Math.min(from, foot + unit * LOWEST_LAYER.start));
      const [offset, excess] = [((start + to) / 2 - foot) / unit - below - count / 2, (to - start) / unit - count];
      if (
        count < 1 ||
        Math.abs(offset) > TOLERANCE.middle ||
        Math.abs(excess) > TOLERANCE.length ||
        Math.abs(from - start) > unit * LOWEST_LAYER.leeway
      )
        return undefined;
      error += offset ** 2 + (excess / 2) ** 2;
      below += count;
      counts[counts.length - 1].push(count);
    }
  }
  return { counts, error };
}

/** Each way to count the bands in whole layers, best fit first. */
export function rulings(contents: Band[][], tube: Size): { ruler: Ruler; counts: number[][] }[] {
  const best = new Map<string, { ruler: Ruler; counts: number[][]; error: number }>();
  for (
    let unit = tube.height / UNIT.fewestInTube;
    unit > Math.max(tube.height / (MOST_LAYERS + 1), tube.width * UNIT.leastOfWidth);
    unit /= UNIT.step
  ) {
    for (let foot = unit * FOOT.lowest; foot < unit * FOOT.highest; foot += unit / 25) {
      const fit = measure(contents, { foot, unit });
      if (!fit) continue;
      const key = String(fit.counts);
      if (!(fit.error >= (best.get(key)?.error ?? Number.POSITIVE_INFINITY)))
        best.set(key, { ruler: { foot, unit }, ...fit });
    }
  }
  // Half-size layers fit whatever whole ones do, with twice the error; a little more settles a perfect fit too.
  const cost = ({ error, counts }: { error: number; counts: number[][] }): number =>
    error + sum(counts.flat()) * COST_OF_LAYER;
  return [...best.values()].sort((a, b) => cost(a) - cost(b));
}

/** In pixels, how far the places where two colours touch are from even steps. Balls do not touch, and give 0. */
export function unevenness(contents: Band[][], counts: number[][], tubes: string[][], width: number): number {
  const joints = contents.flatMap((bands, i) =>
    bands.slice(1).flatMap((above, k) => {
      const layers = sum(counts[i].slice(0, k + 1));
      const isJoint = tubes[i][layers - 1] !== tubes[i][layers] && above.from - bands[k].to < width * WIDEST_JOINT;
      return isJoint ? { layers, up: (above.from + bands[k].to) / 2 } : [];
    }),
  );
  const mean = (values: number[]): number => sum(values) / values.length;
  const [layers, up] = [mean(joints.map((joint) => joint.layers)), mean(joints.map((joint) => joint.up))];
  const step =
    sum(joints.map((joint) => (joint.layers - layers) * (joint.up - up))) /
      sum(joints.map((joint) => (joint.layers - layers) ** 2)) || 0;
  return Math.max(0, ...joints.map((joint) => Math.abs(up + (joint.layers - layers) * step - joint.up)));
}

/** Any ruler fits two heights, so they are measured from the bottom of the liquid too. */
export function risesFromFoot(contents: Band[][], counts: number[][]): boolean {
  return contents.every((bands, i) => {
    const unit = ((bands.at(-1)?.to ?? 0) - bands[0]?.from) / sum(counts[i]);
    return bands.every(
      ({ to }, k) => Math.abs((to - bands[0].from) / unit - sum(counts[i].slice(0, k + 1))) < 3 * LEVEL_WITHIN,
    );
  });
}
