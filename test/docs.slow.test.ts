// The manual's code, run. The tutorial's bot for Fifteen is run by e2e/install.slow.test.ts.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { bot, start } from "./support/cli.js";
import { folderWith } from "./support/machine.js";

const PAGES = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const read = (file) => readFileSync(file, "utf8");

/** The first code block under a heading. */
function block(page, heading) {
  const [, section] = read(`docs/${page}.md`).split(`# ${heading}\n`);
  return section.match(/```\w+\n(.*?)```/s)[1];
}

const saved = (page, heading) => folderWith({ "a.yaml": block(page, heading) })("a.yaml");

test.each([
  ["nonogram-engine", "The nonogram engine", /1 \[ '##', '#\.' \] However 2 lies in row 1/],
  ["scripts", "Run a profile", /^Won 1\.\n$/],
  ["text", "Words, numbers and pictures", /^"Level (\d+)" has the number \1\.\n$/],
  ["concepts", "Locators", /^Easy\n$/],
  ["machines", "Learn how a game takes its moves", /^Back leaves a menu\n$/],
  ["chores", "In TypeScript", /^There are 3 difficulties\.\n$/],
  ["chores", "Remember something", /^This is visit 1\.\n$/],
  ["real-time", "Keys", /^Sudoku\n$/],
  ["real-time", "Watch every frame", /^The game answered in \d+ ms\.\n$/],
])("the script in %s, under %j, runs", async (page, heading, printed) => {
  const { stdout, stderr } = await start(process.execPath, ["--input-type=module", "-e", block(page, heading)]).ended;
  expect(stdout, stderr).toMatch(printed);
});

test.each([
  ["tutorial", "3. Save it and run it", 4],
  ["chores", "Write the steps", 2],
  ["chores", "Say which one", 2],
  ["chores", "Scroll to something", 1],
  ["chores", "Only if, and again", 4],
  ["chores", "Once a day", 1],
])("the chore in %s, under %j, plays", async (page, heading, taps) => {
  const { lines } = await bot(["run", saved(page, heading), "--json"]);
  expect(lines.at(-1)).toMatchObject({ completed: 1, practice: { mistakes: 0 } });
  expect(lines.filter(({ gesture }) => gesture?.kind === "tap")).toHaveLength(taps);
});

test("the tutorial's daily chore plays once a day", async () => {
  const run = () => bot(["run", "examples/idle/profile.yaml"]);
  expect((await run()).stdout).toContain("The practice game counted 1 solved and 0 mistakes.");
  expect((await run()).stdout).toContain("Done already");
});

test("the example routine plays, and its history lists it", async () => {
  const routine = saved("routines", "Routines");
  expect((await bot(["run", routine])).status).toBe(0);
  expect((await bot(["history", routine, "--json"])).lines).toMatchObject([
    { chore: "lantern", outcome: "done" },
    { chore: "count", outcome: "done", log: [expect.stringMatching(/^The mine has \d+ gold\.$/)] },
  ]);
});

test("the example profile loads", async () => {
  expect((await bot(["check", saved("profiles", "Profiles")])).status).toBe(0);
});

test("the example of allowed taps loads", async () => {
  expect((await bot(["check", saved("guard", "Your own taps")])).status).toBe(0);
});

test("the example level is solved", async () => {
  const { lines } = await bot(["solve", "water-sort", saved("water-sort", "Solving"), "--json"]);
  expect(lines[0].moves).toHaveLength(3);
});

const quoted = PAGES.flatMap((page) => [...read(page).matchAll(/<!-- (\S+) -->\n\n```\w+\n(.*?)```/gs)]);

test.each(quoted.map(([, file, code]) => ({ file, code })))("the manual shows $file as it is", ({ file, code }) => {
  expect(code).toBe(read(file));
});

function anchorsIn(page) {
  const headings = [...read(page).matchAll(/^#+ (.+)$/gm)].map(([, words]) => words.toLowerCase());
  return headings.map((words) => words.replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

test.each(["README.md", "ARCHITECTURE.md", "CONTRIBUTING.md", "CHANGELOG.md", ...PAGES])(
  "every link in %s leads somewhere",
  (page) => {
    const links = [...read(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const file = path ? join(dirname(page), path) : page;
      return !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  },
);
