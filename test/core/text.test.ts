import { number, text } from "tapwright";
import { ocrFrom, TesseractOcr } from "tapwright/ocr";
import { standardEyes } from "tapwright/testing";
import { says } from "tapwright/vision";
import { afterAll, describe, expect, test } from "vitest";
import { box, picture, sharesOf, words } from "../support/pictures.js";

const eyes = standardEyes();
afterAll(() => eyes.ocr.close());

test.each([
  ["Hire 25M", "Hire 2.5M", false],
  ["Hire 2.5M", "Hire 25M", false],
  ["Hire 2,5M", "Hire 2.5M", true],
  ["Hire a worker 2.5K", "Hire a worker 2.5M", false],
  ["3/5", "#/#", true],
  ["35", "#/#", false],
  ["Level 3 of 10", "Level # of 10", true],
  ["Level 3 of 12", "Level # of 10", false],
  ["Stamina 87/120", "Stamina #", true],
  ["Gold 1,000", "Gold 1000", true],
  ["Gold 1 000", "Gold 1,000", true],
  ["Daily Login (1/1)", "Daily Login (1 / 1)", true],
  ["Wave 11", "Wave 1/1", false],
  ["Level22", "Level #", true],
  ["Level", "Level #", false],
  ["Level #5", "Level #", true],
])("that %j says %j is %s", (line, phrase, expected) => {
  expect(says(line, phrase)).toBe(expected);
});

describe("a number", () => {
  const read = async (written, options, confidence = 1) => {
    const ocr = ocrFrom({ read: () => [{ text: written, confidence, box: { x: 10, y: 10, width: 90, height: 20 } }] });
    return number(options).find(await picture([]), { ...eyes, ocr });
  };

  test.each([
    ["4,000", 4000],
    ["107 680", 107_680],
    ["18.4K", 18_400],
    ["2.5M", 2_500_000],
    ["1.234M", 1_234_000],
    ["$4.99", 4.99],
    ["4,99 €", 4.99],
    ["x30", 30],
    ["80%", 80],
    ["-3", -3],
    ["0.125", 0.125],
    ["1.234.567", 1_234_567],
    ["23,600/120,000", 23_600, 120_000],
    ["20.95M / 8.46M", 20_950_000, 8_460_000],
    ["02:17:31", 8251],
    ["1d 02:00:00", 93_600],
    ["3h 20m", 12_000],
    ["Lv.7", 7],
    ["10 more", 10],
    ["3.5万", 35_000],
    ["7.5 quadrillion", 7.5e15],
    ["3千", 3000],
    ["1.2萬", 12_000],
    ["2万亿", 2e12],
    ["1亿2000万", 1.2e8],
    ["2h", 7200],
    ["3d", 259_200],
    ["5 min", 300],
    ["1h 30min", 5400],
    ["1 hour, 5 seconds", 3605],
    ["2 days 03:00:00", 183_600],
    ["2小时30分", 9000],
    ["45M", 45e6],
    ["- 40", -40],
    ["Gold - 40", 40],
    ["3,710/h", 3710],
    ["1.5e-3", 0.0015],
    [".5", 0.5],
    ["400 data", 400],
  ])("written %s is %d", async (written, value, of) => {
    const found = await read(written);
    expect([found.value, found.of]).toEqual([value, of]);
  });

  test.each([
    ["1.250", {}, "could be 1.25 or 1250"],
    ["12,34,5", {}, "not written as a number"],
    ["1O", {}, "not written as a number"],
    ["4.2Qa", {}, 'unknown unit "Qa"'],
    ["1.5Q", {}, 'unknown unit "Q"'],
    ["2.5 Qi", {}, 'unknown unit "Qi"'],
    ["12.5G", {}, 'unknown unit "G"'],
    ["4.1a", {}, 'unknown unit "a"'],
    ["3 Sep", {}, 'unknown unit "Sep"'],
    ["7 vigintillion", {}, 'unknown unit "vigintillion"'],
    ["7 quadrilion", {}, 'unknown unit "quadrilion"'],
    ["12.5 aaa", {}, 'unknown unit "aaa"'],
    ["1.5Qaqa", {}, 'unknown unit "Qaqa"'],
    ["2個月", {}, "unknown unit"],
    ["1½", {}, "not written as a number"],
    ["2 Mio", {}, 'unknown unit "Mio"'],
    ["45m", {}, "minutes or an amount"],
    ["2h", { as: "amount" }, 'unknown unit "h"'],
    ["45", { as: "time" }, "not written as a time"],
    ["1h30", {}, "not a length of time"],
    ["5:30 PM", {}, "not a length of time"],
    ["99+", {}, '"99+" is not written'],
    ["<1", {}, '"<1" is not written'],
    ["- 3/3", {}, "not written as a number"],
    ["02:77", {}, "not written as a number"],
    ["4,000", { max: 999 }, "outside the range"],
    ["3 or 4", {}, "2 numbers show"],
    ["Free", {}, 'only the text "Free"'],
  ])("written %s with %j is a miss", async (written, options, why) => {
    expect((await read(written, options)).why).toContain(why);
  });

  test.each([
    ["1.5Q", { units: { Q: 1e15 } }, 1.5e15],
    ["4.1 Qi", { units: ["K", "M", "B", "T", "Qa", "Qi"] }, 4.1e18],
    ["3d", { units: { d: 1e33 } }, 3e33],
    ["45m", { as: "time" }, 2700],
    ["45m", { as: "amount" }, 45e6],
  ])("written %s with %j is %d", async (written, options, value) => {
    expect((await read(written, options)).value).toBe(value);
  });

  test.each([
    ["₹89", "₹"],
    ["149 ₽", "₽"],
    ["R$ 5", "R$"],
    ["5 USD", "USD"],
  ])("written %s has the currency %s", async (written, currency) => {
    expect((await read(written)).currency).toBe(currency);
  });

  test("that is unclear is a miss", async () => {
    expect((await read("400", {}, 0.6)).why).toContain("not clear enough");
  });

  test("with a point is settled by the range, or by the game's decimal mark", async () => {
    expect((await read("1.250", { min: 100 })).value).toBe(1250);
    expect((await read("1.250", { decimal: "." })).value).toBe(1.25);
  });

  test("with leading zeros is read only as a counter of so many digits", async () => {
    expect((await read("00140", { digits: 5 })).value).toBe(140);
    expect([await read("00140"), await read("0140", { digits: 5 })].map(({ value }) => value)).toEqual([
      undefined,
      undefined,
    ]);
  });

  test("that its region cuts is read whole", async () => {
    const frame = await picture([words("1,234,567", 300, 400)]);
    const region = sharesOf({ x: 265, y: 380, width: 70, height: 40 }, frame);
    expect((await number({ region }).find(frame, eyes)).value).toBe(1_234_567);
  });

  test("is read afresh when one digit changes", async () => {
    for (const value of [118, 113, 7]) {
      const frame = await picture([words("Gold", 300, 100), words(String(value), 300, 400)]);
      expect((await number({ region: { x: 0, y: 0.3, width: 1, height: 0.4 } }).find(frame, eyes)).value).toBe(value);
    }
  });
});

test("an engine of one's own needs only words and boxes", async () => {
  const frame = await picture([box(200, 370, 200, 60, "#2255cc"), words("Play", 300, 400, "#ffffff")]);
  const ocr = ocrFrom({ read: () => [{ text: "Play", confidence: 1, box: { x: 70, y: 85, width: 60, height: 30 } }] });
  const [line] = await ocr.read(frame, { x: 200, y: 300, width: 200, height: 200 });
  expect(line).toMatchObject({ box: { x: 270, y: 385 }, paper: [34, 85, 204], ink: [255, 255, 255], dimmed: false });
  expect(line.plate).toBeDefined();
});

test.each([
  ["passes everything on", (...given) => eyes.ocr.read(...given)],
  ["drops the hints", (frame, region) => eyes.ocr.read(frame, region)],
])("a wrapper round the service that %s reads the same", async (_, read) => {
  const frame = await picture([words("Gold", 150, 400), words("1,058", 400, 400), words("Shop", 300, 600)]);
  for (const wanted of [() => number(), () => number().rightOf(text("Gold")), () => text("Shop")])
    expect(await wanted().find(frame, { ...eyes, ocr: { read } })).toEqual(await wanted().find(frame, eyes));
});

test("Tesseract serves alone", async () => {
  const ocr = new TesseractOcr();
  const lines = await ocr.read(await picture([words("Play", 300, 400)])).finally(() => ocr.close());
  expect(lines.map((line) => line.text)).toEqual(["Play"]);
});
