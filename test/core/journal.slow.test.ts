// Nothing that cannot be undone is done twice, and what happened can be looked up.
import { readdirSync, statSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { seededRandom } from "#core/base/random";
import { readHistory } from "#core/routine/history";
import { periodAt } from "#core/routine/period";
import { standingOf } from "#core/routine/schedule";
import { readTrace } from "#core/trace/reader";
import { lastingOcr } from "../support/pictures.js";
import { jobOn, shopGame } from "../support/shop-game.js";

const { ocr, close } = lastingOcr();
afterAll(close);
afterEach(() => vi.useRealTimers());

const STEPS = "[{ tap: Shop }, { tap: Lantern }, { key: back }, { tap: Workshop, seconds: 2 }, { tap: Ladder }]";
const DAILY = `every: day\nsteps: ${STEPS}`;

function setDate(date) {
  vi.useFakeTimers({ toFake: ["Date"], now: date });
}

describe("a chore that bought and then failed", () => {
  async function failed() {
    const game = Object.assign(shopGame(), { isBroken: true });
    const run = jobOn(game, DAILY, ocr);
    expect((await run()).outcome).toBe("failed");
    game.isBroken = false;
    return { game, run };
  }

  test.each(["home", "Shop"])("goes on from the screen %s, and buys nothing again", async (screen) => {
    const { game, run } = await failed();
    game.screen = screen;
    expect((await run()).outcome).toBe("done");
    expect(game.bought).toEqual(["Lantern", "Ladder"]);
  });

  test("buys again with --from-start", async () => {
    const { game, run } = await failed();
    await run({ fromStart: true });
    expect(game.bought).toEqual(["Lantern", "Lantern", "Ladder"]);
  });

  test("is in the history, with a private picture and a trace of its gestures and its miss", async () => {
    await failed();
    const [{ outcome, log, frameFile, traceFile }] = (await readHistory()).entries;
    expect(outcome).toBe("failed");
    expect(log.at(-1)).toContain('text "Workshop"');
    expect(statSync(frameFile).mode & 0o077).toBe(0);
    const types = (await readTrace(traceFile)).timeline.map(({ type }) => type);
    expect(types).toEqual(expect.arrayContaining(["gesture", "miss", "error"]));
  });
});

test("a run that is killed at each moment in turn buys each thing once, or says that it cannot know", async () => {
  const { moments } = await jobOn(shopGame(), DAILY, ocr)();
  const outcomes = new Set();
  for (let killAt = 0; killAt < moments; killAt++) {
    const game = shopGame();
    const run = jobOn(game, DAILY.replace("seconds: 2", "repeatable: true"), ocr);
    await run({ killAt });
    game.screen = "home";
    const { outcome, error } = await run();
    await run();
    outcomes.add(outcome);
    expect(game.bought, `at ${killAt}`).toEqual([...new Set(game.bought)]);
    if (outcome === "done") expect(game.bought, `at ${killAt}`).toEqual(["Lantern", "Ladder"]);
    else expect(error.message, `at ${killAt}`).toMatch(/cannot know whether this worked: .*step [25] \(tap\)/);
    expect((await readHistory()).entries[0].error.code).toBe("killed");
  }
  expect([...outcomes].sort()).toEqual(["done", "failed"]);
});

test("a repeat goes on at the round where it stopped, and takes the branch that it took", async () => {
  const game = shopGame();
  const steps =
    "[{ tap: Shop }, { tap: Rope, repeat: 3, if: Lantern, else: [{ log: none }] }, { key: back }, { tap: Workshop, seconds: 2 }]";
  const run = jobOn(Object.assign(game, { isBroken: true }), `every: day\nsteps: ${steps}`, ocr);
  await run();
  game.isBroken = false;
  const { outcome, events } = await run();
  expect(outcome).toBe("done");
  expect(game.bought).toEqual(["Rope", "Rope", "Rope"]);
  expect(events.map(({ message }) => message)).not.toContain("none");
});

test("thirty days with failures at random lose no chore, and repeat none", async () => {
  const [game, random] = [shopGame(), seededRandom(7)];
  const yaml = `every: { period: day, zone: UTC }\nhome: back\nflows: { back: [{ startApp: true }] }\nchores:
  tools: { steps: ${STEPS} }
  rope: { every: { period: week, zone: UTC }, steps: [{ key: back, expect: false }, { tap: Shop }, { tap: Rope }] }`;
  const run = jobOn(game, yaml, ocr);
  for (let day = 0; day < 30; day++) {
    [game.bought, game.screen] = [[], "home"];
    for (const hour of [1, 9, 17]) {
      setDate(Date.UTC(2027, 0, 4 + day, hour));
      game.isBroken = hour < 17 && random.chance(0.4);
      await run();
    }
    expect(game.bought.sort(), `day ${day}`).toEqual(["Ladder", "Lantern", ...(day % 7 ? [] : ["Rope"])]);
  }
  const { entries } = await readHistory();
  expect(entries.filter(({ outcome }) => outcome === "done")).toHaveLength(35);
  expect(entries.filter(({ outcome }) => outcome === "failed").length).toBeGreaterThan(5);
});

test("a store that cannot be written stops a chore before any gesture", async () => {
  const game = shopGame();
  const run = jobOn(game, DAILY, ocr);
  writeFileSync(run.path("store"), "");
  const { error, events } = await run();
  expect(error.code).toBe("unwritable");
  expect(events.at(-1).gestures).toBe(0);
});

test("a second run of a job waits for the first, and says so", async () => {
  const game = shopGame();
  const run = jobOn(game, DAILY, ocr);
  const events = (await Promise.all([run(), run()])).flatMap((one) => one.events);
  expect(game.bought).toEqual(["Lantern", "Ladder"]);
  expect(events.find(({ type }) => type === "paused").reason).toContain("Another run is using this job");
});

test("typed text is in no event and no trace, and the trace still replays", async () => {
  const run = jobOn(shopGame(), "steps: [{ type: hunter2, expect: false }]", ocr);
  const { events } = await run({ trace: run.path("a.trace") });
  expect(JSON.stringify([events, (await readTrace(run.path("a.trace"))).timeline])).not.toContain("hunter2");
  expect((await run({ target: `replay:${run.path("a.trace")}` })).events.at(-1)).toMatchObject({
    completed: 1,
    gestures: 1,
  });
});

test("only the latest failures are kept, and other files beside them are left alone", async () => {
  const run = jobOn(shopGame(), "steps: [{ tap: Casino, seconds: 1 }]", ocr);
  await run();
  for (let i = 0; i < 60; i++) writeFileSync(run.path(`failures/2020-01-01T00-00-00-000Z-${i}.png`), "");
  writeFileSync(run.path("failures/mine.png"), "");
  await run();
  expect(readdirSync(run.path("failures")).filter((name) => name.endsWith(".png"))).toHaveLength(51);
  expect(readdirSync(run.path("failures"))).toContain("mine.png");
});

describe("a schedule", () => {
  test("has one period for each moment, and one day's period for each date, round every change of the clocks", () => {
    const changes = fc.constantFrom(
      ["Europe/Berlin", "2027-10-31"],
      ["America/New_York", "2026-11-01"],
      ["America/Havana", "2026-11-01"],
      ["America/Havana", "2027-03-14"],
      ["Australia/Lord_Howe", "2027-04-04"],
      ["America/Santiago", "2027-04-04"],
      ["UTC+8", "2027-01-01"],
    );
    const resets = fc.constantFrom("00:00", "00:30", "01:30", "02:00", "02:30", "23:30");
    fc.assert(
      fc.property(changes, resets, fc.constantFrom("day", "5 hours", "30 minutes"), ([zone, date], resetAt, period) => {
        const every = { period, zone, resetAt };
        let last = periodAt(every, new Date(Date.parse(date) - 20 * 3_600_000));
        for (let time = last.start.getTime(); time < Date.parse(date) + 30 * 3_600_000; time += 1_800_000) {
          const now = periodAt(every, new Date(time));
          expect(now.start).toEqual(time < last.end ? last.start : last.end);
          if (period === "day") expect(now.end - now.start).toBeGreaterThan(22 * 3_600_000);
          last = now;
        }
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test.each(["UTC+8", "GMT+8", "+08:00"])("takes the zone %s", (zone) => {
    expect(periodAt({ period: "day", zone }, new Date("2027-01-01T17:00Z")).start).toEqual(
      new Date("2027-01-01T16:00Z"),
    );
  });

  test.each([
    [1, "2027-01-01T10:01Z"],
    [2, "2027-01-01T10:05Z"],
    [4, "2027-01-01T11:00Z"],
    [5, "2027-01-02T00:00Z"],
  ])("after %i failed tries is next due at %s", async (tries, due) => {
    const at = "2027-01-01T10:00:00.000Z";
    const { dueAt } = await standingOf(
      { period: "day", zone: "UTC" },
      { at, lastTryAt: at, tries, journal: [] },
      new Date(at),
    );
    expect(dueAt).toEqual(new Date(due));
  });
});
