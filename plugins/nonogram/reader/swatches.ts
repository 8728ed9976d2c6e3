// A colour game's palette: a patch of each colour, side by side.
import { centreOf, type Frame, type Rect } from "tapwright";
import {
  colourAt,
  colourDistance,
  contains,
  distance,
  findBlobs,
  fromHex,
  gridBox,
  grown,
  type Lattice,
  medianColour,
  pitchOf,
  type Rgb,
} from "tapwright/vision";
import type { Colour } from "../engine/index.ts";
import { coloursIn, inkIn } from "./palette.ts";

const SAME_COLOUR = 70;
/** Even a finished clue that has faded stands out by more. */
const BLANK_WITHIN = 15;
const SMALLEST_SWATCH = 10;
/** A disc fills 0.79 of its box, and less with a key's number on it. */
const LEAST_FILL = 0.55;
const MOST_ASPECT = 4;
const MOST_SIZE_RATIO = 1.5;
/** In swatch sizes, for each colour. */
const MOST_SPREAD = 2.5;
/** In swatch sizes. The rim leaves room for the ring round the chosen one. */
const BAND = { rim: 0.25, breadth: 0.6 };

function patchesOf(frame: Frame, colour: Rgb, others: Rgb[]): Rect[] {
  const { width, height } = frame;
  const data = new Uint8Array(width * height).map((_, i) => {
    const pixel = colourAt(frame, { x: i % width, y: Math.floor(i / width) });
    const gap = colourDistance(pixel, colour);
    return Number(gap < SAME_COLOUR && others.every((other) => colourDistance(pixel, other) >= gap));
  });
  return findBlobs({ width, height, data }).blobs.filter(
    (blob) =>
      Math.min(blob.width, blob.height) >= Math.max(SMALLEST_SWATCH, Math.max(blob.width, blob.height) / MOST_ASPECT) &&
      blob.area > blob.width * blob.height * LEAST_FILL,
  );
}

function hasDigit(frame: Frame, box: Rect): boolean {
  const colour = medianColour(frame, box);
  const mark = inkIn(frame, grown(box, -box.width / 4, -box.height / 4), colour).colour;
  return colourDistance(mark, colour) > SAME_COLOUR;
}

function isBlank(frame: Frame, box: Rect): boolean {
  const paper = medianColour(frame, box);
  return coloursIn(frame, box).every((pixel) => colourDistance(pixel, paper) <= BLANK_WITHIN);
}

/** A swatch may have its key's digit on it and stand in line with the grid, but a blank band parts it from all the clues. */
function mayBeClue(frame: Frame, box: Rect, lattice: Lattice): boolean {
  const grid = gridBox(lattice);
  const { x, y } = centreOf(box);
  const isAbove = contains(grid, { x, y: grid.y }) && y < grid.y;
  const isLeft = contains(grid, { x: grid.x, y }) && x < grid.x;
  if (!(isAbove || isLeft) || !hasDigit(frame, box)) return false;
  const size = Math.min(box.width, box.height);
  const band = isAbove
    ? { ...grid, y: box.y + box.height + size * BAND.rim, height: size * BAND.breadth }
    : { ...grid, x: box.x + box.width + size * BAND.rim, width: size * BAND.breadth };
  const isBeyondClues = (isAbove ? grid.y - band.y - band.height : grid.x - band.x - band.width) > pitchOf(lattice);
  return !(isBeyondClues && isBlank(frame, band));
}

/** Each colour's swatch, by its letter. Undefined unless every colour has one. The first of `colours` is the blank. */
export function findSwatches(
  frame: Frame,
  lattice: Lattice,
  colours: readonly Colour[],
): Map<string, Rect> | undefined {
  const grid = grown(gridBox(lattice), pitchOf(lattice) / 4);
  const rgbs = colours.map(({ rgb }) => fromHex(rgb));
  const patches = rgbs
    .slice(1)
    .map((rgb) =>
      patchesOf(frame, rgb, rgbs).filter((box) => !contains(grid, centreOf(box)) && !mayBeClue(frame, box, lattice)),
    );
  for (const first of patches[0]) {
    const apart = (box: Rect): number => distance(centreOf(box), centreOf(first));
    const belongs = (box: Rect): boolean =>
      Math.max(box.height / first.height, first.height / box.height) < MOST_SIZE_RATIO &&
      apart(box) < Math.max(first.width, first.height) * MOST_SPREAD * colours.length;
    const row = patches.map((own) => own.filter(belongs).sort((a, b) => apart(a) - apart(b))[0]);
    if (row.every(Boolean)) return new Map(row.map((box, i) => [colours[i + 1].letter, box]));
  }
  return undefined;
}
