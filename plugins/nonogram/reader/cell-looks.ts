import type { Frame, Rect } from "tapwright";
import {
  boundsAbove,
  clipped,
  colourAt,
  colourDistance,
  grown,
  type Lattice,
  medianOfColours,
  type Plane,
  peakIn,
  type Rgb,
  resample,
} from "tapwright/vision";
import { cellBox } from "./board.ts";

export interface CellLook {
  paper: Rgb;
  /** A "token" is solid in the middle, as a star is; "other" is drawn in strokes, as a digit is. */
  mark: "none" | "cross" | "block" | "token" | "other";
}

/** Thick lines cover a cell's edge, so only its middle is sampled. */
const SAMPLED_SHARE_OF_CELL = 0.68;
const SIDE = 14;
const FAINTEST_MARK = 24;
const WHOLE = { x: 0, y: 0, width: SIDE, height: SIDE };
const NO_INK: Plane = { width: SIDE, height: SIDE, data: new Float32Array(SIDE * SIDE) };
const CORE = { x: 3, y: 3, width: SIDE - 6, height: SIDE - 6 };
/** Places that a star's points miss. */
const TOP_CORNERS = [
  [0.04, 0.04],
  [0.96, 0.04],
];
/** Places round a cell's rim that a cross's arms miss. */
const RIM = [0.33, 0.5, 0.67].flatMap((along) => [
  [along, 0],
  [along, 1],
  [0, along],
  [1, along],
]);

/** A cross from corner to corner shows only its middle, which a thick border beside the cell puts off centre. */
function isLargeCross(ink: Plane, level: number): boolean {
  const { data } = ink;
  if (peakIn(ink, grown(CORE, -2)) <= Math.max(level, peakIn(ink, WHOLE) / 2)) return false;
  const inked = [...data.keys()].filter((i) => data[i] > level).map((i) => [i % SIDE, Math.floor(i / SIDE)]);
  const isOn = (diagonal: number, place: number): boolean => Math.abs(place - diagonal) <= 1;
  return [-2, -1, 0, 1, 2].some((falling) =>
    [-2, -1, 0, 1, 2].some((rising) => {
      const onFalling = inked.filter(([x, y]) => isOn(falling, x - y)).length;
      const onRising = inked.filter(([x, y]) => isOn(rising, x + y - SIDE + 1)).length;
      return Math.min(onFalling, onRising) > inked.length * 0.4 && onFalling + onRising > inked.length * 0.95;
    }),
  );
}

function markIn(ink: Plane, peak: number): CellLook["mark"] {
  const box = boundsAbove(ink, WHOLE, peak * 0.45) as Rect;
  // Some apps mark an empty cell with a dot.
  if (Math.max(box.width, box.height) <= SIDE * 0.43 && Math.abs(box.width - box.height) <= 2) return "cross";
  if (Math.min(box.width, box.height) >= SIDE - 2 && isLargeCross(ink, peak * 0.45)) return "cross";
  const aspect = box.width / box.height;
  if (aspect < 0.74 || aspect > 1.35) return "other";
  const { data } = resample(ink, box, 5, 5);
  const arms = [
    Math.max(data[0], data[6]),
    Math.max(data[4], data[8]),
    Math.max(data[20], data[16]),
    Math.max(data[24], data[18]),
  ];
  const between = [data[2], data[10], data[14], data[22]];
  const [faintestArm, middle] = [Math.min(...arms), data[12]];
  const armsMeet = faintestArm > peak * 0.3 && middle > Math.max(peak, ...arms) * 0.4;
  if (armsMeet && Math.max(...between) < faintestArm * 0.62) return "cross";
  if (Math.min(...data) > peak * 0.6 && box.width < SIDE - 1 && peak > 3 * FAINTEST_MARK) return "block";
  return Math.min(data[7], data[11], data[12], data[13], data[17]) > peak * 0.75 ? "token" : "other";
}

/** By colour, since a red cross on teal is no brighter or darker than its paper. */
function inkOn({ data, width: stride, height: rows }: Frame, region: Rect, [red, green, blue]: Rgb): Plane {
  const { x, y, width, height } = clipped(region, { width: stride, height: rows });
  const step = Math.max(1, Math.floor(width / (1.5 * SIDE)));
  const size = { width: Math.ceil(width / step), height: Math.ceil(height / step) };
  const ink = new Float32Array(size.width * size.height);
  let peak = 0;
  for (let row = 0, to = 0; row < height; row += step) {
    for (let i = ((y + row) * stride + x) * 4, end = i + width * 4; i < end; i += step * 4, to++) {
      ink[to] = (Math.abs(data[i] - red) + Math.abs(data[i + 1] - green) + Math.abs(data[i + 2] - blue)) / 3;
      if (ink[to] > peak) peak = ink[to];
    }
  }
  return peak < FAINTEST_MARK ? NO_INK : resample({ ...size, data: ink }, { x: 0, y: 0, ...size }, SIDE, SIDE);
}

function lookOf(frame: Frame, cell: Rect): CellLook {
  const middle = grown(
    cell,
    (cell.width * (SAMPLED_SHARE_OF_CELL - 1)) / 2,
    (cell.height * (SAMPLED_SHARE_OF_CELL - 1)) / 2,
  );
  const colourOf = (places: number[][]): Rgb =>
    medianOfColours(
      places.map(([x, y]) =>
        colourAt(frame, { x: middle.x + x * (middle.width - 0.5), y: middle.y + y * (middle.height - 0.5) }),
      ),
    );
  const paper = colourOf(RIM);
  const ink = inkOn(frame, middle, paper);
  const peak = peakIn(ink, CORE);
  const mark = peak < FAINTEST_MARK ? "none" : markIn(ink, peak);
  if (mark === "cross" || mark === "block") return { paper, mark };
  // A large star covers most of the rim, and would pass for a filled cell.
  const corners = TOP_CORNERS.map((corner) => colourOf([corner]));
  const isToken = corners.every((corner) => colourDistance(corner, paper) > 2.5 * FAINTEST_MARK);
  return isToken ? { paper: medianOfColours(corners), mark: "token" } : { paper, mark };
}

export function cellLooks(frame: Frame, lattice: Lattice): CellLook[][] {
  return lattice.ys
    .slice(1)
    .map((_, row) => lattice.xs.slice(1).map((_, column) => lookOf(frame, cellBox(lattice, column, row))));
}

export interface SeenCells {
  lattice: Lattice;
  looks: CellLook[][];
}

/** Less its first `top` rows and `left` columns. */
export function without({ lattice, looks }: SeenCells, top: number, left: number): SeenCells {
  return {
    lattice: { xs: lattice.xs.slice(left), ys: lattice.ys.slice(top) },
    looks: looks.slice(top).map((row) => row.slice(left)),
  };
}

/** Where clues sit in boxes of the same grid, the last row and column that are full of them end the clue area. */
export function withoutClueBoxes(lattice: Lattice, looks: CellLook[][]): SeenCells {
  const isClueLine = (line: CellLook[]): boolean =>
    line.filter(({ mark }) => mark === "other").length > line.length * 0.45;
  const columns = looks[0].map((_, x) => looks.map((row) => row[x]));
  const afterClues = (lines: CellLook[][]): number =>
    lines.slice(0, -3).findLastIndex((line) => isClueLine(line.slice(line.length >> 1))) + 1;
  return without({ lattice, looks }, afterClues(looks), afterClues(columns));
}
