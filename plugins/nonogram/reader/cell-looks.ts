import type { Frame, Rect } from "tapwright";
import {
  boundsAbove,
  cellBox,
  chroma,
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
import { CORE, FAINTEST_MARK, isCentred, MARK_EDGE, type Mark, markIn, SIDE, WHOLE } from "./cell-marks.ts";

export interface CellLook {
  paper: Rgb;
  mark: Mark;
  /** The colour of most of it, which under a token is not its paper. */
  body: Rgb;
  /** How far its mark stands out from its paper. */
  contrast: number;
  /** Its mark is off centre. */
  isAside?: boolean;
  /** With no mark in its middle, the colours that a disc as wide as the cell would leave bare. */
  corners?: Rgb[];
}

/** Thick lines cover a cell's edge, so only its middle is sampled. */
const SAMPLED_SHARE_OF_CELL = 0.68;
const LEAST_TOKEN_CHROMA = 90;
const NO_INK: Plane = { width: SIDE, height: SIDE, data: new Float32Array(SIDE * SIDE) };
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
const LEAST_TOKEN_CONTRAST = 2.5 * FAINTEST_MARK;
/** More than are kept, so that a thin stroke is not skipped. */
const SAMPLES_A_SIDE = 1.5 * SIDE;

/** By colour, since a red cross on teal is no brighter or darker than its paper. */
function inkOn({ data, width: stride, height: rows }: Frame, region: Rect, [red, green, blue]: Rgb): Plane {
  const { x, y, width, height } = clipped(region, { width: stride, height: rows });
  const step = Math.max(1, Math.floor(width / SAMPLES_A_SIDE));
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

export function lookOfCell(frame: Frame, cell: Rect): CellLook {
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
  if (mark === "cross" || mark === "block") return { paper, mark, body: paper, contrast: peak };
  // A large star covers most of the rim, and would pass for a filled cell.
  const corners = TOP_CORNERS.map((corner) => colourOf([corner]));
  const isToken = corners.every((corner) => colourDistance(corner, paper) > LEAST_TOKEN_CONTRAST);
  // Tokens and decorations are colourful. A plain disc is some game's mark for an empty cell.
  if (mark === "token" && !isToken && chroma(colourOf([[0.5, 0.5]])) < LEAST_TOKEN_CHROMA)
    return { paper, mark: "other", body: paper, contrast: peak };
  return isToken
    ? { paper: medianOfColours(corners), mark: "token", body: paper, contrast: peak }
    : {
        paper,
        mark,
        body: paper,
        contrast: peak,
        corners: mark === "none" ? corners : undefined,
        isAside: mark === "other" && !isCentred(boundsAbove(ink, WHOLE, peak * MARK_EDGE) as Rect),
      };
}

export function cellLooks(frame: Frame, lattice: Lattice): CellLook[][] {
  return lattice.ys
    .slice(1)
    .map((_, row) =>
      lattice.xs.slice(1).map((_, column) => lookOfCell(frame, cellBox(lattice, { x: column, y: row }))),
    );
}
