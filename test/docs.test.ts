// The manual's code, run. The tutorial's bot for Fifteen is run by e2e/install.test.ts.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bot, start } from "./support/cli.js";
import { folderWith } from "./support/machine.js";

const block = (page, language) =>
  readFileSync(`docs/${page}.md`, "utf8").match(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s"))[1];
const saved = (page) => folderWith({ "a.yaml": block(page, "yaml") })("a.yaml");

test("the engine's example runs", async () => {
  const { stdout } = await start(process.execPath, ["--input-type=module", "-e", block("nonogram-engine", "ts")]).ended;
  expect(stdout).toContain("1 [ '##', '#.' ] However 2 lies in row 1");
});

test("the example profile and the example level load", async () => {
  expect((await bot(["check", saved("profiles")])).status).toBe(0);
  expect((await bot(["solve", "water-sort", saved("water-sort"), "--json"])).lines[0].moves).toHaveLength(3);
});

test("the example of running a profile runs", async () => {
  const code = readFileSync("docs/scripts.md", "utf8").match(/```ts\n(import \{ run \}.*?)```/s)[1];
  const { stdout } = await start(process.execPath, ["--input-type=module", "-e", code]).ended;
  expect(stdout).toBe("Won 1.\n");
});

const quoted = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .flatMap((name) => [...readFileSync(`docs/${name}`, "utf8").matchAll(/<!-- (\S+) -->\n\n```\w+\n(.*?)```/gs)])
  .map(([, file, code]) => ({ file, code }));

test.each(quoted)("the manual shows $file as it is", ({ file, code }) => {
  expect(code).toBe(readFileSync(file, "utf8"));
});

test("the example of reading a number runs", async () => {
  const { stdout } = await start(process.execPath, ["--input-type=module", "-e", block("text", "ts")]).ended;
  expect(stdout).toMatch(/^"Level (\d+)" has the number \1\.\n$/);
});

test("the tutorial's recorded chore plays", async () => {
  const { lines } = await bot(["run", saved("tutorial"), "--json"]);
  expect(lines.at(-1).practice).toEqual({ solved: 1, mistakes: 0 });
});

test("the tutorial's daily chore plays once a day", async () => {
  const run = () => bot(["run", "examples/idle/profile.yaml"]);
  expect((await run()).stdout).toContain("The practice game counted 1 solved and 0 mistakes.");
  expect((await run()).stdout).toContain("Done already");
});
