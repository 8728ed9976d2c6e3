import type { Frame } from "../../base/frame.ts";
import { clamp, distance, type Point } from "../../base/geometry.ts";
import { colourAt, colourDistance, luma, type Rgb } from "../colour.ts";
import type { Mesh } from "../lattice/cells.ts";
import { type Break, breakIn, type Crossing, crossingsOf, FAINTEST_LINE, isFlat, spillIn } from "./breaks.ts";

/** The side of a cell, with the cells on either hand as `x` and `y`. One of them may lie outside the grid. */
interface Side {
  crossings: Crossing[];
  cells: [Point, Point];
  isBorder: boolean;
}

const CROSSINGS_A_SIDE = 16;
/** In cells. */
const REACH = { screenshot: 0.1, photo: 0.16, border: 0.24 };
/** A place at which this share of the sides are flat is the grid's own style: a gutter, a thick line or a dash. */
const STYLE_SHARE = 0.12;
const FEWEST_FOR_STYLE = 12;
/** A dark toast lets a little of what is under it through. */
const SAME_COVER = { light: 12, dark: 40, darkestLight: 100 };
/** Places round a cell's rim, which the marks in it leave alone. */
const RIM = [0.2, 0.35, 0.5, 0.65, 0.8].flatMap((along) => [
  [along, 0.12],
  [along, 0.88],
  [0.12, along],
  [0.88, along],
]);
const BORDER_DEPTH = 0.22;
const FEWEST_ON_RIM = 3;

function sidesOf(frame: Frame, mesh: Mesh, reach: number): Side[] {
  const isInside = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && mesh[y + 1]?.[x + 1] !== undefined;
  const side = (from: Point, to: Point | undefined, cells: [Point, Point]): Side[] => {
    // A border is thicker than the lines within.
    const isBorder = !cells.every(isInside);
    const share = isBorder ? REACH.border : reach;
    return to
      ? [{ crossings: crossingsOf(frame, from, to, distance(from, to) * share, CROSSINGS_A_SIDE), cells, isBorder }]
      : [];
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

function isLike(colour: Rgb, cover: Rgb): boolean {
  return colourDistance(colour, cover) < SAME_COVER[luma(cover) < SAME_COVER.darkestLight ? "dark" : "light"];
}

/** How many places on a cell's rim have a colour. */
function countOnRim(frame: Frame, mesh: Mesh, { x, y }: Point, colour: Rgb, isSame = isLike): number {
  const [from, to] = [mesh[y]?.[x], mesh[y + 1]?.[x + 1]];
  if (!from || !to) return 0;
  // A thick border reaches further into its cells.
  const [left, top] = [x, y].map((index) => (index === 0 ? BORDER_DEPTH : 0));
  const [right, bottom] = [mesh[y][x + 2], mesh[y + 2]].map((next) => (next ? 1 : 1 - BORDER_DEPTH));
  const colours = RIM.map(([across, down]) =>
    colourAt(frame, {
      x: from.x + (to.x - from.x) * clamp(across, left, right),
      y: from.y + (to.y - from.y) * clamp(down, top, bottom),
    }),
  );
  return colours.filter((other) => isSame(other, colour)).length;
}

/** Filled cells may run together with no line between, but then each is filled all over. */
function plateAcross(frame: Frame, mesh: Mesh, cells: Point[], crossings: Crossing[]): Break | undefined {
  const flat = crossings.filter(isFlat);
  if (flat.length <= crossings.length / 2) return undefined;
  const { at, sides } = flat[flat.length >> 1];
  // A thick black line blurs into a dark fill.
  const isEqual = (colour: Rgb, cover: Rgb): boolean =>
    isLike(colour, cover) || (luma(cover) < SAME_COVER.darkestLight && luma(colour) < luma(cover));
  const isPartly = (count: number): boolean => count >= FEWEST_ON_RIM && count <= RIM.length - FEWEST_ON_RIM;
  return cells.some((cell) => isPartly(countOnRim(frame, mesh, cell, colourAt(frame, at), isEqual)))
    ? { at, grey: sides[0] }
    : undefined;
}

/** What is known of a grid. `isAllRuled`: every line always shows, as in a sudoku, and no filled cell hides one. */
export interface GridLook {
  isPhoto?: boolean;
  isAllRuled?: boolean;
}

/** Something of one colour that lies across the side between two cells. */
interface Cover {
  cells: Point[];
  colour: Rgb;
  /** It needs no second break to be believed. */
  isSure?: boolean;
}

function brokenSides(frame: Frame, mesh: Mesh, sides: Side[], { isPhoto, isAllRuled }: Required<GridLook>): Cover[] {
  const ruled = sides.filter(({ crossings }) => !crossings.every(isFlat));
  const isStyle = Array.from(
    { length: CROSSINGS_A_SIDE },
    (_, i) =>
      ruled.filter(({ crossings }) => isFlat(crossings[i])).length >
      Math.max(FEWEST_FOR_STYLE, ruled.length * STYLE_SHARE),
  );
  const plainOf = ({ crossings }: Side): Crossing[] =>
    crossings.filter((_, i) => !isStyle[i] && i > 0 && i < CROSSINGS_A_SIDE - 1);
  return sides.flatMap((side) => {
    const [before, after] = side.cells;
    const axis = before.x === after.x ? "y" : "x";
    const inLine = ({ cells }: Side): boolean => cells[0][axis] === before[axis] && cells[1][axis] === after[axis];
    const own = plainOf(side);
    const mayBeHidden = (isAllRuled || side.isBorder) && own.some(isFlat);
    const found =
      breakIn(own, isPhoto) ??
      (isPhoto ? undefined : (spillIn(own) ?? plateAcross(frame, mesh, side.cells, own))) ??
      (mayBeHidden ? breakIn(own, isPhoto, 2, sides.filter(inLine).flatMap(plainOf)) : undefined);
    return found
      ? { cells: side.cells, colour: colourAt(frame, found.at), isSure: side.isBorder && own.every(isFlat) }
      : [];
  });
}

/** The cells under these covers, followed from side to side. */
function cellsUnder(frame: Frame, mesh: Mesh, sides: Side[], covers: Cover[]): boolean[][] {
  const covered = mesh.slice(1).map((row) => row.slice(1).map(() => false));
  const pending = [...covers];
  const isOpen = ({ x, y }: Point): boolean => covered[y]?.[x] === false;
  for (const { cells, colour } of pending) {
    for (const cell of cells.filter(isOpen)) {
      covered[cell.y][cell.x] = true;
      // A cover goes on across each side that has its colour in place of a line.
      for (const side of sides.filter((side) => side.cells.some(({ x, y }) => x === cell.x && y === cell.y))) {
        const isUnder = side.crossings.some(
          ({ at, spread }) => spread < FAINTEST_LINE && isLike(colourAt(frame, at), colour),
        );
        const reach = Math.max(0, ...side.cells.filter(isOpen).map((other) => countOnRim(frame, mesh, other, colour)));
        // A plate's own words may lie on the line.
        const isInRow = side.cells.every(({ y }) => y === cell.y) && reach >= FEWEST_ON_RIM;
        if ((isUnder && reach > 0) || isInRow) pending.push({ cells: side.cells, colour });
      }
    }
  }
  return covered;
}

/** For each cell of a grid, `[row][column]`, whether something foreign lies over it. */
export function coveredCells(
  frame: Frame,
  mesh: Mesh,
  { isPhoto = false, isAllRuled = false }: GridLook = {},
): boolean[][] {
  const allSides = sidesOf(frame, mesh, isPhoto ? REACH.photo : REACH.screenshot);
  // Where no border is drawn, the tips of large digits would pass for pieces of one.
  const border = allSides.flatMap(({ isBorder, crossings }) => (isBorder ? crossings : []));
  const hasBorder = border.filter(isFlat).length < border.length / 2;
  const sides = allSides.filter(({ isBorder }) => hasBorder || !isBorder);
  const broken = brokenSides(frame, mesh, sides, { isPhoto, isAllRuled });
  // One break alone may be a mark that spills over its cell.
  const hasCompany = ({ colour }: Cover): boolean =>
    broken.filter((other) => colourDistance(other.colour, colour) < SAME_COVER.dark).length > 1;
  return cellsUnder(
    frame,
    mesh,
    sides,
    broken.filter((cover) => cover.isSure || hasCompany(cover)),
  );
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
