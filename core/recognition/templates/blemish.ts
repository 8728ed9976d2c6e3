import type { Point } from "../../base/geometry.ts";
import { median } from "../../base/statistics.ts";
import { boxBlur, emptyPlane, type Plane } from "../../vision/plane.ts";
import type { SizedTemplate } from "./pyramid.ts";

/** Differences are averaged over squares of this radius: about a stroke of a small digit. */
const RADIUS = 2;
/** A square is a blemish if it is off by this share of the template's contrast, and this many times the usual. */
const BLEMISH = { leastShare: 0.09, timesUsual: 3 };
/** In grey levels a pixel. Squares with less detail say nothing of how blurred the match is. */
const LEAST_DETAIL = 4;

const SHIFTS = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));
/** A match's outermost pixels may be mixed with what lies outside it. */
const EDGE = 2;

/** The screen at the brightness and contrast that fit the template best. */
function fitted(screen: Plane, { grey, mask }: SizedTemplate): Float32Array {
  let [count, sumT, sumS, sumTT, sumTS] = [0, 0, 0, 0, 0];
  for (let i = 0; i < grey.data.length; i++) {
    if (mask && !mask.data[i]) continue;
    count++;
    sumT += grey.data[i];
    sumS += screen.data[i];
    sumTT += grey.data[i] ** 2;
    sumTS += grey.data[i] * screen.data[i];
  }
  const gain = (count * sumTS - sumT * sumS) / (count * sumTT - sumT ** 2);
  const offset = (sumS - gain * sumT) / count;
  return Float32Array.from(screen.data).map((value) => (value - offset) / gain);
}

/** How far the screen, moved by `shift`, is from the template round each pixel. */
function errorOf(screen: Float32Array, { grey, mask }: SizedTemplate, shift: Point): Float32Array {
  const { width, height } = grey;
  const residual = emptyPlane(width, height);
  for (let y = EDGE; y < height - EDGE; y++)
    for (let i = y * width + EDGE; i < (y + 1) * width - EDGE; i++)
      if (!mask || mask.data[i]) residual.data[i] = screen[i + shift.y * width + shift.x] - grey.data[i];
  // Smoothed before the sign is dropped, so that ringing and blur cancel out.
  const smooth = boxBlur(residual, 1);
  return boxBlur({ ...smooth, data: smooth.data.map(Math.abs) }, RADIUS).data;
}

/** How steeply the brightness changes round each pixel. Blur and a shift of half a pixel show in step with it. */
function detailOf({ width, height, data }: Plane): Plane<Float32Array> {
  const steps = emptyPlane(width, height);
  for (let i = 0; i < data.length - width; i++)
    steps.data[i] = Math.abs(data[i + width] - data[i]) + ((i + 1) % width ? Math.abs(data[i + 1] - data[i]) : 0);
  return boxBlur(steps, RADIUS);
}

/**
 * A small place where a match differs strongly, as one changed digit does. The correlation of the whole hardly shows
 * it. Noise and scaling differ a little everywhere that there is detail, and so are none.
 */
export function blemishIn(screen: Plane, template: SizedTemplate): Point | undefined {
  const { width, data } = template.grey;
  const seen = fitted(screen, template);
  let [darkest, brightest] = [255, 0];
  for (const value of data) [darkest, brightest] = [Math.min(darkest, value), Math.max(brightest, value)];
  const least = BLEMISH.leastShare * (brightest - darkest);
  const unmoved = errorOf(seen, template, { x: 0, y: 0 });
  if (unmoved.every((value) => value <= least)) return undefined;
  const detail = detailOf(template.grey).data;
  const usual = median(unmoved.map((value, i) => value / detail[i]).filter((_, i) => detail[i] > LEAST_DETAIL)) || 0;
  // A scale that is slightly off puts the far parts a pixel out.
  const errors = SHIFTS.map((shift) => errorOf(seen, template, shift));
  const at = detail.findIndex((steepness, i) =>
    errors.every((error) => error[i] > Math.max(least, BLEMISH.timesUsual * usual * steepness)),
  );
  return at < 0 ? undefined : { x: at % width, y: Math.floor(at / width) };
}
