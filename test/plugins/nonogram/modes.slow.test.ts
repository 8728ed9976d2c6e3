import { play } from "tapwright/testing";
import { expect, test } from "vitest";
import nonogram from "#plugins/nonogram/index";
import { NonogramApp } from "#plugins/nonogram/practice/app";

const calm = (seed = 1) => new NonogramApp({ seed, surprises: false });

/** Leaves this many days open in each month, newest first, and none in the rest. */
function leaveOpen(game, counts) {
  game.calendar.months.forEach((month, back) => {
    month.done = new Set(Array.from({ length: month.open - (counts[back] ?? 0) }, (_, i) => i + 1));
  });
  return game;
}

/** Only this surprise, each time that it can come, for the first `times`. */
function springing(name, times = 1) {
  const game = calm(2);
  let left = times;
  game.surprise = (asked) => asked === name && left-- > 0;
  return Object.assign(game, { hasSprung: () => left < times });
}

function withBoardsOf(size, game) {
  const { startBoard } = game;
  game.startBoard = (title, key, _, ...rest) => startBoard.call(game, title, key, size, ...rest);
  return game;
}

/** On a level's board, with every board of this size. */
function boardOf(size) {
  const game = withBoardsOf(size, calm(2));
  game.levels.play();
  return game;
}

const isoMonth = ({ title }) => new Date(`1 ${title} 12:00 UTC`).toISOString().slice(0, 7);

test("daily finishes a month, collects its award, skips finished months and stops at the oldest", async () => {
  const game = leaveOpen(calm(), [1, 1, 0, 1]);
  const { error, completed, states } = await play(nonogram, { practice: game }, { machine: "daily" });
  expect([error, completed, game.score, game.calendar.awards, game.calendar.shown]).toEqual([
    undefined,
    3,
    { solved: 3, mistakes: 0 },
    2,
    7,
  ]);
  expect(states).toContain("restart sheet");
});

test("daily keeps to a range of months", async () => {
  const game = leaveOpen(calm(), [1, 1, 1, 1]);
  const month = isoMonth(game.calendar.months[2]);
  const { error } = await play(nonogram, { practice: game }, { machine: "daily", options: { from: month, to: month } });
  expect([error, game.calendar.months.slice(0, 4).map(({ open, done }) => open - done.size)]).toEqual([
    undefined,
    [1, 1, 0, 1],
  ]);
});

test("a time limit ends a run well", async () => {
  const { error, events } = await play(nonogram, { practice: calm() }, { machine: "levels", minutes: 0.1 });
  expect([error, events.at(-1).message]).toEqual([undefined, "The time limit is reached."]);
});

test("all plays one daily, then each event to its end, then levels through a challenge", async () => {
  const game = calm(6);
  for (const event of game.events) event.done = event.stops - 1;
  const before = game.calendar.months[0].done.size;
  const titles = [];
  const { startBoard } = game;
  game.startBoard = (title, key, _, ...rest) => titles.push(title) && startBoard.call(game, title, key, 5, ...rest);
  const { error } = await play(nonogram, { practice: game }, { machine: "all", count: 12 });
  expect([error, game.score, game.calendar.months[0].done.size - before]).toEqual([
    undefined,
    { solved: 12, mistakes: 0 },
    1,
  ]);
  expect(titles.slice(1, 3)).toEqual(["Tulip Album", "Mountain Trail"]);
  expect(titles.filter((title) => title === "Challenge")).toHaveLength(4);
});

test.each([
  "frozen clues",
  "part-played board",
  "switch on cross",
  "lost gesture",
  "cut swipe",
  "banner",
  "resize",
  "advert",
  "pop-up",
  "pop-up in play",
  "freeze",
  "black screen",
  "hang",
  "out of lives",
])("survives: %s", async (name) => {
  const game = springing(name, name === "cut swipe" || name === "banner" ? 7 : 1);
  withBoardsOf(name === "frozen clues" ? 10 : 5, game);
  const { error, completed } = await play(
    nonogram,
    { practice: game },
    { machine: "daily", count: name === "out of lives" ? 4 : 2 },
  );
  expect([error, game.blunders, game.hasSprung(), completed]).toEqual([undefined, [], true, game.score.solved]);
});

/** A game whose screen goes black for good, until a restart, after each touch for which `hangsAfter` holds. */
function hanging(game, hangsAfter) {
  let [touches, isHung] = [0, false];
  return {
    score: game.score,
    draw: (now) => ({ ...game.draw(now), ...(isHung && { shapes: [] }) }),
    take(input, now) {
      isHung &&= input.kind !== "restart";
      if (isHung) return;
      game.take(input, now);
      isHung = input.kind === "up" && hangsAfter(++touches);
    },
  };
}

test("survives a second hang on one board, a few strokes after the restart", async () => {
  const game = boardOf(15);
  const practice = hanging(game, (touches) => touches === 4 || touches === 9);
  const { error, gestures } = await play(nonogram, { practice }, { machine: "levels", count: 1 });
  const restarts = gestures.filter(({ kind }) => kind === "restart").length;
  expect([error, restarts, game.score]).toEqual([undefined, 2, { solved: 1, mistakes: 0 }]);
});

test("counts a win that a hang on its last stroke hid", async () => {
  const game = boardOf(5);
  let hangs = 0;
  const practice = hanging(game, () => game.score.solved === 1 && !hangs++);
  const { error, states } = await play(nonogram, { practice }, { machine: "levels", count: 1 });
  expect([error, states.includes("level won"), game.score]).toEqual([undefined, false, { solved: 1, mistakes: 0 }]);
});

test("slows its swipes for a game that misses cells of fast ones", async () => {
  const game = boardOf(10);
  const take = game.take.bind(game);
  let polledAt = 0;
  // Marks only the cell under the finger, at 60 Hz, where the practice game would join up the points.
  game.take = (input, now) => {
    if (input.kind === "down" || (input.kind === "move" && now - polledAt >= 16)) {
      polledAt = now;
      for (const kind of ["down", "up"]) take({ ...input, kind }, now);
    }
  };
  const { error, gestures } = await play(nonogram, { practice: game }, { machine: "board" });
  const paces = gestures.flatMap(({ stepMs }) => stepMs ?? []);
  expect([error, game.score.solved, paces[0], paces.at(-1) > 5]).toEqual([undefined, 1, 5, true]);
  expect(game.blunders.filter((blunder) => blunder.includes("wrong"))).toEqual([]);
});

test("a screen that stays black climbs the whole ladder, then stops with the reason", async () => {
  const black = { width: 300, height: 600, scale: 1, font: "inter", shapes: [] };
  const { error, events, gestures } = await play(
    nonogram,
    { practice: { score: {}, draw: () => black, take() {} } },
    { machine: "daily" },
  );
  expect(events.flatMap(({ step }) => step ?? [])).toEqual(["wait", "back", "go home", "restart the app"]);
  expect([gestures.map(({ kind }) => kind), error.message]).toEqual([
    ["key", "restart"],
    expect.stringContaining("no known screen"),
  ]);
});

test("the practice game counts a wrong cell, a hint and a touch on nothing", () => {
  const game = calm();
  game.levels.play();
  const { scale } = game.draw(5000);
  const tap = (x, y) => ["down", "up"].map((kind) => game.take({ kind, at: { x: x * scale, y: y * scale } }, 5000));
  const { gridLeft, gridTop } = game.look;
  tap(790, gridTop + (978 - gridLeft) + 150);
  tap(500, 20);
  for (let step = 0; step < 20; step++) tap(gridLeft + 18 + step * 37, gridTop + 18 + step * 37);
  expect(game.blunders).toEqual(
    expect.arrayContaining(["trap: a hint", "a touch on nothing at 500,20", "a wrong fill"]),
  );
});
