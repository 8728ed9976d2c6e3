import { chroma, colourDistance, luma, medianOfColours, type Rgb } from "tapwright/vision";
import type { CellLook } from "./cell-looks.ts";

/** Less than this from the blank colour is a highlight or a gradient. */
const LEAST_FILL_DISTANCE = 75;
const LEAST_FILL_SHADE = 0.2;

/**
 * Tells filled from blank by the clues' own ink and paper, so any theme reads alike. `solution` ("#" or "." per cell,
 * where known) settles one doubt: whether mid-grey cells are filled, or untouched as in Pattern.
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
  const palest = all.map(({ paper }) => paper).sort((a, b) => shade(a) - shade(b));

  const blank = medianOfColours(
    greyIsBlank ? greys.map(({ paper }) => paper) : palest.slice(0, Math.ceil(all.length / 20)),
  );
  const stateOf = ({ paper, mark }: CellLook): string => {
    if (mark === "cross") return "x";
    if (mark === "block") return "#";
    const [apart, darker] = [colourDistance(paper, blank), shade(paper) - shade(blank)];
    if (apart < LEAST_FILL_DISTANCE || (mark !== "none" && darker < 0.55)) return ".";
    if (greyIsBlank && darker < 0) return "x";
    return Math.abs(darker) > LEAST_FILL_SHADE || apart > 2 * LEAST_FILL_DISTANCE ? "#" : ".";
  };
  return { cells: looks.map((row) => row.map(stateOf).join("")), blanksArePale: shade(blank) < 0.15 };
}
