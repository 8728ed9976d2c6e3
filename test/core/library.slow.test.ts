import { readFileSync, writeFileSync } from "node:fs";
import { BotError, defineTarget, isMiss, machine, tap, UsageError } from "tapwright";
import { machines } from "tapwright/plugins/sudoku";
import { connect, run } from "tapwright/run";
import { describe, expect, test } from "vitest";
import { gameOfColours, green, PAINT, red, tapping } from "../support/colours.js";
import { folderWith, ROOT, SCRATCH } from "../support/machine.js";
import { picture } from "../support/pictures.js";

process.env.TAPWRIGHT_FAILURES = `${SCRATCH}/failures`;
const MY_GAME = "examples/my-game/profile.yaml";

describe("run", () => {
  test("plays a shipped profile by its name, and gives the summary", async () => {
    const events = [];
    const options = { target: "practice:2", count: 1, set: { guess: true }, onEvent: (event) => events.push(event) };
    const summary = await run("nonogram-daily", options);
    expect(summary).toMatchObject({ type: "summary", completed: 1, practice: { mistakes: 0 } });
    expect(events.at(-1)).toBe(summary);
  });

  test("rejects with the run's error", async () => {
    const failure = await run(MY_GAME, { target: "replay:missing.trace" }).catch((error) => error);
    expect(failure).toBeInstanceOf(BotError);
    expect(failure.code).toBe("not-found");
  });

  test.each([[{ set: ["minutes=soon"] }], [{ count: 0 }], [{ target: "nowhere" }]])("refuses %j", (options) =>
    expect(run(MY_GAME, options)).rejects.toBeInstanceOf(UsageError),
  );

  test("rejects with its signal's reason", async () => {
    const cancel = new AbortController();
    const onEvent = () => cancel.abort(new Error("enough"));
    await expect(run(MY_GAME, { count: 500, signal: cancel.signal, onEvent })).rejects.toThrow("enough");
  });
});

describe("connect", () => {
  const withGame = (game, options) => connect("practice", { plugin: { practice: () => game }, ...options });
  const twoScreens = () => gameOfColours({ a: { red: "b" }, b: { green: "a" } });

  test("gives a bot that acts, runs machines and closes", async () => {
    const game = twoScreens();
    const bot = await withGame(game);
    await bot.act(tap(red), { until: green });
    await bot.run(machine("back", { green: tapping(green, { final: true }) }));
    await bot.close();
    expect(game.taps).toBe(2);
    await expect(bot.screen.look()).rejects.toThrow("The connection is closed.");
  });

  test("in a dry run lets a script go on, and makes no gesture", async () => {
    const game = twoScreens();
    const bot = await withGame(game, { dryRun: true });
    await bot.run(machine("endless", { red: tapping(red) }));
    const { outcome } = await bot.act(tap(red));
    await bot.close();
    expect(outcome).toBe("nothing");
    expect(game.inputs).toEqual([]);
  });

  test("runs a built-in machine on a plugin's practice game", async () => {
    const cancel = new AbortController();
    const onEvent = ({ type }) => type === "completed" && cancel.abort(new Error("won"));
    const device = { practice: { surprises: false } };
    const bot = await connect("practice", { plugin: "sudoku", device, signal: cancel.signal, onEvent });
    await expect(bot.run(machines().games)).rejects.toThrow("won");
  });

  test("opens a target of the user's own, and closes it", async () => {
    const calls = [];
    const kind = defineTarget({
      name: "wall",
      open: (paper) => ({ capture: () => picture([], { paper }), perform() {}, close: () => calls.push("close") }),
    });
    const bot = await connect(`wall:${PAINT.red}`, { device: { kinds: [kind] } });
    const frame = await bot.screen.look();
    await bot.close();
    expect(isMiss(await red.find(frame, bot.eyes))).toBe(false);
    expect(isMiss(await green.find(frame, bot.eyes))).toBe(true);
    expect(calls).toEqual(["close"]);
  });

  test("refuses a setting that it does not know", () =>
    expect(connect("practice", { device: { browsr: {} } })).rejects.toThrow("browsr"));
});

describe("a profile", () => {
  const { red: RED, green: GREEN, blue: BLUE } = PAINT;
  /** Runs YAML on a game of colours, with a plugin whose one machine is `code`. */
  async function playing(screens, yaml, { code = "() => {}", ...options } = {}) {
    const plugin = `import { gameOfColours } from ${JSON.stringify(`${ROOT}test/support/colours.js`)};
      export default { name: "colours", machines: { code: ${code} }, practice: () => gameOfColours(${JSON.stringify(screens)}) };`;
    const file = folderWith({ "plugin.mjs": plugin, "a.yaml": `plugin: ./plugin.mjs\ntarget: practice\n${yaml}` });
    const events = [];
    const error = await run(file("a.yaml"), { ...options, onEvent: (event) => events.push(event) }).then(
      () => undefined,
      (error) => error,
    );
    return { error, summary: events.at(-1), states: events.flatMap(({ state }) => state ?? []) };
  }

  test("with two key rules that flip between two screens is stuck", async () => {
    const { error, summary } = await playing(
      { a: { red: "", left: "b" }, b: { green: "", right: "a" } },
      `minutes: 5\nstates:\n  a: { when: { colour: "${RED}" }, key: left }\n  b: { when: { colour: "${GREEN}" }, key: right }`,
    );
    expect(error?.code).toBe("stuck");
    expect(summary.gestures).toBeLessThan(15);
  });

  test("stops a step at its count, whatever the step catches", async () => {
    const code = `async (bot) => { for (let i = 0; i < 9; i++) try { await bot.input.press("up"); bot.complete(); } catch {} }`;
    const steps = "steps: [{ machine: code, count: 2 }, { machine: code, count: 1 }]";
    expect((await playing({ a: {} }, steps, { code })).summary).toMatchObject({ completed: 3, gestures: 3 });
  });

  test.each([
    ["alone", { blue: "" }],
    ["beside a state of the machine's", { red: "a", blue: "" }],
  ])("goes to the next step when an until shows %s", async (_, end) => {
    const { error, states, summary } = await playing(
      { a: { red: "b" }, b: end },
      `machines:
  endless: { red: { when: { colour: "${RED}" }, tap: true } }
  last: { blue: { when: { colour: "${BLUE}" }, finish: true } }
steps: [{ machine: endless, until: { colour: "${BLUE}" } }, { machine: last }]`,
    );
    expect(error).toBeUndefined();
    expect(states.at(-1)).toBe("blue");
    expect(summary.gestures).toBe(1);
  });

  test("checks a state named 1 where it is listed", async () => {
    const rule = `{ when: { colour: "${RED}" }, finish: true }`;
    expect((await playing({ a: { red: "" } }, `states:\n  first: ${rule}\n  1: ${rule}`)).states).toEqual(["first"]);
  });

  test.each([
    ["007", [], '"007"'],
    ["[1.50, 0x10]", [], '"1.50" or "0x10"'],
    ["A", ["states.a.when.text=007"], '"007"'],
  ])("looks for the text %s as it is written, with the changes %j", async (phrase, set, shown) => {
    const { loadProfile } = await import("#core/profile/load");
    const { diagramsOf } = await import("#core/flow/diagram");
    const file = folderWith({ "a.yaml": `states: { a: { when: { text: ${phrase} } } }` })("a.yaml");
    expect(diagramsOf((await loadProfile(file, set)).action)[0].states[0].when).toBe(`text ${shown}`);
  });
});

describe("a replay", () => {
  const RECORDED = "test/stored/release-62d5123/my-game.trace";

  test("takes a count from the profile as it does from the command", async () => {
    expect((await run(MY_GAME, { target: `replay:${RECORDED}`, set: ["count=2"] })).completed).toBe(2);
  });

  test("reports missing gestures when its count is never reached", async () => {
    const early = run("examples/smallest/profile.yaml", { target: `replay:${RECORDED}`, count: 5 });
    await expect(early).rejects.toMatchObject({ code: "replay-differs" });
  });

  test("takes a default that is spelt out for the same gesture", async () => {
    const file = folderWith()("spelt.trace");
    writeFileSync(file, readFileSync(RECORDED, "utf8").replaceAll('"kind":"tap"', '"kind":"tap","button":"left"'));
    expect((await run(MY_GAME, { target: `replay:${file}` })).completed).toBe(3);
  });

  test("of a run whose input was replaced is the same run", async () => {
    const [profile, trace] = ["examples/replaced-service/profile.yaml", folderWith()("long.trace")];
    await run(profile, { trace });
    expect((await run(profile, { target: `replay:${trace}` })).completed).toBe(1);
  });
});
