import { readFileSync } from "node:fs";
import fc from "fast-check";
import {
  brokenLines,
  formatGrid,
  generate,
  grade,
  hintsNeeded,
  imbalance,
  lineSolvers,
  nextHint,
  parseGrid,
  parsePuzzle,
  puzzleFromClues,
  puzzleFromGrid,
  Search,
  solutions,
  solve,
} from "tapwright/nonogram";
import { expect, test } from "vitest";
import { learning } from "#plugins/nonogram/engine/search/learning";
import { probing } from "#plugins/nonogram/engine/search/probing";
import { lineLogic } from "#plugins/nonogram/engine/solve";
import { has, shared } from "../../support/machine.js";

const DIAGONALS = puzzleFromClues([[1], [1]], [[1], [1]]);
const clueOf = (line) => puzzleFromGrid({ width: line.length, height: 1, cells: Int32Array.from(line) }).rows[0];
const fillings = (masks) =>
  masks.reduce(
    (lines, mask) => lines.flatMap((line) => [1, 2, 4].filter((bit) => mask & bit).map((bit) => [...line, bit])),
    [[]],
  );
const linesThatFit = (clue, masks) =>
  fillings(masks).filter((line) => JSON.stringify(clueOf(line)) === JSON.stringify(clue));

test.each(Object.values(lineSolvers))("the $name line solver is sound, and complete if it says so", (solver) => {
  const lines = fc
    .constantFrom(3, 7)
    .chain((all) =>
      fc.array(
        fc.tuple(
          fc.constantFrom(1, 2, all === 7 ? 4 : 1),
          fc.oneof({ weight: 4, arbitrary: fc.constant(all) }, fc.integer({ min: 1, max: all })),
        ),
        { minLength: 1, maxLength: 7 },
      ),
    );
  fc.assert(
    fc.property(lines, (cells) => {
      const [clue, masks] = [clueOf(cells.map(([truth]) => truth)), cells.map(([, mask]) => mask)];
      const possible = masks.map((_, i) => linesThatFit(clue, masks).reduce((mask, line) => mask | line[i], 0));
      const narrowed = Int32Array.from(masks);
      const holds = solver.solve(clue, narrowed);
      if (possible[0])
        expect([holds, possible.every((mask, i) => (narrowed[i] & mask) === mask)]).toEqual([true, true]);
      if (solver.complete || (solver.name === "olsak" && masks.every((mask) => mask < 4)))
        expect(holds ? [...narrowed] : masks.map(() => 0)).toEqual(possible);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("every search finds exactly the solutions that brute force does", () =>
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 2 }), fc.integer({ min: 3, max: 5 }), (seed, colours, width) => {
      const puzzle = generate({ width, height: 4, fill: 0.35, colours, seed, ambiguous: true });
      const grids = puzzle.rows.reduce(
        (all, clue) =>
          all.flatMap((cells) => linesThatFit(clue, Array(width).fill(7)).map((line) => [...cells, ...line])),
        [[]],
      );
      const expected = grids
        .filter((cells) => !brokenLines(puzzle, { width, height: 4, cells }).length)
        .map(String)
        .sort();
      const engines = [
        solutions(puzzle),
        solutions(puzzle, { lineSolvers: [lineSolvers.none] }),
        solutions(puzzle, { lineSolvers: [lineSolvers.oddOnes, lineSolvers.fast] }),
        learning(puzzle, lineLogic(puzzle)),
      ];
      for (const engine of colours === 1 ? [...engines, probing(puzzle, lineLogic(puzzle))] : engines)
        expect([...engine].flatMap(({ cells }) => (cells ? String(cells) : [])).sort()).toEqual(expected);
    }),
    { seed: 2, numRuns: 120 },
  ));

test("probing and learning agree on the number of solutions at full word width", () => {
  for (let seed = 1; seed <= 12; seed++) {
    const puzzle = generate({ width: 30, height: 8, fill: 0.62, seed, ambiguous: true });
    const [first, second] = [probing, learning].map(
      (engine) => [...engine(puzzle, lineLogic(puzzle))].filter(({ cells }) => cells).length,
    );
    expect([first > 0, first]).toEqual([true, second]);
  }
});

test("solutions come lazily, and a part-filled grid narrows them", () => {
  const [first] = solutions(puzzleFromClues(Array(25).fill([1]), Array(25).fill([1])));
  expect(formatGrid(first).join("").split("#")).toHaveLength(26);
  expect(solve(DIAGONALS, { grid: parseGrid("#?\n??") }).grids.map((grid) => formatGrid(grid))).toEqual([["#.", ".#"]]);
});

test("a search runs in slices, tells each step, and can be cancelled", () => {
  const [types, log] = [new Set(), []];
  const search = new Search(DIAGONALS, {
    onEvent: ({ type }) => types.add(type),
    log: { level: 1, write: (text) => log.push(text) },
  });
  expect([
    search.run({ steps: 2 }),
    search.steps,
    search.run({ signal: AbortSignal.abort() }),
    search.run({ deadline: 0 }),
  ]).toEqual(["paused", 2, "cancelled", "paused"]);
  expect([search.run().width, search.run().width, search.run()]).toEqual([2, 2, "exhausted"]);
  expect([[...types].sort(), log[0]]).toEqual([
    ["backtrack", "cells", "focus", "guess", "queued", "settled", "solution"],
    "Logic stalls. Guess 1: row 1, column 1 is filled.",
  ]);
});

test("hints, grades and the balance check explain themselves", () => {
  const easy = puzzleFromClues([[2], [1]], [[2], [1]]);
  expect(nextHint(easy).explanation).toBe("However 2 lies in row 1, cells 1, 2 must be filled.");
  expect([grade(easy), grade(DIAGONALS), nextHint(DIAGONALS)]).toEqual(["easy", "fiendish", undefined]);
  expect(imbalance(puzzleFromClues([[2], [1]], [[1], [1]]))).toBe("The rows fill 3 cells and the columns 2.");
});

test("a generated puzzle is unique, and needs each revealed cell", () => {
  const options = { width: 12, height: 10, fill: 0.35, seed: 3 };
  const puzzle = generate(options);
  const revealed = [...puzzle.givens.cells.keys()].filter((cell) => puzzle.givens.cells[cell] !== 3);
  expect(solve(puzzle)).toEqual({ solutions: 1, grids: [puzzle.goal] });
  for (const cell of revealed)
    expect(solve({ ...puzzle, givens: { ...puzzle.givens, cells: puzzle.givens.cells.with(cell, 3) } }).solutions).toBe(
      "many",
    );
  expect(hintsNeeded(generate({ ...options, ambiguous: true })).length).toBeGreaterThan(0);
});

test.skipIf(!has.shared)(
  "every shared file parses, and each that pbnsolve finishes in a second gets its verdict",
  () => {
    for (const row of readFileSync(shared("puzzles/nonogram/expected.tsv"), "utf8").trim().split("\n").slice(1)) {
      const [file, verdict, ms] = row.split("\t");
      const puzzle = parsePuzzle(readFileSync(shared("puzzles/nonogram", file), "utf8"), file);
      if (!(Number(ms) < 1000)) continue;
      const { solutions: count, grids } = solve(puzzle);
      expect([file, String(count), grids.flatMap((grid) => brokenLines(puzzle, grid))]).toEqual([file, verdict, []]);
    }
  },
);
