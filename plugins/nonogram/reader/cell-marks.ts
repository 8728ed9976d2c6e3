import { centreOf, type Rect } from "tapwright";
import { boundsAbove, distance, grown, type Plane, peakIn, resample } from "tapwright/vision";

/** A "token" is solid in the middle, as a star is; "other" is drawn in strokes, as a digit is. */
export type Mark = "none" | "cross" | "block" | "token" | "other";

/** A cell's middle is judged at this many pixels a side. */
export const SIDE = 14;
export const FAINTEST_MARK = 24;
export const WHOLE = { x: 0, y: 0, width: SIDE, height: SIDE };
export const CORE = { x: 3, y: 3, width: SIDE - 6, height: SIDE - 6 };
/** Of a mark's strongest ink. */
export const MARK_EDGE = 0.45;
/** The first two are shares of the cell's middle. A cross, a block and a token are all about square. */
const SHAPE = { mostOffCentre: 0.12, largestDot: 0.43, leastAspect: 0.74, mostAspect: 1.35 };
/** Shares of a large cross's ink. */
const ON_DIAGONALS = { each: 0.4, both: 0.95 };
/** Of a mark's strongest ink. */
const LEAST_INK = { crossArm: 0.3, crossMiddle: 0.4, block: 0.6, token: 0.75 };
/** Of the faintest arm's. */
const MOST_INK_BETWEEN_ARMS = 0.62;

export const isCentred = (box: Rect): boolean => distance(centreOf(box), centreOf(WHOLE)) < SIDE * SHAPE.mostOffCentre;

/** A cross from corner to corner shows only its middle, which a thick border beside the cell puts off centre. */
function isLargeCross(ink: Plane, level: number): boolean {
  const { data } = ink;
  if (peakIn(ink, grown(CORE, -2)) <= Math.max(level, peakIn(ink, WHOLE) / 2)) return false;
  const inked = [...data.keys()].filter((i) => data[i] > level).map((i) => [i % SIDE, Math.floor(i / SIDE)]);
  /** The most ink along any diagonal near the middle one, given each pixel's distance from that. */
  const bestOf = (offsets: number[]): number =>
    Math.max(...[-2, -1, 0, 1, 2].map((shift) => offsets.filter((offset) => Math.abs(offset - shift) <= 1).length));
  const onFalling = bestOf(inked.map(([x, y]) => x - y));
  const onRising = bestOf(inked.map(([x, y]) => x + y - SIDE + 1));
  return (
    Math.min(onFalling, onRising) > inked.length * ON_DIAGONALS.each &&
    onFalling + onRising > inked.length * ON_DIAGONALS.both
  );
}

export function markIn(ink: Plane, peak: number): Mark {
  const box = boundsAbove(ink, WHOLE, peak * MARK_EDGE) as Rect;
  // Some apps mark an empty cell with a dot.
  if (
    isCentred(box) &&
    Math.max(box.width, box.height) <= SIDE * SHAPE.largestDot &&
    Math.abs(box.width - box.height) <= 2
  )
    return "cross";
  if (Math.min(box.width, box.height) >= SIDE - 2 && isLargeCross(ink, peak * MARK_EDGE)) return "cross";
  const aspect = box.width / box.height;
  if (aspect < SHAPE.leastAspect || aspect > SHAPE.mostAspect) return "other";
  const { data } = resample(ink, box, 5, 5);
  const arms = [
    Math.max(data[0], data[6]),
    Math.max(data[4], data[8]),
    Math.max(data[20], data[16]),
    Math.max(data[24], data[18]),
  ];
  const between = [data[2], data[10], data[14], data[22]];
  const [faintestArm, middle] = [Math.min(...arms), data[12]];
  const armsMeet = faintestArm > peak * LEAST_INK.crossArm && middle > Math.max(peak, ...arms) * LEAST_INK.crossMiddle;
  if (armsMeet && Math.max(...between) < faintestArm * MOST_INK_BETWEEN_ARMS) return "cross";
  if (Math.min(...data) > peak * LEAST_INK.block && box.width < SIDE - 1 && peak > 3 * FAINTEST_MARK) return "block";
  return Math.min(data[7], data[11], data[12], data[13], data[17]) > peak * LEAST_INK.token ? "token" : "other";
}
