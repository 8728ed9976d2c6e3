import {
  boundsAbove,
  colourAt,
  type Frame,
  greyOf,
  grown,
  type Lattice,
  median,
  medianOfColours,
  type Plane,
  peakIn,
  type Rect,
  type Rgb,
  resample,
} from "tapwright";
import { cellBox } from "./board.ts";

export interface CellLook {
  paper: Rgb;
  /** "other" is a star, a digit, or anything else that is no mark of a player's. */
  mark: "none" | "cross" | "block" | "other";
}

/** Thick lines cover a cell's edge, so only its middle is sampled. */
const SAMPLED_SHARE_OF_CELL = 0.68;
const SIDE = 14;
const FAINTEST_MARK = 24;
const WHOLE = { x: 0, y: 0, width: SIDE, height: SIDE };
const CORE = { x: 3, y: 3, width: SIDE - 6, height: SIDE - 6 };
const RING = Array.from({ length: SIDE * SIDE }, (_, i) => i).filter((i) =>
  [i % SIDE, Math.floor(i / SIDE)].some((at) => at === 0 || at === SIDE - 1),
);
/** Places round a cell's rim that a cross's arms miss. */
const RIM = [0.33, 0.5, 0.67].flatMap((along) => [
  [along, 0],
  [along, 1],
  [0, along],
  [1, along],
]);

function markIn(ink: Plane, peak: number): CellLook["mark"] {
  const box = boundsAbove(ink, WHOLE, peak * 0.45) as Rect;
  const aspect = box.width / box.height;
  if (aspect < 0.74 || aspect > 1.35) return "other";
  // Some apps mark an empty cell with a dot.
  if (box.width <= SIDE * 0.36) return "cross";
  const { data } = resample(ink, box, 5, 5);
  const arms = [
    Math.max(data[0], data[6]),
    Math.max(data[4], data[8]),
    Math.max(data[20], data[16]),
    Math.max(data[24], data[18]),
  ];
  const between = [data[2], data[10], data[14], data[22]];
  if (Math.min(...arms) > peak * 0.3 && data[12] > peak * 0.4 && Math.max(...between) < Math.min(...arms) * 0.62)
    return "cross";
  return Math.min(...data) > peak * 0.6 ? "block" : "other";
}

function lookOf(frame: Frame, cell: Rect): CellLook {
  const middle = grown(
    cell,
    (cell.width * (SAMPLED_SHARE_OF_CELL - 1)) / 2,
    (cell.height * (SAMPLED_SHARE_OF_CELL - 1)) / 2,
  );
  const paper = medianOfColours(
    RIM.map(([x, y]) =>
      colourAt(frame, { x: middle.x + x * (middle.width - 0.5), y: middle.y + y * (middle.height - 0.5) }),
    ),
  );
  const ink = resample(greyOf(frame), middle, SIDE, SIDE);
  const level = median(RING.map((i) => ink.data[i]));
  for (let i = 0; i < ink.data.length; i++) ink.data[i] = Math.abs(ink.data[i] - level);
  const peak = peakIn(ink, CORE);
  return { paper, mark: peak < FAINTEST_MARK ? "none" : markIn(ink, peak) };
}

export function cellLooks(frame: Frame, lattice: Lattice): CellLook[][] {
  return lattice.ys
    .slice(1)
    .map((_, row) => lattice.xs.slice(1).map((_, column) => lookOf(frame, cellBox(lattice, column, row))));
}

/** Where clues sit in boxes of the same grid, the last row and column that are full of them end the clue area. */
export function withoutClueBoxes(lattice: Lattice, looks: CellLook[][]): { lattice: Lattice; looks: CellLook[][] } {
  const isClueLine = (line: CellLook[]): boolean =>
    line.filter(({ mark }) => mark === "other").length > line.length * 0.45;
  const columns = looks[0].map((_, x) => looks.map((row) => row[x]));
  const afterClues = (lines: CellLook[][]): number =>
    lines.slice(0, -3).findLastIndex((line) => isClueLine(line.slice(line.length >> 1))) + 1;
  const [top, left] = [afterClues(looks), afterClues(columns)];
  return {
    lattice: { xs: lattice.xs.slice(left), ys: lattice.ys.slice(top) },
    looks: looks.slice(top).map((row) => row.slice(left)),
  };
}
