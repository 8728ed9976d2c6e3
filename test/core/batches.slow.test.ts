// Where a capture is slow, the effects of several moves are checked together.
import nonogram from "tapwright/plugins/nonogram";
import sudoku from "tapwright/plugins/sudoku";
import waterSort from "tapwright/plugins/water-sort";
import { run } from "tapwright/run";
import { play } from "tapwright/testing";
import { expect, test } from "vitest";
import { folderWith } from "../support/machine.js";

/** Plays one 15x15 board, and gives the times of the gestures between each two looks. */
async function batchesOn(options, prepare = () => {}) {
  const game = await nonogram.practice({ seed: 2, surprises: false });
  game.startBoard(
    "Board",
    "key",
    15,
    () => {},
    () => game.goHome(),
  );
  prepare(game);
  const batches = [[]];
  const capture = (standard) => ({ capture: (signal) => batches.push([]) && standard.capture(signal) });
  const onEvent = ({ type, time }) => type === "gesture" && batches.at(-1).push(time);
  const played = await play(
    nonogram,
    { practice: game },
    { machine: "levels", count: 1, services: { capture }, onEvent, ...options },
  );
  expect(played.error).toBeUndefined();
  expect(game.blunders).toEqual([]);
  return batches.filter(({ length }) => length);
}
const sizesOf = (batches) => batches.map(({ length }) => length);

test.each([
  ["quick", {}],
  ["slow", { slow: true }],
])("on a %s device there is a look between any two strokes", async (_, options) => {
  expect(new Set(sizesOf(await batchesOn(options)))).toEqual(new Set([1]));
});

test.each([3, 5, 6, 9, 12])(
  "a pop-up that comes with stroke %i of a slow device meets one touch at most",
  async (stroke) => {
    let game;
    let touches = 0;
    await batchesOn({ slow: true }, (made) => {
      game = made;
      game.surprise = (name) => {
        if (name === "lost gesture") touches++;
        const isDue = name === "pop-up in play" && touches === stroke && !game.sprung.once;
        if (isDue) game.sprung.once = 1;
        return isDue;
      };
    });
    expect(game.sprung.once).toBe(1);
    expect(game.overtaken.length).toBeLessThanOrEqual(1);
  },
);

test.each([
  ["sudoku", sudoku],
  ["water sort", waterSort],
])("%s is won on a slow target, with surprises on", async (_, plugin) => {
  const game = await plugin.practice({ seed: 3, surprises: true });
  const { error } = await play(plugin, { practice: game }, { count: 2, slow: true });
  expect(error).toBeUndefined();
  expect(game.score).toMatchObject({ solved: 2, mistakes: 0 });
});

test("a slow run replays with the same batches", async () => {
  const [trace, set] = [folderWith()("slow.trace"), { "device.practice.slow": true }];
  const recorded = await run("nonogram-daily", { target: "practice:2", count: 2, set, trace });
  const replayed = await run("nonogram-daily", { target: `replay:${trace}`, count: 2 });
  expect(recorded.practice.overtaken).toBe(0);
  expect(replayed.gestures).toBe(recorded.gestures);
});

test("the practice game excuses only a touch that no look could have stopped", async () => {
  const game = await nonogram.practice({ seed: 2, surprises: false });
  const { scale } = game.draw(0);
  const tapTop = (now) => ["down", "up"].map((kind) => game.take({ kind, at: { x: 500 * scale, y: 20 * scale } }, now));
  game.wasSeen();
  game.surprise = (name) => name === "banner" && !game.banner;
  tapTop(0);
  tapTop(1000);
  game.wasSeen();
  tapTop(1500);
  expect(game.overtaken).toEqual(["trap: a banner"]);
  expect(game.blunders).toEqual(["a touch on nothing at 500,20", "trap: a banner"]);
});
