import { chroma, colourDistance, luma, medianOfColours, type Rgb } from "tapwright/vision";
import type { CellLook } from "./cell-looks.ts";

/** Less than this from the blank colour is a highlight or a gradient. */
const LEAST_FILL_DISTANCE = 75;
const LEAST_FILL_SHADE = 0.2;

type Cell = CellLook & { isEmpty: boolean };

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

/**
 * Tells filled from blank by the clues' own ink and paper, so any theme reads alike. `solution` has "#" or "." for
 * each cell, where known. It says which colour is blank, and whether mid-grey cells are untouched, as in Pattern.
 */
export function cellStates(
  looks: CellLook[][],
  page: { paper: Rgb; ink: Rgb },
  solution: string[],
): { cells: string[]; blanksArePale: boolean } {
  /** 0 for the paper's brightness and 1 for the ink's. */
  const shade = (colour: Rgb): number => (luma(colour) - luma(page.paper)) / (luma(page.ink) - luma(page.paper));
  const all = looks.flatMap((row, y) => row.map((look, x) => ({ ...look, isEmpty: solution[y][x] === "." })));
  const isMidGrey = ({ paper, mark }: CellLook): boolean =>
    mark === "none" && chroma(paper) < 12 && Math.abs(shade(paper) - 0.45) < 0.17;
  const greys = all.filter(isMidGrey);
  const greyIsBlank =
    greys.filter(({ isEmpty }) => isEmpty).length > greys.length * 0.2 && !all.some(({ mark }) => mark === "cross");
  const blank = greyIsBlank
    ? medianOfColours(greys.map(({ paper }) => paper))
    : blankColour(all.toSorted((a, b) => shade(a.paper) - shade(b.paper)));
  const stateOf = ({ paper, mark }: CellLook): string => {
    if (mark === "cross") return "x";
    if (mark === "block") return "#";
    const [apart, darker] = [colourDistance(paper, blank), shade(paper) - shade(blank)];
    if (apart < LEAST_FILL_DISTANCE || (mark !== "none" && Math.abs(darker) < 0.55)) return ".";
    if (greyIsBlank && darker < 0) return "x";
    return Math.abs(darker) > LEAST_FILL_SHADE || apart > 2 * LEAST_FILL_DISTANCE ? "#" : ".";
  };
  return { cells: looks.map((row) => row.map(stateOf).join("")), blanksArePale: shade(blank) < 0.15 };
}
