// Tells a grid's cells apart: by example tiles, by the numbers on them, or by which look alike.
import { fileURLToPath } from "node:url";
import type { Frame } from "../base/frame.ts";
import { centreOf, clipped, grown, type Rect } from "../base/geometry.ts";
import type { DigitClassifier } from "../recognition/digits/classifier.ts";
import { type Appearance, appearanceOf, unlikeness } from "../vision/appearance.ts";
import { findBlobs } from "../vision/blobs.ts";
import { colourAt, colourDistance, fromHex, HEX_COLOUR, medianColour, type Rgb } from "../vision/colour.ts";
import { loadImage } from "../vision/image-file.ts";
import { peakIn } from "../vision/plane.ts";

/** An example of each kind of cell, by its name: its colour as `#rrggbb`, or a picture of one whole cell. */
export type Tiles = Record<string, string | URL>;

/** Gives undefined for a cell that is like no example. */
export type Namer = (frame: Frame, cell: Rect) => string | undefined;

/** A cell may differ from its example by this much, and by no more than half the way to another example. */
const FURTHEST = { colour: 30, picture: 40 };
const SAME_LOOK = 10;
/** Of a cell, on each side. A lattice's line may lie a pixel or two from where a tile was cut. */
const MARGIN_SHARE = 0.08;
const FAINTEST_PRINT = 60;
/** In cells: a digit's height, and how far from the middle it may stand. */
const DIGIT = { leastHeight: 0.12, mostHeight: 0.85, mostDown: 0.15, mostAcross: 0.4 };
const SURE = 0.9;

const insideOf = (cell: Rect): Rect => grown(cell, -cell.width * MARGIN_SHARE, -cell.height * MARGIN_SHARE);
const lookOf = (frame: Frame, cell: Rect): Appearance => appearanceOf(frame, insideOf(cell));

function nearestOf<Look>(
  examples: [name: string, look: Look][],
  gap: (a: Look, b: Look) => number,
  furthest: number,
): (look: Look) => string | undefined {
  const reaches = examples.map(([name, look]) =>
    Math.min(furthest, ...examples.flatMap(([other, theirs]) => (other === name ? [] : gap(look, theirs) / 2))),
  );
  return (look) => examples.find(([, example], i) => gap(look, example) < reaches[i])?.[0];
}

/** Pictures are tried before colours, since a flag may stand on a tile's colour. */
export async function namerByExamples(tiles: Tiles): Promise<Namer> {
  const [colours, pictures]: [[string, Rgb][], [string, Appearance][]] = [[], []];
  for (const [name, tile] of Object.entries(tiles)) {
    if (typeof tile === "string" && HEX_COLOUR.test(tile)) colours.push([name, fromHex(tile)]);
    else {
      const picture = await loadImage(tile instanceof URL ? fileURLToPath(tile) : tile);
      pictures.push([name, lookOf(picture, { x: 0, y: 0, width: picture.width, height: picture.height })]);
    }
  }
  const byColour = nearestOf(colours, colourDistance, FURTHEST.colour);
  const byPicture = nearestOf(pictures, unlikeness, FURTHEST.picture);
  return (frame, cell) =>
    (pictures.length ? byPicture(lookOf(frame, cell)) : undefined) ?? byColour(medianColour(frame, insideOf(cell)));
}

/** For one frame. Cells that look alike get one name: "a" for the first look, then "b". */
export function namerByLikeness(): Namer {
  const looks: Appearance[] = [];
  return (frame, cell) => {
    const look = lookOf(frame, cell);
    const known = looks.findIndex((other) => unlikeness(look, other) < SAME_LOOK);
    return String.fromCodePoint("a".charCodeAt(0) + (known < 0 ? looks.push(look) - 1 : known));
  };
}

/** The number that is printed in a cell: "" if nothing is, and undefined if something else is. */
export function numberIn(frame: Frame, cell: Rect, digits: DigitClassifier): string | undefined {
  const { x, y, width, height } = clipped(insideOf(cell), frame);
  const paper = medianColour(frame, { x, y, width, height });
  const data = Float32Array.from({ length: width * height }, (_, i) =>
    colourDistance(colourAt(frame, { x: x + (i % width), y: y + Math.floor(i / width) }), paper),
  );
  const ink = { width, height, data };
  const peak = peakIn(ink, clipped(grown({ x: 0, y: 0, width, height }, -width / 4, -height / 4), ink));
  if (peak < FAINTEST_PRINT) return "";
  const isDigitSized = (blob: Rect): boolean =>
    blob.height > cell.height * DIGIT.leastHeight &&
    blob.height < cell.height * DIGIT.mostHeight &&
    Math.abs(centreOf(blob).y - height / 2) < cell.height * DIGIT.mostDown &&
    Math.abs(centreOf(blob).x - width / 2) < cell.width * DIGIT.mostAcross;
  const read = findBlobs(ink, peak / 2)
    .blobs.filter(isDigitSized)
    .sort((a, b) => a.x - b.x)
    .map((glyph) => digits.classify(ink, glyph)[0]);
  const isSure = read.length > 0 && read.every(({ probability }) => probability > SURE);
  return isSure ? read.map(({ digit }) => digit).join("") : undefined;
}
