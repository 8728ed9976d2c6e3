import { existsSync } from "node:fs";
import fc from "fast-check";
import { play, standardEyes } from "tapwright/testing";
import { expect, test } from "vitest";
import { solve } from "#plugins/sudoku/engine/solve";
import { PuzzleLines } from "#plugins/sudoku/engine/text";
import sudoku from "#plugins/sudoku/index";
import { proveGivens } from "#plugins/sudoku/reader/checksum";
import { findPad } from "#plugins/sudoku/reader/pad";
import { bot } from "../support/cli.js";
import { folderWith } from "../support/machine.js";
import { box, picture, words } from "../support/pictures.js";
import { ANSWER, countSolutions, PUZZLE, printedSudoku } from "../support/sudoku.js";

const ROWS = PUZZLE.replaceAll("0", ".").match(/.{9}/g);
const parse = (text, lines = new PuzzleLines()) => [
  ...text.split("\n").flatMap((line) => lines.add(line)),
  ...lines.end(),
];

test("the solver tells none, one and many apart as plain backtracking does", () =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(80), fc.constantFrom(..."000000000000159")), { maxLength: 25, size: "max" }),
      (edits) => {
        const cells = edits.reduce((all, [cell, digit]) => all.with(cell, digit), [...PUZZLE]);
        const { solutions, grid } = solve(cells.join(""));
        expect(solutions).toBe([0, 1, "many"][countSolutions(cells)]);
        if (grid)
          expect([countSolutions([...grid]), cells.every((digit, i) => digit === "0" || digit === grid[i])]).toEqual([
            1,
            true,
          ]);
      },
    ),
    { seed: 1, numRuns: 150 },
  ));

test.each([
  ["a line with underscores and a rating", `${PUZZLE.replaceAll("0", "_")}  # easy`],
  ["an .sdk file", `#A Author\n[Puzzle]\n${ROWS.join("\n")}\n[State]\n${ROWS.join("\n")}`],
  ["an .ss file", ROWS.map((row, i) => `${i % 3 ? "" : "-----------\n"}${row.match(/.../g).join("|")}`).join("\n")],
  [
    "a titled grid with rules",
    `Puzzle 12\n${ROWS.map((row, i) => `${i % 3 ? "" : "+-------+-------+\n"}| ${[...row].join(" ")} |`).join("\n")}`,
  ],
  ["CSV with empty fields", ROWS.map((row) => [...row].join(",").replaceAll(".", "")).join("\n")],
  ["a spreadsheet's tabs", ROWS.map((row) => [...row].join("\t").replaceAll(".", "")).join("\n")],
  [
    "CSV between a title and empty rows",
    `Sudoku,,,,,,,,\n,,,,,,,,\n${ROWS.map((row) => [...row].join(",")).join("\n")}\n,,,,,,,,`,
  ],
  ["CSV of puzzles and solutions", `quizzes,solutions\n${PUZZLE},${ANSWER}`],
])("reads %s", (_, text) => {
  expect(parse(text).map(({ givens }) => givens)).toEqual([PUZZLE]);
});

test("any text gives puzzles of 81 digits or faults with their lines", () =>
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(..."12.0,|-x \t\n", `${ROWS[0]}\n`), maxLength: 200, size: "max" }),
      (text) => parse(text).every(({ givens, fault, line }) => line > 0 && (fault || /^\d{81}$/.test(givens))),
    ),
    { seed: 2 },
  ));

test("a list gets a line for each puzzle; a clash names both cells, and a bad line its number", async () => {
  const { status, lines } = await bot([
    "solve",
    "sudoku",
    folderWith({ l: [PUZZLE, `55${"0".repeat(79)}`, PUZZLE.slice(1), "0".repeat(81)].join("\r\n") })("l"),
    "--json",
  ]);
  expect([status, lines]).toMatchObject([
    1,
    [
      { solutions: 1, grid: ANSWER },
      { solutions: 0, reason: expect.stringContaining("row 1, column 1 and row 1, column 2") },
      { error: { message: expect.stringContaining(":3: it has 80 cells") } },
      { solutions: "many" },
    ],
  ]);
});

test("reads a page on its side, upside down, or dark with pencil marks, and draws the answer", async () => {
  const blank = PUZZLE.indexOf("0");
  const pencil = [words("5", 105 + (blank % 9) * 50, 145 + Math.floor(blank / 9) * 50, "#c0c0c0", 14)];
  const path = folderWith({
    a: await printedSudoku({ angle: 97 }),
    b: await printedSudoku({ angle: 168 }),
    c: await printedSudoku({ dark: true, extra: pencil }),
  });
  const { lines } = await bot(["read", "sudoku", path("a"), path("b"), path("c"), "--json"]);
  expect(lines.map(({ givens }) => givens)).toEqual([PUZZLE, PUZZLE, PUZZLE]);
  expect(Math.hypot(lines[2].corners[1][0] - 530, lines[2].corners[1][1] - 120)).toBeLessThan(5);
  await bot(["solve", "sudoku", path("a"), "--out", path("out.png")]);
  expect((await bot(["read", "sudoku", path("out.png"), "--json"])).lines[0].givens).toBe(ANSWER);
  expect(existsSync(path("a"))).toBe(true);
});

test("the rules repair a close misread, and name a cell that they cannot settle", () => {
  const costs = [...PUZZLE].map((given) =>
    Array.from({ length: 10 }, (_, digit) => (digit === Number(given) ? 0 : 30)),
  );
  const [first, second] = [...PUZZLE].flatMap((digit, cell) => (digit === "0" ? [] : cell));
  const blank = PUZZLE.indexOf("0");
  expect(proveGivens(costs.with(first, costs[first].with(PUZZLE[first], 2).with(PUZZLE[second], 0)))).toEqual({
    givens: PUZZLE,
  });
  expect(proveGivens(costs.with(blank, costs[blank].with(ANSWER[blank], 0.5))).doubt).toContain(
    `row 1, column ${blank + 1}`,
  );
});

test.each([
  [1, "pad"],
  [3, "keys"],
])("plays practice game %d by %s with no mistake", async (seed, entry) => {
  const game = await sudoku.practice({ seed, surprises: true });
  expect([(await play(sudoku, { practice: game }, { count: 2, options: { entry } })).error, game.score]).toEqual([
    undefined,
    { solved: 2, mistakes: 0 },
  ]);
});

test.each([
  ["above", 470, 230],
  ["below", 440, 450],
  ["beside", 570, 330],
])("a stray digit %s the pad is not one of its keys", async (_, x, y) => {
  const placeOf = (digit) => [410 + ((digit - 1) % 3) * 55, 280 + Math.floor((digit - 1) / 3) * 55];
  const keys = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  const frame = await picture([...keys.map((digit) => words(`${digit}`, ...placeOf(digit))), words("5", x, y)]);
  const pad = findPad(frame, { x: 10, y: 150, width: 360, height: 360 }, standardEyes().digits);
  expect([...pad.keys()].sort()).toEqual(keys);
  expect(Math.hypot(pad.get(5).x - placeOf(5)[0], pad.get(5).y - placeOf(5)[1])).toBeLessThan(20);
});

test("a puzzle that a spreadsheet turned into a number is named as that", () => {
  expect(parse("5.30070000600195E+80")).toEqual([{ line: 1, fault: expect.stringContaining("spreadsheet") }]);
});

test("reads a screenshot whose grid has faint lines and no border", async () => {
  const rules = Array.from({ length: 8 }, (_, i) => [
    box(90 + i * 60, 100, 1, 540, "#dcdcdc"),
    box(30, 160 + i * 60, 540, 1, "#dcdcdc"),
  ]);
  const digits = [...PUZZLE].flatMap((digit, i) =>
    digit === "0" ? [] : words(digit, 60 + (i % 9) * 60, 130 + Math.floor(i / 9) * 60, "#222222", 46),
  );
  const { fields } = await sudoku.read(await picture([...rules.flat(), ...digits]), standardEyes());
  expect(fields.givens).toBe(PUZZLE);
  expect(Math.hypot(fields.corners[0][0] - 30, fields.corners[0][1] - 100)).toBeLessThan(3);
});

test("--timeout ends a long search", async () => {
  // It has no solution, and few clues to show that.
  const sparse = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
  const { status, lines } = await bot([
    "solve",
    "sudoku",
    folderWith({ p: sparse })("p"),
    "--timeout",
    "0.01",
    "--json",
  ]);
  expect([status, lines[0].error.code]).toEqual([1, "timeout"]);
});
