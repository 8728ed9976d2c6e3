import nonogram from "tapwright/plugins/nonogram";
import { seededRandom } from "tapwright/practice";
import { play } from "tapwright/testing";
import { contains, grown } from "tapwright/vision";
import { describe, expect, test } from "vitest";
import sudoku from "#plugins/sudoku/index";
import { bot, start } from "../support/cli.js";
import { has, shared } from "../support/machine.js";
import { box, sceneOf } from "../support/pictures.js";
import { drawSudoku } from "../support/styles/sudoku.js";

test("a live bot waits for a toast to leave its sudoku", async () => {
  const { shapes, options, area } = drawSudoku(seededRandom(1), "plain");
  const toast = box(area.x + 70, area.y + 200, 220, 40, "#323232", 20);
  const game = {
    score: { solved: 0, mistakes: 0 },
    draw: (now) => sceneOf(now < 20_000 ? [...shapes, toast] : shapes, options),
    take() {},
  };
  const { events } = await play(
    sudoku,
    { practice: game },
    { machine: "grid", options: { entry: "keys" }, minutes: 0.5 },
  );
  expect(events.find(({ type }) => type === "gesture").time).toBeGreaterThanOrEqual(20_000);
});

describe.skipIf(!has.shared)("on the hard screens", () => {
  test("a nonogram is played round a toast", async () => {
    const toast = grown({ x: 224, y: 470, width: 180, height: 34 }, 5);
    const screenshots = [shared("screens/hard/nonogram/toast.png")];
    const { gestures } = await play(nonogram, { screenshots }, { machine: "board", dryRun: true });
    const touched = gestures.flatMap((gesture) => gesture.path ?? gesture.at);
    expect(touched.length).toBeGreaterThan(40);
    expect(touched.filter((point) => contains(toast, point))).toEqual([]);
  });

  test.each([
    ["sudoku", "toast.png", /covers rows? 8.*Wait for it to go/],
    ["sudoku", "edge-cut.png", /runs off the top or bottom.*zoom out/],
    ["sudoku", "com-web-red-entry.png", /no solution.*Erase any wrong entry/],
    ["water-sort", "toast.png", /covers tube 7/],
    ["water-sort", "edge-cut.png", /run off the right/],
    ["water-sort", "wood-21-curtain-row.png", /curtain/],
  ])("the refusal of %s's %s names its cause", async (plugin, file, cause) => {
    const { lines } = await bot(["read", plugin, shared("screens/hard", plugin, file), "--json"]);
    expect(lines[0].error.message).toMatch(cause);
  });

  test
    .skipIf(!has.imageMagick)
    .each([
      ...["nonogram", "water-sort", "sudoku"].map((plugin) => [plugin, "--hard", "--min-right", "0.9"]),
      ["water-sort", "--toast", "1", "--min-right", "0"],
    ])("the scorer passes %s %s", async (...options) => {
    const { status, stdout } = await start(process.execPath, [shared("tools/score.mjs"), ...options]).ended;
    expect(status, stdout).toBe(0);
  });
});
