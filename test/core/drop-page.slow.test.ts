import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { serveEndpoint } from "#core/web/endpoint/routes";
import { PHONE, shows, startBrowser } from "../support/browser.js";
import { folderWith, has, shared } from "../support/machine.js";
import { ANSWER, PUZZLE, printedSudoku } from "../support/sudoku.js";

const path = folderWith({
  "empty.txt": "",
  "shopping.txt": "milk\neggs\n2 loaves of bread\n",
  "stairs.non": "width 3\nheight 3\nrows\n2\n2\n1\n\ncolumns\n1\n2\n2\n",
  "impossible.non": "width 2\nheight 2\nrows\n2\n0\n\ncolumns\n2\n0\n",
  "sudoku.txt": PUZZLE,
  "level.yaml": "capacity: 2\ntubes: [[red, blue], [blue, red], []]",
  "holiday/notes.txt": "sun",
});
const WHAT_TO_DROP = "Drop a screenshot or photo of a puzzle, or a puzzle file.";

const choose = (page, file) => page.locator("#file").setInputFiles(file);
const textOf = (page, selector) => page.locator(selector).textContent();

/** As from a file manager, so that a folder is a real one. */
async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
}

describe.skipIf(!has.chromium)("the drop page", () => {
  let [server, browser] = [];
  beforeAll(async () => {
    [server, browser] = await Promise.all([serveEndpoint({}), startBrowser()]);
  });
  afterEach(() => browser.closePages());
  afterAll(() => Promise.all([browser.close(), server.close()]));

  async function open(kind = "", options = {}) {
    const page = await browser.open(server.url, options);
    await page.locator("option[value=sudoku]").waitFor({ state: "attached" });
    if (kind) await page.getByLabel("Game").selectOption(kind);
    return page;
  }

  test.skipIf(!has.shared).each([
    ["nonogram", "nonogram/com-2026-board-10.png"],
    ["sudoku", "sudoku/wicht-image1.jpg"],
    ["water sort", "water-sort/wood-6.png"],
  ])("works out that a picture is of a %s puzzle", async (kind, file) => {
    const page = await open();
    await choose(page, shared("screens", file));
    await shows(page, "#status", `is a ${kind} puzzle.`);
    expect(await page.locator("#picture").isVisible()).toBe(true);
    expect(await textOf(page, "#error")).toBe("");
  });

  test("refuses a file that is too large without sending it", async () => {
    const page = await open();
    const sent = [];
    page.on("request", (request) => sent.push(request.url()));
    await choose(page, folderWith({ "film.png": Buffer.alloc(26 * 2 ** 20) })("film.png"));
    await shows(page, "#error", "film.png is over the limit of 25 MB");
    expect(sent).toEqual([]);
  });

  test("says which kind a photo looks like when the chosen one is wrong", async () => {
    const page = await open("nonogram");
    await choose(page, { name: "photo.jpg", mimeType: "image/jpeg", buffer: await printedSudoku({ angle: 6 }) });
    await shows(page, "main", "photo.jpg looks like a sudoku puzzle, not a nonogram one.");
    expect((await textOf(page, "#text")).replace(/\D/g, "")).toBe(ANSWER);
  });

  test("solves a .non file that is given as a sudoku, with no list of errors", async () => {
    const page = await open("sudoku");
    await choose(page, path("stairs.non"));
    await shows(page, "main", "stairs.non looks like a nonogram puzzle, not a sudoku one.");
    expect(await textOf(page, "#text")).not.toMatch(/81|sudoku/);
  });

  test.each([
    ["empty.txt", "water-sort", "empty.txt is empty."],
    ["shopping.txt", "water-sort", "shopping.txt is text"],
    ["shopping.txt", "", "shopping.txt is text"],
    ["holiday", "", "holiday is a folder."],
  ])("says what %s is and what to drop, as an error, with the game %j", async (file, kind, words) => {
    const page = await open(kind);
    await drop(page, path(file));
    await shows(page, "[role=alert]", words);
    expect(await textOf(page, "#error")).toContain(WHAT_TO_DROP);
    expect(await textOf(page, "main")).not.toMatch(/expected|received|Done|answer took/);
    const colourOf = (selector) => page.locator(selector).evaluate((element) => getComputedStyle(element).color);
    expect(await colourOf("#error")).not.toBe(await colourOf("body"));
  });

  test("does not call a file of some other kind text", async () => {
    const page = await open();
    await choose(page, {
      name: "a.zip",
      mimeType: "application/zip",
      buffer: Buffer.from("PK\x03\x04\0\0\0\xff", "latin1"),
    });
    await shows(page, "[role=alert]", "a.zip is neither a picture nor text. Give a PNG");
  });

  test("does not call a puzzle with no solution solved", async () => {
    const page = await open();
    await drop(page, path("impossible.non"));
    await shows(page, "#status", "impossible.non is a nonogram puzzle.");
    expect(await textOf(page, "#text")).toMatch(/no solution/i);
    expect(await textOf(page, "#status")).not.toContain("solved");
  });

  test("answers for a file that is chosen again after another was dropped", async () => {
    const page = await open();
    await choose(page, path("sudoku.txt"));
    await shows(page, "#status", "sudoku.txt is a sudoku");
    await drop(page, path("level.yaml"));
    await shows(page, "#status", "level.yaml is a water sort");
    await choose(page, path("sudoku.txt"));
    await shows(page, "#status", "sudoku.txt is a sudoku");
    expect((await textOf(page, "#text")).replace(/\D/g, "")).toBe(ANSWER);
  });

  test("names the dropped files that it left", async () => {
    const page = await open();
    await drop(page, path("sudoku.txt"), path("level.yaml"), path("stairs.non"));
    await shows(page, "#status", "sudoku.txt is a sudoku");
    expect(await textOf(page, "#status")).toContain("level.yaml and stairs.non were left");
  });

  test("solves pasted text", async () => {
    const page = await open("", { permissions: ["clipboard-read", "clipboard-write"] });
    await page.evaluate((text) => navigator.clipboard.writeText(text), PUZZLE);
    await page.keyboard.press("ControlOrMeta+v");
    await shows(page, "#status", "The pasted text is a sudoku");
    expect((await textOf(page, "#text")).replace(/\D/g, "")).toBe(ANSWER);
  });

  test("opens the file chooser from the keyboard", async () => {
    const page = await open();
    const opened = page.waitForEvent("filechooser");
    await page.getByLabel("Game").focus();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space");
    const chooser = await opened;
    await chooser.setFiles({ name: "<b>.txt", mimeType: "text/plain", buffer: readFileSync(path("sudoku.txt")) });
    await shows(page, "#status", "<b>.txt is a sudoku");
  });

  test.skipIf(!has.shared)("shows each colour's name on that colour, within a phone's width", async () => {
    const page = await open("", PHONE);
    await choose(page, shared("screens/water-sort/sortpuz-470.jpg"));
    await shows(page, ".swatch", "brown");
    const swatches = await page
      .locator(".swatch")
      .evaluateAll((all) => all.map(({ textContent, style }) => [textContent, style.background]));
    expect(new Set(swatches.map(([, colour]) => colour)).size).toBe(9);
    const colours = Object.fromEntries(swatches);
    expect(colours.brn).toBe(colours.brown);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});
