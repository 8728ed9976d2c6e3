// The colours that clues are written in.
import type { Frame, Rect } from "tapwright";
import { clipped, colourAt, colourDistance, luma, medianOfColours, type Rgb } from "tapwright/vision";

/** One digit's colour, and the paper that it is seen against. */
export interface Ink {
  colour: Rgb;
  paper: Rgb;
}

/** Colours from the darkest up, and for each ink its colour's number, from 1. */
export interface Grouping {
  palette: Rgb[];
  numbers: number[];
}

/** The edge of a stroke is part paper. */
const CORE_OF_STROKE = 0.85;
/** From fine to coarse: how far apart two inks of one colour may be. */
const SAME_COLOUR = [22, 45, 75];
const FULL_CONTRAST = 200;
const SAME_HUE = 55;
const MOST_COLOURS = 12;

export function coloursIn(frame: Frame, box: Rect): Rgb[] {
  const { x, y, width, height } = clipped(box, frame);
  return Array.from({ length: width * height }, (_, i) =>
    colourAt(frame, { x: x + (i % width), y: y + Math.floor(i / width) }),
  );
}

export function inkIn(frame: Frame, box: Rect, paper: Rgb): Ink {
  const pixels = coloursIn(frame, box);
  const peak = pixels.reduce((most, pixel) => Math.max(most, colourDistance(pixel, paper)), 0);
  const core = pixels.filter((pixel) => colourDistance(pixel, paper) >= peak * CORE_OF_STROKE);
  return { colour: medianOfColours(core), paper };
}

/** The same for a thin stroke, or a faded one, as for a bold one. */
function hueOf({ colour, paper }: Ink): Rgb {
  const gain = FULL_CONTRAST / Math.max(1, colourDistance(colour, paper));
  return [(colour[0] - paper[0]) * gain, (colour[1] - paper[1]) * gain, (colour[2] - paper[2]) * gain];
}

function grouped(inks: Ink[], isSame: (a: Ink, b: Ink) => boolean): Grouping {
  const strongestFirst = inks.toSorted((a, b) => colourDistance(b.colour, b.paper) - colourDistance(a.colour, a.paper));
  const leaders: Ink[] = [];
  for (const ink of strongestFirst) if (!leaders.some((leader) => isSame(leader, ink))) leaders.push(ink);
  leaders.sort((a, b) => luma(a.colour) - luma(b.colour));
  return {
    palette: leaders.map(({ colour }) => colour),
    numbers: inks.map((ink) => 1 + leaders.findIndex((leader) => isSame(leader, ink))),
  };
}

export function groupedByHue(inks: Ink[]): Grouping {
  return grouped(inks, (a, b) => colourDistance(hueOf(a), hueOf(b)) < SAME_HUE);
}

/** Each way to take the inks as several colours. The finest comes first, since two colours taken as one still add up. */
export function groupingsOf(inks: Ink[]): Grouping[] {
  const all = [
    ...SAME_COLOUR.map((limit) => grouped(inks, (a, b) => colourDistance(a.colour, b.colour) < limit)),
    groupedByHue(inks),
  ];
  const distinct = new Map(all.map((grouping) => [String(grouping.numbers), grouping]));
  return [...distinct.values()]
    .filter(({ palette }) => palette.length > 1 && palette.length <= MOST_COLOURS)
    .sort((a, b) => b.palette.length - a.palette.length);
}
