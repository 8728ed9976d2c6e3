// An output never destroys an input, and text from a file stays text.
import { readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { bot } from "../support/cli.js";
import { folderWith, has, shared } from "../support/machine.js";
import { PUZZLE, printedSudoku } from "../support/sudoku.js";

const NON = "width 2\nheight 2\nrows\n2\n1\ncolumns\n2\n1\n";
const photo = await printedSudoku();

describe("refused before any work", () => {
  test.each([
    ["numbered outputs", "solve sudoku out-2.png out-1.png --out out.png", "out-1.png"],
    ["a trace over its profile", "run p.yaml --trace p.yaml", "p.yaml"],
    ["a trace over a text file", "run p.yaml --trace notes.txt", "notes.txt"],
    ["a picture through a linked folder", "read sudoku out-1.png --annotate link/out-1.png", "out-1.png"],
    ["a conversion through a linked folder", "nonogram convert a.non link/a.non", "a.non"],
    ["a picture over a text file", "solve sudoku grid.txt --out notes.txt", "notes.txt"],
  ])("%s", async (_, command, kept) => {
    const path = folderWith({
      "out-1.png": photo,
      "out-2.png": photo,
      "p.yaml": "plugin: sudoku\nmachine: grid\ntarget: practice\ncount: 1\n",
      "notes.txt": "milk",
      "grid.txt": PUZZLE,
      "a.non": NON,
    });
    symlinkSync(path(), path("link"));
    const before = readFileSync(path(kept));
    const run = await bot(command.split(" "), { cwd: path() });
    expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("would be overwritten") });
    expect(readFileSync(path(kept)).equals(before)).toBe(true);
  });
});

test("a trace is not overwritten by its own replay, and half of one says that it was cut", async () => {
  const path = folderWith();
  const run = (...args) => bot(["run", "water-sort", "--count", "1", "--json", ...args]);
  await run("--target", "practice:1", "--trace", path("a.trace"));
  const whole = readFileSync(path("a.trace"));
  expect((await run("--target", `replay:${path("a.trace")}`, "--trace", path("a.trace"))).status).toBe(2);
  expect(readFileSync(path("a.trace")).equals(whole)).toBe(true);

  const half = folderWith({ "half.trace": whole.subarray(0, whole.length >> 1) })("half.trace");
  expect((await run("--target", `replay:${half}`)).stdout).toContain("was cut short");
  expect((await run("--target", `replay:${path("a.trace")}`)).stdout).not.toContain("was cut short");
});

test("a misspelt --set suggests the profile's own key", async () => {
  const { status, stderr } = await bot(["check", "nonogram-daily", "--set", "minuts=3"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('"minutes"')]);
});

test("bot check warns of text that YAML cuts at #, and passes", async () => {
  const check = (text) => bot(["check", folderWith({ "p.yaml": `steps:\n  - tap:\n      text: ${text}\n` })("p.yaml")]);
  expect(await check("Level #")).toMatchObject({ status: 0, stderr: expect.stringMatching(/:3: warning.*"Level"/) });
  expect(await check('"Level #"')).toMatchObject({ status: 0, stderr: "" });
});

test("an error message sends no escape to the terminal", async () => {
  const { stderr } = await bot(["solve", "sudoku", "\u001b[8mgone.txt"]);
  expect([stderr.includes("gone.txt"), stderr.includes("\u001b")]).toEqual([true, false]);
});

describe.skipIf(!has.shared)("files that once misled", () => {
  test.each([{}, { NO_COLOR: undefined, FORCE_COLOR: "1" }])("a colour's name hides no text, with %j", async (env) => {
    const { status, stdout } = await bot(["solve", "water-sort", shared("faults/escape-level.json")], { env });
    expect([status, stdout.includes("blue"), stdout.includes("\u001b[8m")]).toEqual([0, true, false]);
  });

  test("a title with control codes gives XML with none", async () => {
    const xml = folderWith()("a.xml");
    await bot(["nonogram", "convert", shared("faults/escape-title.non"), xml]);
    expect(readFileSync(xml, "utf8")).toMatch(/<title>/);
    expect(readFileSync(xml, "utf8")).not.toMatch(/[^\P{Cc}\n]|&#(27|7);/u);
  });

  test("padding is empty space", async () => {
    const { lines } = await bot(["solve", "water-sort", shared("faults/padded-empty.json"), "--json"]);
    expect(lines[0].moves).toHaveLength(11);
  });

  test("a comment in JSON is blamed on its own line", async () => {
    const { stderr } = await bot(["solve", "nonogram", shared("faults/comment.json")]);
    expect(stderr).toMatch(/(line |:)1\b/i);
  });
});

test.each(['"Empty"', "null", '""'])("%s at the top of a tube is empty space", async (pad) => {
  const level = `{"version":1,"capacity":2,"tubes":[["a",${pad}],["a",${pad}],[${pad},${pad}]]}`;
  const { lines } = await bot(["solve", "water-sort", folderWith({ "l.json": level })("l.json"), "--json"]);
  expect(lines[0].moves).toHaveLength(1);
});
