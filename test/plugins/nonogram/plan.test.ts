import fc from "fast-check";
import { expect, test } from "vitest";
import { planFor } from "#plugins/nonogram/machines/plan";
import { fewestStrokes } from "#plugins/nonogram/machines/strokes";

const OPTIONS = { controls: "switch", guess: false };
const touched = (plan) =>
  plan.strokes
    .flat()
    .map(({ x, y }) => `${x},${y}`)
    .sort();
const DIAGONALS = {
  rows: [[1], [1], [], [2]],
  columns: [
    [1, 1],
    [1, 1],
  ],
};

/** The slow, obvious twin: the smallest set of runs that covers every wanted cell. */
function leastCover(cells, side) {
  const runThrough = (cell, step) => {
    const run = [cell];
    for (const way of [step, -step]) {
      for (
        let at = cell + way;
        cells[at] && cells[at] !== "." && (step > 1 || Math.floor(at / side) === Math.floor(cell / side));
        at += way
      )
        run.push(at);
    }
    return run;
  };
  const cover = (left) =>
    left.length
      ? 1 +
        Math.min(...[1, side].map((step) => cover(left.filter((cell) => !runThrough(left[0], step).includes(cell)))))
      : 0;
  return cover([...cells.keys()].filter((cell) => cells[cell] === "wanted"));
}

test("strokes are the fewest, stay on their cells, and never start on a marked one", () =>
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom("wanted", "wanted", "done", "."), { minLength: 25, maxLength: 25 }),
      (cells) => {
        const wanted = cells.flatMap((cell, i) => (cell === "wanted" ? { x: i % 5, y: Math.floor(i / 5) } : []));
        const strokes = fewestStrokes(5, 5, wanted, ({ x, y }) => cells[y * 5 + x] === "done");
        expect(strokes.length).toBe(leastCover(cells, 5));
        const board = [...cells];
        for (const stroke of strokes.map((path) => path.map(({ x, y }) => y * 5 + x))) {
          expect([board[stroke[0]], board[stroke.at(-1)], stroke.some((cell) => board[cell] === ".")]).toEqual([
            "wanted",
            "wanted",
            false,
          ]);
          for (const cell of stroke) board[cell] = "done";
        }
        expect(board).not.toContain("wanted");
      },
    ),
    { seed: 3, numRuns: 200 },
  ));

test("the clues overrule a wrong mark, which is cleared first", () => {
  const plan = planFor({ rows: [[2], [1]], columns: [[2], [1]], cells: ["..", ".#"] }, OPTIONS);
  expect([plan.clears, touched(plan)]).toEqual([true, ["1,1"]]);
});

test("with several solutions it plays what they share, then stops", () => {
  expect(touched(planFor({ ...DIAGONALS, cells: ["..", "..", "..", ".."] }, OPTIONS))).toEqual(["0,3", "1,3"]);
  expect(planFor({ ...DIAGONALS, cells: ["..", "..", "..", "##"] }, OPTIONS)).toEqual({ kind: "ambiguous" });
});

test("a mark chooses among several solutions, and so may a guess", () => {
  expect(touched(planFor({ ...DIAGONALS, cells: [".#", "..", "..", "##"] }, OPTIONS))).toEqual(["0,1"]);
  expect(planFor({ ...DIAGONALS, cells: ["..", "..", "..", "##"] }, { ...OPTIONS, guess: true }).strokes).toHaveLength(
    2,
  );
});

test("with a frozen clue it plays only what the others prove", () => {
  expect(
    touched(planFor({ rows: [[3], null, null], columns: [[1], [2], null], cells: ["...", "...", "..."] }, OPTIONS)),
  ).toEqual(["0,0", "1,0", "1,1", "2,0"]);
});
