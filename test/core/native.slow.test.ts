import { join } from "node:path";
import { saveImage } from "tapwright/vision";
import { expect, test } from "vitest";
import { bot } from "../support/cli.js";
import { startDisplay } from "../support/display.js";
import { folderWith, has, ROOT } from "../support/machine.js";
import { picture } from "../support/pictures.js";

const without = (module, args, env) =>
  bot([...args, "--json"], {
    env: { BROKEN_NATIVE: module, NODE_OPTIONS: `--require "${join(ROOT, "test/support/broken-native.cjs")}"`, ...env },
  });
const PRACTICE = ["run", "examples/my-game/profile.yaml", "--count", "1"];
const errorIn = ({ lines }) => lines.find(({ type }) => type === "error");

test.skipIf(!has.puzzles).each(["koffi", "libnut"])("without %s, only the window target is off", async (module) => {
  const display = await startDisplay();
  display.launch("sgt-fifteen");
  await display.windowTitled("Fifteen");
  const run = await without(module, [...PRACTICE, "--target", "window:Fifteen"], display.env).finally(() =>
    display.close(),
  );
  expect([run.status, errorIn(run)]).toMatchObject([
    1,
    { code: "native-module", message: expect.stringMatching(/window target is off.*--target adb/) },
  ]);
  expect((await without(module, PRACTICE)).status).toBe(0);
});

test("without sharp, a picture is not blamed, and a practice game still plays", async () => {
  const file = folderWith()("blank.png");
  await saveImage(await picture([]), file);
  expect((await without("sharp", ["read", "sudoku", file])).lines[0].error).toMatchObject({
    code: "native-module",
    message: expect.stringContaining("Install Tapwright again"),
  });
  expect((await without("sharp", PRACTICE)).status).toBe(0);
});

test("without the canvas, practice games are off, and puzzles are still solved", async () => {
  expect(errorIn(await without("skia", PRACTICE)).code).toBe("native-module");
  const file = folderWith({ "puzzle.txt": "1".padEnd(81, ".") })("puzzle.txt");
  expect((await without("skia", ["solve", "sudoku", file])).lines[0].solutions).toBe("many");
});
