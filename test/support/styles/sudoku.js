import { solve } from "#plugins/sudoku/engine/solve";
import { box } from "../pictures.js";
import { FONTS, line, range, text } from "./damage.js";

const THEMES = [
  {
    paper: "#ffffff",
    tile: "#e4eef8",
    ink: "#26324a",
    entry: "#1f66d0",
    rule: "#c3c9d6",
    glow: "#ffffff",
    lit: "#c8b078",
  },
  {
    paper: "#16181f",
    tile: "#2a3040",
    ink: "#e8ecf4",
    entry: "#8dbbff",
    rule: "#464c5e",
    glow: "#101010",
    lit: "#e8d070",
  },
  {
    paper: "#f0e2c4",
    tile: "#fbf3e0",
    ink: "#3a2410",
    entry: "#a03018",
    rule: "#b89c70",
    glow: "#ffffff",
    lit: "#b89050",
  },
];
export const STYLES = [
  "plain",
  "pencil marks",
  "glowing",
  "entries",
  "wrong entry",
  "tiles",
  "crease",
  "answer beside",
];

function deal(random) {
  const seed = range(81).map(() => 0);
  for (const corner of [0, 30, 60])
    for (const [i, digit] of random.shuffled(range(9)).entries())
      seed[corner + Math.floor(i / 3) * 9 + (i % 3)] = digit + 1;
  const answer = solve(seed.join("")).grid;
  // More givens than it needs, so that one can go missing and leave a puzzle with one solution.
  let givens = [...answer];
  for (const cell of random.shuffled(range(81)).slice(0, 44))
    if (solve(givens.with(cell, "0").join("")).solutions === 1) givens = givens.with(cell, "0");
  return { answer, givens };
}

function ruled({ x, y, width }, theme) {
  const at = (i) => (i * width) / 9;
  const pair = (i, thickness, colour) => [
    box(x + at(i) - thickness / 2, y, thickness, width, colour),
    box(x, y + at(i) - thickness / 2, width, thickness, colour),
  ];
  return [...range(10).flatMap((i) => pair(i, 1, theme.rule)), ...[0, 3, 6, 9].flatMap((i) => pair(i, 2.5, theme.ink))];
}

export function drawSudoku(random, style) {
  const { answer, givens } = deal(random);
  const theme = random.pick(THEMES);
  const pitch = random.int(44, 66);
  const area = { x: 30, y: 90, width: 9 * pitch, height: 9 * pitch };
  const size = pitch * random.between(0.55, 0.8);
  const shapes = [];
  const wrong = style === "wrong entry" ? givens.indexOf("0", 20) : -1;
  if (wrong >= 0) givens[wrong] = String((Number(answer[wrong]) % 9) + 1);
  for (const [cell, digit] of givens.entries()) {
    const [x, y] = [area.x + ((cell % 9) + 0.5) * pitch, area.y + (Math.floor(cell / 9) + 0.5) * pitch];
    const glows = style === "glowing" && digit === "2";
    if (style === "tiles")
      shapes.push(box(x - pitch * 0.45, y - pitch * 0.45, pitch * 0.9, pitch * 0.9, theme.tile, 7));
    if (glows || cell === wrong)
      shapes.push(box(x - pitch / 2, y - pitch / 2, pitch, pitch, glows ? theme.lit : theme.tile));
    const isEntry = style === "entries" && random.chance(0.3);
    let ink = isEntry ? theme.entry : theme.ink;
    if (glows) ink = theme.glow;
    if (cell === wrong) ink = "#f07080";
    if (digit !== "0")
      shapes.push(text(digit, x, y, isEntry ? size * 0.9 : size, ink, { bold: style === "entries" && !isEntry }));
    else if (style === "pencil marks")
      for (const mark of range(9).filter(() => random.chance(0.35)))
        shapes.push(
          text(
            mark + 1,
            x + ((mark % 3) - 1) * pitch * 0.29,
            y + (Math.floor(mark / 3) - 1) * pitch * 0.29,
            pitch * 0.3,
            theme.ink,
          ),
        );
  }
  if (style !== "tiles") shapes.push(...ruled(area, theme));
  if (style === "crease")
    shapes.push(
      line(
        [
          [0, area.y + random.between(0, area.height)],
          [700, area.y + random.between(0, area.height)],
        ],
        "rgba(90,90,90,0.18)",
        4,
      ),
    );
  if (style === "answer beside") {
    const small = { x: area.x, y: area.y + area.height + 40, width: area.width * 0.5 };
    const step = small.width / 9;
    shapes.push(
      ...ruled(small, theme),
      ...[...deal(random).answer].map((digit, i) =>
        text(
          digit,
          small.x + ((i % 9) + 0.5) * step,
          small.y + (Math.floor(i / 9) + 0.5) * step,
          step * 0.7,
          theme.ink,
        ),
      ),
    );
  }
  const options = {
    width: area.width + 60,
    height: Math.round(area.height * 1.6) + 120,
    paper: theme.paper,
    font: random.pick(FONTS),
  };
  return { shapes, options, area, truth: { givens: givens.join("") } };
}
