import fc from "fast-check";
import sharp from "sharp";
import { formatGrid, parseGrid, puzzleFromGrid } from "tapwright/nonogram";
import { seededRandom } from "tapwright/practice";
import { render, standardEyes } from "tapwright/testing";
import { expect, test } from "vitest";
import { drawOn } from "#core/vision/drawing/render";
import { NonogramApp } from "#plugins/nonogram/practice/app";
import { BoardScreen } from "#plugins/nonogram/practice/board-screen";
import { Level } from "#plugins/nonogram/practice/level";
import { DARK } from "#plugins/nonogram/practice/look";
import { readBoard } from "#plugins/nonogram/reader/read-board";
import { boardRows } from "#plugins/nonogram/reports";
import { box, picture } from "../../support/pictures.js";

const { digits } = standardEyes();

const THEMES = [
  { paper: "#ffffff", ink: "#222222", line: "#c8c8c8", thick: "#333333", fill: "#202830", band: "#fff3b0" },
  { paper: "#14161c", ink: "#eeeeee", line: "#3a4050", thick: "#9098a8", fill: "#58a0f0", band: "#283450" },
  { paper: "#f4e9d0", ink: "#5a3010", line: "#c0a880", thick: "#7a5020", fill: "#b05a20", band: "#e8d4a8" },
  {
    paper: "#1c2b55",
    cell: "#ffffff",
    ink: "#ffffff",
    line: "#8894b8",
    thick: "#5068a8",
    fill: "#1890a8",
    cross: "#404860",
    band: "#33488a",
  },
];

/** A board in the style of no particular app, drawn apart from the practice game. */
async function drawnBoard({ seed, width, height, pitch, theme, boxed, font, played }) {
  const random = seededRandom(seed);
  const rows = Array.from({ length: height }, () => "");
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      if (x && random.chance(0.45)) rows[y] += rows[y][x - 1];
      else rows[y] += random.chance(0.68) ? "#" : ".";
  const puzzle = puzzleFromGrid(parseGrid(rows));
  const [rowClues, columnClues] = [puzzle.rows, puzzle.columns].map((side) =>
    side.map((clue) => clue.map(({ length }) => length)),
  );
  const [across, down] = [rowClues, columnClues].map((side) => Math.max(1, ...side.map((clue) => clue.length)));
  const [left, top, size] = [(across + 1) * pitch, (down + 1) * pitch, pitch * 0.58];
  const cells = formatGrid(puzzle.goal).map((row) =>
    [...row].map((cell) => (played && random.chance(0.4) ? cell.replace(".", "x") : ".")).join(""),
  );
  const shapes = [box(pitch, top + 2 * pitch, (across + width) * pitch, pitch, theme.band)];
  if (theme.cell) shapes.push(box(left, top, width * pitch, height * pitch, theme.cell));
  const places = [];
  const write = (text, x, y, align) => shapes.push({ kind: "text", text, x, y, size, fill: theme.ink, align });
  rowClues.forEach((clue, y) => {
    const numbers = clue.length ? clue : [0];
    places.push({ x: left - pitch * 0.5, y: top + (y + 0.5) * pitch });
    if (boxed)
      for (const [i, number] of numbers.entries())
        write(String(number), left - (numbers.length - i - 0.5) * pitch, top + (y + 0.5) * pitch);
    else write(numbers.join(" "), left - pitch * 0.3, top + (y + 0.5) * pitch, "right");
  });
  columnClues.forEach((clue, x) => {
    const numbers = clue.length ? clue : [0];
    places.push({ x: left + (x + 0.5) * pitch, y: top - pitch * 0.5 });
    for (const [i, number] of numbers.entries())
      write(
        String(number),
        left + (x + 0.5) * pitch,
        top - pitch * 0.5 - (numbers.length - i - 1) * pitch * (boxed ? 1 : 0.7),
      );
  });
  cells.forEach((row, y) => {
    for (const [x, cell] of [...row].entries()) {
      const at = { x: left + (x + 0.5) * pitch, y: top + (y + 0.5) * pitch };
      if (cell === "#") shapes.push(box(at.x - pitch / 2, at.y - pitch / 2, pitch, pitch, theme.fill));
      if (cell === "x")
        for (const side of [1, -1])
          shapes.push({
            kind: "path",
            stroke: theme.cross ?? theme.ink,
            lineWidth: pitch / 14,
            points: [-0.25, 0.25].map((d) => ({ x: at.x + side * d * pitch, y: at.y + d * pitch })),
          });
    }
  });
  const rule = (i) => (i >= 0 && i % 5 === 0 ? [2, theme.thick] : [1, theme.line]);
  for (let x = boxed ? -across : 0; x <= width; x++)
    shapes.push(
      box(
        left + x * pitch - rule(x)[0] / 2,
        boxed && x >= 0 ? pitch : top,
        rule(x)[0],
        (height + (boxed && x >= 0 ? down : 0)) * pitch,
        rule(x)[1],
      ),
    );
  for (let y = boxed ? -down : 0; y <= height; y++)
    shapes.push(
      box(
        boxed && y >= 0 ? pitch : left,
        top + y * pitch - rule(y)[0] / 2,
        (width + (boxed && y >= 0 ? across : 0)) * pitch,
        rule(y)[0],
        rule(y)[1],
      ),
    );
  const frame = await picture(shapes, {
    width: left + (width + 1) * pitch,
    height: top + (height + 2) * pitch,
    paper: theme.paper,
    font,
  });
  return { frame, rows: rowClues, columns: columnClues, cells, places };
}

const boards = (largest) =>
  fc.record({
    seed: fc.nat(),
    width: fc.integer({ min: 5, max: largest }),
    height: fc.integer({ min: 5, max: largest }),
    pitch: fc.integer({ min: 20, max: 44 }),
    theme: fc.constantFrom(...THEMES),
    boxed: fc.boolean(),
    font: fc.constantFrom("inter", "roboto", "nunito"),
    played: fc.boolean(),
  });

test("reads boards from 5x5 to 30x30, square or not, in any theme, boxed or not, with a highlighted row", () =>
  fc.assert(
    fc.asyncProperty(boards(30), async (style) => {
      const { frame, rows, columns, cells } = await drawnBoard(style);
      expect(readBoard(frame, digits)).toMatchObject({ kind: "found", value: { rows, columns, cells } });
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 40), endOnFailure: true },
  ));

const DAMAGE = {
  async blur(frame, area, amount) {
    const image = () => sharp(frame.data, { raw: { width: frame.width, height: frame.height, channels: 4 } });
    const [left, top, width, height] = [area.x, area.y, area.width, area.height].map(Math.round);
    const patch = await image()
      .extract({ left, top, width, height })
      .blur(1 + amount * width * 0.2)
      .png()
      .toBuffer();
    return {
      ...frame,
      data: await image()
        .composite([{ input: patch, left, top }])
        .raw()
        .toBuffer(),
    };
  },
  smudge: (frame, { x, y, width }, amount, theme) =>
    drawOn(frame, [
      box(
        x + width * amount * 0.5,
        y + width * (0.6 - amount * 0.5),
        width * 0.45,
        width * 0.3,
        `${theme.ink}c0`,
        width,
      ),
    ]),
  cover: (frame, { x, y, width, height }, amount, theme) =>
    drawOn(frame, [
      box(x, y, width, height * (0.4 + amount * 0.6), amount > 0.5 === x % 2 < 1 ? theme.paper : "#d04070"),
    ]),
};

test("with one clue blurred, smudged or covered, it gives the true puzzle, hides the line, or refuses", async () => {
  const outcomes = { whole: 0, hidden: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(
      boards(15),
      fc.nat(),
      fc.constantFrom("blur", "smudge", "cover"),
      fc.nat(100),
      async (style, pick, damage, percent) => {
        const { frame, rows, columns, places } = await drawnBoard(style);
        const { x, y } = places[pick % places.length];
        const reach = style.pitch * 0.42;
        const reading = readBoard(
          await DAMAGE[damage](
            frame,
            { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach },
            percent / 100,
            style.theme,
          ),
          digits,
        );
        if (reading.kind !== "found") return void outcomes.refused++;
        const [read, truth] = [
          [...reading.value.rows, ...reading.value.columns],
          [...rows, ...columns],
        ];
        outcomes[read.includes(null) ? "hidden" : "whole"]++;
        expect(read.map((clue, line) => clue ?? truth[line])).toEqual(truth);
      },
    ),
    { seed: 2, numRuns: Number(process.env.RUNS ?? 60), endOnFailure: true },
  );
  expect(Math.min(...Object.values(outcomes)), JSON.stringify(outcomes)).toBeGreaterThan(0);
});

test.each(THEMES)("a line of stars is blank cells, not boxed clues, on $paper", async (theme) => {
  const { frame, rows, columns, cells, places } = await drawnBoard({
    seed: 1,
    width: 5,
    height: 5,
    pitch: 80,
    theme,
    font: "inter",
  });
  const star = ({ x }) => ({
    kind: "path",
    closed: true,
    fill: "#f5b800",
    points: Array.from({ length: 10 }, (_, i) => ({
      x: x + Math.sin((i * Math.PI) / 5) * (i % 2 ? 16 : 32),
      y: places[0].y - Math.cos((i * Math.PI) / 5) * (i % 2 ? 16 : 32),
    })),
  });
  expect(readBoard(await drawOn(frame, places.slice(-3).map(star)), digits).value).toMatchObject({
    rows,
    columns,
    cells,
  });
});

test("a timer just above the clues is no part of them", async () => {
  const { frame, rows, columns } = await drawnBoard({
    seed: 1,
    width: 6,
    height: 6,
    pitch: 60,
    theme: THEMES[0],
    font: "inter",
  });
  const { lattice } = readBoard(frame, digits).value;
  const shortest = columns.findIndex((clue) => clue.length === 1);
  const at = { x: lattice.xs[shortest] + 30, y: lattice.ys[0] - 30 - 60 };
  const timed = await drawOn(frame, [{ kind: "text", text: "3:27", ...at, size: 26, fill: "#222222" }]);
  expect(readBoard(timed, digits).value).toMatchObject({ rows, columns });
});

test("a grid with no clues is no board", async () => {
  const lines = Array.from({ length: 11 }, (_, i) => [
    box(100 + i * 40, 100, 2, 400, "#444444"),
    box(100, 100 + i * 40, 400, 2, "#444444"),
  ]);
  expect(readBoard(await picture(lines.flat()), digits)).toMatchObject({ kind: "absent" });
});

const FEW_BRIGHT_DIGITS = {
  "all but one row's clues faded"() {
    const level = new Level(5, seededRandom(3));
    for (let cell = 0; cell < level.answer.lastIndexOf("#"); cell++) if (level.answer[cell] === "#") level.mark(cell);
    return level;
  },
  "three clues under bright ice"() {
    const level = new Level(10, seededRandom(3));
    for (const line of [5, 7, 9]) level.frozen.add(line);
    return level;
  },
};

test.each(Object.keys(FEW_BRIGHT_DIGITS))("a dark board with %s is not taken for a dimmed one", async (name) => {
  const game = new NonogramApp({ seed: 41, surprises: false });
  Object.assign(game.look, DARK, { spent: "#606880" });
  const level = FEW_BRIGHT_DIGITS[name]();
  game.show(new BoardScreen(game, { title: "Level 1", level }));
  const frame = await render(game.draw(5000));
  const shaded = await drawOn(frame, [box(0, 0, frame.width, frame.height, "rgba(0,0,0,0.5)")]);
  expect(readBoard(frame, digits).value.dimmed).toBe(false);
  expect(readBoard(shaded, digits).value?.dimmed).not.toBe(false);
});

test("a covered cell keeps its place in a printed board", () => {
  expect(boardRows(["#?.", "x.#"])).toEqual(["██? · ", "╳ · ██"]);
});
