import { box } from "../pictures.js";
import { FONTS, line, range, text } from "./damage.js";

const LIQUIDS = ["#e53935", "#1e88e5", "#43a047", "#fdd835", "#8e24aa", "#fb8c00", "#00c8d8", "#f48fb1"];
const THEMES = [
  { paper: "#141a2c", glass: "#c8d0e0" },
  { paper: "#f4f6f8", glass: "#485060" },
  { paper: "#5a3420", glass: "#e0d0c0" },
];
export const STYLES = [
  "plain",
  "balls",
  "hidden",
  "all hidden",
  "icons",
  "heights",
  "any height",
  "banner",
  "curtains",
];

/** Runs of any length, where each tube holds 12 or 20 units. */
function dealRuns(random, colours, capacity) {
  const runs = range(colours).flatMap((colour) => {
    const first = random.int(3, capacity - 3);
    return [first, capacity - first].map((length) => Array(length).fill(colour));
  });
  // Two runs one unit apart make that the largest unit.
  runs.splice(0, 2, Array(5).fill(0), Array(capacity - 5).fill(0));
  const layers = random.shuffled(runs).flat();
  const tubes = range(colours).map((i) => layers.slice(i * capacity, (i + 1) * capacity));
  const hasSliver = tubes.some((tube) => tube.some((layer, i) => layer !== tube[i - 1] && layer !== tube[i + 1]));
  const isOdd = tubes.some((tube) => tube.some((layer, i) => i && layer !== tube[i - 1] && i % 2 && i % 3 && i % 5));
  return hasSliver || !isOdd ? dealRuns(random, colours, capacity) : tubes;
}

function deal(random, style) {
  const colours = random.int(4, 7);
  const usual = style === "any height" ? random.pick([12, 20]) : random.pick([4, 4, 5]);
  const sizes = range(colours + 2).map((i) => (style === "heights" && i < 3 && i !== 1 ? usual + i - 1 : usual));
  const layers = random.shuffled(range(colours).flatMap((colour) => Array(sizes[colour]).fill(colour)));
  const full =
    style === "any height" ? dealRuns(random, colours, usual) : range(colours).map((i) => layers.splice(0, sizes[i]));
  const share = { hidden: 0.5, "all hidden": 1, curtains: 1 }[style] ?? 0;
  const tubes = full.map((tube) =>
    tube.map((colour, i) => (i < tube.length - 1 && random.chance(share) ? "?" : LIQUIDS[colour])),
  );
  return { tubes: [...tubes, [], []], sizes, usual };
}

export function drawWaterSort(random, style) {
  const { tubes, sizes, usual } = deal(random, style);
  const theme = random.pick(THEMES);
  const width = random.int(52, 64);
  const unit =
    style === "balls"
      ? width - 12
      : (width * random.between(2.9, 3.5)) / Math.min(usual, style === "any height" ? usual : 4);
  const [perRow, pitch, rowHeight] = [
    Math.ceil(tubes.length / 2),
    width * random.between(1.4, 1.6),
    (usual + 1) * unit + 90,
  ];
  const shapes = [text("Level 8", 270, 60, 36, theme.glass)];
  for (const [i, tube] of tubes.entries()) {
    const row = Math.floor(i / perRow);
    const x = 270 + ((i % perRow) - ((row ? tubes.length - perRow : perRow) - 1) / 2) * pitch - width / 2;
    const foot = 90 + (row + 1) * rowHeight;
    const top = foot - sizes[i] * unit - 26;
    const round = style === "any height" ? width * 0.15 : width * 0.45;
    for (const [layer, colour] of tube.entries()) {
      const y = foot - 2 - (layer + 1) * unit;
      if (style === "balls") shapes.push(box(x + 6, y, unit, unit - 1, colour, unit / 2));
      else
        shapes.push(
          box(x, y, width, unit + 0.5, colour === "?" ? "#3c3c40" : colour, layer ? 0 : [0, 0, round, round]),
        );
      if (colour === "?") shapes.push(text("?", x + width / 2, y + unit / 2, unit * 0.7, "#ffffff", { bold: true }));
      if (style === "icons")
        shapes.push(
          text("ABCDEFGH"[LIQUIDS.indexOf(colour)], x + width / 2, y + unit / 2, unit * 0.6, "#ffffff", { bold: true }),
        );
    }
    shapes.push({
      kind: "rect",
      x,
      y: top,
      width,
      height: foot - top,
      radius: [0, 0, round, round],
      stroke: theme.glass,
      lineWidth: 3,
    });
    if (style === "curtains" && row === 1 && tube.length)
      shapes.push(
        box(x - 8, top - 6, width + 16, foot - top - 6, "#16705c", 6),
        line(
          [
            [x, top],
            [x + width, top],
          ],
          "#e8c040",
          6,
        ),
      );
  }
  const bottom = 90 + 2 * rowHeight;
  if (style === "banner")
    for (const cell of range(27))
      shapes.push(
        box(
          22 + (cell % 9) * (width - 2),
          bottom + 50 + Math.floor(cell / 9) * 58,
          width - 6,
          54,
          random.pick(LIQUIDS),
          10,
        ),
      );
  const area = { x: 270 - (perRow * pitch) / 2, y: 150, width: perRow * pitch, height: bottom - 150 };
  const options = { width: 540, height: Math.round(bottom) + 260, paper: theme.paper, font: random.pick(FONTS) };
  return { shapes, options, area, truth: { capacity: style === "heights" ? sizes : usual, tubes } };
}
