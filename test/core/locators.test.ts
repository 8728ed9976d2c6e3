import { colour, isMiss, number, text } from "tapwright";
import { cellsOf, findLattices, loadImage } from "tapwright/vision";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eyesReading } from "#core/recognition/eyes";
import { has, shared } from "../support/machine.js";
import { box, picture, words } from "../support/pictures.js";

const eyes = eyesReading([]);
const INK = "#202020";
let shop;
beforeAll(async () => {
  const row = (name, price, button, y) => [
    words(name, 110, y, INK, 28),
    words(price, 310, y, INK, 28),
    words(button, 490, y, INK, 28),
  ];
  shop = await picture(
    [
      words("Gold 1,250", 150, 60, INK, 30),
      ...row("Sword", "300", "Buy", 200),
      ...row("Shield", "2.5K", "Buy", 320),
      ...row("Helmet", "900", "Sold", 440),
      box(100, 560, 40, 40, "#ff0000"),
      box(300, 560, 60, 60, "#ff0000"),
    ],
    { width: 600, height: 700 },
  );
});
afterAll(() => eyes.ocr.close());

const found = (locator) => locator.find(shop, eyes);
const rowOf = async (locator) => {
  const {
    box: { y, height },
  } = await found(locator);
  return Math.round((y + height / 2) / 40) * 40;
};

test.each([
  ["sameRowAs", text("Buy").sameRowAs(text("Shield")), 320],
  ["rightOf", text("Buy").rightOf(text("Sword")), 200],
  ["leftOf", text(/^[A-Z][a-z]+$/).leftOf(text("Sold")), 440],
  ["above, the nearest first", text("Buy").above(text("Sold")), 320],
  ["below", text("Buy").below(text("Buy").nth(0)), 320],
  ["nth from the end", text("Buy").nth(-1), 320],
])("%s finds the right one of several", async (_, locator, y) => {
  expect(await rowOf(locator)).toBe(y);
});

test("a number is found by its label, in the same line or apart", async () => {
  expect((await found(number().rightOf(text("Gold")))).value).toBe(1250);
  expect((await found(number().rightOf(text("Shield")))).value).toBe(2500);
  expect((await found(number().within(text("Gold #")))).value).toBe(1250);
});

test("a row that lacks its button does not borrow its neighbour's, and the miss says which half is missing", async () => {
  expect((await found(text("Buy").sameRowAs(text("Helmet")))).why).toMatch(
    /^text "Helmet" was found, but not text "Buy" there/,
  );
  expect((await found(text("Buy").sameRowAs(text("Boots")))).why).toMatch(/^text "Boots" was not found/);
});

test("all gives every match in reading order, and offset moves one by its own height", async () => {
  expect((await found(colour("#ff0000").all())).map(({ box: { x } }) => x)).toEqual([100, 300]);
  expect((await found(colour("#ff0000").nth(0).offset({ x: 2, y: -1 }))).box).toMatchObject({ x: 180, y: 520 });
  expect(isMiss(await found(colour("#ff0000").nth(2)))).toBe(true);
});

describe.skipIf(!has.shared)("a lattice of tiles", () => {
  test.each(["a", "b"])("has its lines in the middle of the gutters (%s)", async (name) => {
    const cells = cellsOf(findLattices(await loadImage(shared(`faults/lattice-${name}.png`)))[0]);
    expect(cells).toHaveLength(16);
    for (const { width, height } of cells)
      expect(Math.max(Math.abs(width - 121.3), Math.abs(height - 121.3))).toBeLessThan(1.5);
  });
});
