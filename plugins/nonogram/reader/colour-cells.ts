import { colourDistance, fromHex, medianOfColours, type Rgb } from "tapwright/vision";
import type { Colour } from "../engine/index.ts";
import type { CellLook } from "./cell-looks.ts";

/** A thin digit is paler than a cell of its colour. */
const FURTHEST = { fill: 120, blank: 75 };

/** Cells that must stay empty show the blank colour, unless most are crossed. */
export function blankColourOf(looks: CellLook[][], solution: string[], paper: Rgb): Rgb {
  const gaps = looks.flatMap((row, y) => row.filter((_, x) => solution[y]?.[x] === "."));
  return gaps.length ? medianOfColours(gaps.map((look) => look.paper)) : paper;
}

/** A colour's letter, "x", "." or "?". The first of `colours` is the blank. */
export function colourCellOf({ paper, mark }: CellLook, colours: readonly Colour[]): string {
  if (mark === "cross") return "x";
  const [nearest] = colours
    .map(({ letter, rgb }) => ({ letter, gap: colourDistance(paper, fromHex(rgb)) }))
    .sort((a, b) => a.gap - b.gap);
  const isNear = nearest.gap < FURTHEST[nearest.letter === "." ? "blank" : "fill"];
  return isNear && mark === "none" ? nearest.letter : "?";
}
