// A run's limits, its dry run and its services hold whatever a plugin does.
import { setTimeout as sleep } from "node:timers/promises";
import { locator, text, tokens } from "tapwright";
import { play } from "tapwright/testing";
import { describe, expect, test } from "vitest";
import { gameOfColours, green, placeOf } from "../support/colours.js";
import { picture } from "../support/pictures.js";

const still = () => gameOfColours({ a: { red: "" } });
const run = (action, options, game = still()) => play(action, { practice: game }, options);
const TAP = { kind: "tap", at: placeOf("red") };
const TEN_MINUTES = 600_000;

async function forTenMinutes({ clock }, step) {
  while (clock.now() < TEN_MINUTES) await step();
}

test.each([
  ["a wait", ({ screen }) => screen.watchFor(green, { timeoutMs: TEN_MINUTES })],
  ["one sleep", ({ clock }) => clock.sleep(TEN_MINUTES)],
  ["a loop of looks", (bot) => forTenMinutes(bot, () => bot.screen.lookAgain())],
  ["a loop of taps", (bot) => forTenMinutes(bot, () => bot.input.perform([TAP]))],
  ["a loop that catches everything", (bot) => forTenMinutes(bot, () => bot.clock.sleep(900).catch(() => undefined))],
])("a minute's limit ends %s at a minute", async (_, action) => {
  const { error, events } = await run(action, { minutes: 1 });
  expect(error).toBeUndefined();
  expect(events.at(-1).message).toBe("The time limit is reached.");
  expect(events.at(-1).time / 1000).toBeCloseTo(60, 0);
});

test("a catch round complete() does not play past the count", async () => {
  const game = still();
  const greedy = async (bot) => {
    for (let round = 0; round < 9; round++) {
      try {
        await bot.input.perform([TAP]);
        bot.complete();
      } catch {}
    }
  };
  const { completed } = await run(greedy, { count: 2 }, game);
  await sleep(50);
  expect(completed).toBe(2);
  expect(game.taps).toBe(2);
});

describe("cancelling", () => {
  test("stops a loop of sleeps that were given no signal", async () => {
    const cancel = new AbortController();
    let naps = 0;
    const dozing = async ({ clock }) => {
      for (; naps < 1000; naps++) await clock.sleep(1000).then(() => naps === 3 && cancel.abort());
    };
    await run(dozing, { signal: cancel.signal });
    await sleep(50);
    expect(naps).toBe(4);
  });

  test("in the middle of a batch records the taps that were made", async () => {
    const [cancel, game] = [new AbortController(), still()];
    const { take } = game;
    game.take = (input) => {
      take(input);
      if (game.inputs.length === 5) cancel.abort();
    };
    const { gestures } = await run(({ input }) => input.perform(Array(9).fill(TAP)), { signal: cancel.signal }, game);
    expect(game.taps).toBe(3);
    expect(gestures).toHaveLength(3);
  });
});

describe("what a plugin resolves", () => {
  const throughTokens = async ({ services, signal }) => {
    const frame = await services.resolve(tokens.capture).capture(signal);
    await services.resolve(tokens.input).perform([TAP], frame, signal);
  };

  test("makes no gesture in a dry run", async () => {
    const game = still();
    const { events } = await run(throughTokens, { dryRun: true }, game);
    expect(game.inputs).toEqual([]);
    expect(events[0]).toMatchObject({ gesture: TAP, dryRun: true });
  });

  test("is recorded, with the frame that it saw", async () => {
    expect((await run(throughTokens)).events).toMatchObject([{ gesture: TAP, frame: 1 }]);
  });

  test("is the bot's own clock, also in another service", async () => {
    const clocks = [];
    const ocr = (standard, container) => (clocks.push(container.resolve(tokens.clock)) ? standard : undefined);
    await run((bot) => void clocks.push(bot.clock, bot.services.resolve(tokens.clock)), { services: { ocr } });
    expect(new Set(clocks).size).toBe(1);
  });

  test("cannot depend on itself", async () => {
    const input = (_, container) => container.resolve(tokens.input);
    await expect(run(throughTokens, { services: { input } })).rejects.toThrow("input > input depend on each other");
  });
});

describe("a match keeps the methods of", () => {
  class Hand {
    #cards = [3, 4];
    get box() {
      return { x: 100, y: 20, width: 100, height: 60 };
    }
    total() {
      return this.#cards[0] + this.#cards[1];
    }
  }
  test.each([
    ["a class instance", Object.freeze(new Hand()), (match) => match.tap().then(() => match.total())],
    ["an array", [3, 4], (match) => Array.isArray(match) && match.reduce((a, b) => a + b)],
    ["a Map", new Map([["total", 7]]), (match) => match.get("total")],
  ])("%s", async (_, found, totalOf) => {
    let seen;
    await run(async ({ screen }) => {
      const match = await screen.waitFor(locator("it", () => found));
      seen = { total: await totalOf(match), width: match.frame.width };
    });
    expect(seen).toEqual({ total: 7, width: 300 });
  });
});

test("one frame in two runs is read by each run's own OCR", async () => {
  const [frame, anyWord] = [await picture([]), text(/./)];
  const read = [];
  for (const word of ["one", "two"]) {
    const services = {
      ocr: {
        read: async () => [
          {
            text: word,
            dimmed: false,
            box: { x: 0, y: 0, width: 9, height: 9 },
            paper: [0, 0, 0],
            ink: [255, 255, 255],
          },
        ],
      },
    };
    await play(
      async ({ screen }) => void read.push((await screen.find(anyWord)).text),
      { screenshots: [frame] },
      { services },
    );
  }
  expect(read).toEqual(["one", "two"]);
});
