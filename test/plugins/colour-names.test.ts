import fc from "fast-check";
import { expect, test } from "vitest";
import { namesFor } from "#plugins/water-sort/colour-names";
import { bot } from "../support/cli.js";
import { has, shared } from "../support/machine.js";

const distinct = (names, key) => new Set([...names.values()].map((name) => name[key])).size;

test.skipIf(!has.shared)("the nine colours of a real level get plain names, in the terminal too", async () => {
  const file = shared("screens/water-sort/sortpuz-470.jpg");
  const [{ tubes }] = (await bot(["read", "water-sort", file, "--json"])).lines;
  const names = namesFor(tubes.flat());
  const namesIn = (tube) => tubes[tube].map((colour) => names.get(colour).name);
  expect(namesIn(0)).toEqual(["green", "sky blue", "green", "red"]);
  expect(namesIn(8)).toEqual(["amber", "orange", "red", "brown"]);
  expect(distinct(names, "name")).toBe(9);
  expect(distinct(names, "short")).toBe(9);
  const { stdout } = await bot(["read", "water-sort", file]);
  for (const { short } of names.values()) expect(stdout.split(short)).toHaveLength(4 + 1);
});

test("green and grey have different short forms", () => {
  expect(distinct(namesFor(["green", "grey", "greenish"]), "short")).toBe(3);
});

test("no two colours of a level share a name or a short form", () => {
  const hex = fc.nat(0xffffff).map((value) => `#${value.toString(16).padStart(6, "0")}`);
  const colour = fc.oneof(hex, fc.constantFrom("red", "green", "grey", "gre", "orange"));
  fc.assert(
    fc.property(fc.uniqueArray(colour, { maxLength: 30, size: "max" }), (colours) => {
      const names = namesFor(colours);
      expect(distinct(names, "name")).toBe(colours.length);
      expect(distinct(names, "short")).toBe(colours.length);
    }),
  );
});
