// The language of routines: flows, variables, includes and secrets.
import { play } from "tapwright/testing";
import { afterAll, describe, expect, test, vi } from "vitest";
import { IdleGame } from "#core/practice/idle-game";
import { loadProfile } from "#core/profile/load";
import { ProfileSource } from "#core/profile/source";
import { usesOf } from "#core/profile/uses";
import { folderWith } from "../support/machine.js";
import { button, gameOfScreens, lastingOcr, sceneOf, words } from "../support/pictures.js";

const { ocr, close } = lastingOcr();
afterAll(close);

const saved = (yaml, others = {}) => folderWith({ "p.yaml": yaml, ...others })("p.yaml");
const logOf = ({ events }) => events.flatMap((event) => (event.type === "log" ? event.message : []));
const played = (file, game, set = []) => play(file, { practice: game }, { services: { ocr }, set });

test("the example routine claims, buys what the gold allows, and says what it did not buy", async () => {
  const game = new IdleGame({ seed: 1 });
  const run = await played("examples/routine/profile.yaml", game);
  expect(run.error).toBeUndefined();
  expect(run.completed).toBe(4);
  expect(game.bought).toEqual(["Lantern"]);
  expect(game.blunders).toEqual([]);
  expect(logOf(run)).toEqual(expect.arrayContaining(["Only 530 gold, so no Pickaxe today.", "The mine has 530 gold."]));
});

describe("a variable", () => {
  const logged = async (yaml, others, set) =>
    logOf(await played(saved(yaml, others), gameOfScreens({ a: { A: "" } }), set));

  test("is the profile's before an included file's, and --set's before both", async () => {
    const yaml = `include: c.yaml\nvars: { a: own }\nsteps: [{ log: "\${a} \${b} \${c}" }]`;
    expect(await logged(yaml, { "c.yaml": "vars: { a: 1, b: 007, c: 3 }" }, ["vars.c=set"])).toEqual(["own 007 set"]);
  });

  test("that is a flow's argument is worked out where the flow is called", async () => {
    const yaml = `vars: { x: top }\nflows:\n  inner: [{ log: "\${x}" }]\n  outer: [{ flow: inner, with: { x: "\${x}!" } }, { flow: inner }]\nsteps: [{ flow: outer, with: { x: arg } }]`;
    expect(await logged(yaml)).toEqual(["arg!", "top"]);
  });

  test("is not meant by a doubled sign", async () => {
    expect(await logged(`steps: [{ log: "$\${x}" }]`)).toEqual([`\${x}`]);
  });
});

test.each([
  ["steps:\n  - flow: opne\nflows: { open: [{ tap: A }] }", /p\.yaml:2: .*no flow "opne"\. Did you mean "open"/],
  [`vars: { keep: 1 }\nsteps:\n  - tap: A\n  - log: \${kep}`, /p\.yaml:4: .*no variable "kep"\. Did you mean "keep"/],
  ["flows:\n  a: [{ flow: a }]\nsteps: [{ flow: a }]", /p\.yaml:2: .*would run inside itself/],
  [`vars: { a: "\${a}" }\nsteps: [{ log: "\${a}" }]`, /stands for itself/],
  ["include: [c.yaml]\nsteps: [{ tap: A }]", /c\.yaml:2: .*go round in a circle/],
  [`steps: [{ log: "\${env.HOME}" }]`, /is a secret, so it may stand only in "type"/],
  ["steps:\n  - type: pass #word", /p\.yaml:2: YAML cuts this text short/],
  ["steps:\n  - sleep: 3", /Did you mean "wait"/],
  ["steps:\n  - { tap: A, else: [{ tap: B }] }", /"else" needs an "if"/],
  [`vars: { n: many }\nsteps: [{ tap: A, if: { number: {}, atLeast: "\${n}" } }]`, /atLeast: Expected a number/],
])("a fault in %j is named", async (yaml, message) => {
  await expect(loadProfile(saved(yaml, { "c.yaml": "vars: {}\ninclude: p.yaml" }))).rejects.toThrow(message);
});

test("a secret is typed, through a flow's argument too", async () => {
  vi.stubEnv("GAME_PASSWORD", `a\${b}#`);
  const yaml = `flows: { enter: [{ type: "\${it}", expect: false }] }\nsteps: [{ flow: enter, with: { it: "\${env.GAME_PASSWORD}" } }]`;
  const { gestures } = await played(saved(yaml), gameOfScreens({ a: { A: "" } }));
  expect(gestures).toEqual([{ kind: "type", text: `a\${b}#` }]);
});

test("the code and the secrets of a profile are listed without running any of it", async () => {
  const file = saved("include: c.yaml\nplugin: ./a.ts\nservices: { ocr: ./b.ts }", {
    "a.ts": 'throw new Error("it ran")',
    "c.yaml": `flows: { f: [{ plugin: some-package }, { plugin: sudoku }, { type: "\${env.PIN}" }] }`,
  });
  expect(await usesOf(await ProfileSource.open(file))).toEqual({
    code: ["some-package", "./a.ts", "./b.ts"],
    secrets: ["PIN"],
  });
});

describe("tapEach", () => {
  const NAMES = ["Apples", "Bricks", "Candles", "Daggers", "Emeralds", "Feathers", "Garlic", "Helmets", "Iron"];
  const ROW = 130;

  /** A list that a finger scrolls. Every third row is greyed, and `after` is what a tap makes of a row. */
  function listGame(after) {
    let rows = NAMES.map((name, i) => ({ name, isLive: i % 3 !== 1, count: 0 }));
    let [scrolled, down] = [0, undefined];
    const yOf = (i) => 100 + i * ROW - scrolled;
    const game = {
      taps: [],
      score: { solved: 0, mistakes: 0 },
      draw: () =>
        sceneOf(
          rows.flatMap(({ name, isLive, count }, i) => [
            words(name, 120, yOf(i)),
            words("|".repeat(count * 5), 290, yOf(i)),
            ...button("Claim", 480, yOf(i), isLive ? {} : { fill: "#d4d4d4", ink: "#a0a0a0" }),
          ]),
        ),
      take({ kind, at }) {
        if (kind === "down") down = at;
        if (kind !== "up") return;
        scrolled = Math.max(0, Math.min(rows.length * ROW - 700, scrolled + down.y - at.y));
        const row = Math.abs(at.y - down.y) < 5 && rows.find((_, i) => Math.abs(yOf(i) - at.y) < 24);
        if (!row) return;
        game.taps.push(row.name);
        if (after === "goes") rows = rows.filter((other) => other !== row);
        else Object.assign(row, after === "greys" ? { isLive: false } : { count: row.count + 1 });
      },
    };
    return game;
  }

  test.each(["greys", "goes", "stays"])("taps each live one once, where a tapped row %s", async (after) => {
    const game = listGame(after);
    const { error } = await played(saved("steps: [{ tapEach: Claim }]"), game);
    expect(error).toBeUndefined();
    expect(game.taps).toEqual(NAMES.filter((_, i) => i % 3 !== 1));
  });
});

test("each of the other verbs makes its gesture", async () => {
  const verbs = ["longPress: A", "rightClick: A", "tap: { at: [0.5, 0.25] }", "drag: { from: A, to: B }"];
  const yaml = `steps:\n${verbs.map((verb) => `  - { ${verb}, expect: false }\n`).join("")}  - wait: 40\n  - startApp: true`;
  const game = gameOfScreens({ a: { Apple: "", Berry: "" } });
  const { gestures, events, error } = await played(
    saved(yaml.replace(/\bA\b/g, "Apple").replace(/\bB\b/, "Berry")),
    game,
  );
  expect(error).toBeUndefined();
  expect(gestures).toMatchObject([
    { kind: "tap", holdMs: 700 },
    { kind: "tap", button: "right" },
    { kind: "tap", at: { x: 299.5, y: 199.75 } },
    { kind: "drag" },
    { kind: "restart" },
  ]);
  expect(gestures[3].path.at(-1).y).toBeCloseTo(250, -1);
  expect(events.findLast(({ gesture }) => gesture).time).toBeGreaterThan(40_000);
});
