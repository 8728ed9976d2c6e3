import {
  BLACK_AND_WHITE,
  type Block,
  type Colour,
  type Grid,
  MAX_COLOURS,
  MAX_SIDE,
  PuzzleError,
  STOCK_COLOURS,
} from "../puzzle.ts";

/** `line` counts from 1. */
export function faultAt(line: number, problem: string): PuzzleError {
  return new PuzzleError(problem.includes("past the limit") ? "too-large" : "bad-puzzle", `line ${line}: ${problem}`);
}

export function sideFrom(text: string | undefined, what: string, line: number): number {
  if (!/^\d+$/.test(text ?? "") || Number(text) < 1)
    throw faultAt(line, `the ${what} is "${(text ?? "").slice(0, 20)}". Give a whole number above 0.`);
  if (Number(text) > MAX_SIDE)
    throw faultAt(line, `a ${what} of ${text} is past the limit of ${MAX_SIDE}. Use a smaller puzzle.`);
  return Number(text);
}

/** Counted before parsing, so that a file past the limit is refused at once and in little memory. */
export function requireAtMost(text: string, marker: string, most: number): void {
  let at = -1;
  for (let count = 0; count <= most; count++) {
    at = text.indexOf(marker, at + 1);
    if (at < 0) return;
  }
  throw faultAt(
    text.slice(0, at).split("\n").length,
    `it has so many lines that it is past the limit of ${MAX_SIDE} by ${MAX_SIDE}. Use a smaller puzzle.`,
  );
}

/** Clues, a goal, a saved grid and blank lines between them all. */
const MOST_LINES = 20 * MAX_SIDE;

export function linesIn(text: string): string[] {
  requireAtMost(text, "\n", MOST_LINES);
  return text.replace(/\n$/, "").split("\n");
}

/** The colours of a file, numbered as they first appear. */
export class Palette {
  readonly #keys: string[] = [];
  readonly #declared = new Map<string, Partial<Colour>>();

  declare(key: string, colour: Partial<Colour>, line: number): void {
    this.#declared.set(key, colour);
    this.numberOf(key, line);
  }

  has(key: string): boolean {
    return this.#keys.includes(key);
  }

  /** The key "" is plain black. */
  numberOf(key: string, line: number): number {
    if (!this.has(key)) this.#keys.push(key);
    if (this.#keys.length > MAX_COLOURS)
      throw faultAt(line, `its colours are past the limit of ${MAX_COLOURS}. Merge some.`);
    return this.#keys.indexOf(key) + 1;
  }

  colours(background: Partial<Colour> = {}): readonly Colour[] {
    const own = this.#keys.map((key, i) => ({
      letter: key,
      rgb: key ? STOCK_COLOURS[i % STOCK_COLOURS.length] : "#000000",
      ...this.#declared.get(key),
    }));
    if (own.length < 2 && (own[0]?.rgb ?? "#000000") === "#000000") return BLACK_AND_WHITE;
    // Each needs a letter of its own, and ".", "?" and the digits mean other things.
    const isFit = (letter: string, i: number): boolean =>
      /^[^\s\d.?,"]$/.test(letter) && own.findIndex((other) => other.letter === letter) === i;
    const spare = [..."#abcdefghijklmnopqrstuvwxyzABCDEF"].filter(
      (letter) => !own.some((other) => other.letter === letter),
    );
    return [
      { ...BLACK_AND_WHITE[0], ...background, letter: "." },
      ...own.map((colour, i) => ({
        ...colour,
        letter: isFit(colour.letter, i) ? colour.letter : (spare.shift() as string),
      })),
    ];
  }
}

/** "3,1", "3 1" or, where there is a palette, "3a,1b". */
function clueFrom(text: string, line: number, palette?: Palette): Block[] {
  const entries = text.split(/[\s,;]+/).filter(Boolean);
  if (entries.length > MAX_SIDE)
    throw faultAt(line, `its clue is past the limit of ${MAX_SIDE} numbers. Use a smaller puzzle.`);
  return entries.flatMap((entry) => {
    const [, digits, key] = entry.match(palette ? /^(\d{1,6})([^\d]?)$/ : /^(\d{1,6})()$/) ?? [];
    if (!digits)
      throw faultAt(
        line,
        `"${entry.slice(0, 20)}" is not a block's length. Write whole numbers, apart by commas or spaces.`,
      );
    return Number(digits) ? { length: Number(digits), colour: palette?.numberOf(key, line) ?? 1 } : [];
  });
}

/** Blank lines count as empty clues only where the count needs them. */
export function cluesFrom(
  lines: { text: string; line: number }[],
  count: number | undefined,
  what: string,
  line: number,
  palette?: Palette,
): Block[][] {
  const written = lines.filter(({ text }) => text.trim());
  const [first, last] = [lines.indexOf(written[0]), lines.indexOf(written[written.length - 1])];
  // Blank lines at the end may only part the sections, so those at the start are counted first.
  const start = count === undefined ? 0 : Math.max(0, last + 1 - count);
  const needsBlanks = count !== undefined && written.length < count && start <= first;
  let chosen = written;
  if (needsBlanks) chosen = lines.slice(start, start + count);
  else if (!written.length) chosen = lines.slice(0, count);
  if (count !== undefined && chosen.length !== count)
    throw faultAt(
      written[count]?.line ?? line,
      `there are ${written.length} clues for ${count} ${what}. Give one for each, with 0 for an empty line.`,
    );
  if (count === undefined) sideFrom(String(chosen.length), `number of ${what}`, line);
  return chosen.map(({ text, line }) => clueFrom(text, line, palette));
}

export function gridFrom(masks: number[], width: number, height: number, what: string, line: number): Grid {
  if (masks.length !== width * height)
    throw faultAt(line, `the ${what} has ${masks.length} cells, not ${width * height}. Correct it or remove it.`);
  return { width, height, cells: Int32Array.from(masks) };
}
