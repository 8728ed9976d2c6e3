import { colorsNamed, parseHex } from "culori/fn";
import { fromHex, toHex } from "tapwright/vision";
import { difference } from "./reader/perception.ts";

/** How a colour of a level is told to a person. No two of one level share a name or a short form. */
export interface ColourName {
  name: string;
  short: string;
  hex?: string;
}

/** Each with its three letters, and a shade that people mean by it. Some names have several. */
const EVERYDAY: ColourName[] = [
  ["red", "red", "#d42a25"],
  ["maroon", "mar", "#7a1420"],
  ["pink", "pnk", "#f278a0"],
  ["pink", "pnk", "#f08ce6"],
  ["magenta", "mag", "#e020c8"],
  ["orange", "org", "#f08a28"],
  ["amber", "amb", "#f7b446"],
  ["brown", "brn", "#96694b"],
  ["brown", "brn", "#7d4a1e"],
  ["tan", "tan", "#d8b888"],
  ["yellow", "yel", "#f5dc3c"],
  ["olive", "oli", "#7c8c18"],
  ["lime", "lim", "#8cdc32"],
  ["mint", "mnt", "#96f0c3"],
  ["green", "grn", "#41c35a"],
  ["green", "grn", "#1e8232"],
  ["teal", "tea", "#148286"],
  ["cyan", "cya", "#32dce6"],
  ["sky blue", "sky", "#64aaeb"],
  ["blue", "blu", "#2846d8"],
  ["navy", "nvy", "#141e6e"],
  ["purple", "pur", "#7d2da5"],
  ["lilac", "lil", "#be9bf0"],
  ["white", "wht", "#f5f5f5"],
  ["grey", "gry", "#828282"],
  ["black", "blk", "#1e1e1e"],
].map(([name, short, hex]) => ({ name, short, hex }));

const FURTHEST_NAME = 16;

function hexOf(colour: string): string | undefined {
  const parsed = colour.startsWith("#") ? parseHex(colour) : undefined;
  if (parsed) return toHex([parsed.r * 255, parsed.g * 255, parsed.b * 255]);
  const word = colour.toLowerCase().replace(/[\s_-]/g, "") as keyof typeof colorsNamed;
  return Object.hasOwn(colorsNamed, word) ? `#${colorsNamed[word].toString(16).padStart(6, "0")}` : undefined;
}

/** Words keep their names. Colours that were read from pixels get everyday ones, the closest fits first. */
export function namesFor(colours: readonly string[]): Map<string, ColourName> {
  const all = [...new Set(colours)].sort();
  const names = new Map<string, ColourName>();
  const isTaken = (key: "name" | "short", value: string): boolean =>
    [...names.values()].some((other) => other[key] === value);
  const give = (colour: string, name: string): void => {
    let short = EVERYDAY.find((everyday) => everyday.name === name)?.short ?? name.slice(0, 3);
    for (let count = 2; isTaken("short", short); count++) short = name.slice(0, 3 - String(count).length) + count;
    names.set(colour, { name, short, hex: hexOf(colour) });
  };
  const fromPixels = all.filter((colour) => colour.startsWith("#") && hexOf(colour));
  for (const word of all.filter((colour) => !fromPixels.includes(colour)))
    give(word, word.replace(/\p{Cc}/gu, "\ufffd"));
  const fits = fromPixels.flatMap((colour) =>
    EVERYDAY.map(({ name, hex }) => ({
      colour,
      name,
      gap: difference(fromHex(hexOf(colour) as string), fromHex(hex as string)),
    })),
  );
  fits.sort((a, b) => a.gap - b.gap);
  for (const { colour, name, gap } of fits) {
    if (names.has(colour) || (isTaken("name", name) && gap < FURTHEST_NAME)) continue;
    // A second orange is better told as that than as some far colour.
    const nearest = fits.find((fit) => fit.colour === colour)?.name as string;
    let distinct = gap < FURTHEST_NAME ? name : nearest;
    for (let count = 2; isTaken("name", distinct); count++) distinct = `${nearest} ${count}`;
    give(colour, distinct);
  }
  return names;
}
