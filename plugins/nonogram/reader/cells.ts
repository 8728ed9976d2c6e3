import { chroma, colourDistance, luma, medianOfColours, type Rgb } from "tapwright/vision";
import type { Board } from "./board.ts";
import type { CellLook } from "./cell-looks.ts";
import { withoutRuler } from "./ruler.ts";

/** Shades run from 0 for the page to 1 for the ink. */
const PALEST_SHADE = 0.15;
const MID_GREY_LEEWAY = 0.15;
const MOST_GREY_CHROMA = 12;

/** Less than this from the blank colour is a highlight or a gradient. */
const LEAST_FILL_DISTANCE = 75;
const LEAST_FILL_SHADE = 0.2;

const SAME_KIND = 26;
/** A mark tints its cell, so there a fill must be this much darker. */
const FILL_UNDER_MARK_SHADE = 0.55;
/** The untouched cells of a game that whitens its empty ones. */
const MID_GREY = { shade: 0.45, leeway: 0.17, leastEmptyShare: 0.2 };
/** Their share of the board, and the share of them that the answer fills, and leaves empty. */
const UNTOUCHED = { leastOfBoard: 0.3, leastOfEither: 0.15 };
const PALEST_DISC = 1.5 * SAME_KIND;

/** With what the answer has there, where that is known. */
type Cell = CellLook & { x: number; y: number; isEmpty: boolean; isFilled: boolean };

/**
 * Blank cells are at one end of the board's range of shades: the end that the cells which must stay empty are nearer.
 * That is usually the page's end, which `cells` must start with, but some apps lay a light board on a dark page.
 */
function blankColour(cells: Cell[]): Rgb {
  const colourOf = (some: Cell[]): Rgb => medianOfColours(some.map(({ paper }) => paper));
  const few = Math.ceil(cells.length / 20);
  const [pagesEnd, inksEnd] = [colourOf(cells.slice(0, few)), colourOf(cells.slice(-few))];
  const empties = cells.filter(({ isEmpty }) => isEmpty);
  if (!empties.length) return pagesEnd;
  const empty = colourOf(empties);
  return colourDistance(inksEnd, empty) < colourDistance(pagesEnd, empty) / 2 ? inksEnd : pagesEnd;
}

/** Cells of one colour. */
function kindsOf(cells: Cell[]): Cell[][] {
  const kinds: Cell[][] = [];
  for (const cell of cells) {
    const kind = kinds.find(([first]) => colourDistance(first.body, cell.body) < SAME_KIND);
    if (kind) kind.push(cell);
    else kinds.push([cell]);
  }
  return kinds.sort((a, b) => b.length - a.length);
}

const shareOf = (cells: Cell[], holds: (cell: Cell) => boolean): number => cells.filter(holds).length / cells.length;

/** Cells that nobody has touched are as likely to be filled in the answer as not. */
function isUntouched(kind: Cell[]): boolean {
  const unmarked = kind.filter(({ mark }) => mark === "none");
  return (
    Math.min(
      shareOf(unmarked, ({ isEmpty }) => isEmpty),
      shareOf(unmarked, ({ isFilled }) => isFilled),
    ) > UNTOUCHED.leastOfEither
  );
}

/** A game may light the row and column of its cursor. Fills would not be just those, right across a gap. */
function withoutCursor(states: string[][], solution: string[]): string[][] {
  const row = states.findIndex((marks) => marks.every((mark) => mark === "#"));
  const column = states[0].findIndex((_, x) => states.every((marks) => marks[x] === "#"));
  const lit = states.flatMap((marks, y) => marks.flatMap((mark, x) => (mark === "#" ? { x, y } : [])));
  const isCursor =
    row >= 0 &&
    column >= 0 &&
    lit.every(({ x, y }) => y === row || x === column) &&
    lit.some(({ x, y }) => solution[y][x] === ".");
  return isCursor ? states.map((marks) => marks.map((mark) => (mark === "#" ? "." : mark))) : states;
}

/** A toast as tall as a row looks like fills. Their colour is nowhere else, and they have words, or do not fit the answer. */
function withoutToasts(states: string[][], kinds: Cell[][], fills: Cell[][]): string[] {
  const result = states.map((row) => [...row]);
  for (const kind of kinds) {
    const seeming = kind.filter(({ x, y }) => states[y][x] === "#");
    const rows = kind.map(({ y }) => y);
    const isInOneBand = seeming.length >= 2 && Math.max(...rows) - Math.min(...rows) <= 1;
    const isOdd = ({ x, y, mark, isEmpty }: Cell): boolean =>
      mark === "other" ||
      (isEmpty && fills.some((other) => other !== kind)) ||
      states[y][x - 1] === "?" ||
      states[y][x + 1] === "?";
    if (isInOneBand && seeming.some(isOdd)) for (const { x, y } of kind) result[y][x] = "?";
  }
  return result.map((row) => row.join(""));
}

function cellsWith(looks: CellLook[][], solution: string[]): Cell[][] {
  return withoutRuler(looks).map((row, y) =>
    row.map((look, x): Cell => ({ ...look, x, y, isEmpty: solution[y][x] === ".", isFilled: solution[y][x] === "#" })),
  );
}

interface Shading {
  blank: Rgb;
  /** 0 for the paper's brightness and 1 for the ink's. */
  shade(colour: Rgb): number;
  /** The game whitens a cell to mark it empty. */
  greyIsBlank: boolean;
}

/** What a cell is by its colour alone. */
function colourJudge(looks: CellLook[][], { blank, shade, greyIsBlank }: Shading): (cell: Cell) => string {
  const tintOf = (line: CellLook[]): number => {
    const least = Math.min(...line.map(({ paper }) => colourDistance(paper, blank)));
    return least < LEAST_FILL_DISTANCE ? least : 0;
  };
  const [rowTints, columnTints] = [looks.map(tintOf), looks[0].map((_, x) => tintOf(looks.map((row) => row[x])))];
  return ({ paper, mark, x, y }: Cell): string => {
    // Where a highlighted row and column meet, their tints add up.
    const [apart, darker] = [
      colourDistance(paper, blank) - Math.min(rowTints[y], columnTints[x]),
      shade(paper) - shade(blank),
    ];
    if (apart < LEAST_FILL_DISTANCE || (mark !== "none" && Math.abs(darker) < FILL_UNDER_MARK_SHADE)) return ".";
    if (greyIsBlank && darker < 0) return "x";
    return Math.abs(darker) > LEAST_FILL_SHADE || apart > 2 * LEAST_FILL_DISTANCE ? "#" : ".";
  };
}

/**
 * Tells filled from blank by the clues' own ink and paper, so any theme reads alike. `solution` has "#" or "." for
 * each cell, where known. It says which colour is blank, and which is a game's way to mark a cell empty. A cell that
 * is `covered`, or has a mark that cannot be accounted for, is "?".
 */
export function cellStates(
  looks: CellLook[][],
  page: { paper: Rgb; ink: Rgb },
  solution: string[],
  covered: boolean[][],
): Pick<Board, "cells" | "blanks"> {
  const shade = (colour: Rgb): number => (luma(colour) - luma(page.paper)) / (luma(page.ink) - luma(page.paper));
  const grid = cellsWith(looks, solution);
  const all = grid.flatMap((row, y) => row.filter((_, x) => !covered[y][x]));
  const kinds = kindsOf(all);
  const isMidGrey = ({ paper, mark }: CellLook): boolean =>
    mark === "none" && chroma(paper) < MOST_GREY_CHROMA && Math.abs(shade(paper) - MID_GREY.shade) < MID_GREY.leeway;
  const greys = all.filter(isMidGrey);
  const hasCrosses = all.some(({ mark }) => mark === "cross");
  const greyIsBlank =
    greys.filter(({ isEmpty }) => isEmpty).length > greys.length * MID_GREY.leastEmptyShare && !hasCrosses;
  const untouched = greyIsBlank
    ? greys
    : kinds.find((kind) => kind.length > all.length * UNTOUCHED.leastOfBoard && isUntouched(kind));
  const blank = untouched
    ? medianOfColours(untouched.map(({ paper }) => paper))
    : blankColour(all.toSorted((a, b) => shade(a.paper) - shade(b.paper)));
  const byColour = colourJudge(looks, { blank, shade, greyIsBlank });
  const fills = kinds.filter(
    (kind) => shareOf(kind, (cell) => cell.isFilled && cell.mark !== "cross" && byColour(cell) === "#") > 0.5,
  );
  const isPaleDisc = (cell: Cell): boolean =>
    cell.corners?.every((corner) => colourDistance(corner, blank) < SAME_KIND / 2) === true &&
    colourDistance(cell.body, blank) > PALEST_DISC &&
    byColour(cell) === ".";
  for (const cell of all.filter(isPaleDisc)) cell.mark = "other";
  const isEmptyMark = (kind: Cell[]): boolean =>
    kind.length >= 3 &&
    kind.every(({ isEmpty }) => isEmpty) &&
    colourDistance(kind[0].body, blank) > SAME_KIND &&
    (shareOf(kind, ({ mark }) => mark === "other") > 0.5 ||
      (!hasCrosses && fills.length > 0 && shareOf(kind, (cell) => byColour(cell) === "#") > 0.5));
  const emptyMarks = new Set(kinds.filter(isEmptyMark).flat());
  // Marks of another shape, such as discs, lie only on cells that must be empty. A toast's words lie in one row.
  const drawn = all.filter(({ mark }) => mark === "other");
  const isScattered = grid.filter((row) => row.some((cell) => drawn.includes(cell))).length >= 3;
  const drawsEmpties = hasCrosses || (isScattered && drawn.every(({ isEmpty }) => isEmpty));
  const stateOf = (cell: Cell): string => {
    if (cell.mark === "cross" || emptyMarks.has(cell)) return "x";
    if (cell.mark === "block" || fills.some(([{ body }]) => colourDistance(body, cell.body) < SAME_KIND)) return "#";
    if (cell.mark !== "other") return byColour(cell);
    return drawsEmpties && cell.isEmpty && byColour(cell) === "." ? "x" : "?";
  };
  const states = grid.map((row, y) => row.map((cell, x) => (covered[y][x] ? "?" : stateOf(cell))));
  const cells = withoutToasts(withoutCursor(states, solution), kinds, fills);
  if (shade(blank) < PALEST_SHADE) return { cells, blanks: "pale" };
  const isGrey = Math.abs(shade(blank) - 0.5) < MID_GREY_LEEWAY && chroma(blank) < MOST_GREY_CHROMA;
  return { cells, blanks: isGrey ? "grey" : "other" };
}
