import { locator, tap } from "tapwright";
import { play } from "tapwright/testing";
import { expect, test } from "vitest";
import { blue, gameOfColours, green, placeOf, red } from "../support/colours.js";
import { box, sceneOf } from "../support/pictures.js";

async function acting(game, act, options) {
  let acted;
  const action = async (bot) => {
    acted = await act(bot);
  };
  const { error, events } = await play(action, { practice: game }, options);
  if (error) throw error;
  return { ...acted, events };
}
const tapRedForGreen = (bot) => bot.act(tap(red), { until: green });

function losing(taps, game) {
  const { take } = game;
  game.take = (input) => (game.taps < taps ? game.inputs.push(input) : take(input));
  return game;
}

test.each([
  ["expected", { a: { red: "b" }, b: { green: "" } }, 1],
  ["other", { a: { red: "b" }, b: { red: "", blue: "" } }, 1],
  ["nothing", { a: { red: "" } }, 2],
])("says %s, having tapped again only if nothing changed", async (outcome, screens, taps) => {
  const game = gameOfColours(screens);
  expect((await acting(game, tapRedForGreen)).outcome).toBe(outcome);
  expect(game.taps).toBe(taps);
});

test("makes a lost tap once more, unless told not to", async () => {
  const game = () => losing(1, gameOfColours({ a: { red: "b" }, b: { green: "" } }));
  expect((await acting(game(), tapRedForGreen)).match.box).toMatchObject({ x: 100, y: 120 });
  expect((await acting(game(), (bot) => bot.act(tap(red), { retry: false }))).outcome).toBe("nothing");
});

test("makes no gesture if the screen moved first", async () => {
  const game = gameOfColours({ a: { red: "" }, b: { blue: "" } });
  const late = async ({ screen, act }) => {
    await screen.look();
    game.screen = "b";
    return act(tap(placeOf("red")));
  };
  expect((await acting(game, late)).outcome).toBe("moved");
  expect(game.inputs).toEqual([]);
});

test("stops a list of moves at the first that fails", async () => {
  const game = gameOfColours({ a: { red: "b" }, b: { green: "c" }, c: { red: "" } });
  const seen = [];
  const move = (name, until) => ({ gestures: [tap(placeOf(name))], until, onSeen: () => seen.push(name) });
  const acted = await acting(game, ({ act }) => act([move("red", green), move("green", blue), move("blue", red)]));
  expect(acted).toMatchObject({ outcome: "other", made: 2, outcomes: ["expected", "other", "unsent"] });
  expect(seen).toEqual(["red"]);
});

test("in a dry run shows every move and makes none", async () => {
  const game = gameOfColours({ a: { red: "" } });
  const moves = [red, placeOf("blue")].map((target) => ({ gestures: [tap(target)] }));
  const { events } = await acting(game, ({ act }) => act(moves), { dryRun: true });
  expect(events.flatMap(({ gesture }) => gesture?.at ?? [])).toEqual([placeOf("red"), placeOf("blue")]);
  expect(game.inputs).toEqual([]);
});

test("does not tap again on another screen that looks the same in the move's region", async () => {
  const game = gameOfColours({ a: { red: "b", green: "" }, b: { red: "", blue: "" } });
  const region = { x: 100, y: 20, width: 100, height: 60 };
  expect((await acting(game, ({ act }) => act(tap(red), { region }))).outcome).toBe("other");
  expect(game.taps).toBe(1);
});

test.each([
  ["where it was recorded is its effect", 300, "expected"],
  ["elsewhere is not its effect", 700, "other"],
])("on a screen that ticks, a lasting change %s", async (_, y, outcome) => {
  const game = {
    score: { solved: 0, mistakes: 0 },
    draw: (now) =>
      sceneOf([
        box(20 + (Math.floor(now / 100) % 7) * 4, 20, 4, 10, "#000000"),
        ...(game.isTapped ? [box(400, y, 12, 12, "#000000")] : []),
      ]),
    take: () => Object.assign(game, { isTapped: true }),
  };
  const recorded = locator("a recorded button", () => ({
    box: { x: 100, y: 480, width: 80, height: 40 },
    recordedEffect: { isLarge: false, place: { x: 400, y: 300, width: 12, height: 12 } },
  }));
  expect((await acting(game, ({ act }) => act(tap(recorded), { retry: false }))).outcome).toBe(outcome);
});
