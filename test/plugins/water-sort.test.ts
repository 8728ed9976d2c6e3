import fc from "fast-check";
import { seededRandom } from "tapwright/practice";
import { play } from "tapwright/testing";
import { expect, test } from "vitest";
import { solve } from "#plugins/water-sort/engine/solve";
import waterSort from "#plugins/water-sort/index";
import { LevelMemory } from "#plugins/water-sort/machines/memory";
import { readLevel } from "#plugins/water-sort/reader/read-level";
import { errorAt } from "#plugins/water-sort/solve";
import { bot } from "../support/cli.js";
import { folderWith, has, labelsOf, shared } from "../support/machine.js";
import { box, picture, resized } from "../support/pictures.js";
import { randomLevel } from "../support/water-levels.js";

/** The rules again, apart from the engine's. Undefined for an illegal move. */
function afterMove({ capacity, oneAtATime }, tubes, [from, to]) {
  const next = tubes.map((tube) => [...tube]);
  const colour = next[from].at(-1);
  if (from === to || !colour || next[to].length === capacity || (next[to].length && next[to].at(-1) !== colour))
    return undefined;
  do next[to].push(next[from].pop());
  while (!oneAtATime && next[from].at(-1) === colour && next[to].length < capacity);
  return next;
}

const isSorted = ({ capacity }, tubes) =>
  tubes.every((tube) => !tube.length || (tube.length === capacity && new Set(tube).size === 1));

function shortestByBreadth(level) {
  const depths = new Map([[JSON.stringify(level.tubes), 0]]);
  for (const [key, depth] of depths) {
    const tubes = JSON.parse(key);
    if (isSorted(level, tubes)) return depth;
    for (const move of tubes.flatMap((_, from) => tubes.map((_, to) => [from, to]))) {
      const next = JSON.stringify(afterMove(level, tubes, move));
      if (next && !depths.has(next)) depths.set(next, depth + 1);
    }
  }
  return undefined;
}

test("the exact solvers match breadth-first search, and a replay accepts every solver's moves", () => {
  const outcomes = new Set();
  fc.assert(
    fc.property(
      fc.nat(),
      fc.constantFrom([3, 3, 2], [4, 3, 1], [3, 4, 1], [4, 2, 1]),
      fc.boolean(),
      fc.boolean(),
      (seed, shape, oneAtATime, hasTwin) => {
        const level = { ...randomLevel(seed, ...shape), oneAtATime };
        if (hasTwin) level.tubes = level.tubes.map((tube) => tube.map((colour) => colour.replace("c1", "c0")));
        const shortest = shortestByBreadth(level);
        outcomes.add(shortest === undefined);
        for (const solver of ["auto", "astar", "uniformcost", "weighted", "greedy"]) {
          const { solvable, optimal, moves } = solve(level, { solver });
          expect(solvable).toBe(shortest !== undefined);
          if (solvable)
            expect(
              isSorted(
                level,
                moves.reduce((tubes, move) => afterMove(level, tubes, move), level.tubes),
              ),
            ).toBe(true);
          if (solvable && !["weighted", "greedy"].includes(solver))
            expect([optimal, moves.length]).toEqual([true, shortest]);
        }
      },
    ),
    { seed: 1, numRuns: 80 },
  );
  expect(outcomes.size).toBe(2);
});

test("past its memory it gives what it has", () => {
  expect(solve(randomLevel(1, 16, 5, 4), { solver: "uniformcost", maxBytes: 8e6 })).toMatchObject({
    solvable: true,
    optimal: false,
  });
});

test("a file's moves are told, and colours that do not add up are named", async () => {
  const path = folderWith({
    "a.yaml": "capacity: 2\ntubes:\n  - [red, blue]\n  - [blue, red]\n  - []",
    "b.json": '{"capacity":2,"tubes":[["red","red"],["blue"],[]]}',
  });
  const { status, stdout, stderr } = await bot(["solve", "water-sort", path("a.yaml"), path("b.json")]);
  expect([status, stdout, stderr]).toEqual([
    1,
    expect.stringMatching(/3 moves, proven shortest:\n +1\. tube +\d → +3/),
    expect.stringContaining('"blue" has 1'),
  ]);
});

const LEVEL = ["abca", "bbca", "ccab", "", ""];
const PAINT = { a: "#e03030", b: "#30b050", c: "#3060e0" };

function bottles({ heights = [], extra = [], busy = false } = {}) {
  const random = seededRandom(1);
  const scenery = Array.from({ length: busy ? 150 : 0 }, () =>
    box(random.int(0, 600), random.int(0, 800), 60, 40, `hsl(${random.int(180, 260)} 30% ${random.int(12, 24)}%)`, 20),
  );
  const shapes = LEVEL.flatMap((layers, i) => {
    const [x, top] = [50 + i * 105, 500 - (heights[i] ?? 260)];
    const outline = [
      [20, top],
      [20, top + 25],
      [0, top + 50],
      [0, 500],
      [70, 500],
      [70, top + 50],
      [50, top + 25],
      [50, top],
    ].map(([dx, y]) => ({ x: x + dx, y }));
    const liquid = [...layers].flatMap((layer, k) => [
      box(x, 452 - k * 48, 70, 48, PAINT[layer]),
      box(x + 15 + k * 9, 470 - k * 48, 7, 7, "rgba(255,255,255,0.5)", 4),
    ]);
    return [
      { kind: "path", points: outline, fill: "#20283a" },
      ...liquid,
      { kind: "path", points: outline, stroke: "#ffffff", lineWidth: 3 },
    ];
  });
  return picture([...scenery, ...shapes, ...extra], { paper: "#20283a" });
}

test.each([false, true])("reads open bottles with bubbles (busy background: %s)", async (busy) => {
  expect(readLevel(await bottles({ busy })).value.tubes).toEqual(
    LEVEL.map((layers) => [...layers].map((layer) => PAINT[layer])),
  );
});

test.skipIf(!has.shared).each(["balls-20.jpg", "balls-297.jpg"])(
  "a side bar's edge is no tube's wall in %s",
  async (name) => {
    const frame = await resized(shared("screens/water-sort", name), 900, {
      left: 320,
      right: 320,
      background: "#ffffff",
    });
    expect(readLevel(frame).value.tubes).toHaveLength(
      labelsOf("water-sort").find(({ file }) => file === name).tubes.length,
    );
  },
);

test("gives a capacity for each tube where they differ", async () => {
  expect(readLevel(await bottles({ heights: [260, 260, 260, 260, 150] })).value.capacity).toEqual([4, 4, 4, 4, 2]);
});

test("refuses a curtain", async () => {
  expect(readLevel(await bottles({ extra: [box(455, 230, 120, 280, "#a02040")] })).reason).toContain("curtain");
});

test("what was revealed is remembered after a restart", () => {
  const seen = (...tubes) => ({
    capacity: 2,
    tubes,
    palette: new Map(Object.entries({ r: [255, 0, 0], b: [0, 0, 255], "?": [60, 60, 60] })),
  });
  const memory = new LevelMemory(seen(["?", "r"], []));
  memory.recall(seen(["?", "r"], []));
  memory.recall(seen(["b"], ["r"]));
  expect(memory.recall(seen(["?", "r"], []))).toEqual([["b", "r"], []]);
});

test("plays practice levels, hidden layers included, with no mistake", async () => {
  const game = await waterSort.practice({ seed: 1, surprises: true });
  expect([
    (await play(waterSort, { practice: game }, { count: 3 })).error,
    game.score,
    game.tally.hiddenLevels > 0,
  ]).toEqual([undefined, { solved: 3, mistakes: 0 }, true]);
});

test("plays by ball sort's rule, a layer a move", async () => {
  const game = await waterSort.practice({ seed: 2, surprises: false });
  game.ways.pouring = "balls";
  const { error } = await play(waterSort, { practice: game }, { count: 1, options: { balls: true } });
  expect([error, game.blunders, game.score.solved]).toEqual([undefined, [], 1]);
});

test("more time is advised only where time ran out", () => {
  expect(errorAt("time").message).toContain("more time");
  expect(errorAt("memory").message).not.toContain("time");
});
