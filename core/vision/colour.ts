import type { Frame } from "../base/frame.ts";
import { clamp, clipped, type Point, type Rect } from "../base/geometry.ts";

/** Each from 0 to 255. */
export type Rgb = readonly [red: number, green: number, blue: number];

/** A point past the edge gives the nearest pixel. */
export function colourAt(frame: Frame, { x, y }: Point): Rgb {
  const i = (clamp(Math.floor(y), 0, frame.height - 1) * frame.width + clamp(Math.floor(x), 0, frame.width - 1)) * 4;
  return [frame.data[i], frame.data[i + 1], frame.data[i + 2]];
}

/** Each channel's median. */
export function medianOfColours(colours: readonly Rgb[]): Rgb {
  const values = new Uint8Array(colours.length);
  const middle = (channel: number): number => {
    for (let i = 0; i < colours.length; i++) values[i] = colours[i][channel];
    return values.sort()[values.length >> 1];
  };
  return [middle(0), middle(1), middle(2)];
}

const SAMPLES_A_SIDE = 7;

/** The colour of most of a region, whatever thin marks lie on it. */
export function medianColour(frame: Frame, region: Rect): Rgb {
  const { x, y, width, height } = clipped(region, frame);
  const colours: Rgb[] = [];
  for (let row = 0.5; row < SAMPLES_A_SIDE; row++) {
    for (let column = 0.5; column < SAMPLES_A_SIDE; column++) {
      colours.push(
        colourAt(frame, { x: x + (column * width) / SAMPLES_A_SIDE, y: y + (row * height) / SAMPLES_A_SIDE }),
      );
    }
  }
  return medianOfColours(colours);
}

/** Straight-line distance in RGB: 0 to 442. */
export function colourDistance(a: Rgb, b: Rgb): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

/** Brightness, from 0 to 255. */
export function luma([red, green, blue]: Rgb): number {
  return (77 * red + 150 * green + 29 * blue) / 256;
}

/** As WCAG defines it: 1 for the same brightness, and 21 for black on white. */
export function contrastRatio(a: Rgb, b: Rgb): number {
  const [first, second] = [a, b].map((colour) => {
    const [red, green, blue] = colour.map((value) => (value / 255) ** 2.2);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(first / second, second / first);
}

/** 0 for a grey, 255 for a pure hue. */
export function chroma(colour: Rgb): number {
  return Math.max(...colour) - Math.min(...colour);
}

/** As #rrggbb. */
export function toHex(colour: Rgb): string {
  return `#${colour.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}

export const HEX_COLOUR = /^#[0-9a-f]{6}$/i;

/** From #rrggbb. */
export function fromHex(hex: string): Rgb {
  if (!HEX_COLOUR.test(hex)) throw new RangeError(`"${hex}" is not a colour. Write it as #rrggbb.`);
  const value = Number.parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}
