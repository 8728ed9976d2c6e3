import { convertRgbToOklab } from "culori/fn";
import type { Rgb } from "tapwright/vision";

const WEIGHT = { lightness: 0.7, hue: 1.4 };

const known = new WeakMap<Rgb, { l: number; a: number; b: number }>();

function oklab(colour: Rgb): { l: number; a: number; b: number } {
  const lab = known.get(colour) ?? convertRgbToOklab({ r: colour[0] / 255, g: colour[1] / 255, b: colour[2] / 255 });
  known.set(colour, lab);
  return lab;
}

/** How unlike two colours look: about 2 is just noticeable. Lightness counts for less, since gloss and shade change it. */
export function difference(first: Rgb, second: Rgb): number {
  const [p, q] = [oklab(first), oklab(second)];
  return (
    100 *
    Math.sqrt((WEIGHT.lightness * (p.l - q.l)) ** 2 + (WEIGHT.hue * (p.a - q.a)) ** 2 + (WEIGHT.hue * (p.b - q.b)) ** 2)
  );
}

/** A group number for each colour; those linked by differences under `limit` share one. */
export function grouped(colours: readonly Rgb[], limit: number): number[] {
  const groups = colours.map(() => -1);
  let count = 0;
  for (const seed of colours.keys()) {
    if (groups[seed] >= 0) continue;
    const members = [seed];
    groups[seed] = count++;
    for (const member of members) {
      for (const other of colours.keys()) {
        if (groups[other] >= 0 || difference(colours[member], colours[other]) >= limit) continue;
        groups[other] = groups[seed];
        members.push(other);
      }
    }
  }
  return groups;
}
