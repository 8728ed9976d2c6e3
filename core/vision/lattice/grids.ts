import type { Frame } from "../../base/frame.ts";
import { isScreenshot } from "../covers/breaks.ts";
import { findRuledGrids } from "../perspective/ruled-grid.ts";
import { greyOf } from "../plane.ts";
import { type Lattice, latticeOf } from "./cells.ts";
import { findLattices } from "./lattice.ts";
import { findTiles } from "./tiles.ts";

/** What is known of a grid beforehand. */
export interface GridSearch {
  columns?: number;
  rows?: number;
  /** It may be tilted, curved or in shadow. This needs as many rows as columns. */
  mayBePhoto?: boolean;
}

const MOST_LATTICES = 3;
/** In cells: how far past the picture's edge a border may be supposed. */
const MOST_OFF_PICTURE = 0.2;

/** Some games draw no border, so where the number of cells is known, the outermost lines may be supposed. */
function withBorders(lines: number[], cells: number | undefined, limit: number): number[][] {
  if (cells === undefined) return [lines];
  const pitch = (lines[lines.length - 1] - lines[0]) / (lines.length - 1);
  const [before, after] = [lines[0] - pitch, lines[lines.length - 1] + pitch];
  const slack = pitch * MOST_OFF_PICTURE;
  return [lines, [before, ...lines], [...lines, after], [before, ...lines, after]].filter(
    (all) => all.length === cells + 1 && all[0] > -slack && all[cells] < limit + slack,
  );
}

function ruledLattices(frame: Frame, { columns, rows }: GridSearch): Lattice[] {
  return findLattices(frame)
    .slice(0, MOST_LATTICES)
    .flatMap((found) =>
      withBorders(found.ys, rows, frame.height).flatMap((ys) =>
        withBorders(found.xs, columns, frame.width).map((xs) => ({ xs, ys })),
      ),
    );
}

/** Each grid that a picture may show, ruled or of separate tiles. They come likeliest first, and are found as they are asked for. */
export function* findGrids(frame: Frame, search: GridSearch = {}): Generator<Lattice> {
  const { columns, rows, mayBePhoto } = search;
  // On a screenshot a lattice is exact, where following the lines would follow digits too. On a photo it fits only roughly.
  const isExact = !mayBePhoto || isScreenshot(frame);
  if (isExact) {
    yield* ruledLattices(frame, search);
    const tiles = findTiles(frame);
    const fits = (lines: number[], cells = lines.length - 1): boolean => lines.length === cells + 1;
    if (tiles && fits(tiles.xs, columns) && fits(tiles.ys, rows)) yield { xs: tiles.xs, ys: tiles.ys };
  }
  if (mayBePhoto && columns) for (const mesh of findRuledGrids(greyOf(frame), columns)) yield latticeOf(mesh);
  if (!isExact) yield* ruledLattices(frame, search);
}
