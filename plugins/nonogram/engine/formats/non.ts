import { formatGrid, puzzleFromGrid } from "../grid.ts";
import { type Clue, type Grid, type Puzzle, PuzzleError } from "../puzzle.ts";
import { cluesFrom, faultAt, gridFrom, linesIn, Palette, sideFrom } from "./reading.ts";

interface Section {
  key: string;
  value: string;
  line: number;
  body: { text: string; line: number }[];
}

const STRUCTURAL = ["width", "height", "rows", "columns", "goal", "saved", "color"];
const ENTITIES: Record<string, string> = { amp: "&", quot: '"', lt: "<", gt: ">", copy: "©", "#10": "\n" };

const unquoted = (value: string): string =>
  value
    .replace(/^"(.*)"$/s, "$1")
    .replace(/&(#10|\w+);/g, (whole, name) => (Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : whole));

function sectionsOf(text: string): Section[] {
  const sections: Section[] = [];
  for (const [index, raw] of linesIn(text).entries()) {
    const [line, trimmed] = [index + 1, raw.trim()];
    const current = sections.at(-1);
    const [, word, value] = trimmed.match(/^([A-Za-z][\w-]*)(?:[\s:=]+(.*))?$/) ?? [];
    const key = word?.toLowerCase().replace("colour", "color");
    const isPicture =
      (current?.key === "goal" || current?.key === "saved") && value === undefined && !STRUCTURAL.includes(key);
    if (trimmed.startsWith("#")) continue;
    if (trimmed === "====") throw faultAt(line, "a second puzzle starts here. Put each in a file of its own.");
    if (key && !isPicture) sections.push({ key, value: value ?? "", line, body: [] });
    else if (current && ["rows", "columns", "goal", "saved"].includes(current.key))
      current.body.push({ text: trimmed, line });
    else if (trimmed)
      throw faultAt(line, `"${trimmed.slice(0, 30)}" is outside the clues. Put "rows" or "columns" before them.`);
  }
  return sections;
}

export function parseNon(text: string): Puzzle {
  const sections = sectionsOf(text);
  const named = (key: string): Section | undefined => {
    const [section, again] = sections.filter((other) => other.key === key);
    if (again && key !== "saved")
      throw faultAt(again.line, `"${key}" was given already, on line ${section.line}. Keep one.`);
    return section;
  };
  const [width, height] = ["width", "height"]
    .map(named)
    .map((section) => section && sideFrom(unquoted(section.value), section.key, section.line));
  const palette = new Palette();
  for (const { value, line } of sections.filter(({ key }) => key === "color")) {
    const [, letter, hex] = value.match(/^(\S)\s+#?([0-9a-f]{6})$/i) ?? [];
    if (!letter) throw faultAt(line, 'a colour is written as "color a #ff0000". Correct it.');
    palette.declare(letter, { rgb: `#${hex.toLowerCase()}` }, line);
  }
  const [rows, columns] = ["rows", "columns"]
    .map(named)
    .map((section, i) => section && cluesFrom(section.body, i ? width : height, section.key, section.line, palette));
  const size = { width: width ?? columns?.length ?? 0, height: height ?? rows?.length ?? 0 };
  const [goal, givens] = ["goal", "saved"].map(named).map((section) => {
    if (!section) return undefined;
    const { key, value, body, line } = section;
    const letters = [...(value + body.map((row) => row.text).join("")).replace(/["\s]/g, "")];
    const maskOf = (letter: string): number => {
      if (letter === "?") return -1;
      if ("0.".includes(letter)) return 1;
      const namesColour = palette.has(letter) || (!rows && /[a-z]/.test(letter));
      return 1 << palette.numberOf(namesColour ? letter : "", line);
    };
    return gridFrom(letters.map(maskOf), size.width, size.height, key, line);
  });
  const colours = palette.colours();
  for (const grid of [goal, givens]) grid?.cells.set(grid.cells.map((mask) => mask & (2 ** colours.length - 1)));
  const metadata = Object.fromEntries(
    sections.filter(({ key }) => !STRUCTURAL.includes(key)).map(({ key, value }) => [key, unquoted(value)]),
  );
  if (rows && columns) return { ...size, rows, columns, colours, goal, givens, metadata };
  if (goal && !rows && !columns) return { ...puzzleFromGrid(goal, colours), givens, metadata };
  throw faultAt(
    text.trimEnd().split("\n").length,
    `the file ends with no "${rows ? "columns" : "rows"}". Add that section, or check that this is a .non file.`,
  );
}

export function knownClues({ rows, columns }: Puzzle, format: string): [readonly Clue[], readonly Clue[]] {
  if ([...rows, ...columns].includes(null))
    throw new PuzzleError("unsupported", `${format} cannot hold a hidden clue. Write it as JSON.`);
  return [rows as Clue[], columns as Clue[]];
}

export function formatNon(puzzle: Puzzle): string {
  const { width, height, goal, givens, metadata = {} } = puzzle;
  const isPlain = puzzle.colours.length === 2 && puzzle.colours[1].rgb === "#000000";
  const keepsLetters = puzzle.colours.slice(1).every(({ letter }) => /[a-z]/.test(letter));
  const letterOf = (own: string, i: number): string => {
    if (i === 0 || isPlain) return String(i);
    return keepsLetters ? own : "abcdefghijklmnopqrstuvwxyzABCD"[i - 1];
  };
  const colours = puzzle.colours.map((colour, i) => ({ ...colour, letter: letterOf(colour.letter, i) }));
  const clueText = (clue: Clue): string =>
    clue.map(({ length, colour }) => length + (isPlain ? "" : colours[colour].letter)).join(",") || "0";
  const picture = (key: string, grid?: Grid): string[] =>
    grid ? ["", `${key} "${formatGrid(grid, colours).join("")}"`] : [];
  const quoted = (value: string): string =>
    value
      .replaceAll("&", "&amp;")
      .replaceAll('"', "&quot;")
      .replace(/\r\n?|\n/g, "&#10;");
  const [rows, columns] = knownClues(puzzle, ".non");
  const lines = [
    ...Object.entries(metadata).flatMap(([key, value]) =>
      /^[A-Za-z][\w-]*$/.test(key) && !STRUCTURAL.includes(key.toLowerCase()) ? `${key} "${quoted(value)}"` : [],
    ),
    ...(isPlain ? [] : colours.slice(1).map(({ letter, rgb }) => `color ${letter} ${rgb}`)),
    ...[
      `width ${width}`,
      `height ${height}`,
      "",
      "rows",
      ...rows.map(clueText),
      "",
      "columns",
      ...columns.map(clueText),
    ],
    ...picture("goal", goal),
    ...picture("saved", givens),
  ];
  return `${lines.join("\n")}\n`;
}
