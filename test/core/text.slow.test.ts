import { isMiss, number, text } from "tapwright";
import { standardEyes } from "tapwright/testing";
import { contains, loadImage } from "tapwright/vision";
import { afterAll, describe, expect, test } from "vitest";
import { bot, start } from "../support/cli.js";
import { folderWith, has, labelsOf, shared } from "../support/machine.js";
import { sharesOf } from "../support/pictures.js";

const eyes = standardEyes();
afterAll(() => eyes.ocr.close());

test("the puzzle bots play their practice games without the model", async () => {
  const script = `
    import { play } from "tapwright/testing";
    const compile = WebAssembly.instantiate;
    let loads = 0;
    WebAssembly.instantiate = (...given) => (loads++, compile(...given));
    for (const [name, machine] of [["nonogram", "daily"], ["sudoku", "games"], ["water-sort", "levels"]]) {
      const { default: plugin } = await import("tapwright/plugins/" + name);
      await play(plugin, { practice: await plugin.practice({ seed: 1, surprises: false }) }, { machine, count: 1 });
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

  test("the labels and numbers are read", { timeout: 500_000 }, async () => {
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
