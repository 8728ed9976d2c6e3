import { readFileSync } from "node:fs";
import fc from "fast-check";
import { formatGrid, formatPuzzle, generate, parsePuzzle, puzzleFromPicture, solve } from "tapwright/nonogram";
import { loadImage } from "tapwright/vision";
import { expect, test } from "vitest";
import { bot, startBot } from "../../support/cli.js";
import { folderWith, until } from "../../support/machine.js";

const SMALL = 'title "<b>L</b>"\nwidth 2\nheight 3\n\nrows\n1\n0\n2\n\ncolumns\n1,1\n1\n';
const answerOf = (text, name) => formatGrid(solve(parsePuzzle(text, name)).grids[0]);

test.each(["non", "xml", "json"])("%s keeps clues, colours, goal, revealed cells and metadata", (format) => {
  for (const colours of [1, 3]) {
    const puzzle = {
      ...generate({ width: 9, height: 7, fill: 0.25, colours, seed: 4 }),
      metadata: { title: 'A "b" & <c>', by: "Zoë" },
    };
    const read = parsePuzzle(formatPuzzle(puzzle, format));
    expect({ ...read, colours: read.colours.map(({ rgb }) => rgb) }).toEqual({
      ...puzzle,
      colours: puzzle.colours.map(({ rgb }) => rgb),
    });
  }
});

test.each([
  ["a blank for an empty line", SMALL.replace("\n0\n", "\n\n"), "a.non"],
  ["stray blank lines and CRLF", SMALL.replaceAll("\n", "\r\n\r\n"), "a.txt"],
  [".nin", "2 3\n1\n0\n2\n1 1\n1\n", "a.nin"],
  [".mk", "3 2\n1\n\n2\n#\n1 1\n1\n", "a.mk"],
  [".g", "A title\n: rows\n1\n0\n2\n: columns\n1 1\n1\n: end\n", "a.g"],
])("reads %s", (_, text, name) => {
  expect(answerOf(text, name)).toEqual(["#.", "..", "##"]);
});

test.each([
  [SMALL.replace("1,1", "1;;-"), /line 11: "-" is not a block's length/],
  [SMALL.replace("height 3", "height 9"), /line 5: there are 3 clues for 9 rows/],
  ["width 1001\nheight 2", /line 1: a width of 1001 is past the limit of 1000/],
  [`rows\n${"1\n".repeat(30_000)}`, /so many lines that it is past the limit/],
  [`<puzzle>${"<line/>".repeat(2001)}`, /so many lines that it is past the limit/],
  ["<puzzleset>\n<puzzle>\n</puzzleset>", /line 3: /],
])("a broken file names its line: %#", (text, message) => {
  expect(() => parsePuzzle(text)).toThrow(message);
});

test("a damaged file of any format is read or refused, never a crash", () => {
  const colourful = generate({ width: 3, height: 3, colours: 2, seed: 1 });
  const samples = [
    ...["non", "xml", "json"].map((format) => formatPuzzle(colourful, format)),
    "2 3\n1\n0\n2\n1 1\n1\n",
    "#d\n a:a red\n:\n1a\n:\n1a\n",
    "1 1\n1\n#\n1\n",
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(...samples),
      fc.nat(),
      fc.nat(30),
      fc.string({ unit: fc.constantFrom(...'0179ab,"<>[]{}:#?\n -'), maxLength: 4 }),
      (text, at, cut, inserted) => {
        try {
          solve(parsePuzzle(text.slice(0, at % text.length) + inserted + text.slice((at % text.length) + cut)));
        } catch (error) {
          expect(error.name, error.stack).toBe("PuzzleError");
        }
      },
    ),
    { seed: 5, numRuns: 3000 },
  );
});

test("pixel art becomes a colour puzzle", () => {
  expect(puzzleFromPicture({ width: 3, height: 1, data: [255, 0, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0] }).rows).toEqual([
    [
      { length: 1, colour: 1 },
      { length: 1, colour: 2 },
    ],
  ]);
});

test("generate, convert and solve work together, and a drawn puzzle reads back", async () => {
  const path = folderWith();
  await bot(["nonogram", "generate", "--size", "12x8", "--fill", "0.7", "--seed", "2", "--out", path("a.non")]);
  for (const to of ["a.xml", "a.png", "a.svg"])
    expect((await bot(["nonogram", "convert", path("a.non"), path(to)])).status).toBe(0);
  const { lines } = await bot(["solve", "nonogram", path("a.xml"), path("a.png"), "--json", "--out", path("out.png")]);
  const goal = formatGrid(parsePuzzle(readFileSync(path("a.non"), "utf8")).goal);
  expect(lines.map(({ grid }) => grid)).toEqual([goal, goal]);
  expect((await loadImage(path("out-2.png"))).data).not.toEqual((await loadImage(path("a.png"))).data);
});

test("a timeout is an error for that puzzle", async () => {
  const hard = folderWith({
    "a.non": formatPuzzle(generate({ width: 60, height: 60, fill: 0.35, seed: 1, ambiguous: true })),
  })("a.non");
  expect((await bot(["solve", "nonogram", hard, "--timeout", "0.3", "--json"])).lines[0].error.code).toBe("timeout");
});

test("--endless prints time and hints until stopped", async () => {
  const run = startBot(["nonogram", "generate", "--endless", "--ambiguous", "--seed", "1"]);
  await until("three puzzles", () => /seed 3: solved in [\d.]+ ms with \d+ hints/.test(run.stdout));
  expect((await run.stop("SIGINT")).status).toBe(130);
});
