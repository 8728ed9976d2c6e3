import type { Size } from "../../base/geometry.ts";
import type { Wording } from "./wording.ts";

/** The narrowest and the widest that each kind of character is, in heights of its line. */
const WIDTHS = { narrow: [0.18, 0.85], wide: [0.5, 1.4], number: [0.18, 9] };
/** Room for margins and an icon. */
const SLACK = 2.5;
export const WIDE = /[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}]/u;

function widthsOf(sign: string): number[] {
  if (sign === "#") return WIDTHS.number;
  return WIDE.test(sign) ? WIDTHS.wide : WIDTHS.narrow;
}

/** Whether a line of this shape could say the wording, which is far cheaper to tell than what it says. */
export function couldSay({ width, height }: Size, wording: Wording): boolean {
  if (wording instanceof RegExp) return true;
  return [wording].flat().some((phrase) => {
    let [least, most] = [0, SLACK];
    for (const sign of phrase) {
      const [narrowest, widest] = widthsOf(sign);
      if (/[\p{L}\p{N}#]/u.test(sign)) least += narrowest;
      most += widest;
    }
    return width >= least * height && width <= most * height;
  });
}
