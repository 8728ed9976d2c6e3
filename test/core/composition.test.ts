import { BotError, machine, repeat, sequence } from "tapwright";
import { machines } from "tapwright/plugins/nonogram";
import { play } from "tapwright/testing";
import { describe, expect, test } from "vitest";
import { NonogramApp } from "#plugins/nonogram/practice/app";
import { blue, gameOfColours, green, placeOf, red, tapping, yellow } from "../support/colours.js";
import { box, sceneOf } from "../support/pictures.js";

const still = () => gameOfColours({ a: { red: "" } });
const run = (action, game = still(), options = {}) => play(action, { practice: game }, options);
const tapRed = ({ input }) => input.tap(placeOf("red"));

describe("a machine's data", () => {
  const counter = machine(
    "counter",
    { red: { when: red, do: ({ context }) => (++context.rounds === context.goal ? "done" : undefined) } },
    { context: (goal = 2) => ({ rounds: 0, goal }), output: ({ rounds }) => rounds },
  );

  test("is fresh for each run of it, with an input and an output", async () => {
    const outputs = [];
    await run(async (bot) => void outputs.push(await counter.run(bot, 3), await counter.run(bot)));
    expect(outputs).toEqual([3, 2]);
  });

  test("stays the outer machine's in its interrupt, which fires inside a child", async () => {
    const seen = [];
    const child = machine("child", { green: { when: green } }, { context: () => "child" });
    const outer = machine(
      "outer",
      { red: { when: red, do: (bot) => bot.match.tap().then(() => child(bot)) } },
      {
        context: () => "outer",
        interrupts: { blue: { when: blue, final: true, do: (bot) => void seen.push(bot.context) } },
      },
    );
    await run(outer, gameOfColours({ a: { red: "b" }, b: { blue: "" } }));
    expect(seen).toEqual(["outer"]);
  });

  test("onlyIf passes over a state that shows", async () => {
    const states = { first: { when: red, onlyIf: () => false }, second: { when: red, final: true } };
    expect((await run(machine("m", states))).states).toEqual(["second"]);
  });
});

describe("done", () => {
  const saying = (said, word) => () => (said.push(word) ? word : undefined);

  test("does not stop a sequence, and from its last step ends the machine that runs it", async () => {
    const said = [];
    const states = { red: { when: red, do: sequence(saying(said, "done"), saying(said, "done")) } };
    const { error } = await run(machine("m", states));
    expect(error).toBeUndefined();
    expect(said).toEqual(["done", "done"]);
  });

  test("from a sequence's last step ends a repeat of it", async () => {
    const said = [];
    const { error } = await run(repeat(sequence(saying(said, "first"), sequence(saying(said, "done")))));
    expect(error).toBeUndefined();
    expect(said).toEqual(["first", "done"]);
  });
});

describe("different gestures are not a loop", () => {
  const far = Array.from({ length: 40 }, () => ({ kind: "tap", at: { x: 290, y: 390 } }));
  test.each([
    ["typing", (round) => [{ kind: "type", text: `word ${round}` }]],
    ["keys", (round) => [{ kind: "key", key: ["up", "down", "left", "right", "tab", "space"][round] }]],
    ["scrolling", (round) => [{ kind: "scroll", at: { x: 9, y: 9 }, steps: round + 1 }]],
    ["long batches", (round) => [{ kind: "tap", at: { x: 10 + 40 * round, y: 10 } }, ...far]],
  ])("%s", async (_, gesturesFor) => {
    let round = 0;
    const act = async ({ input }) => (round === 6 ? "done" : void (await input.perform(gesturesFor(round++))));
    expect((await run(machine("m", { red: { when: red, do: act } }))).error).toBeUndefined();
  });
});

describe("repeat", () => {
  test.each([
    ["a frozen screen", { a: { red: "" } }],
    ["two screens that flip", { a: { red: "b" }, b: { red: "a", blue: "" } }],
  ])("of a tap is stuck on %s", async (_, screens) => {
    const { error, gestures } = await run(repeat(tapRed), gameOfColours(screens), { minutes: 2 });
    expect(error?.code).toBe("stuck");
    expect(gestures.length).toBeLessThan(12);
  });

  test("of a tap goes on while a counter grows", async () => {
    const game = still();
    game.draw = () => sceneOf([box(0, 0, 1 + game.taps, 4, "#000000")], { width: 300, height: 400 });
    const { error } = await run(repeat(tapRed, { times: 150 }), game);
    expect(error).toBeUndefined();
    expect(game.taps).toBe(150);
  });

  test.each([[{ times: 3 }], [{}]])("of a minute's sleep is not stuck, with %j", async (limit) => {
    let rounds = 0;
    const nap = ({ clock }) => clock.sleep(60_000).then(() => void rounds++);
    const { error } = await run(repeat(nap, limit), still(), { minutes: 3.5 });
    expect(error).toBeUndefined();
    expect(rounds).toBe(3);
  });

  test.each([
    ["alone", { blue: "" }],
    ["beside a dead button", { red: "", blue: "" }],
  ])("ends when its until shows %s in the middle of a machine", async (_, end) => {
    const endless = machine("endless", { red: tapping(red) });
    const { error } = await run(repeat(endless, { until: blue }), gameOfColours({ a: { red: "b" }, b: end }));
    expect(error).toBeUndefined();
  });
});

test("a state may sleep for longer than the machine's patience", async () => {
  let naps = 0;
  const nap = ({ clock }) => clock.sleep(60_000).then(() => (++naps === 3 ? "done" : undefined));
  expect((await run(machine("m", { red: { when: red, do: nap } }))).error).toBeUndefined();
});

test.each([
  ["a machine", (won) => machine("m", { won })],
  ["a repeat of one", (won) => repeat(machine("m", { won: { ...won, final: true } }))],
])("a state that only counts a win counts a still screen once, in %s", async (_, make) => {
  const { completed } = await run(make({ when: red, do: ({ complete }) => complete() }), still(), { count: 5 });
  expect(completed).toBe(1);
});

describe("afterMs fires", () => {
  const late = { when: red, afterMs: 5000, final: true };
  test.each([
    ["above a state that matches", { late, soon: { when: red } }, {}],
    ["in a dry run", { late }, { dryRun: true }],
    ["past the machine's patience", { late: { ...late, afterMs: 90_000 } }, {}],
  ])("%s", async (_, states, options) => {
    const { error, states: entered } = await run(machine("m", states), still(), options);
    expect(error).toBeUndefined();
    expect(entered.at(-1)).toBe("late");
  });
});

test("an outer machine's final interrupt ends that machine, from inside a child", async () => {
  const child = machine("child", { green: tapping(green) });
  const outer = machine(
    "outer",
    { green: { when: green, do: child }, yellow: tapping(yellow) },
    { interrupts: { blue: tapping(blue, { final: true }) } },
  );
  const game = gameOfColours({ a: { green: "b" }, b: { blue: "c" }, c: { yellow: "" } });
  const { error, states } = await run(outer, game);
  expect(error).toBeUndefined();
  expect(states).toEqual(["green", "green", "blue"]);
});

test.each([
  ["a machine", machine("lost", { yellow: tapping(yellow) })],
  ["an error", () => Promise.reject(new BotError("stuck", "No way home."))],
])("a rung that is itself stuck, by %s, is followed by the next", async (_, stuck) => {
  const recover = [
    { name: "stuck", do: stuck },
    { name: "back", do: ({ input }) => input.press("back") },
  ];
  const game = gameOfColours({ a: { back: "b" }, b: { red: "" } });
  expect((await run(machine("m", { red: { when: red, final: true } }, { recover }), game)).error).toBeUndefined();
});

describe("the nonogram board machine", () => {
  /** Each board is followed by another, with no screen between. */
  function boardAfterBoard(seed) {
    const game = new NonogramApp({ seed, surprises: false });
    const next = () => game.startBoard("Board", `${game.score.solved}`, 5, next, next);
    next();
    return game;
  }
  const { board } = machines();

  test.each([1, 2, 3])("plays two boards when it is run twice (seed %i)", async (seed) => {
    const game = boardAfterBoard(seed);
    const { completed } = await run(sequence(board, board), game);
    expect(completed).toBe(2);
    expect(game.score).toEqual({ solved: 2, mistakes: 0 });
  });

  test("serves two runs at once", async () => {
    const games = [boardAfterBoard(4), boardAfterBoard(5)];
    const played = await Promise.all(games.map((game) => run(board, game)));
    expect(played.map(({ completed }) => completed)).toEqual([1, 1]);
    expect(games.flatMap(({ blunders }) => blunders)).toEqual([]);
  });

  test("refuses an option that it does not have", () => {
    expect(() => machines({ gues: true })).toThrow(/gues/);
  });
});
