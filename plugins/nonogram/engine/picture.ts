import { colourOf, isSettled, puzzleFromGrid } from "./grid.ts";
import { BLACK_AND_WHITE, type Grid, type Puzzle, PuzzleError, requireSize } from "./puzzle.ts";

const MOST_PICTURE_COLOURS = 26;
const CELL = 20;

/** Pixel art as a puzzle, a cell for each pixel. White and clear are background; a picture of greys is made black and white. */
export function puzzleFromPicture({
  width,
  height,
  data,
}: {
  width: number;
  height: number;
  data: ArrayLike<number>;
}): Puzzle {
  requireSize(width, height);
  const pixels = Array.from({ length: width * height }, (_, i) =>
    data[i * 4 + 3] < 128 ? [255, 255, 255] : [data[i * 4], data[i * 4 + 1], data[i * 4 + 2]],
  );
  if (pixels.every((pixel) => Math.max(...pixel) - Math.min(...pixel) < 24))
    return puzzleFromGrid({ width, height, cells: Int32Array.from(pixels, ([grey]) => (grey < 128 ? 2 : 1)) });
  const palette = [[255, 255, 255]];
  const cells = Int32Array.from(pixels, (pixel) => {
    const known = palette.findIndex((colour) => colour.every((value, i) => Math.abs(value - pixel[i]) < 24));
    if (known < 0 && palette.length > MOST_PICTURE_COLOURS)
      throw new PuzzleError(
        "too-large",
        `The picture has more than ${MOST_PICTURE_COLOURS} colours. Reduce it to a few, a pixel for each cell.`,
      );
    return 1 << (known < 0 ? palette.push(pixel) - 1 : known);
  });
  const colours = palette.slice(1).map((pixel, i) => ({
    letter: String.fromCharCode(97 + i),
    rgb: `#${pixel.map((value) => value.toString(16).padStart(2, "0")).join("")}`,
  }));
  return puzzleFromGrid({ width, height, cells }, [BLACK_AND_WHITE[0], ...colours]);
}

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
