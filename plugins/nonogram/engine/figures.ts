import { colourOf, isSettled } from "./grid.ts";
import type { Grid, Puzzle } from "./puzzle.ts";

const CELL = 20;

/** Plain shapes, for SVG or any canvas. */
export type Figure =
  | { kind: "rect"; x: number; y: number; width: number; height: number; fill: string }
  | { kind: "text"; text: string; x: number; y: number; size: number; fill: string };

/** A puzzle's clues and rules, with the settled cells of `grid` filled in. */
export function figuresOf(
  puzzle: Puzzle,
  grid: Grid | undefined = puzzle.givens,
): { width: number; height: number; shapes: Figure[] } {
  const { width, height, rows, columns, colours } = puzzle;
  const cell = Math.max(2, Math.min(CELL, Math.floor(4000 / Math.max(width, height) / 1.5)));
  const [left, top] = [rows, columns].map(
    (clues) => (Math.max(1, ...clues.map((clue) => clue?.length ?? 1)) + 0.5) * cell,
  );
  const size = { width: Math.ceil(left + (width + 0.5) * cell), height: Math.ceil(top + (height + 0.5) * cell) };
  const shapes: Figure[] = [{ kind: "rect", x: 0, y: 0, ...size, fill: "#ffffff" }];
  grid?.cells.forEach((mask, i) => {
    const [x, y] = [left + (i % width) * cell, top + Math.floor(i / width) * cell];
    const inset = mask === 1 && grid === puzzle.givens ? cell * 0.4 : 0;
    if (isSettled(mask) && (mask > 1 || inset))
      shapes.push({
        kind: "rect",
        x: x + inset,
        y: y + inset,
        width: cell - 2 * inset,
        height: cell - 2 * inset,
        fill: inset ? "#555555" : colours[colourOf(mask)].rgb,
      });
  });
  [...rows, ...columns].forEach((clue, line) => {
    const entries = clue?.length
      ? clue.map(({ length, colour }) => [String(length), colours[colour].rgb])
      : [[clue ? "0" : "?", "#777777"]];
    entries.forEach(([text, fill], i) => {
      const back = (entries.length - i - 0.4) * cell;
      const at =
        line < height
          ? { x: left - back, y: top + (line + 0.5) * cell }
          : { x: left + (line - height + 0.5) * cell, y: top - back };
      shapes.push({ kind: "text", text, ...at, size: cell * 0.62, fill });
    });
  });
  const rule = (i: number, last: number): [number, string] =>
    i % 5 === 0 || i === last ? [cell / 10, "#333333"] : [cell / 20, "#aaaaaa"];
  for (let x = 0; x <= width; x++)
    shapes.push({
      kind: "rect",
      x: left + x * cell - rule(x, width)[0] / 2,
      y: top,
      width: rule(x, width)[0],
      height: height * cell,
      fill: rule(x, width)[1],
    });
  for (let y = 0; y <= height; y++)
    shapes.push({
      kind: "rect",
      x: left,
      y: top + y * cell - rule(y, height)[0] / 2,
      width: width * cell,
      height: rule(y, height)[0],
      fill: rule(y, height)[1],
    });
  return { ...size, shapes };
}

/** The clues and rules, with the settled cells of `grid` filled in. */
export function toSvg(puzzle: Puzzle, grid?: Grid): string {
  const { width, height, shapes } = figuresOf(puzzle, grid);
  const body = shapes.map((shape) => {
    const common = `x="${shape.x}" y="${shape.y}" fill="${shape.fill.replace(/[^#\w]/g, "")}"`;
    return shape.kind === "rect"
      ? `<rect ${common} width="${shape.width}" height="${shape.height}"/>`
      : `<text ${common} font-size="${shape.size}">${shape.text}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" text-anchor="middle" dominant-baseline="central">\n${body.join("\n")}\n</svg>\n`;
}
