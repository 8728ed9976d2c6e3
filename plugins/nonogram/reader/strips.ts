import {
  clamp,
  type Frame,
  greyOf,
  type Lattice,
  median,
  medianColour,
  type Plane,
  quantile,
  type Rect,
  type Rgb,
  resample,
  transposed,
} from "tapwright";
import { pitchOf } from "./board.ts";

export type Side = "rows" | "columns";

/** The band beside one line of the grid, where its clue is written. */
export interface Strip {
  side: Side;
  /** How far each pixel stands out from its paper, laid so that the grid is at the right whichever the side. */
  ink: Plane<Float32Array>;
  /** The same, the right way up. */
  upright: Plane<Float32Array>;
  /** Where it is in the frame, and its pixels per frame pixel. */
  region: Rect;
  zoom: number;
  paper: Rgb;
}

/** Cells are enlarged or reduced to this range of pixels, where digits are neither blocky nor costly. */
const WORKING_PITCH = [44, 90] as const;

/** The paper's brightness at each place along the strip: a running median, which follows tabs and gradients. */
function paperAlong({ width, height, data }: Plane): Float32Array {
  const stride = Math.max(1, Math.round(height / 9));
  const paper = new Float32Array(width);
  for (let x = 0; x < width; x += 2 * stride) {
    const samples: number[] = [];
    for (let at = Math.max(0, x - 6 * stride); at < Math.min(width, x + 8 * stride); at += stride) {
      for (let y = stride; y <= height - stride; y += stride) samples.push(data[Math.min(height - 1, y) * width + at]);
    }
    paper.fill(median(samples), x, x + 2 * stride);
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
    for (let x = 0; x < width; x++) if (data[row + x] < lows[(x / block) | 0]) lows[(x / block) | 0] = data[row + x];
    for (let first = 0; first + BLOCKS_IN_A_LINE <= lows.length; first++) {
      let low = 255;
      for (let b = first; b < first + BLOCKS_IN_A_LINE; b++) low = Math.min(low, lows[b]);
      if (low > 0)
        for (let b = Math.max(0, first - 1); b <= Math.min(lows.length - 1, first + BLOCKS_IN_A_LINE); b++)
          level[b] = Math.max(level[b], low);
    }
    for (let x = 0; x < width; x++) data[row + x] = Math.max(0, data[row + x] - level[(x / block) | 0]);
  }
}

/** Subtracts what crosses the whole strip: the grid's border and the walls between boxes. */
function removeCrossLines({ width, height, data }: Plane<Float32Array>): void {
  const margin = Math.round(height * 0.1);
  for (let x = 0; x < width; x++) {
    let low = 255;
    for (let y = margin; y < height - margin && low > 0; y++) low = Math.min(low, data[y * width + x]);
    if (low > 0) for (let y = 0; y < height; y++) data[y * width + x] = Math.max(0, data[y * width + x] - low * 1.25);
  }
  const rim = Math.round(height * 0.05) * width;
  data.fill(0, 0, rim).fill(0, data.length - rim);
}

function inkOf(grey: Plane<Float32Array>, sign: number, paper: Float32Array): Plane<Float32Array> {
  const { width, height } = grey;
  const data = new Float32Array(grey.data.length);
  for (let row = 0; row < data.length; row += width)
    for (let x = 0; x < width; x++) data[row + x] = Math.max(0, sign * (grey.data[row + x] - paper[x]));
  const ink = { width, height, data };
  removeCrossLines(ink);
  removeLongLines(ink);
  return ink;
}

/** How much the middle of the strip, near the grid, is lighter (above 0) or darker than its paper. */
function leaning({ width, height, data }: Plane, paper: Float32Array): number {
  let total = 0;
  for (let x = Math.max(0, Math.round(width - 1.5 * height)); x < width - height * 0.12; x++) {
    for (let y = Math.round(height * 0.25); y < height * 0.75; y++) total += (data[y * width + x] - paper[x]) ** 3;
  }
  return Math.cbrt(total / height ** 2);
}

export function stripsOf(frame: Frame, lattice: Lattice, side: Side): Strip[] {
  const pitch = pitchOf(lattice);
  const zoom = clamp(pitch, ...WORKING_PITCH) / pitch;
  const [bounds, crossing] = side === "rows" ? [lattice.ys, lattice.xs] : [lattice.xs, lattice.ys];
  // A line holds at most a number for every other cell.
  const reach = Math.min(crossing[0], pitch * (crossing.length / 2 + 1.5));
  const [length, breadth] = [Math.max(1, Math.round(reach * zoom)), Math.round(pitch * zoom)];
  const bands = bounds.slice(1).map((end, i) => {
    const place = (from: number, size: number): Rect =>
      side === "rows"
        ? { x: from, y: bounds[i], width: size, height: end - bounds[i] }
        : { x: bounds[i], y: from, width: end - bounds[i], height: size };
    const region = place(crossing[0] - reach, reach);
    const grey =
      side === "rows"
        ? resample(greyOf(frame), region, length, breadth)
        : transposed(resample(greyOf(frame), region, breadth, length));
    const level = paperAlong(grey);
    return {
      region,
      grey,
      level,
      lean: leaning(grey, level),
      paper: medianColour(frame, place(crossing[0] - pitch * 1.1, pitch)),
    };
  });
  // A highlighted line may reverse the usual contrast, but only a strong leaning says so.
  const usual = median(bands.map(({ lean }) => lean));
  const strong =
    quantile(
      bands.map(({ lean }) => Math.abs(lean)),
      0.5,
    ) * 0.6;
  return bands.map(({ region, grey, level, lean, paper }) => {
    const ink = inkOf(grey, Math.sign(Math.abs(lean) > strong ? lean : usual), level);
    return { side, ink, upright: side === "rows" ? ink : transposed(ink), region, zoom, paper };
  });
}
