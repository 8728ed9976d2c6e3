// Some apps number every fifth cell along the grid's edge, inside the cell.
import { median } from "tapwright/vision";
import type { CellLook } from "./cell-looks.ts";

const EVERY = 5;
const FEWEST_NUMBERS = 3;
const SAME_INK = 0.25;

/** The same cells, with the ruler's numbers taken for decoration. */
export function withoutRuler(looks: CellLook[][]): CellLook[][] {
  const [width, height] = [looks[0].length, looks.length];
  const isPlace = (x: number, y: number): boolean =>
    ((y === 0 || y === height - 1) && (x + 1) % EVERY === 0) || ((x === 0 || x === width - 1) && (y + 1) % EVERY === 0);
  const [onRuler, elsewhere] = [true, false].map((is) =>
    looks.flatMap((row, y) => row.filter((_, x) => isPlace(x, y) === is)),
  );
  const marked = (cells: CellLook[], mark: string): CellLook[] => cells.filter((look) => look.mark === mark);
  const hasInkOf = ({ contrast }: CellLook, others: CellLook[]): boolean =>
    Math.abs(contrast / median(others.map((other) => other.contrast)) - 1) < SAME_INK;
  const [numbers, crosses] = [marked(onRuler, "other"), marked(elsewhere, "cross")];
  // A small number passes for a cross or a dot, but nobody crosses only every fifth cell.
  const seeming = crosses.length ? [] : marked(onRuler, "cross");
  const hasRuler = numbers.length + seeming.length >= FEWEST_NUMBERS && !marked(elsewhere, "other").length;
  const markOf = (look: CellLook): CellLook["mark"] => {
    if (look.isAside || (hasRuler && look.mark === "other")) return "token";
    if (look.mark !== "cross" || !hasInkOf(look, hasRuler ? [...numbers, ...seeming] : numbers)) return look.mark;
    if (hasInkOf(look, crosses)) return look.mark;
    return hasRuler ? "token" : "other";
  };
  return looks.map((row, y) => row.map((look, x) => (isPlace(x, y) ? { ...look, mark: markOf(look) } : look)));
}
