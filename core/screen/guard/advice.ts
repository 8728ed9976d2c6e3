import { centreOf, contains, type Rect } from "../../base/geometry.ts";
import type { TextLine } from "../../recognition/text/ocr.ts";
import { showsRealPrice, speaksOfAdvert } from "./harms.ts";

/** The lines of a profile that would make the tap which the guard withheld. */
export function ruleAllowing(lines: readonly TextLine[], button: Rect, reason: string): string | undefined {
  const lit = lines.filter(({ dimmed, unread }) => !dimmed && !unread);
  const label = lit.find(({ box }) => contains(box, centreOf(button)));
  if (!label) return undefined;
  const [heading = label] = lit
    .filter((line) => line !== label && /\p{L}{2}/u.test(line.text))
    .sort((a, b) => b.box.height - a.box.height);
  const isAdvert = reason.includes("video") || lit.some(({ text }) => speaksOfAdvert(text));
  return [
    "interrupts:",
    `  - when: { text: ${JSON.stringify(heading.text)} }`,
    `    tap: { text: ${JSON.stringify(label.text)} }`,
    ...(lit.some(({ text }) => showsRealPrice(text)) ? ["    spendRealMoney: true"] : []),
    ...(isAdvert ? ["    watchAdvert: true"] : []),
  ].join("\n");
}
