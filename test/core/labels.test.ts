import { isMiss, number, text } from "tapwright";
import { ocrFrom } from "tapwright/ocr";
import { standardEyes } from "tapwright/testing";
import { says } from "tapwright/vision";
import { afterAll, describe, expect, test } from "vitest";
import { languagesFor } from "#core/recognition/text/languages";
import { box, picture, words, written } from "../support/pictures.js";

const eyes = standardEyes();
afterAll(() => eyes.ocr.close());

test.each([
  ["Health potion S", "Health potion L"],
  ["Health potion l", "Health potion L"],
  ["Load slot B", "Load slot A"],
  ["Upgrade Tier V", "Upgrade Tier IV"],
  ["Steel Sword II", "Steel Sword III"],
  ["Unlock selected heroes now", "Lock selected heroes now"],
  ["-100", "+100"],
  ["100", "-100"],
  ["Buy $5", "Buy 5"],
  ["Buy $5", "Buy #"],
  ["Buy ¤5", "Buy 5"],
  ["Sword+", "Sword"],
  ["Sword", "Sword+"],
  ["FAIL", "Fall"],
  ["Sword ★★★", "Sword ★"],
  ["Rank A-", "Rank A"],
  ["ガード", "カード"],
  ["Rank S sword", "Rank C sword"],
])("%j does not say %j", (line, phrase) => {
  expect(says(line, phrase)).toBe(false);
});

test.each([
  ["Steel Sword lIl", "Steel Sword III"],
  ["lron bar", "Iron bar"],
  ["GroBe andern", "Größe ändern"],
  ["Nao, obrigado!", "Não, obrigado"],
  ["Buy ¤4,99", "Buy €4.99"],
  ["Buy $5", "Buy $#"],
  ["Blessing -3", "Blessing #"],
  ["Stage 1-2", "Stage 1 - 2"],
  ["+ Add friend", "Add friend"],
])("%j says %j", (line, phrase) => {
  expect(says(line, phrase)).toBe(true);
});

describe("a spelling that the reader could not rule out", () => {
  const lineAt = (y, text, spellings) => ({
    text,
    spellings,
    confidence: 0.8,
    box: { x: 9, y, width: 90, height: 20 },
  });
  const find = async (...lines) =>
    text("Rock pile").find(await picture([]), { ...eyes, ocr: ocrFrom({ read: () => lines }) });

  test("is forgiven", async () => {
    expect((await find(lineAt(10, "Rook pile", ["Rock pile"]))).text).toBe("Rock pile");
  });

  test("loses to the very words", async () => {
    expect((await find(lineAt(10, "Rook pile", ["Rock pile"]), lineAt(200, "Rock pile"))).box.y).toBe(200);
  });

  test("is the only slip that is forgiven", async () => {
    expect(isMiss(await find(lineAt(10, "Rook pile")))).toBe(true);
  });
});

describe.each(["inter", "roboto", "nunito"])("in %s", (font) => {
  const names = ["Sword I", "Sword II", "Sword III", "Sword IV", "Sword VII", "Sword", "Sword+", "-100", "+100", "100"];

  test("each of several like labels is found, and no other in its place", async () => {
    const row = (name, i) => [
      box(150, 30 + i * 75, 300, 60, "#2f6fd0", 8),
      words(name, 300, 60 + i * 75, "#ffffff", 26),
    ];
    const frame = await picture(names.flatMap(row), { font });
    for (const [i, name] of names.entries()) {
      const found = await text(name).all().find(frame, eyes);
      expect(found.why ?? found.map(({ box }) => Math.floor((box.y - 30) / 75)), name).toEqual([i]);
    }
  });
});

describe("a sign that the model lacks", () => {
  test.each([
    ["₹89", 89],
    ["149 ₽", 149],
    ["₩1,100", 1100],
    ["€4,99", 4.99],
    ["£5", 5],
  ])("in %s is kept", async (price, value) => {
    expect(await number().find(written(price), eyes)).toMatchObject({ value, currency: "¤" });
  });

  test("is not made up", async () => {
    expect((await number().find(written("89"), eyes)).currency).toBeUndefined();
  });

  test("makes another label", async () => {
    expect(isMiss(await text("Buy 5").find(written("Buy €5"), eyes))).toBe(true);
  });
});

test.each(["Продолжить", "Нет, спасибо", "МАГАЗИН И ПОДПИСКА", "Закрыть", "Συνέχεια"])(
  "%s is known as unread",
  async (line) => {
    const lines = await eyes.ocr.read(written(line));
    expect(lines.length).toBeGreaterThan(0);
    expect(lines.filter(({ unread }) => !unread).map(({ text }) => text)).toEqual([]);
  },
);

test("a language in Latin letters needs no package", () => {
  expect(languagesFor(["de", "French", "es", "pt-BR", "pl"])).toEqual([]);
});
