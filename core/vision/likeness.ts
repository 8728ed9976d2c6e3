// How alike two places look, tile by tile, so that one changed part does not hide how the rest agrees.
import { type Frame, perFrame } from "../base/frame.ts";
import { areaOf, intersection, type Rect, scaled } from "../base/geometry.ts";
import { colourDistance, type Rgb } from "./colour.ts";
import { type Plane, resample } from "./plane.ts";

/** A box on a frame. */
export interface Patch {
  frame: Frame;
  box: Rect;
}

/** How one tile of the first patch shows in the second. */
export interface TileMatch {
  /** On the first patch's frame. */
  box: Rect;
  /** From 0 for a tile that is blank in both, to 1 for one with as much drawn on it as a letter. */
  weight: number;
  /** From 0 to 1, whatever the colours. */
  score: number;
  /** Its contrast in the second patch over that in the first. */
  contrast: number;
  colourGap: number;
}

/** A tile is compared in this many pixels a side, at most. */
const TILE_PIXELS = 12;
/** As standard deviations of a channel. */
const SPREAD = { blank: 1.5, letter: 20 };
const LEAST_SHARE_ON_FRAME = 0.8;

const channelsOf = perFrame(({ width, height, data }): Plane[] =>
  [0, 1, 2].map((channel) => {
    const values = new Uint8Array(width * height);
    for (let i = 0; i < values.length; i++) values[i] = data[4 * i + channel];
    return { width, height, data: values };
  }),
);

/** A tile's values less their mean. */
interface Sample {
  values: Float32Array;
  mean: number;
  spread: number;
}

function sampleOf({ data, width: stride }: Plane, { x, y, width, height }: Rect): Sample {
  const values = new Float32Array(width * height);
  let [total, squares] = [0, 0];
  for (let row = 0, i = 0; row < height; row++) {
    for (let column = 0; column < width; column++, i++) {
      values[i] = data[(y + row) * stride + x + column];
      total += values[i];
    }
  }
  const mean = total / values.length;
  for (let i = 0; i < values.length; i++) {
    values[i] -= mean;
    squares += values[i] * values[i];
  }
  return { values, mean, spread: Math.sqrt(squares / values.length) };
}

function correlation(a: Sample, b: Sample): number {
  if (Math.min(a.spread, b.spread) < SPREAD.blank) return 0;
  let total = 0;
  for (let i = 0; i < a.values.length; i++) total += a.values[i] * b.values[i];
  return total / (a.values.length * a.spread * b.spread);
}

/** `theirs` are larger than `ours` by `slack` on each side. */
function matchTile(ours: Plane[], theirs: Plane[], tile: Rect, slack: number): Omit<TileMatch, "box"> {
  const shifted = (across: number, down: number): Rect => ({ ...tile, x: tile.x + across, y: tile.y + down });
  const samples = ours.map((plane) => sampleOf(plane, tile));
  const spreads = samples.map(({ spread }) => spread);
  const channel = spreads.indexOf(Math.max(...spreads));
  let best = { score: 0, place: shifted(slack, slack) };
  for (let down = 0; down <= 2 * slack && spreads[channel] >= SPREAD.blank; down++) {
    for (let across = 0; across <= 2 * slack; across++) {
      const score = correlation(samples[channel], sampleOf(theirs[channel], shifted(across, down)));
      if (score > best.score) best = { score, place: shifted(across, down) };
    }
  }
  const found = theirs.map((plane) => sampleOf(plane, best.place));
  const spread = Math.max(...found.map((sample) => sample.spread));
  const meansOf = (all: Sample[]): Rgb => [all[0].mean, all[1].mean, all[2].mean];
  const detail = Math.max(spread, spreads[channel]);
  return {
    weight: detail < 2 * SPREAD.blank ? 0 : Math.min(1, detail / SPREAD.letter),
    score: best.score,
    contrast: spread / Math.max(spreads[channel], SPREAD.blank),
    colourGap: colourDistance(meansOf(samples), meansOf(found)),
  };
}

function isOnFrame(box: Rect, { width, height }: Frame): boolean {
  return areaOf(intersection(box, { x: 0, y: 0, width, height })) > LEAST_SHARE_ON_FRAME * areaOf(box);
}

/**
 * Cuts `first` into tiles of about `tileSide` pixels, and looks for each in `second`, which may be of another size.
 * A tile may have moved by `slackShare` of its side. Tiles that are off either frame are left out.
 */
export function matchTiles(first: Patch, second: Patch, tileSide: number, slackShare: number): TileMatch[] {
  const { box } = first;
  const [columns, rows] = [box.width, box.height].map((length) => Math.max(1, Math.round(length / tileSide)));
  const size = { width: box.width / columns, height: box.height / rows };
  const [across, down] = [size.width, size.height].map((length) => Math.min(TILE_PIXELS, Math.ceil(length)));
  const slack = Math.ceil(slackShare * Math.max(across, down));
  const planesOf = (patch: Patch, margin: number): Plane[] => {
    const [x, y] = [(margin * patch.box.width) / (columns * across), (margin * patch.box.height) / (rows * down)];
    const { width, height } = patch.box;
    const area = { x: patch.box.x - x, y: patch.box.y - y, width: width + 2 * x, height: height + 2 * y };
    return channelsOf(patch.frame).map((plane) =>
      resample(plane, area, columns * across + 2 * margin, rows * down + 2 * margin),
    );
  };
  const [ours, theirs] = [planesOf(first, 0), planesOf(second, slack)];
  const matches: TileMatch[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const inner = { x: column * size.width, y: row * size.height, ...size };
      const placeIn = (patch: Patch): Rect => {
        const sized = scaled(inner, patch.box.width / box.width);
        return { ...sized, x: patch.box.x + sized.x, y: patch.box.y + sized.y };
      };
      if (![first, second].every((patch) => isOnFrame(placeIn(patch), patch.frame))) continue;
      const tile = { x: column * across, y: row * down, width: across, height: down };
      matches.push({ box: placeIn(first), ...matchTile(ours, theirs, tile, slack) });
    }
  }
  return matches.filter(({ weight }) => weight > 0);
}
