import { saveImage } from "tapwright/vision";
import { expect, test } from "vitest";
import { bot, start } from "../support/cli.js";
import { folderWith, has } from "../support/machine.js";
import { picture, words } from "../support/pictures.js";
import { refereed } from "../support/referee.js";

const example = (name, ...args) => bot(["run", `examples/${name}/profile.yaml`, "--json", ...args]);

test.each(["no-code", "composed"])("the %s example wins twice", async (name) => {
  const { status, lines } = await example(name);
  expect([status, lines.at(-1)]).toMatchObject([0, { completed: 2, practice: { solved: 2, mistakes: 0 } }]);
});

test("the smallest plugin is the one that the composed example starts with", async () => {
  expect((await example("composed")).lines).toContainEqual(
    expect.objectContaining({ machine: "start", state: "menu" }),
  );
});

test("the replaced input service holds each tap for longer", async () => {
  const [quick, long] = await Promise.all([example("my-game", "--count", "1"), example("replaced-service")]);
  expect(long.lines.at(-1).time - quick.lines.at(-1).time).toBe(3 * 180);
});

test("the script wins a level", async () => {
  const { stdout, status } = await start("npx", ["jiti", "examples/script/play.ts"]).ended;
  expect(stdout).toBe("Won a level.\n");
  expect(status).toBe(0);
});

test("the composed-ts example wins three boards, and ends", async () => {
  const { status, lines } = await example("composed-ts", "--target", "practice:1");
  expect(lines.at(-1)).toMatchObject({ completed: 3, practice: { solved: 3, mistakes: 0 } });
  expect(status).toBe(0);
});

test("a profile names a kind of target of its own", async () => {
  const folder = folderWith();
  await saveImage(await picture([words("Level 4", 300, 200)]), folder("1.png"));
  const { lines } = await example("own-target", "--target", `slides:${folder()}`);
  expect(lines.at(-1).gestures).toBe(1);
  expect((await example("own-target", "--target", "slides:nowhere")).status).toBe(2);
});

test.skipIf(!has.puzzles || !has.shared)("the mines example wins Mines", async () => {
  const verdict = await refereed(["mines", "16x16n40#2"], ["examples/mines/profile.yaml"]);
  expect(verdict, verdict.stderr).toMatchObject({ solved: true, wrong: 0, exit: 0 });
});

test("the examples' types hold", async () => {
  const { status, stdout } = await start("npx", ["tsc", "-p", "examples"]).ended;
  expect(status, stdout).toBe(0);
});
