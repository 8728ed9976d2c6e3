import type { Frame } from "../../base/frame.ts";
import { distance, type Point } from "../../base/geometry.ts";
import { colourAt, colourDistance, type Rgb } from "../colour.ts";
import type { Mesh } from "../perspective/ruled-grid.ts";
import { type Break, breakIn, type Crossing, crossingsOf, isFlat, spillIn } from "./breaks.ts";

/** The side of a cell, with the cells on either hand as `x` and `y`. One of them may lie outside the grid. */
interface Side {
  crossings: Crossing[];
  cells: [Point, Point];
}

const CROSSINGS_A_SIDE = 16;
/** In cells. */
const REACH = { screenshot: 0.1, photo: 0.16, border: 0.24 };
/** A place at which this share of the sides are flat is the grid's own style: a gutter, a thick line or a dash. */
const STYLE_SHARE = 0.12;
const SAME_COVER = 9;
/** A cell with this share of a cover's colour, next to it, is partly under it. */
const UNDER_SHARE = 0.1;

function sidesOf(frame: Frame, mesh: Mesh, reach: number): Side[] {
  const isInside = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && mesh[y + 1]?.[x + 1] !== undefined;
  const side = (from: Point, to: Point | undefined, cells: [Point, Point]): Side[] => {
    // A border is thicker than the lines within.
    const share = cells.every(isInside) ? reach : REACH.border;
    return to ? [{ crossings: crossingsOf(frame, from, to, distance(from, to) * share, CROSSINGS_A_SIDE), cells }] : [];
  };
  return mesh.flatMap((row, y) =>
    row.flatMap((corner, x) => [
      ...side(corner, row[x + 1], [
        { x, y: y - 1 },
        { x, y },
      ]),
      ...side(corner, mesh[y + 1]?.[x], [
        { x: x - 1, y },
        { x, y },
      ]),
    ]),
  );
}

/** A cover nearly as tall as a cell leaves only the two ends of a side. */
function spillAlongAll(crossings: Crossing[]): Break | undefined {
  const [withoutFirst, withoutLast] = [crossings.slice(2), crossings.slice(0, -2)];
  return crossings.slice(2, -2).some(isFlat) ? spillIn(withoutFirst) && spillIn(withoutLast) : undefined;
}

function shareOf(frame: Frame, colour: Rgb, from: Point, to: Point): number {
  const places = [0.15, 0.29, 0.43, 0.57, 0.71, 0.85];
  const samples = places.flatMap((across) =>
    places.map((down) => colourAt(frame, { x: from.x + (to.x - from.x) * across, y: from.y + (to.y - from.y) * down })),
  );
  return samples.filter((sample) => colourDistance(sample, colour) < SAME_COVER).length / samples.length;
}

/** What is known of a grid. `isAllRuled`: every line always shows, as in a sudoku, and no filled cell hides one. */
export interface GridLook {
  isPhoto?: boolean;
  isAllRuled?: boolean;
}

/** For each cell of a grid, `[row][column]`, whether something foreign lies over it. */
export function coveredCells(
  frame: Frame,
  mesh: Mesh,
  { isPhoto = false, isAllRuled = false }: GridLook = {},
): boolean[][] {
  const covered = mesh.slice(1).map((row) => row.slice(1).map(() => false));
  const sides = sidesOf(frame, mesh, isPhoto ? REACH.photo : REACH.screenshot);
  const ruled = sides.filter(({ crossings }) => !crossings.every(isFlat));
  const isStyle = Array.from(
    { length: CROSSINGS_A_SIDE },
    (_, i) => ruled.filter(({ crossings }) => isFlat(crossings[i])).length > ruled.length * STYLE_SHARE,
  );
  const plainOf = ({ crossings }: Side): Crossing[] =>
    crossings.filter((_, i) => !isStyle[i] && i > 0 && i < CROSSINGS_A_SIDE - 1);
  const broken = (isAllRuled ? sides : ruled).flatMap((side) => {
    const [before, after] = side.cells;
    const axis = before.x === after.x ? "y" : "x";
    const inLine = ({ cells }: Side): boolean => cells[0][axis] === before[axis] && cells[1][axis] === after[axis];
    const own = plainOf(side);
    const mayBeHidden = isAllRuled && own.some(isFlat);
    const found =
      breakIn(own, isPhoto) ??
      (isPhoto ? undefined : (spillIn(own) ?? spillAlongAll(side.crossings))) ??
      (mayBeHidden ? breakIn(own, isPhoto, 2, sides.filter(inLine).flatMap(plainOf)) : undefined);
    return found ? { cells: side.cells, colour: colourAt(frame, found.at) } : [];
  });
  for (const { cells, colour } of broken) {
    const isUnder = (x: number, y: number): boolean =>
      covered[y]?.[x] !== undefined && shareOf(frame, colour, mesh[y][x], mesh[y + 1][x + 1]) >= UNDER_SHARE;
    // One break alone may be a mark that spills over its cell.
    if (broken.filter((other) => colourDistance(other.colour, colour) < 3 * SAME_COVER).length < 2) continue;
    for (const { x, y } of cells.filter(({ x, y }) => covered[y]?.[x] !== undefined)) {
      covered[y][x] = true;
      // A plate goes on under its own words, where no break shows.
      for (const [stepX, stepY] of [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ])
        for (let n = 1; isUnder(x + n * stepX, y + n * stepY) && !covered[y + n * stepY][x + n * stepX]; n++)
          covered[y + n * stepY][x + n * stepX] = true;
    }
  }
  return covered;
}

/** Such as "rows 3 to 4, columns 2 to 6". Undefined if nothing is covered. */
export function describeCovered(covered: boolean[][]): string | undefined {
  const span = (name: string, flags: boolean[]): string => {
    const [first, last] = [flags.indexOf(true) + 1, flags.lastIndexOf(true) + 1];
    return first === last ? `${name} ${first}` : `${name}s ${first} to ${last}`;
  };
  const rows = covered.map((row) => row.includes(true));
  const columns = covered[0].map((_, x) => covered.some((row) => row[x]));
  return rows.includes(true) ? `${span("row", rows)}, ${span("column", columns)}` : undefined;
}
