import sharp from "sharp";
import { seededRandom } from "tapwright/practice";
import { box, picture, words } from "./pictures.js";

/** A pattern that obeys the rules, with its digits renamed. */
export const ANSWER = Array.from(
  { length: 81 },
  (_, i) => "739162845"[(Math.floor(i / 9) * 3 + Math.floor(i / 27) + i) % 9],
).join("");

/** The slow, obvious twin of the solver: counts solutions up to two. */
export function countSolutions(cells) {
  const isPeer = (a, b) =>
    a % 9 === b % 9 ||
    Math.floor(a / 9) === Math.floor(b / 9) ||
    (Math.floor(a / 27) === Math.floor(b / 27) && Math.floor((a % 9) / 3) === Math.floor((b % 9) / 3));
  const fits = (cell, digit) => cells.every((other, i) => other !== digit || i === cell || !isPeer(cell, i));
  if (cells.some((digit, cell) => digit !== "0" && !fits(cell, digit))) return 0;
  const [open] = cells
    .flatMap((digit, cell) =>
      digit === "0" ? { cell, digits: [..."123456789"].filter((other) => fits(cell, other)) } : [],
    )
    .sort((a, b) => a.digits.length - b.digits.length);
  return open
    ? open.digits.reduce(
        (count, digit) => (count > 1 ? count : Math.min(2, count + countSolutions(cells.with(open.cell, digit)))),
        0,
      )
    : 1;
}

export const PUZZLE = seededRandom(1)
  .shuffled([...ANSWER].map((_, cell) => cell))
  .slice(0, 44)
  .reduce((cells, cell) => (countSolutions(cells.with(cell, "0")) === 1 ? cells.with(cell, "0") : cells), [...ANSWER])
  .join("");

export async function printedSudoku({ givens = PUZZLE, angle = 0, dark = false, extra = [] } = {}) {
  const [paper, ink] = dark ? ["#181a20", "#e8e8e8"] : ["#e6e0d2", "#24201c"];
  const rules = Array.from({ length: 10 }, (_, i) => [
    box(79 + i * 50, 120, i % 3 ? 1.5 : 3, 452, ink),
    box(79, 119 + i * 50, 452, i % 3 ? 1.5 : 3, ink),
  ]);
  const digits = [...givens].flatMap((digit, i) =>
    digit === "0" ? [] : words(digit, 105 + (i % 9) * 50, 145 + Math.floor(i / 9) * 50, ink, 34),
  );
  const { width, height, data } = await picture(
    [words("Puzzle 214, 3 stars", 250, 80, ink), ...rules.flat(), ...digits, ...extra],
    { height: 660, paper, font: "roboto" },
  );
  return sharp(data, { raw: { width, height, channels: 4 } })
    .rotate(angle, { background: paper })
    .blur(0.8)
    .jpeg()
    .toBuffer();
}
