import {
  BLACK_AND_WHITE,
  type Block,
  type Colour,
  type Grid,
  linesOf,
  nameOfLine,
  type Puzzle,
  PuzzleError,
  requireSize,
  spanOf,
} from "./puzzle.ts";

export function isSettled(cell: number): boolean {
  return (cell & (cell - 1)) === 0;
}

/** The colour of a settled cell. */
export function colourOf(cell: number): number {
  return 31 - Math.clz32(cell);
}

/** Every cell open, but for the puzzle's givens and what `known` says. */
export function startingGrid({ width, height, colours, givens }: Puzzle, known?: Grid): Grid {
  const cells = new Int32Array(width * height).fill(2 ** colours.length - 1);
  for (const grid of [givens, known]) {
    if (!grid) continue;
    if (grid.width !== width || grid.height !== height)
      throw new PuzzleError(
        "bad-grid",
        `The grid is ${grid.width} by ${grid.height} and the puzzle ${width} by ${height}. Make them the same.`,
      );
    for (let i = 0; i < cells.length; i++) cells[i] &= grid.cells[i];
  }
  return { width, height, cells };
}

/** A string per row: a colour's letter, or `?` for a cell that is still open. */
export function formatGrid({ width, height, cells }: Grid, colours: readonly Colour[] = BLACK_AND_WHITE): string[] {
  const letter = (cell: number): string => (cell && isSettled(cell) ? colours[colourOf(cell)].letter : "?");
  return Array.from({ length: height }, (_, y) =>
    Array.from(cells.subarray(y * width, (y + 1) * width), letter).join(""),
  );
}

/** The reverse of `formatGrid`. */
export function parseGrid(text: string | readonly string[], colours: readonly Colour[] = BLACK_AND_WHITE): Grid {
  const rows = (
    typeof text === "string"
      ? text
          .split(/\r\n?|\n/)
          .map((row) => row.trim())
          .filter(Boolean)
      : text
  ).map((row) => [...row]);
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  requireSize(width, height);
  const masks = new Map([
    ["?", 2 ** colours.length - 1],
    ...colours.map(({ letter }, colour): [string, number] => [letter, 1 << colour]),
  ]);
  const cells = new Int32Array(width * height);
  rows.forEach((row, y) => {
    if (row.length !== width)
      throw new PuzzleError(
        "bad-grid",
        `Row ${y + 1} of the grid has ${row.length} cells and the first has ${width}. Make them equal.`,
      );
    row.forEach((letter, x) => {
      const mask = masks.get(letter);
      if (!mask)
        throw new PuzzleError(
          "bad-grid",
          `Row ${y + 1} of the grid has "${letter}". Use only ${[...masks.keys()].join(" ")}.`,
        );
      cells[y * width + x] = mask;
    });
  });
  return { width, height, cells };
}

/** The blocks that a line's settled cells make. */
function blocksIn(cells: Int32Array, start: number, step: number, length: number): Block[] {
  const blocks: Block[] = [];
  for (let i = 0, before = 0; i < length; i++) {
    const cell = cells[start + i * step];
    const colour = cell && isSettled(cell) ? colourOf(cell) : 0;
    if (colour && colour === before) blocks[blocks.length - 1].length++;
    else if (colour) blocks.push({ length: 1, colour });
    before = colour;
  }
  return blocks;
}

/** The clues of a picture, which becomes the puzzle's `goal`. */
export function puzzleFromGrid(goal: Grid, colours: readonly Colour[] = BLACK_AND_WHITE): Puzzle {
  const { width, height, cells } = goal;
  const rows = Array.from({ length: height }, (_, y) => blocksIn(cells, y * width, 1, width));
  const columns = Array.from({ length: width }, (_, x) => blocksIn(cells, x, width, height));
  return { width, height, rows, columns, colours, goal };
}

/** The lines, rows first, whose clues the grid does not satisfy. Open cells count as background. */
export function brokenLines(puzzle: Puzzle, grid: Grid): number[] {
  const { cells } = startingGrid({ ...puzzle, givens: undefined }, grid);
  return linesOf(puzzle).flatMap(({ clue, start, step, length }, line) => {
    const blocks = blocksIn(cells, start, step, length);
    const holds =
      !clue ||
      (blocks.length === clue.length &&
        blocks.every((block, i) => block.length === clue[i].length && block.colour === clue[i].colour));
    return holds ? [] : line;
  });
}

/** Why the clues cannot have a solution by their sizes alone, if they cannot. */
export function imbalance(puzzle: Puzzle): string | undefined {
  const lines = linesOf(puzzle);
  const long = lines.findIndex(({ clue, length }) => clue && spanOf(clue) > length);
  if (long >= 0)
    return `The clue of ${nameOfLine(puzzle, long)} needs ${spanOf(lines[long].clue ?? [])} cells, and the line has ${lines[long].length}.`;
  if (lines.some(({ clue }) => !clue)) return undefined;
  for (let colour = 1; colour < puzzle.colours.length; colour++) {
    const [inRows, inColumns] = [puzzle.rows, puzzle.columns].map((clues) =>
      clues.flat().reduce((total, block) => total + (block?.colour === colour ? block.length : 0), 0),
    );
    const which = puzzle.colours.length > 2 ? ` of colour ${puzzle.colours[colour].letter}` : "";
    if (inRows !== inColumns) return `The rows fill ${inRows} cells${which} and the columns ${inColumns}.`;
  }
  return undefined;
}
