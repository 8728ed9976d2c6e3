import type { Frame, Rect } from "tapwright";
import {
  clamp,
  greyOf,
  type Lattice,
  median,
  medianColour,
  type Plane,
  pitchOf,
  quantile,
  type Rgb,
  resample,
  transposed,
} from "tapwright/vision";

export type Side = "rows" | "columns";

/** The band beside one line of the grid, where its clue is written. */
export interface Strip {
  side: Side;
  /** How far each pixel stands out from its paper, laid so that the grid is at the right whichever the side. */
  ink: Plane<Float32Array>;
  /** The same, the right way up. */
  upright: Plane<Float32Array>;
  /** The strongest ink at each place along it. */
  profile: Float32Array;
  /** Where it is in the frame, and its pixels per frame pixel. */
  region: Rect;
  zoom: number;
  paper: Rgb;
}

/** Cells are enlarged or reduced to this range of pixels, where digits are neither blocky nor costly. */
const WORKING_PITCH = [36, 80] as const;
/** On a large board the digits nearly fill their cells, and need fewer pixels a cell. */
const WORKING_GRID_WIDTH = 440;
/** In breadths of a strip: what is left out at its sides, where the grid's lines may run on. */
const RIM = { ofCrossLine: 0.1, ofInk: 0.05, ofPolarity: 0.12 };
/** A line is stronger in places than at its faintest. */
const CROSS_LINE_GAIN = 1.25;
/** The part that tells it, in breadths of a strip. */
const POLARITY = { depth: 1.5, from: 0.25, to: 0.75 };
/** Of the median. */
const STRONG_POLARITY = 0.6;
/** For a clue after the grid: the share of its contrast that is ink, then its widest gap and its margin in cells. */
const CLUE_AFTER = { leastInk: 0.2, widestGap: 1.2, margin: 0.25 };
/** In cells. */
const GRID_BORDER = 0.1;

/** The paper's brightness at each place along the strip: a running median, which follows tabs and gradients. */
function paperAlong({ width, height, data }: Plane): Float32Array {
  const stride = Math.max(1, Math.round(height / 9));
  const paper = new Float32Array(width);
  const counts = new Int32Array(256);
  for (let x = 0; x < width; x += 2 * stride) {
    let total = 0;
    counts.fill(0);
    for (let at = Math.max(0, x - 6 * stride); at < Math.min(width, x + 8 * stride); at += stride) {
      for (let y = stride; y < height - stride; y += stride, total++) counts[(data[y * width + at] + 0.5) | 0]++;
    }
    let level = 0;
    for (let below = counts[0]; below * 2 < total; ) below += counts[++level];
    paper.fill(level, x, x + 2 * stride);
  }
  return paper;
}

/** Subtracts whatever runs on for longer than any digit: the edges of tabs and boxes along the strip. */
function removeLongLines({ width, height, data }: Plane<Float32Array>): void {
  const block = Math.ceil(height / 4);
  const BLOCKS_IN_A_LINE = 5;
  const lows = new Float32Array(Math.ceil(width / block));
  const level = new Float32Array(lows.length);
  for (let row = 0; row < data.length; row += width) {
    lows.fill(255);
    level.fill(0);
    for (let b = 0, i = row; b < lows.length; b++) {
      for (const end = Math.min(row + width, i + block); i < end; i++) if (data[i] < lows[b]) lows[b] = data[i];
    }
    for (let first = 0; first + BLOCKS_IN_A_LINE <= lows.length; first++) {
      let low = 255;
      for (let b = first; b < first + BLOCKS_IN_A_LINE; b++) low = Math.min(low, lows[b]);
      if (low > 0)
        for (let b = Math.max(0, first - 1); b <= Math.min(lows.length - 1, first + BLOCKS_IN_A_LINE); b++)
          level[b] = Math.max(level[b], low);
    }
    for (let b = 0; b < level.length; b++) {
      if (level[b] > 0)
        for (let i = row + b * block; i < Math.min(row + width, row + (b + 1) * block); i++)
          data[i] = Math.max(0, data[i] - level[b]);
    }
  }
}

/** Subtracts what crosses the whole strip: the grid's border and the walls between boxes. */
function removeCrossLines({ width, height, data }: Plane<Float32Array>): void {
  const margin = Math.round(height * RIM.ofCrossLine);
  for (let x = 0; x < width; x++) {
    let low = 255;
    for (let y = margin; y < height - margin && low > 0; y++) low = Math.min(low, data[y * width + x]);
    if (low > 0)
      for (let y = 0; y < height; y++) data[y * width + x] = Math.max(0, data[y * width + x] - low * CROSS_LINE_GAIN);
  }
  const rim = Math.round(height * RIM.ofInk) * width;
  data.fill(0, 0, rim).fill(0, data.length - rim);
}

/** Turns a strip's brightness into its ink, in place. */
function inkOf(ink: Plane<Float32Array>, sign: number, paper: Float32Array): Plane<Float32Array> {
  const { width, data } = ink;
  for (let row = 0; row < data.length; row += width)
    for (let x = 0; x < width; x++) data[row + x] = Math.max(0, sign * (data[row + x] - paper[x]));
  removeLongLines(ink);
  removeCrossLines(ink);
  return ink;
}

function profileAlong({ width, data }: Plane<Float32Array>): Float32Array {
  const profile = new Float32Array(width);
  for (let row = 0; row < data.length; row += width)
    for (let x = 0; x < width; x++) if (data[row + x] > profile[x]) profile[x] = data[row + x];
  return profile;
}

/** How much the middle of the strip, near the grid, is lighter (above 0) or darker than its paper. */
function polarity({ width, height, data }: Plane, paper: Float32Array, isAfter: boolean): number {
  const rim = Math.round(height * RIM.ofPolarity);
  let total = 0;
  for (let out = rim; out < Math.min(width, POLARITY.depth * height); out++) {
    const x = isAfter ? out : width - 1 - out;
    // What crosses the whole strip, such as the edge of a side bar, is paper too.
    const [above, below] = [data[rim * width + x], data[(height - 1 - rim) * width + x]];
    const level = clamp(paper[x], Math.min(above, below), Math.max(above, below));
    for (let y = Math.round(height * POLARITY.from); y < height * POLARITY.to; y++) {
      const value = data[y * width + x];
      const difference = Math.abs(value - level) < Math.abs(value - paper[x]) ? value - level : value - paper[x];
      total += difference * difference * difference;
    }
  }
  return Math.cbrt(total / height ** 2);
}

/** How far a clue that starts at the strip's left end must move to end at its right, as one before the grid does. */
function shiftToEnd(ink: Plane<Float32Array>): number {
  const profile = profileAlong(ink);
  const level = Math.max(...profile.subarray(0, 2 * ink.height)) * CLUE_AFTER.leastInk;
  let end = 0;
  for (let x = 0; x < ink.width && x - end < ink.height * CLUE_AFTER.widestGap; x++) if (profile[x] > level) end = x;
  return Math.max(0, Math.round(ink.width - end - ink.height * CLUE_AFTER.margin));
}

function shifted({ width, data }: Plane<Float32Array>, by: number): void {
  for (let row = 0; row < data.length; row += width)
    data.copyWithin(row + by, row, row + width - by).fill(0, row, row + by);
}

/** Each reaches `depth` cells out from the grid, or to the frame's edge. `isAfter`: to the right of it, or below. */
export function stripsOf(frame: Frame, lattice: Lattice, side: Side, depth: number, isAfter = false): Strip[] {
  const pitch = pitchOf(lattice);
  const zoom = clamp(Math.min(pitch, WORKING_GRID_WIDTH / (lattice.xs.length - 1)), ...WORKING_PITCH) / pitch;
  const [bounds, crossing] = side === "rows" ? [lattice.ys, lattice.xs] : [lattice.xs, lattice.ys];
  const gridEnd = crossing[crossing.length - 1];
  const room = isAfter ? (side === "rows" ? frame.width : frame.height) - gridEnd : crossing[0];
  const reach = Math.max(1, Math.min(room, pitch * depth));
  const [length, breadth] = [Math.max(1, Math.round(reach * zoom)), Math.round(pitch * zoom)];
  const bands = bounds.slice(1).map((end, i) => {
    const place = (from: number, size: number): Rect =>
      side === "rows"
        ? { x: from, y: bounds[i], width: size, height: end - bounds[i] }
        : { x: bounds[i], y: from, width: end - bounds[i], height: size };
    const region = place(isAfter ? gridEnd : crossing[0] - reach, reach);
    const grey =
      side === "rows"
        ? resample(greyOf(frame), region, length, breadth)
        : transposed(resample(greyOf(frame), region, breadth, length));
    const level = paperAlong(grey);
    return {
      region,
      grey,
      level,
      bandPolarity: polarity(grey, level, isAfter),
      paper: medianColour(
        frame,
        place(isAfter ? gridEnd + pitch * GRID_BORDER : crossing[0] - pitch * (1 + GRID_BORDER), pitch),
      ),
    };
  });
  // A highlighted line may reverse the usual contrast, but only a strong polarity says so.
  const usual = median(bands.map(({ bandPolarity }) => bandPolarity));
  const strong =
    quantile(
      bands.map(({ bandPolarity }) => Math.abs(bandPolarity)),
      0.5,
    ) * STRONG_POLARITY;
  return bands.map(({ region, grey, level, bandPolarity, paper }) => {
    const ink = inkOf(grey, Math.sign(Math.abs(bandPolarity) > strong ? bandPolarity : usual), level);
    const shift = isAfter ? shiftToEnd(ink) : 0;
    if (shift) shifted(ink, shift);
    const axis = side === "rows" ? "x" : "y";
    return {
      side,
      ink,
      profile: profileAlong(ink),
      upright: side === "rows" ? ink : transposed(ink),
      region: { ...region, [axis]: region[axis] - shift / zoom },
      zoom,
      paper,
    };
  });
}
