import { describe, expect, test } from "vitest";
import { start } from "../support/cli.js";
import { has, shared } from "../support/machine.js";
import { refereed } from "../support/referee.js";

describe.skipIf(!has.shared)("judged by others", () => {
  test("the real photos are read right", async () => {
    const { status, stdout } = await start(process.execPath, [
      shared("tools/score.mjs"),
      "sudoku",
      "--min-right",
      "0.95",
    ]).ended;
    expect(status, stdout).toBe(0);
  });

  test.skipIf(!has.puzzles).each([
    ["its own profile", ["profiles/solo.yaml"]],
    ["the general profile, with no option set", ["sudoku", "--target", "window:Solo", "--count", "1"]],
  ])("Solo is solved by %s", async (_, run) => {
    const verdict = await refereed(["solo", "3x3db#1"], run);
    expect(verdict, verdict.stderr).toMatchObject({ solved: true, wrong: 0, exit: 0 });
  });
});
