import { formatGrid, parseGrid } from "../grid.ts";
import {
  BLACK_AND_WHITE,
  type Clue,
  type Colour,
  MAX_COLOURS,
  type Puzzle,
  type PuzzleError,
  requireSize,
} from "../puzzle.ts";
import { faultAt } from "./reading.ts";

const VERSION = 1;

/** The parser gives no position for a stray token, so this finds the shortest start of the text that has it. */
function offsetOfStrayToken(text: string): number {
  const hasIt = (length: number): boolean => {
    try {
      JSON.parse(text.slice(0, length));
      return false;
    } catch (error) {
      return /Unexpected token/.test((error as Error).message);
    }
  };
  let [without, within] = [0, text.trimEnd().length];
  while (within - without > 1) {
    const middle = (without + within) >> 1;
    if (hasIt(middle)) within = middle;
    else without = middle;
  }
  return without;
}

/** Also takes what `bot read nonogram --json` prints. */
export function parseJson(text: string): Puzzle {
  const lineAt = (offset: number): number => text.slice(0, Math.max(0, offset)).split("\n").length;
  const fault = (key: string, problem: string): PuzzleError =>
    faultAt(lineAt(text.indexOf(`"${key}"`)), `"${key}" ${problem}`);
  let data: Record<string, unknown>;
  try {
    data = JSON.parse(text) ?? {};
  } catch (error) {
    const { message } = error as Error;
    throw faultAt(
      lineAt(Number(message.match(/position (\d+)/)?.[1] ?? offsetOfStrayToken(text))),
      `${message.split("\n")[0].slice(0, 80)}. Correct the JSON.`,
    );
  }
  if (Number(data.version ?? VERSION) !== VERSION)
    throw fault("version", `is not ${VERSION}, which this Tapwright reads. Update Tapwright.`);
  const colours = (data.colours ?? BLACK_AND_WHITE) as Colour[];
  const isColour = (colour: Colour, i: number): boolean =>
    /^[^?]$/.test(String(colour?.letter)) &&
    /^#[0-9a-f]{6}$/i.test(String(colour.rgb)) &&
    colours.findIndex((other) => other?.letter === colour.letter) === i;
  if (!Array.isArray(colours) || colours.length < 2 || colours.length > MAX_COLOURS + 1 || !colours.every(isColour)) {
    throw fault(
      "colours",
      `must list the background and 1 to ${MAX_COLOURS} colours, each with its own "letter" and an "rgb". Correct it.`,
    );
  }
  const [rows, columns] = ["rows", "columns"].map((key) => {
    const lines = data[key];
    if (!Array.isArray(lines)) throw fault(key, "must be a list of clues, such as [[2, 1], []]. Add it.");
    requireSize(lines.length, 1);
    const count = data[key === "rows" ? "height" : "width"] ?? lines.length;
    if (Number(count) !== lines.length)
      throw fault(key, `has ${lines.length} clues for a size of ${count}. Give one for each line.`);
    return lines.map((clue: unknown, i): Clue | null => {
      const blocks = Array.isArray(clue)
        ? clue.map((block) => (typeof block === "object" ? block : { length: Number(block), colour: 1 }))
        : [undefined];
      const isBlock = (block?: { length: number; colour: number }): boolean =>
        Number.isInteger(block?.length) &&
        Number(block?.length) >= 0 &&
        Number.isInteger(block?.colour) &&
        Number(block?.colour) > 0 &&
        Number(block?.colour) < colours.length;
      if (clue !== null && !blocks.every(isBlock))
        throw fault(key, `has a bad clue, number ${i + 1}. Write a list of lengths, or of {"length", "colour"}.`);
      return clue === null
        ? null
        : blocks.filter(({ length }) => length > 0).map(({ length, colour }) => ({ length, colour }));
    });
  });
  const [goal, givens] = ["goal", "givens"].map((key) => {
    const picture = data[key];
    const fits =
      Array.isArray(picture) &&
      picture.length === rows.length &&
      picture.every((row) => typeof row === "string" && row.length === columns.length);
    if (picture && !fits)
      throw fault(key, `must be ${rows.length} strings of ${columns.length} cells. Correct it or remove it.`);
    return fits ? parseGrid(picture, colours) : undefined;
  });
  const metadata = Object.fromEntries(
    Object.entries(data.metadata ?? {}).filter(([, value]) => typeof value === "string"),
  );
  return { width: columns.length, height: rows.length, rows, columns, colours, goal, givens, metadata };
}

export function formatJson({ width, height, rows, columns, colours, goal, givens, metadata }: Puzzle): string {
  const isPlain = colours.length === 2 && colours[1].rgb === "#000000";
  const clues = (side: Puzzle["rows"]): unknown[] =>
    side.map((clue) => (isPlain ? (clue?.map(({ length }) => length) ?? null) : clue));
  const data = {
    version: VERSION,
    metadata,
    width,
    height,
    colours: isPlain ? undefined : colours,
    rows: clues(rows),
    columns: clues(columns),
    goal: goal && formatGrid(goal, colours),
    givens: givens && formatGrid(givens, colours),
  };
  const entries = Object.entries(data).filter(([, value]) => value !== undefined);
  return `{\n${entries.map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(",\n")}\n}\n`;
}
