import type { Size } from "tapwright";
import { type Appearance, chroma, medianOfColours, type Rgb, sum, toHex } from "tapwright/vision";
import { colourCounts, HIDDEN } from "../engine/level.ts";
import type { Band } from "./bands.ts";
import { type Liquids, splitByIcons } from "./icons.ts";
import { difference, grouped } from "./perception.ts";
import { LEVEL_WITHIN, type Ruler, risesFromFoot, rulings, unevenness } from "./rulings.ts";

/** The palette is by name, with `HIDDEN` among them if any layer is. */
export interface Layers extends Liquids {
  ruler: Ruler;
  /** A list, if the tubes differ. */
  capacity: number | number[];
}

const USUAL_LAYERS = 5;
const MOST_SPREAD_OF_MANY = 0.8;
const GREYEST_LIQUID = 45;
const SAME_SPACE = 3;
const MOST_RULINGS = 8;
/** Above this share of a tube's height are its neck and cork. */
const NECK = 0.86;
/** In tube widths. */
const BAND = { leastOfGlass: 0.45, widestGap: 0.6 };
/** Of the tube's width, and of the band below. */
const SURFACE = { mostOfWidth: 0.3, mostOfBelow: 0.7 };
const LEAST_MARKED_SHARE = 0.6;
/** The layers that may stand above the tube's top, the least of its height that is filled, and the least of its levels that show. */
const CAPACITY = { overflow: 0.1, leastOfHeight: 0.55, leastLevelsSeen: 0.7 };

/** The bands up to the last one that is not just glass. */
export function contentsOf(bands: Band[], tube: Size, glass: number): Band[] {
  const body = bands.filter(({ from, to }) => (from + to) / 2 < tube.height * NECK || to - from > tube.width * 0.5);
  const isContent = (band: Band, i: number): boolean =>
    band.contrast > glass || (band.isMarked && body.slice(i + 1).some(({ contrast }) => contrast > glass));
  const contents: Band[] = [];
  // Nothing floats: a band above a gap is a rim or a reflection.
  for (const band of body
    .slice(0, body.findLastIndex(isContent) + 1)
    .filter((band, i) => isContent(band, i) || band.to - band.from > tube.width * BAND.leastOfGlass)) {
    if (band.from - (contents.at(-1)?.to ?? 0) > tube.width * BAND.widestGap) break;
    contents.push(band);
  }
  while (contents.length && !isContent(contents[contents.length - 1], body.length)) contents.pop();
  // The surface of a liquid, seen a little from above, is a thin band of its own.
  const [below, top] = contents.slice(-2).map(({ from, to }) => to - from);
  // Small balls are as thin, but all alike.
  if (top < tube.width * SURFACE.mostOfWidth && top < below * SURFACE.mostOfBelow) contents.pop();
  return contents;
}

/**
 * The same, in a game whose empty space has a solid colour. Every tube then seems full, and the empty colour is the one
 * grey that nothing lies on.
 */
export function contentsUnderSolidSpace(bands: Band[][], tubes: Size[]): Band[][] | undefined {
  const isFull = (own: Band[], i: number): boolean => (own.at(-1)?.to ?? 0) > tubes[i].height * NECK;
  const lower = bands.flatMap((own) => own.slice(0, -1));
  const isSame = (a: Band, b: Band): boolean => difference(a.colour, b.colour) < SAME_SPACE;
  const spaces = bands
    .flatMap((own) => own.slice(-1))
    .filter((top) => chroma(top.colour) < GREYEST_LIQUID && !top.isMarked && !lower.some((band) => isSame(band, top)));
  if (!bands.every(isFull) || !spaces.length || !spaces.every((space) => isSame(space, spaces[0]))) return undefined;
  return bands.map((own) => own.filter((band) => !spaces.includes(band)));
}

/** Names each band's colour. The group whose bands have a mark, and is grey or the only such, is the hidden one. */
export function named(bands: Band[], limit: number): { names: string[]; palette: Map<string, Rgb> } {
  const groups = grouped(
    bands.map(({ colour }) => colour),
    limit,
  );
  const members = [...new Set(groups)].map((group) => bands.filter((_, i) => groups[i] === group));
  const colours = members.map((group) => medianOfColours(group.map(({ colour }) => colour)));
  const marked = members.map(
    (group) => group.filter(({ isMarked }) => isMarked).length > group.length * LEAST_MARKED_SHARE,
  );
  const names = colours.map((colour, group) =>
    marked[group] && (chroma(colour) < GREYEST_LIQUID || marked.filter(Boolean).length === 1) ? HIDDEN : toHex(colour),
  );
  return {
    names: groups.map((group) => names[group]),
    palette: new Map(names.map((name, group) => [name, colours[group]])),
  };
}

/** Each colour must fill whole tubes, or be able to with what is hidden. `homes` is how many tubes one may fill. */
function addsUp(tubes: string[][], capacities: number[], homes: number): boolean {
  const layers = tubes.flat();
  const counts = [...colourCounts({ tubes })].flatMap(([name, count]) => (name === HIDDEN ? [] : count));
  if (
    new Set(layers).size < 2 ||
    layers.length >= sum(capacities) ||
    tubes.some((tube, i) => tube.at(-1) === HIDDEN || tube.length > capacities[i])
  )
    return false;
  const [capacity] = capacities;
  if (capacities.some((other) => other !== capacity)) {
    const having = (values: number[], size: number): number => values.filter((value) => value === size).length;
    return !layers.includes(HIDDEN) && counts.every((count) => having(counts, count) <= having(capacities, count));
  }
  return (
    layers.length % capacity === 0 &&
    Math.max(...counts) <= capacity * homes &&
    sum(counts.map((count) => Math.ceil(count / capacity))) <= layers.length / capacity
  );
}

/** Hidden layers are one band, so only their marks say how many they are. A game may also put one mark on the band. */
function agreesWithMarks(tubes: string[][], marks: number[][], { foot, unit }: Ruler): boolean {
  const found = tubes.map(
    (tube, i) => marks[i].filter((up) => tube[Math.max(0, Math.floor((up - foot) / unit))] === HIDDEN).length,
  );
  const hidden = tubes.map((tube) => tube.filter((name) => name === HIDDEN).length);
  return (
    Math.max(...found) <= 1 ||
    hidden.filter((count, i) => count && count !== found[i]).length <= hidden.filter(Boolean).length / 4
  );
}

/** The differences up to which colours are tried as one, and then the tubes that one colour may fill. */
const GROUPINGS = [
  [4.5, 1],
  [2.8, 1],
  [1.6, 1],
  [7, 1],
  [10, 1],
  [3.5, 3],
];

/** What shows in each tube. `usual` is the size that most have. */
export interface MeasuredTubes {
  contents: Band[][];
  marks: number[][];
  heights: number[];
  usual: Size;
  lookAt(ruler: Ruler, tube: number, layer: number): Appearance;
}

/** The layers in each tube, if some way of counting and grouping the bands obeys the game's rules. */
export function layersOf({ contents, marks, heights, usual, lookAt }: MeasuredTubes): Layers | undefined {
  const bands = contents.flat();
  const ways = rulings(contents, usual);
  for (const [limit, homes] of GROUPINGS) {
    const { names, palette } = named(bands, limit);
    // Two colours that are nearly alike would pass for one that fills two tubes.
    const isLoose =
      homes > 1 &&
      bands.some(({ colour }, i) => difference(colour, palette.get(names[i]) as Rgb) > MOST_SPREAD_OF_MANY);
    // The marks tell which way is right, so more ways may be tried.
    for (const { ruler, counts } of ways.slice(0, names.includes(HIDDEN) ? MOST_RULINGS : 3)) {
      const tubes = contents.map((own, i) =>
        own.flatMap((band, k) => Array<string>(counts[i][k]).fill(names[bands.indexOf(band)])),
      );
      if (!agreesWithMarks(tubes, marks, ruler)) continue;
      if (unevenness(contents, counts, tubes, usual.width) > ruler.unit * LEVEL_WITHIN + 1) continue;
      const levels = new Set(counts.flatMap((own) => own.map((_, k) => sum(own.slice(0, k + 1)))));
      if (levels.size < 3 && !risesFromFoot(contents, counts)) continue;
      const extras = heights.map((height) => Math.round((height - usual.height) / ruler.unit));
      const room = Math.floor((usual.height - ruler.foot) / ruler.unit + CAPACITY.overflow);
      for (
        let capacity = Math.max(2, Math.floor((usual.height * CAPACITY.leastOfHeight) / ruler.unit) + 1);
        capacity <= room;
        capacity++
      ) {
        const capacities = extras.map((extra) => capacity + extra);
        // Many thin layers fit loosely round a few heights of any size.
        if (capacity > USUAL_LAYERS && levels.size < capacity * CAPACITY.leastLevelsSeen) continue;
        if (!addsUp(tubes, capacities, homes)) continue;
        const liquids =
          homes > 1 ? splitByIcons({ tubes, palette }, capacity, (...at) => lookAt(ruler, ...at)) : { tubes, palette };
        if (!liquids || (isLoose && !addsUp(liquids.tubes, capacities, 1))) continue;
        return { ...liquids, ruler, capacity: extras.some(Boolean) ? capacities : capacity };
      }
    }
  }
  return undefined;
}
