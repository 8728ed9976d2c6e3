import { isMiss, number, text } from "tapwright";
import { ocrFrom, TesseractOcr } from "tapwright/ocr";
import { standardEyes } from "tapwright/testing";
import { contains, loadImage, says } from "tapwright/vision";
import { afterAll, describe, expect, test } from "vitest";
import { loadProfile } from "#core/runtime/profile/load";
import { bot, start } from "../support/cli.js";
import { folderWith, has, labelsOf, ROOT, shared } from "../support/machine.js";
import { box, picture, words } from "../support/pictures.js";

const eyes = standardEyes();
afterAll(() => eyes.ocr.close());

const sharesOf = ({ x, y, width, height }, frame) => ({
  x: x / frame.width,
  y: y / frame.height,
  width: width / frame.width,
  height: height / frame.height,
});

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
  ])("written %s is %d", async (written, value, of) => {
    const found = await read(written);
    expect([found.value, found.of]).toEqual([value, of]);
  });

  test.each([
    ["1.250", {}, "could be 1.25 or 1250"],
    ["12,34,5", {}, "not written as a number"],
    ["1O", {}, "not written as a number"],
    ["4.2Qa", {}, "not written as a number"],
    ["02:77", {}, "not written as a number"],
    ["4,000", { max: 999 }, "outside the range"],
    ["3 or 4", {}, "2 numbers show"],
    ["Free", {}, 'only the text "Free"'],
  ])("written %s with %j is a miss", async (written, options, why) => {
    expect((await read(written, options)).why).toContain(why);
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

test("Tesseract serves alone", async () => {
  const ocr = new TesseractOcr();
  const lines = await ocr.read(await picture([words("Play", 300, 400)])).finally(() => ocr.close());
  expect(lines.map((line) => line.text)).toEqual(["Play"]);
});

test("the puzzle bots play their practice games without the model", async () => {
  const script = `
    import { play } from "tapwright/testing";
    const compile = WebAssembly.instantiate;
    let loads = 0;
    WebAssembly.instantiate = (...given) => (loads++, compile(...given));
    for (const [name, machine] of [["nonogram", "daily"], ["sudoku", "games"], ["water-sort", "levels"]]) {
      const { default: plugin } = await import("tapwright/plugins/" + name);
      await play(plugin, { practice: await plugin.practice({ seed: 1, surprises: false }) }, { machine, count: 2 });
    }
    const before = loads;
    const { standardEyes } = await import("tapwright/testing");
    await (await import("tapwright")).number().find({ width: 8, height: 8, data: new Uint8Array(256) }, standardEyes());
    console.log(before, loads);`;
  expect((await start(process.execPath, ["--input-type=module", "-e", script]).ended).stdout).toBe("0 1\n");
});

describe("a profile's language", () => {
  test("names its package if that is missing", async () => {
    const { status, stderr } = await bot(["run", "sudoku", "--target", "practice", "--set", "language=ru"]);
    expect(stderr).toContain("npm install @tesseract.js-data/rus");
    expect(status).toBe(2);
  });

  test("leaves --set to a plugin's option of that name", async () => {
    const path = folderWith({
      "a.yaml": "plugin: ./plugin.js",
      "plugin.js": `import { z } from "${ROOT}node_modules/zod/index.js";
        export default { name: "a", options: z.object({ language: z.string() }), machines: { a() {} } };`,
    });
    const { data } = await loadProfile(path("a.yaml"), ["language=Klingon"]);
    expect(data.options).toEqual({ language: "Klingon" });
    expect(data.language).toBeUndefined();
  });

  test.skipIf(!has.imageMagick)("brings Cyrillic", async () => {
    const file = folderWith()("a.png");
    const drawing = [
      "-size",
      "600x400",
      "xc:#204080",
      "-font",
      "DejaVu-Sans-Bold",
      "-pointsize",
      "36",
      "-fill",
      "white",
    ];
    await start("convert", [...drawing, "-annotate", "+150+200", "Продовжити", file]).ended;
    const ukrainian = standardEyes(undefined, { language: "uk" });
    const found = await text("Продовжити")
      .find(await loadImage(file), ukrainian)
      .finally(() => ukrainian.ocr.close());
    expect(found.why).toBeUndefined();
  });

  test.skipIf(!has.shared)("brings Japanese", async () => {
    const japanese = standardEyes(undefined, { language: "Japanese" });
    const frame = await loadImage(shared("screens/words/fgo-jp-battle.png"));
    const found = await text("マスター")
      .find(frame, japanese)
      .finally(() => japanese.ocr.close());
    expect(found.why).toBeUndefined();
  });
});

describe.skipIf(!has.shared)("on real screens", () => {
  test.each([
    ["Research", 72, 59],
    ["JTN 200", 950, 230],
    ["Statistics", 382, 20],
    ["Nobel Laureates", 740, 336],
    ["Upgrades", 950, 59],
    ["400 data", 113, 210],
  ])("%s is found beside its icon", async (phrase, x, y) => {
    const found = await text(phrase).find(await loadImage(shared("faults/icons-beside-labels.png")), eyes);
    expect(found.box && contains(found.box, { x, y }), found.why).toBe(true);
  });

  test("the labels and numbers are read", async () => {
    const { status, stdout } = await start(process.execPath, [shared("tools/words.mjs"), "--max-wrong", "0"]).ended;
    expect(status, stdout).toBe(0);
  });

  test("no number has a wrong value, and few are missed", async () => {
    const meaningOf = (written) => {
      if (written.includes(":")) return written.split(":").reduce((total, part) => total * 60 + Number(part), 0);
      const [, digits, unit] = written.replace(/[, ]/g, "").match(/(-?[\d.]+)([KM]?)/);
      return Number(`${digits}e${{ K: 3, M: 6 }[unit] ?? 0}`);
    };
    const [wrong, missed, all] = [[], [], []];
    for (const label of labelsOf("words")) {
      const frame = await loadImage(shared("screens/words", label.file));
      for (const word of label.words.filter(({ kind }) => kind === "number")) {
        const found = await number({ region: sharesOf(word.box, frame) }).find(frame, eyes);
        const [value, of] = word.text.split(/\/(?=\d)/).map(meaningOf);
        all.push(word.text);
        if (isMiss(found)) missed.push(`${word.text}: ${found.why}`);
        else if (found.value !== value || found.of !== of) wrong.push(`${word.text}: ${found.text}`);
      }
    }
    expect(wrong).toEqual([]);
    expect(missed.length, missed.join("\n")).toBeLessThan(all.length * 0.1);
  });
});
