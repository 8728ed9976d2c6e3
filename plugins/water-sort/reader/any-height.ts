import { median, sum } from "tapwright/vision";
import { colourCounts, HIDDEN } from "../engine/level.ts";
import type { Band } from "./bands.ts";
import { type Layers, named } from "./layers.ts";

const SAME_COLOUR = 4.5;
const MOST_UNITS = 50;
/** In pixels: how exactly a sharp edge is measured. A blurred one is measured to half its width. */
const SHARPEST = 1.1;
/** In units. A ruler that is finer than this allows would fit any height. */
const LOOSEST = 0.24;
/** In pixels. */
const CLEAR_LEAD = 0.5;
/** Of a tube's. */
const LEAST_FULL_HEIGHT = 0.55;

/** `spread` is how far, in pixels, the bands' ends lie round whole units. */
type Fit = Omit<Layers, "palette" | "icons"> & { capacity: number; spread: number };

function fitOf(names: string[][], ends: number[][], ruler: Layers["ruler"], capacity: number): Fit {
  const unitsTo = (end: number): number => (end - ruler.foot) / ruler.unit;
  const offsets = [0, ...ends.flat().map((end) => (unitsTo(end) - Math.round(unitsTo(end))) * ruler.unit)];
  const tubes = names.map((own, i) =>
    own.flatMap((name, k) => {
      const count = Math.round(unitsTo(ends[i][k])) - Math.round(unitsTo(ends[i][k - 1] ?? ruler.foot));
      return Array<string>(Math.max(0, count)).fill(name);
    }),
  );
  return { ruler, capacity, tubes, spread: Math.max(...offsets) - Math.min(...offsets) };
}

function addsUp({ tubes, capacity }: Fit): boolean {
  return (
    [...colourCounts({ tubes }).values()].every((count) => count === capacity) &&
    tubes.every(({ length }) => length <= capacity)
  );
}

/** Every count that adds up. The liquid may begin up to `unseen` pixels lower than it seems to. */
function fitsOf(contents: Band[][], tubeHeight: number, unseen: number): (Fit & Layers)[] {
  const bands = contents.flat();
  const { names, palette } = named(bands, SAME_COLOUR);
  if (palette.has(HIDDEN) || palette.size < 2 || palette.size >= contents.length) return [];
  const lowest = median(contents.filter((own) => own.length).map(([band]) => band.from));
  const colours = contents.map((own) => own.map((band) => names[bands.indexOf(band)]));
  const ends = contents.map((own) => own.map(({ to }, i) => (to + (own[i + 1]?.from ?? to)) / 2));
  const fits: Fit[] = [];
  for (let capacity = 2; capacity <= MOST_UNITS; capacity++) {
    for (let foot = lowest; foot >= lowest - unseen; foot--) {
      const fullHeight = sum(ends.map((own) => (own.at(-1) ?? foot) - foot)) / palette.size;
      const isPlausible = fullHeight < tubeHeight && fullHeight > tubeHeight * LEAST_FULL_HEIGHT;
      if (isPlausible) fits.push(fitOf(colours, ends, { foot, unit: fullHeight / capacity }, capacity));
    }
  }
  return fits.filter(addsUp).map((fit) => ({ ...fit, palette }));
}

/** Whether every layer ends within a pixel of a whole unit, with this many units to a tube. */
export function isExactIn(capacity: number, contents: Band[][], tubeHeight: number, unseen: number): boolean {
  return fitsOf(contents, tubeHeight, unseen).some((fit) => fit.capacity === capacity && fit.spread <= SHARPEST);
}

/** Layers of any height, counted in the largest unit that divides them all. Each colour must fill one tube. */
export function layersOfAnyHeight(contents: Band[][], tubeHeight: number, unseen: number): Layers | undefined {
  const gaps = contents.flatMap((own) => own.slice(1).map(({ from }, i) => from - own[i].to));
  const slack = Math.max(SHARPEST, median(gaps) / 2 || 0);
  const close = fitsOf(contents, tubeHeight, unseen).filter(({ spread }) => spread <= 2 * slack);
  const exact = close.filter(({ spread }) => spread < CLEAR_LEAD && Math.max(0, ...gaps) <= 1);
  const [largest] = (exact.length ? exact : close).toSorted((a, b) => a.capacity - b.capacity || a.spread - b.spread);
  if (!largest || slack > LOOSEST * largest.ruler.unit) return undefined;
  // In a blurred picture a wrong unit may fit well enough, though not as well as the right one.
  return close.some(({ spread }) => spread < largest.spread - CLEAR_LEAD) ? undefined : largest;
}
