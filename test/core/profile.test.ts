import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { problemsIn } from "#core/profile/check";
import { profileJsonSchema } from "#core/profile/json-schema";
import { loadProfile } from "#core/profile/load";
import { shippedProfiles } from "#core/profile/source";
import { checkTargets } from "#core/run/targets";
import { bot } from "../support/cli.js";
import { folderWith } from "../support/machine.js";

const DAILY = "version: 1\nplugin: nonogram\nmachine: daily\n";
const load = (content, set, files) => loadProfile(folderWith({ "p.yaml": content, ...files })("p.yaml"), set);

test.each([
  [`${DAILY}taget: adb`, /p\.yaml:4: taget: unknown key\. Did you mean "target"\?/],
  [
    `${DAILY}options:\n  labels:\n    paly: Go`,
    /p\.yaml:6: options\.labels\.paly: unknown key\. Did you mean "play"\?/,
  ],
  [`${DAILY}options:\n  controls: tuoch`, /:5: options\.controls: "tuoch" is not allowed\. Did you mean "touch"\?/],
  ["plugin: nonogram\nmachine: dialy", /:2: machine: there is no machine "dialy"\. Did you mean "daily"\?/],
  ["plugin: nonogam", /:1: plugin: .*Did you mean "nonogram"\?/],
  [
    `${DAILY}interrupts:\n  - when: { text: Hi }\n    tap: { txet: No }`,
    /:6: interrupts\.0\.tap\.txet: unknown key\. Did you mean "text"\?/,
  ],
  [`${DAILY}target: widnow:Game`, /:4: target: "widnow:Game" is not a target/],
  ["states:\n  a: { when: { image: gone.png } }", /:2: states\.a\.when\.image: there is no file/],
  ["version: 2\nplugin: nonogram", /:1: version: This Tapwright reads version 1/],
  ["plugin: [nonogram\nmachine: daily", /p\.yaml:\d: .*Correct the YAML/],
  [`a: ${"[".repeat(5000)}`, /nests deeper than the limit/],
  [
    `a: &a [1]\nb: &b [${"*a,".repeat(20)}]\nc: &c [${"*b,".repeat(20)}]\nd: [${"*c,".repeat(20)}]`,
    /at most 100 times/,
  ],
  ["", /a profile is a set of keys/],
])("a wrong profile names its place: %#", async (content, message) => {
  await expect(load(content).then(checkTargets)).rejects.toThrow(message);
});

test.each([
  ["CRLF and a byte-order mark", Buffer.from(`\ufeff${DAILY}target: window:Café`.replaceAll("\n", "\r\n"))],
  ["UTF-16", Buffer.from(`\ufeff${DAILY}target: window:Café`, "utf16le")],
  ["Windows-1252", Buffer.from(`${DAILY}target: window:Café`, "latin1")],
])("a profile saved with %s reads the same", async (_, bytes) => {
  expect((await load(bytes)).targets).toEqual(["window:Café"]);
});

test("--set reaches the profile's keys and the plugin's options, and is blamed for its own faults", async () => {
  expect((await load(DAILY, ["count=4", "labels.play=Jugar: ya"])).data).toMatchObject({
    count: 4,
    options: { labels: { play: "Jugar: ya" } },
  });
  await expect(load(DAILY, ["gess=true"])).rejects.toThrow(/^--set gess=true: .*Did you mean "guess"/);
});

test("a plugin may be a package, which must suit this version", async () => {
  const plugin = (range) => ({
    "node_modules/bot-x/package.json": JSON.stringify({
      name: "bot-x",
      type: "module",
      exports: "./index.js",
      peerDependencies: { tapwright: range },
    }),
    "node_modules/bot-x/index.js": 'export default { name: "x", machines: { only() {} } };',
  });
  expect((await load("plugin: bot-x", [], plugin(">=0.1.0"))).machineName).toBe("only");
  await expect(load("plugin: bot-x", [], plugin("^9.0.0"))).rejects.toThrow(/suits Tapwright \^9\.0\.0, and this is/);
});

test("check finds unreachable states, machines and steps", async () => {
  const states =
    'machines:\n  a:\n    any: { when: { text: "Level #" } }\n    one: { when: { text: Level 1 } }\n  b: {}\nsteps:\n  - machine: a\n  - machine: a';
  expect(
    (await problemsIn(await load(states))).map((problem) => problem.match(/:(\d+: \S+) is unreachable/)[1]),
  ).toEqual(["4: machines.a.one:", "5: machines.b:", "8: steps.1:"]);
});

test.each(shippedProfiles())("the shipped profile %s is sound", async (name) => {
  expect(await problemsIn(await loadProfile(name))).toEqual([]);
});

test("the shipped JSON Schema is current (npm run schema)", async () => {
  expect(JSON.parse(readFileSync("profiles/schema.json", "utf8"))).toEqual(
    JSON.parse(JSON.stringify(await profileJsonSchema())),
  );
});

test("graph prints Mermaid, with labels kept as text", async () => {
  expect((await bot(["graph", "examples/composed/profile.yaml"])).stdout).toMatch(
    /^flowchart LR\n.*text #34;Level #35;#34;.*m0 ==> m1.*m2s0 --> m2s1/s,
  );
});

test("a plugin file may import every entry, with no Tapwright installed beside it", async () => {
  const entries = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).exports).filter(
    (name) => !name.endsWith(".json"),
  );
  const imports = entries.map((name, i) => `import * as entry${i} from "tapwright${name.slice(1)}";`);
  const path = folderWith({
    "plugin.ts": `${imports.join("\n")}
      const sizes: number[] = [${entries.map((_, i) => `Object.keys(entry${i}).length`)}];
      export default { name: String(sizes.every(Boolean)), machines: { idle() {} } };`,
    "profile.yaml": 'version: "1"\nplugin: ./plugin.ts',
  });
  expect((await bot(["check", path("profile.yaml")])).stderr).toBe("It runs this code: ./plugin.ts.\n");
  expect((await loadProfile(path("profile.yaml"))).plugin.name).toBe("true");
});

test.each([
  ["target:", "target: has no value"],
  ["target: 5", "target: 5 is not a kind of value"],
])("a key that takes several kinds of value says what is wrong with %s", async (line, message) => {
  const file = folderWith({ "a.yaml": `plugin: sudoku\nmachine: grid\n${line}` })("a.yaml");
  await expect(loadProfile(file)).rejects.toThrow(`a.yaml:3: ${message}`);
});
