import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { isInView, PHONE, shows, slide, startBrowser, withPage } from "../../support/browser.js";
import { bot, startBot } from "../../support/cli.js";
import { folderWith, has, until } from "../../support/machine.js";

/** Its picture is ### over .## over ..# */
const STAIRS = 'title "Stairs"\nwidth 3\nheight 3\nrows\n3\n2\n1\n\ncolumns\n1\n2\n3\n';
const SMALL = 'title "<b>L</b>"\nwidth 2\nheight 3\n\nrows\n1\n0\n2\n\ncolumns\n1,1\n1\n';
const CODED = `<puzzleset><puzzle type="grid" defaultcolor="b313131" backgroundcolor="night">
<color name="night" char=".">102040</color><color name="b313131" char="b">313131</color>
<clues type="columns"><line><count>1</count></line><line></line></clues>
<clues type="rows"><line></line><line><count>1</count></line></clues></puzzle></puzzleset>`;
const ARGUMENTS = {
  coded: [folderWith({ "coded.xml": CODED })("coded.xml")],
  large: ["--size", "30", "--seed", "3"],
  coloured: ["--size", "10", "--colours", "3", "--seed", "7"],
  stairs: [folderWith({ "stairs.non": STAIRS })("stairs.non"), "--size", "5", "--seed", "1"],
};

const cell = (page, index) => page.locator(`[data-cell="${index}"]`);
const status = (page) => page.getByRole("status").textContent();
const title = (page) => page.locator("h1").textContent();
const cellSize = async (page) => (await cell(page, 1).boundingBox()).width;
const marks = (page) =>
  page
    .locator("[data-cell]")
    .evaluateAll((cells) => cells.map(({ dataset }) => ({ blank: ".", crossed: "x" })[dataset.state] ?? "#").join(""));
const middleOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

describe.skipIf(!has.chromium)("the playground", () => {
  const servers = {};
  let browser;
  beforeAll(async () => {
    for (const [name, args] of Object.entries(ARGUMENTS)) servers[name] = startBot(["nonogram", "play", ...args]);
    browser = await startBrowser();
  });
  afterEach(() => browser.closePages());
  afterAll(() => Promise.all([browser.close(), ...Object.values(servers).map((server) => server.stop())]));

  async function open(name, options) {
    const page = await browser.open(await until("the page", () => servers[name].stdout.match(/http\S+/)?.[0]), options);
    await page.locator("[data-state]").first().waitFor();
    return page;
  }

  test.each([
    ["a desktop", {}],
    ["a phone", PHONE],
  ])("has clues of 11 px or more on %s, and the page itself does not scroll", async (_, options) => {
    const page = await open("large", options);
    const sizes = await page
      .locator("th span")
      .evaluateAll((clues) => clues.map((clue) => Number.parseFloat(getComputedStyle(clue).fontSize)));
    expect(Math.min(...sizes)).toBeGreaterThanOrEqual(11);
    expect(await isInView(page.locator("#frame"))).toBe(true);
    expect(await isInView(page.getByRole("status"))).toBe(true);
  });

  test("keeps a game when its command is restarted, and in a second tab", async () => {
    const addressOf = (server) => until("the page", () => server.stdout.match(/http\S+/)?.[0]);
    const first = startBot(["nonogram", "play", "--size", "5", "--port", "0"]);
    const url = await addressOf(first);
    const page = await browser.open(url);
    await cell(page, 0).click();
    const other = await page.context().newPage();
    await other.goto(url);
    await cell(other, 7).click();
    const played = await marks(other);
    await until("the first tab to follow", async () => (await marks(page)) === played);
    await first.stop();
    const second = startBot(["nonogram", "play", "--size", "5", "--port", new URL(url).port]);
    await page.goto(await addressOf(second));
    await cell(page, 0).waitFor();
    await second.stop();
    expect(await marks(page)).toBe(played);
  });

  test("shows cells on a phone held sideways, however far it is zoomed", async () => {
    const page = await open("large", { ...PHONE, viewport: { width: 667, height: 375 } });
    for (let zoom = 0; zoom < 6; zoom++) await page.getByLabel("Zoom in").tap();
    await page.locator("#frame").evaluate((frame) => frame.scrollTo(1500, 1500));
    const { x, y, width, height } = await page.locator("#frame").boundingBox();
    const isCell = (at) => "cell" in document.elementFromPoint(at.x, at.y).dataset;
    expect(await page.evaluate(isCell, { x: x + width * 0.7, y: y + height * 0.7 })).toBe(true);
  });

  test("is won in colour by the bot, though its chips touch and its swatches have digits", async () => {
    const url = await until("the page", () => servers.coloured.stdout.match(/http\S+/)?.[0]);
    const profile = {
      plugin: "nonogram",
      device: { browser: { width: 1100, height: 850 } },
      steps: [{ machine: "board", count: 1 }, { waitFor: "Solved!" }],
    };
    const file = folderWith({ "p.yaml": JSON.stringify(profile) })("p.yaml");
    const { status, stderr } = await bot(["run", file, "--target", `browser:${url}`]);
    expect(status, stderr).toBe(0);
  });

  test("draws a puzzle's own background, and names a colour by its number where its file gives a code", async () => {
    const page = await open("coded");
    expect(await cell(page, 0).evaluate((one) => getComputedStyle(one).backgroundColor)).toBe("rgb(16, 32, 64)");
    expect(await page.locator("#palette button").first().getAttribute("aria-label")).toBe("colour 1");
  });

  test("shows the whole of a 30x30 board on a desktop", async () => {
    expect(await isInView(cell(await open("large"), 899))).toBe(true);
  });

  test("pans under a finger, with the clues in view and nothing painted", async () => {
    const page = await open("large", PHONE);
    const before = await marks(page);
    const { x, y, width, height } = await page.locator("#frame").boundingBox();
    const corner = { x: x + width - 15, y: y + height - 15 };
    for (let swipe = 0; swipe < 4; swipe++) await slide(page, [corner, { x: corner.x - 200, y: corner.y - 200 }]);
    await until("the last cell", () => isInView(cell(page, 899)));
    expect(await isInView(page.locator("th[scope=row]").last())).toBe(true);
    expect(await isInView(page.locator("th[scope=col]").last())).toBe(true);
    expect(await marks(page)).toBe(before);
  });

  test("zooms under two fingers, with nothing painted", async () => {
    const page = await open("coloured", PHONE);
    const [before, size] = [await marks(page), await cellSize(page)];
    const { x, y } = await middleOf(cell(page, 54));
    const spreading = (way) => [20, 60].map((apart) => ({ x: x + way * apart, y }));
    await slide(page, spreading(-1), spreading(1));
    await until("larger cells", async () => (await cellSize(page)) > size * 2);
    expect(await marks(page)).toBe(before);
  });

  test("paints under a finger where the board fits", async () => {
    const page = await open("stairs", PHONE);
    await slide(page, [await middleOf(cell(page, 0)), await middleOf(cell(page, 2))]);
    await until("a painted row", async () => (await marks(page)) === "###......");
  });

  test("follows the window's size", async () => {
    const page = await open("coloured");
    const size = await cellSize(page);
    await page.setViewportSize({ width: 420, height: 700 });
    await until("smaller cells", async () => (await cellSize(page)) < size);
    expect(await isInView(page.locator("table"))).toBe(true);
  });

  test("gives a cross or any colour in one tap, from the palette", async () => {
    const page = await open("coloured", PHONE);
    const free = page.locator("[data-cell]:not(.given)");
    await page.getByRole("button", { name: "Cross" }).tap();
    await free.nth(0).tap();
    expect(await free.nth(0).getAttribute("data-state")).toBe("crossed");
    await page.getByRole("button", { name: "blue" }).tap();
    await free.nth(1).tap();
    expect(await free.nth(1).getAttribute("data-state")).toBe("blue");
  });

  test("can be won by following hints, each a sentence with its colour shown", async () => {
    const page = await open("coloured");
    const hints = await page.evaluate(() => {
      const press = (target, key) => target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      const followed = [];
      while (followed.length < 100) {
        press(document.body, "h");
        const hinted = document.querySelector(".hinted");
        if (!hinted) break;
        const sentence = document.querySelector("[role=status]").textContent;
        const shown = getComputedStyle(hinted).boxShadow;
        const name = sentence.match(/ is (\w+),/)[1].replace("empty", "Cross");
        document.querySelector(`#palette [aria-label^="${name}"]`).click();
        press(hinted, " ");
        followed.push({ sentence, shown, painted: getComputedStyle(hinted).backgroundColor });
      }
      return followed;
    });
    expect(await status(page)).toBe("Solved!");
    for (const { sentence, shown, painted } of hints) {
      expect(sentence).toMatch(/^Row \d+, column \d+ is (empty|navy|red|blue), [a-z][\w ]+\.$/);
      expect(shown).toContain(painted);
    }
  });

  test("keeps a solved picture, unless Endless is chosen", async () => {
    const page = await open("stairs");
    await page.clock.install();
    await page.keyboard.press("p");
    await shows(page, "[role=status]", "Solved!");
    await page.clock.runFor(10_000);
    expect(await title(page)).toBe("Stairs");
    expect(await page.locator("#solver").textContent()).toBe("Solve");
    await page.getByLabel("Endless").check();
    await page.clock.runFor(2000);
    expect(await title(page)).toContain("seed 1");
  });

  test("keeps the game and its undo across a reload and New", async () => {
    const page = await open("stairs");
    await page.keyboard.press("n");
    await page.keyboard.press("u");
    for (const index of [0, 4]) await cell(page, index).click();
    await page.keyboard.press("n");
    expect(await title(page)).not.toBe("Stairs");
    const free = page.locator("[data-cell]:not(.given)");
    await free.nth(0).click();
    const afterOneMove = await marks(page);
    await free.nth(1).click();
    const afterTwoMoves = await marks(page);
    await page.reload();
    expect(await marks(page)).toBe(afterTwoMoves);
    await page.keyboard.press("u");
    expect(await marks(page)).toBe(afterOneMove);
    await page.keyboard.press("u");
    await page.keyboard.press("u");
    expect(await title(page)).toBe("Stairs");
    expect(await marks(page)).toBe("#...#....");
  });

  test("stops saying that a mark is wrong once it is undone", async () => {
    const page = await open("stairs");
    await cell(page, 6).click();
    await page.keyboard.press("h");
    expect(await status(page)).toContain("A mark is wrong");
    await page.keyboard.press("u");
    expect(await status(page)).toBe("");
  });

  test("says what Solve cleared, and one Undo gives the player's marks back", async () => {
    const page = await open("stairs");
    for (const index of [0, 6]) await cell(page, index).click();
    await page.keyboard.press("p");
    await shows(page, "[role=status]", "Solved!");
    expect(await status(page)).toContain("One wrong mark was cleared");
    await page.keyboard.press("u");
    expect(await marks(page)).toBe("#.....#..");
  });

  test("keeps the keyboard on the board after New, and within a row", async () => {
    const page = await open("stairs");
    const focused = () => page.evaluate(() => document.activeElement.dataset.cell);
    await cell(page, 0).press("n");
    await page.keyboard.press("ArrowDown");
    expect(await focused()).toBe("5");
    await page.keyboard.press("ArrowLeft");
    expect(await focused()).toBe("5");
    await page.keyboard.press("Shift+Tab");
    expect(await focused()).toBeUndefined();
    await page.keyboard.press("Tab");
    expect(await focused()).toBe("5");
  });

  test.each(["light", "dark"])("draws every fifth line the boldest in the %s theme", async (colorScheme) => {
    const page = await open("coloured", { colorScheme });
    const contrastAt = (index) =>
      page.locator(`[data-cell="${index}"]`).evaluate((element) => {
        const green = (colour) => Number(colour.match(/\d+/g)[1]);
        const { borderLeftColor, backgroundColor } = getComputedStyle(element);
        return Math.abs(green(borderLeftColor) - green(backgroundColor));
      });
    expect(await contrastAt(5)).toBeGreaterThan(2 * (await contrastAt(4)));
  });
});

test.skipIf(!has.chromium)("the playground takes clicks, drags, keys and touch, and its solver wins", async () => {
  const server = startBot([
    "nonogram",
    "play",
    folderWith({ "a.non": SMALL })("a.non"),
    "--seed",
    "7",
    "--colours",
    "2",
  ]);
  const url = await until("the page", () => server.stdout.match(/http\S+/)?.[0]);
  await withPage(
    url,
    async (page, shoot) => {
      const cell = (i) => page.locator(`[data-cell="${i}"]`);
      const marks = () =>
        page
          .locator("[data-cell]")
          .evaluateAll((cells) =>
            cells.map(({ dataset }) => ({ blank: ".", black: "#", crossed: "x" })[dataset.state]).join(""),
          );
      const titled = (text) => page.locator("h1", { hasText: text }).waitFor();
      await titled("<b>L</b>");
      for (const expected of ["#.....", "x.....", "......"]) expect(await cell(0).click().then(marks)).toBe(expected);
      await cell(4).dragTo(cell(5));
      expect([await marks(), await page.locator("th.satisfied").count()]).toEqual(["....##", 3]);
      for (const [key, expected] of [
        ["r", "......"],
        ["u", "....##"],
      ])
        expect(await page.keyboard.press(key).then(marks)).toBe(expected);
      await cell(0).press("ArrowRight");
      expect(await page.keyboard.press("Space").then(marks)).toBe(".#..##");
      await page.keyboard.press("u");
      await page.getByLabel("Endless").check();
      await cell(0).tap();
      await titled("seed 7");
      await page.keyboard.press("p");
      await page.getByText("Solved!").waitFor();
      await shoot("playground");
      await titled("seed 8");
    },
    { hasTouch: true },
  ).finally(() => server.stop());
});
