// The formats that are little more than lists of numbers: .nin, and Olšák's .mk and .g.
import { BLACK_AND_WHITE, type Puzzle, PuzzleError } from "../puzzle.ts";
import { knownClues } from "./non.ts";
import { cluesFrom, faultAt, linesIn, Palette, sideFrom } from "./reading.ts";

const NAMED_COLOURS = new Map(
  Object.entries({
    black: "000000",
    white: "ffffff",
    red: "ff0000",
    green: "00a000",
    blue: "0000ff",
    yellow: "ffe000",
    orange: "ffa500",
    brown: "8b4513",
    gray: "808080",
    grey: "808080",
    pink: "ffc0cb",
    purple: "800080",
    cyan: "00ffff",
    magenta: "ff00ff",
  }),
);

const numbered = (text: string): { text: string; line: number }[] =>
  linesIn(text).map((row, i) => ({ text: row.trim(), line: i + 1 }));

function withSize(
  text: string,
  order: ["width", "height"] | ["height", "width"],
): { width: number; height: number; line: number; body: ReturnType<typeof numbered> } {
  const lines = numbered(text);
  const at = Math.max(
    0,
    lines.findIndex((row) => row.text && !row.text.startsWith("#")),
  );
  const [first, second] = order.map((what, i) => sideFrom(lines[at].text.split(/\s+/)[i], what, at + 1));
  return {
    width: order[0] === "width" ? first : second,
    height: order[0] === "width" ? second : first,
    line: at + 1,
    body: lines.slice(at + 1),
  };
}

export function parseNin(text: string): Puzzle {
  const { width, height, line, body } = withSize(text, ["width", "height"]);
  const lines = body.filter((row) => !row.text.startsWith("#"));
  const clues = cluesFrom(lines, width + height, "rows and columns", line);
  return { width, height, rows: clues.slice(0, height), columns: clues.slice(height), colours: BLACK_AND_WHITE };
}

export function formatNin(puzzle: Puzzle): string {
  if (puzzle.colours.length > 2 || puzzle.givens)
    throw new PuzzleError(
      "unsupported",
      ".nin cannot hold colours or revealed cells. Write it as .non, .xml or .json.",
    );
  const clues = knownClues(puzzle, ".nin").flat();
  return `${puzzle.width} ${puzzle.height}\n${clues.map((clue) => clue.map(({ length }) => length).join(" ") || "0").join("\n")}\n`;
}

export function parseMk(text: string): Puzzle {
  const { width, height, line, body } = withSize(text, ["height", "width"]);
  const divider = body.findIndex((row) => row.text.startsWith("#"));
  if (divider < 0) throw faultAt(line + height + 1, 'a "#" must part the rows from the columns. Add it.');
  const columns = body.slice(divider + 1).filter((row) => !row.text.startsWith("#"));
  return {
    width,
    height,
    rows: cluesFrom(body.slice(0, divider), height, "rows", line),
    columns: cluesFrom(columns, width, "columns", body[divider].line),
    colours: BLACK_AND_WHITE,
  };
}

/** Free text, perhaps a "#d" list of colours, then the rows and the columns, each after a line that starts with ":". */
export function parseG(text: string): Puzzle {
  const lines = numbered(text);
  const [first, second, third = lines.length] = lines.flatMap((row, i) => (row.text.startsWith(":") ? i : []));
  if (second === undefined)
    throw faultAt(lines.length, 'the rows and the columns must each follow a line that starts with ":". Add them.');
  const header = lines.slice(0, first);
  const triangles = header.find((row) => /^#t$/i.test(row.text));
  if (triangles)
    throw faultAt(triangles.line, "this is a puzzle of triangles, which is not supported. Use one of square cells.");
  const palette = new Palette();
  const declared = header.findIndex((row) => /^#d/i.test(row.text));
  for (const { text: entry, line } of declared < 0 ? [] : header.slice(declared + 1)) {
    const [, key, letter, word] = entry.match(/^(.):(.)\s+(\S+)/) ?? [];
    const hex = word?.match(/^#([0-9a-f]{6})$/i)?.[1] ?? NAMED_COLOURS.get(word?.toLowerCase());
    // 0 declares the background, and 1 the colour of a block with no letter.
    if (key && key !== "0")
      palette.declare(key === "1" ? "" : key, { letter, ...(hex && { rgb: `#${hex.toLowerCase()}` }) }, line);
  }
  const [rows, columns] = [
    [first, second],
    [second, third],
  ].map(([from, to], i) => cluesFrom(lines.slice(from + 1, to), undefined, i ? "columns" : "rows", from + 1, palette));
  return { width: columns.length, height: rows.length, rows, columns, colours: palette.colours() };
}
