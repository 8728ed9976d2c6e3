// What was written against a release keeps working. Never rewrite a release's folder: add one for the next.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { bot, start } from "../support/cli.js";
import { folderWith, ROOT } from "../support/machine.js";

describe.each(["62d5123", "3e53ba2"])("release %s", (release) => {
  const file = (name) => `test/stored/release-${release}/${name}`;
  const entries = Object.entries(JSON.parse(readFileSync(file("exports.json"), "utf8")));
  const run = (example, ...args) => bot(["run", file(`examples/${example}/profile.yaml`), "--json", ...args]);

  test.each(entries)("%s has every value that it had", async (entry, { values }) => {
    const script = `console.log(JSON.stringify(Object.keys(await import("${entry}"))))`;
    const { lines } = await start(process.execPath, ["--input-type=module", "-e", script]).ended;
    expect(lines[0]).toEqual(expect.arrayContaining(values));
  });

  test("its types are there, and its examples compile", async () => {
    const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
    const imports = entries.map(([entry, { types }], i) => {
      const declarations = ROOT + exports[entry.replace("tapwright", ".")].default;
      return `import type { ${types.map((type) => `${type} as ${type}${i}`)} } from ${JSON.stringify(declarations)};`;
    });
    const config = {
      extends: ROOT + file("examples/tsconfig.json"),
      compilerOptions: { typeRoots: [`${ROOT}node_modules/@types`] },
      include: ["types.mts", ROOT + file("examples")],
    };
    const folder = folderWith({ "types.mts": imports.join("\n"), "tsconfig.json": JSON.stringify(config) });
    const { status, stdout } = await start("npx", ["tsc", "-p", folder()]).ended;
    expect(status, stdout).toBe(0);
  });

  test.each([
    ["my-game", 1],
    ["no-code", 1],
    ["composed", 2],
    ["replaced-service", 1],
  ])("its example %s wins %i", async (example, wins) => {
    const { lines } = await run(example, "--count", String(wins));
    expect(lines.at(-1)).toMatchObject({ completed: wins, practice: { solved: wins, mistakes: 0 } });
  });

  test.each([
    ...readdirSync(file("profiles")).map((name) => `profiles/${name}`),
    ...readdirSync(file("examples"), { recursive: true })
      .filter((name) => name.endsWith("profile.yaml"))
      .map((name) => `examples/${name}`),
  ])("%s is still fine", async (profile) => {
    const { status, stderr } = await bot(["check", file(profile)]);
    expect(status, stderr).toBe(0);
  });

  test("the trace that it recorded of examples/my-game replays", async () => {
    const { status, lines } = await run("my-game", "--target", `replay:${file("my-game.trace")}`);
    expect(status).toBe(0);
    expect(lines.at(-1)).toMatchObject({ completed: 3, gestures: 9 });
  });
});

test("a chore that release 3e53ba2 recorded still plays", async () => {
  const { lines } = await bot(["run", "test/stored/release-3e53ba2/recorded-chore/profile.yaml", "--json"]);
  expect(lines.at(-1)).toMatchObject({ completed: 1, practice: { solved: 1, mistakes: 0 } });
});
