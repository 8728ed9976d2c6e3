import { expect, test } from "vitest";
import { bot } from "../support/cli.js";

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
