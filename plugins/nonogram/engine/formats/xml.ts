// webpbn's format.
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { formatGrid, puzzleFromGrid } from "../grid.ts";
import { type Clue, type Grid, MAX_SIDE, type Puzzle, type PuzzleError, requireSize } from "../puzzle.ts";
import { knownClues } from "./non.ts";
import { faultAt, gridFrom, Palette, requireAtMost } from "./reading.ts";

type Element = { [child: string]: Element[] | undefined } & { $?: Record<string, string | undefined>; _?: string };

/** webpbn's names for metadata, and `.non`'s where they differ. */
const METADATA = {
  source: "source",
  id: "id",
  title: "title",
  author: "by",
  authorid: "authorid",
  copyright: "copyright",
  description: "description",
  note: "note",
};
const DEFAULT_COLOURS = [
  { name: "white", char: ".", hex: "ffffff" },
  { name: "black", char: "X", hex: "000000" },
];

function documentOf(text: string): Element {
  // A puzzle needs no entities of its own, and they are a way to exhaust memory.
  const body = text
    .replace(/<!DOCTYPE[^[>]*(\[[^\]]*\])?\s*>/i, (doctype) => doctype.replace(/[^\n]/g, ""))
    .replace(/^\s*<\?xml[^>]*>/, (head) => head.replace(/[^\n]/g, ""));
  const verdict = XMLValidator.validate(body);
  if (verdict !== true) throw faultAt(verdict.err.line, `${verdict.err.msg.slice(0, 120)} Correct the XML.`);
  try {
    const options = {
      ignoreAttributes: false,
      attributeNamePrefix: "",
      attributesGroupName: "$",
      textNodeName: "_",
      alwaysCreateTextNode: true,
      parseTagValue: false,
      htmlEntities: true,
      trimValues: false,
    };
    return new XMLParser({ ...options, isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute }).parse(body);
  } catch {
    throw faultAt(1, "Its entities or its nesting cannot be read. Correct the XML.");
  }
}

export function parseXml(text: string): Puzzle {
  requireAtMost(text.split("</puzzle>", 1)[0], "<line", 2 * MAX_SIDE);
  const document = documentOf(text);
  const lineOf = (pattern: string): number => text.slice(0, Math.max(0, text.indexOf(pattern))).split("\n").length;
  const fault = (pattern: string, problem: string): PuzzleError => faultAt(lineOf(pattern), problem);
  const puzzle = (document.puzzleset?.[0] ?? document).puzzle?.[0];
  if (!puzzle) throw fault("<", "there is no <puzzle>. Check that this is a webpbn file.");
  if ((puzzle.$?.type ?? "grid") !== "grid")
    throw fault("<puzzle ", 'only puzzles of square cells are supported. Use one of type "grid".');
  const background = puzzle.$?.backgroundcolor ?? "white";
  const own = (puzzle.color ?? []).map(({ $, _ }) => ({
    name: $?.name ?? "",
    char: $?.char ?? "",
    hex: (_ ?? "")
      .trim()
      .replace("#", "")
      .replace(/^(\w)(\w)(\w)$/, "$1$1$2$2$3$3")
      .toLowerCase(),
  }));
  const declared = [...own, ...DEFAULT_COLOURS];
  const palette = new Palette();
  const numberOf = (name: string): number => {
    const colour = declared.find((other) => other.name === name);
    if (!colour || !/^[0-9a-f]{6}$/.test(colour.hex))
      throw fault(`"${name}"`, `the colour "${name}" has no <color> with a hex value. Declare it.`);
    if (name !== background && !palette.has(name))
      palette.declare(name, { name, letter: colour.char, rgb: `#${colour.hex}` }, 1);
    return name === background ? 0 : palette.numberOf(name, 1);
  };
  for (const { name } of own) numberOf(name);
  const fallback = puzzle.$?.defaultcolor && puzzle.$.defaultcolor !== background ? puzzle.$.defaultcolor : "black";
  const [rows, columns] = ["rows", "columns"].map((type) =>
    puzzle.clues
      ?.find(({ $ }) => $?.type === type)
      ?.line?.map(
        ({ count = [] }): Clue =>
          count.flatMap(({ $, _ = "" }) => {
            if (!/^\s*\d{1,6}\s*$/.test(_))
              throw fault(`>${_}</count>`, `"${_.slice(0, 20)}" is not a block's length. Write a whole number.`);
            const colour = Number(_) && numberOf($?.color ?? fallback);
            return colour ? { length: Number(_), colour } : [];
          }),
      ),
  );
  const [goal, givens] = ["goal", "saved"].map((type): Grid | undefined => {
    const image = puzzle.solution?.find(({ $ }) => ($?.type ?? "goal") === type)?.image?.[0]._;
    if (!image) return undefined;
    const maskOf = (char: string): number =>
      char === "?"
        ? -1
        : 1 <<
          numberOf(
            declared.find((colour) => colour.char === char || (char === " " && colour.name === background))?.name ??
              char,
          );
    const lines = [...image.matchAll(/\|([^|]*)\|/g)].map(([, row]) =>
      [...row.matchAll(/\[[^\]]*\]|[^\n]/g)].map(([cell]) =>
        [...(cell.length > 1 ? cell.slice(1, -1) : cell)].reduce((mask, char) => mask | maskOf(char), 0),
      ),
    );
    return gridFrom(
      lines.flat(),
      columns?.length ?? lines[0]?.length ?? 0,
      rows?.length ?? lines.length,
      `${type} image`,
      lineOf("<image"),
    );
  });
  const ground = declared.find(({ name, hex }) => name === background && /^[0-9a-f]{6}$/.test(hex));
  const colours = palette.colours(ground && { rgb: `#${ground.hex}` });
  for (const grid of [goal, givens]) grid?.cells.set(grid.cells.map((mask) => mask & (2 ** colours.length - 1)));
  const metadata = Object.fromEntries(
    Object.entries(METADATA).flatMap(([tag, key]) => (puzzle[tag] ? [[key, puzzle[tag][0]._?.trim() ?? ""]] : [])),
  );
  requireSize(columns?.length ?? goal?.width ?? 1, rows?.length ?? goal?.height ?? 1);
  if (rows && columns)
    return { width: columns.length, height: rows.length, rows, columns, colours, goal, givens, metadata };
  if (goal) return { ...puzzleFromGrid(goal, colours), givens, metadata };
  throw fault("<puzzle", `the puzzle has no <clues type="${rows ? "columns" : "rows"}">. Add them.`);
}

/** XML has no way to write most control characters. */
const escaped = (text: string): string =>
  text
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu, "\ufffd");

function nameOf(rgb: string, colour: number): string {
  if (colour === 0) return "white";
  return colour === 1 && rgb === "#000000" ? "black" : `colour${colour}`;
}

export function formatXml(puzzle: Puzzle): string {
  const { goal, givens, metadata = {} } = puzzle;
  const colours = puzzle.colours.map((colour, i) => ({
    ...colour,
    letter: /[|[\]]/.test(colour.letter) ? String.fromCharCode(0xe0 + i) : colour.letter,
    name: nameOf(colour.rgb, i),
  }));
  const [rows, columns] = knownClues(puzzle, "XML");
  const lineOf = (clue: Clue): string =>
    `<line>${clue.map(({ length, colour }) => `<count color="${colours[colour].name}">${length}</count>`).join("")}</line>`;
  const image = (type: string, grid?: Grid): string[] =>
    grid
      ? [
          `<solution type="${type}"><image>`,
          ...formatGrid(grid, colours).map((row) => `|${escaped(row)}|`),
          "</image></solution>",
        ]
      : [];
  const lines = [
    ...[
      '<?xml version="1.0" encoding="UTF-8"?>',
      "<puzzleset>",
      `<puzzle type="grid" defaultcolor="${colours[1].name}">`,
    ],
    ...Object.entries(METADATA).flatMap(([tag, key]) =>
      metadata[key] ? `<${tag}>${escaped(metadata[key])}</${tag}>` : [],
    ),
    ...colours.map(
      ({ name, letter, rgb }) => `<color name="${name}" char="${escaped(letter)}">${rgb.slice(1)}</color>`,
    ),
    ...[
      '<clues type="columns">',
      ...columns.map(lineOf),
      "</clues>",
      '<clues type="rows">',
      ...rows.map(lineOf),
      "</clues>",
    ],
    ...image("goal", goal),
    ...image("saved", givens),
  ];
  return `${lines.join("\n")}\n</puzzle>\n</puzzleset>\n`;
}
