import type { Puzzle } from "../puzzle.ts";
import { parseJson } from "./json.ts";
import { parseNon } from "./non.ts";
import { parseG, parseMk, parseNin } from "./plain.ts";

export type Format = "non" | "xml" | "nin" | "json" | "g" | "mk";

/** All but XML, whose parser is slow to load. */
export const LIGHT_PARSERS: Record<Exclude<Format, "xml">, (text: string) => Puzzle> = {
  non: parseNon,
  nin: parseNin,
  json: parseJson,
  g: parseG,
  mk: parseMk,
};

export function tidied(text: string): string {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

/** By content, and by the file's name only where the content does not say. */
export function detectFormat(text: string, name = ""): Format {
  const start = text.trimStart()[0];
  if (start === "<") return "xml";
  if (start === "{") return "json";
  if (/^[ \t]*(rows|columns)[ \t]*$|^[ \t]*(width|height)[ \t]+\d/im.test(text)) return "non";
  if (/^[ \t]*:/m.test(text)) return "g";
  const ending = name.toLowerCase().match(/\.(non|nin|mk|g|json|xml)$/)?.[1] as Format | undefined;
  if (ending === "nin" || !/^[ \t]*\d+[ \t]+\d+[ \t]*$/m.test(text)) return ending ?? "non";
  return /\d\s*\n#[ \t]*\n/.test(text) || ending === "mk" ? "mk" : "nin";
}
