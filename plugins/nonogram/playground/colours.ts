import { type Puzzle, STOCK_COLOURS } from "../engine/puzzle.ts";

const STOCK_NAMES = ["navy", "red", "blue", "green", "yellow", "purple", "orange", "teal", "pink", "brown"];

export function nameOfColour({ colours }: Puzzle, colour: number): string {
  const { name, rgb } = colours[colour];
  // Many files name a colour by a code, such as "b313131". The palette shows its number.
  const word = name && /^\p{L}[\p{L} -]{2,}$/u.test(name) && !/^[a-f]{6,}$/i.test(name) ? name : undefined;
  return word ?? STOCK_NAMES[STOCK_COLOURS.indexOf(rgb)] ?? `colour ${colour}`;
}

/** A background, with the ink that can be read on it. */
export function onColour(rgb: string): { background: string; color: string } {
  return { background: rgb, color: Number.parseInt(rgb.slice(3, 5), 16) > 150 ? "#000" : "#fff" };
}
