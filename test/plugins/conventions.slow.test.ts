import nonogram from "tapwright/plugins/nonogram";
import sudoku from "tapwright/plugins/sudoku";
import waterSort from "tapwright/plugins/water-sort";
import { play, standardEyes } from "tapwright/testing";
import { describe, expect, test } from "vitest";
import { readLabelledSwitch } from "#plugins/nonogram/reader/labelled-switch";
import { picture, sceneOf, words } from "../support/pictures.js";

/** Plays a calm practice game that has these ways, with no option set. */
async function played(plugin, machine, ways, { count = 1, seed = 5, options = {}, change = () => {} } = {}) {
  const game = await plugin.practice({ seed, surprises: false, machine });
  Object.assign(game.ways, ways);
  change(game);
  const run = await play(plugin, { practice: game }, { machine, count, options });
  const learned = run.events.filter(({ type }) => type === "learned").map(({ convention, way }) => [convention, way]);
  return { ...run, game, learned: Object.fromEntries(learned) };
}

/** One surprise, at the touch of this number. */
const springing = (surprise, touch) => (game) => {
  let touches = 0;
  game.surprise = (name) => {
    // The first thing asked of every touch.
    if (name === "lost gesture") touches++;
    return name === surprise && touches === touch;
  };
};

function expectWon({ error, game, completed }, count = 1) {
  expect(error).toBeUndefined();
  expect(game.blunders).toEqual([]);
  expect(game.score.solved).toBe(count);
  expect(completed).toBe(count);
}

describe("nonogram", () => {
  test("a crossed cell is not taken for the other half of a switch in words", async () => {
    const game = await nonogram.practice({ seed: 10, surprises: true, machine: "levels" });
    const run = await play(nonogram, { practice: game }, { machine: "levels", count: 3 });
    expect(game.ways.controls).toBe("slider");
    expectWon({ ...run, game }, 3);
  });

  test("a board that gives way to the word Solved! is won at once", async () => {
    const change = (game) => {
      const draw = game.draw.bind(game);
      game.draw = (now) => {
        const scene = draw(now);
        return game.score.solved
          ? sceneOf([words("Solved!", 250, 400)], { width: scene.width, height: scene.height })
          : scene;
      };
    };
    const run = await played(nonogram, "board", {}, { change });
    expectWon(run);
    expect(run.events.findLast(({ type }) => type === "state").state).toBe("won");
  });

  test("a crossed cell that is read in a line with its row's clue is no switch either", async () => {
    const frame = await picture([words("5 1 6 X", 110, 330), words("Fill", 300, 560)]);
    const lattice = { xs: [135, 335, 535], ys: [100, 300, 500] };
    expect(await readLabelledSwitch(frame, { lattice }, standardEyes())).toMatchObject({ mode: "fill" });
  });

  test.each([
    [
      { controls: "icons", swipes: "skip-first" },
      { controls: "switch", swipes: "skip-first" },
    ],
    [
      { controls: "none", swipes: "ignored" },
      { controls: "touch", swipes: "ignored" },
    ],
    [
      { controls: "none", "second stroke": "clears" },
      { controls: "touch", swipes: "paint" },
    ],
    [
      { controls: "slider", gaps: "crossed" },
      { controls: "switch", gaps: "crossed" },
    ],
    [
      { controls: "buttons", gaps: "crossed" },
      { controls: "switch", gaps: "crossed" },
    ],
    [
      { controls: "mouse", gaps: "crossed" },
      { controls: "touch", gaps: "crossed" },
    ],
  ])("wins a board with %j, and says what it learned", async (ways, learned) => {
    const run = await played(nonogram, "board", ways);
    expectWon(run);
    expect(run.learned).toMatchObject(learned);
  });

  test("a finished board gets no right click, in a game where any button fills and nothing tells of the win", async () => {
    const run = await played(nonogram, "board", {
      controls: "mouse",
      "right button": "fills",
      gaps: "left",
      win: "silent",
    });
    expectWon(run);
    expect(run.gestures.filter(({ button }) => button === "right")).toEqual([]);
  });

  test.each([
    ["chips", "palette"],
    ["digits", "cycle"],
  ])("wins a colour board with clues as %s, by its %s", async (clues, colouring) => {
    const run = await played(nonogram, "board", { picture: "in colour", "colour clues": clues, colouring });
    expectWon(run);
    expect(run.learned.colouring).toBe(colouring);
  });

  test("the daily challenges are not played while no switch shows", async () => {
    const { gestures, game } = await played(nonogram, "daily", { controls: "none" });
    expect(gestures.filter(({ kind }) => kind === "drag")).toEqual([]);
    expect(game.score.solved).toBe(0);
  });
});

describe("sudoku", () => {
  test.each([
    [{ entry: "pad", pad: "block", cells: "swelling" }, { entry: "pad" }],
    [{ entry: "keys", print: "on discs" }, { entry: "keys" }],
    [
      { entry: "pad", presses: "twice", print: "small and bold" },
      { entry: "pad", presses: "twice" },
    ],
    [
      { entry: "picker", picker: "stays open" },
      { entry: "picker", closing: "on a tap" },
    ],
    [{ entry: "digit-first" }, { entry: "digit-first" }],
    [{ entry: "digit-first", "first digit": "chosen" }, { entry: "digit-first" }],
    [{ entry: "digit-first", "first digit": "either order" }, { entry: "digit-first" }],
    [
      { entry: "pad", notes: "on" },
      { entry: "pad", notes: "on" },
    ],
  ])("wins a grid with %j, and says what it learned", async (ways, learned) => {
    const run = await played(sudoku, "grid", ways);
    expectWon(run);
    expect(run.learned).toMatchObject(learned);
  });

  test.each([
    ["pad", "resize", 3],
    ["picker", "pop-up in play", 3],
  ])("by %s, a %s at touch %d does no harm", async (entry, surprise, touch) => {
    const run = await played(sudoku, "games", { entry }, { change: springing(surprise, touch) });
    expectWon(run);
    expect(run.learned.entry).toBe(entry);
  });

  test("a picker that opened for another cell, as the grid moved under the tap, gets no digit", async () => {
    const change = (game) => {
      const take = game.take.bind(game);
      let touches = 0;
      game.take = (input, now) => {
        if (input.kind === "down" && ++touches === 31) game.banner = 100;
        take(input, now);
      };
    };
    const { game, error } = await played(sudoku, "grid", { entry: "picker" }, { change });
    // It covers the cell that was meant, so there is no safe way on.
    expect([game.blunders, error.message]).toEqual([[], expect.stringContaining("does not play what it cannot read")]);
  });

  test("a pad that shows only once a cell is selected is found again in the next game", async () => {
    const run = await played(sudoku, "games", { entry: "pad", "pad shows": "on a selection" }, { count: 2 });
    expectWon(run, 2);
    expect(run.learned.entry).toBe("pad");
  });

  test("an option overrides what it would have found", async () => {
    const run = await played(sudoku, "grid", { entry: "pad" }, { options: { entry: "keys" } });
    expectWon(run);
    expect(run.gestures.filter(({ kind }) => kind === "type").length).toBeGreaterThan(30);
  });

  test("a game that never takes the last digit is no win", async () => {
    const change = (game) => {
      const take = game.take.bind(game);
      let digits = 0;
      game.take = (input, now) => void (input.kind === "key" && ++digits >= 43 ? undefined : take(input, now));
    };
    const { completed, error, game } = await played(sudoku, "grid", { entry: "keys" }, { change });
    expect(game.score.solved).toBe(0);
    expect(completed).toBe(0);
    expect(error?.code).toBe("stuck");
  });
});

describe("water sort", () => {
  test.each([
    [{ pouring: "balls", ending: "next level" }, { pouring: "balls" }],
    [{ selection: "glow", space: "solid", ending: "sorted tubes stay" }, { pouring: "liquid" }],
    [{ selection: "none" }, { selection: "unseen" }],
    [{ readiness: "slow" }, { readiness: "slow" }],
  ])("wins two levels with %j, and says what it learned", async (ways, learned) => {
    const run = await played(waterSort, "levels", ways, { count: 2, seed: 2 });
    expectWon(run, 2);
    expect(run.learned).toMatchObject(learned);
  });

  test.each([
    ["banner", 2],
    ["resize", 6],
    ["banner", 26],
  ])("a tube that glows is not forgotten when a %s moves it after tap %d", async (mishap, tap) => {
    expectWon(await played(waterSort, "levels", { selection: "glow" }, { change: springing(mishap, tap) }));
  });

  test("a hidden level that shows only one colour is played", async () => {
    const game = await waterSort.practice({ seed: 105, surprises: true, machine: "levels" });
    const run = await play(waterSort, { practice: game }, { machine: "levels", count: 1 });
    expect(game.tally.hiddenLevels).toBeGreaterThan(0);
    expectWon({ ...run, game });
  });

  test("a level that is nearly sorted keeps its capacity, with a tube held and a pop-up between", async () => {
    const game = await waterSort.practice({ seed: 16, surprises: true, machine: "levels" });
    const run = await play(waterSort, { practice: game }, { machine: "levels", count: 2 });
    expect([game.ways.selection, game.sprung["pop-up in play"]]).toEqual(["glow", 1]);
    expectWon({ ...run, game }, 2);
  });
});

test.each([
  [nonogram, "board", "controls"],
  [sudoku, "grid", "entry"],
])("a practice game's conventions vary by seed", async (plugin, machine, convention) => {
  const ways = new Set();
  for (let seed = 1; seed <= 30; seed++) {
    const game = await plugin.practice({ seed, surprises: true, machine });
    game.draw(0);
    if (game.ways[convention]) ways.add(game.ways[convention]);
  }
  expect(ways.size).toBeGreaterThanOrEqual(4);
});
