import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "tapwright";
import { play } from "tapwright/testing";
import { describe, expect, test, vi } from "vitest";
import { IdleGame } from "#core/practice/idle-game";
import { loadProfile } from "#core/profile/load";
import { periodAt } from "#core/routine/period";
import { RunStore } from "#core/routine/run-store";
import { bot, start, startBot } from "../support/cli.js";
import { folderWith, until } from "../support/machine.js";

const buying = (item, more = "") => `steps:
  - tap: Shop
  - tap: { text: Buy, sameRowAs: { text: ${item} } }
    if: { number: { rightOf: { text: Gold } }, atLeast: { number: { rightOf: { text: ${item} } } } }
    ${more}`;

async function played(yaml, changes = {}) {
  const game = Object.assign(new IdleGame({ seed: 1 }), changes);
  const { action } = await loadProfile(folderWith({ "p.yaml": yaml })("p.yaml"));
  return { game, ...(await play(action, { practice: game })) };
}

describe("plain steps", () => {
  test("do not buy what the gold does not pay for, and still count as a completion", async () => {
    const { game, completed, gestures } = await played(buying("Pickaxe"));
    expect(gestures).toHaveLength(1);
    expect(game.bought).toEqual([]);
    expect(completed).toBe(1);
  });

  test("buy once in a shop that takes eight seconds to answer", async () => {
    const { game, error } = await played(buying("Lantern"), { delayMs: 8000 });
    expect(error).toBeUndefined();
    expect(game.bought).toEqual(["Lantern"]);
  });

  test("repeat while the gold lasts", async () => {
    const { game } = await played(buying("Lantern", "repeat: true"), { gold: 300, delayMs: 2000 });
    expect(game.bought).toEqual(["Lantern", "Lantern"]);
    expect(game.blunders).toEqual([]);
  });

  test("pass over an optional step and a group whose condition fails", async () => {
    const yaml =
      "steps:\n  - { tap: Gift, optional: true }\n  - if: { not: { text: Missions } }\n    steps: [{ tap: Shop }]\n  - waitFor: Tiny Mine";
    const { gestures, completed } = await played(yaml);
    expect(gestures).toEqual([]);
    expect(completed).toBe(1);
  });

  test("name the step and its line when they fail, and tap only once", async () => {
    const { error, gestures, completed } = await played("steps:\n  - waitFor: Shop\n  - tap: Tiny Mine");
    expect(error.message).toMatch(/p\.yaml:3: step 2 \(tap\) failed\. The gesture was made/);
    expect(gestures).toHaveLength(1);
    expect(completed).toBe(0);
  });

  test.each([
    ["steps:\n  - tap: Shop\n    key: back", /:2: .*A step does one thing/],
    ["steps:\n  - tap: { text: A, sameRow: { text: B } }", /Did you mean "sameRowAs"/],
    ["steps:\n  - key: entre", /Did you mean "enter"/],
    ["steps:\n  - tap: A\n    if: { number: {} }", /A number needs one of atLeast/],
    ["steps:\n  - tap: { text: A, below: { image: gone.png } }", /there is no file/],
    ["every: fortnight\nsteps: [{ tap: A }]", /:1: every: Expected day, week/],
  ])("a fault in %j is named", async (yaml, message) => {
    await expect(loadProfile(folderWith({ "p.yaml": yaml })("p.yaml"))).rejects.toThrow(message);
  });
});

test("scrollUntil knows the end of a list, and scrolls back up", async () => {
  const game = new IdleGame({ seed: 2 });
  const { error } = await play(
    async ({ screen }) => {
      await (await screen.waitFor(text("Missions"))).tap();
      await expect(screen.scrollUntil(text("Slay a dragon"))).rejects.toThrow("to the end of the list");
      await screen.scrollUntil(text("Dig a tunnel"), { direction: "up" });
    },
    { practice: game },
  );
  expect(error).toBeUndefined();
  expect(game.blunders).toEqual([]);
});

describe("a schedule", () => {
  const DAILY = "target: practice\nevery: day\nsteps: [{ tap: Shop }]";

  test("lets one of two runs that start together play, and a later one makes no gesture", async () => {
    const path = folderWith({ "p.yaml": DAILY });
    const run = async (...more) =>
      (await bot(["run", path("p.yaml"), "--json", ...more], { env: { TAPWRIGHT_STORE: path("store") } })).lines.at(-1);
    expect((await run("--dry-run")).gestures).toBe(0);
    expect((await Promise.all([run(), run()])).map(({ gestures }) => gestures).sort()).toEqual([0, 1]);
    expect(await run()).toMatchObject({ type: "summary", gestures: 0 });
    expect((await run("--target", "practice:2")).gestures).toBe(1);
  });

  test("--every stays up until Ctrl+C", async () => {
    const run = startBot(["run", folderWith({ "p.yaml": DAILY })("p.yaml"), "--every"]);
    await until("the wait", () => run.stderr.includes("The next run is at"));
    expect((await run.stop("SIGINT")).status).toBe(130);
  });

  test.each([
    [
      { period: "day", resetAt: "04:00", zone: "Asia/Tokyo" },
      "2026-03-10T18:59Z",
      "2026-03-09T19:00Z",
      "2026-03-10T19:00Z",
    ],
    [{ period: "day", zone: "America/New_York" }, "2026-03-08T12:00Z", "2026-03-08T05:00Z", "2026-03-09T04:00Z"],
    [
      { period: "week", weekday: "thursday", zone: "UTC" },
      "2026-03-11T12:00Z",
      "2026-03-05T00:00Z",
      "2026-03-12T00:00Z",
    ],
    [
      { period: "5 hours", resetAt: "01:00", zone: "UTC" },
      "2026-03-11T00:30Z",
      "2026-03-10T21:00Z",
      "2026-03-11T01:00Z",
    ],
  ])("%j at %s", (every, now, from, to) => {
    expect(periodAt(every, new Date(now))).toEqual({ start: new Date(from), end: new Date(to) });
  });
});

describe("the store", () => {
  const counting = (times) => `
    import { RunStore } from "#core/routine/run-store";
    const store = new RunStore({ profile: "p.yaml", target: "adb" });
    for (let i = 0; i < ${times}; i++) console.log(await store.update("n", (n = 0) => n + 1));`;
  const counter = (folder, times) =>
    start(process.execPath, ["--input-type=module", "-e", counting(times)], { env: { TAPWRIGHT_STORE: folder } });
  const fileIn = (folder) => `${folder}/${readdirSync(folder).find((name) => name.endsWith(".json"))}`;

  test("loses nothing to a second process, and is whole after a kill", async () => {
    const folder = folderWith()("store");
    await Promise.all([counter(folder, 30).ended, counter(folder, 30).ended]);
    expect(JSON.parse(readFileSync(fileIn(folder), "utf8"))).toMatchObject({ version: 1, values: { n: 60 } });
    const endless = counter(folder, 1e9);
    await until("some counting", () => endless.lines.length > 5);
    await endless.stop("SIGKILL");
    expect((await counter(folder, 1).ended).lines[0]).toBeGreaterThan(endless.lines.at(-1));
  });

  test.each(["a\u00a0b", "[".repeat(500), "\u0085\u2028\u007f"])("gives back text as it was (%#)", async (words) => {
    vi.stubEnv("TAPWRIGHT_STORE", folderWith()());
    const owner = { profile: "p.yaml", target: "adb" };
    await new RunStore(owner).set("name", words);
    expect(await new RunStore(owner).get("name")).toBe(words);
  });

  test("of a later version is refused and left alone", async () => {
    const folder = folderWith()("store");
    await counter(folder, 1).ended;
    writeFileSync(fileIn(folder), '{"version":2}');
    expect((await counter(folder, 1).ended).stderr).toContain("is not a version 1 store");
    expect(readFileSync(fileIn(folder), "utf8")).toBe('{"version":2}');
  });

  test("refuses to pass its limit", async () => {
    await expect(new RunStore().set("big", "x".repeat(300_000))).rejects.toThrow("limit of 256 KB");
  });
});

test("a webhook is told of a failure, with the reason", async () => {
  const told = [];
  const server = createServer(async (request, response) =>
    response.end(void told.push(JSON.parse(Buffer.concat(await request.toArray())))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const yaml = `target: practice\nwebhook: http://127.0.0.1:${server.address().port}/\nsteps: [{ tap: Casino }]`;
  const { status } = await bot(["run", folderWith({ "p.yaml": yaml })("p.yaml")]);
  server.close();
  expect(status).toBe(1);
  expect(told).toMatchObject([
    { target: "practice", code: "timeout", message: expect.stringContaining('text "Casino"') },
  ]);
});

test("held keys and a held finger are let go when an action throws", async () => {
  const made = [];
  const services = { input: { perform: async (gestures) => void made.push(...gestures) } };
  const action = async ({ input }) => {
    await input.hold("shift");
    await input.hold("shift");
    await input.touch({ x: 5, y: 5 });
    throw new Error("a bug");
  };
  await play(action, { practice: new IdleGame({ seed: 1 }) }, { services });
  expect(made.map(({ kind }) => kind)).toEqual(["hold", "touch", "release", "lift"]);
});
