import type { Puzzle } from "../puzzle.ts";
import { detectFormat, LIGHT_PARSERS, tidied } from "./detect.ts";
import { formatJson } from "./json.ts";
import { formatNon } from "./non.ts";
import { formatNin } from "./plain.ts";
import { formatXml, parseXml } from "./xml.ts";

export const WRITERS = { non: formatNon, xml: formatXml, nin: formatNin, json: formatJson };

/** Reads `.non`, webpbn XML, `.nin`, JSON, `.g` or `.mk`. A `PuzzleError` names the line and the cause. */
export function parsePuzzle(source: string, fileName?: string): Puzzle {
  const text = tidied(source);
  const format = detectFormat(text, fileName);
  return format === "xml" ? parseXml(text) : LIGHT_PARSERS[format](text);
}

/** A file's text. A `PuzzleError` says if the format cannot hold the puzzle. */
export function formatPuzzle(puzzle: Puzzle, format: keyof typeof WRITERS = "non"): string {
  return WRITERS[format](puzzle);
}
