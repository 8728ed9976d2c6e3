import { existsSync, readFileSync, writeFileSync } from "node:fs";
import sharp from "sharp";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { isInView, PHONE, shows, slide, startBrowser } from "../support/browser.js";
import { bot, startBot } from "../support/cli.js";
import { folderWith, has, until } from "../support/machine.js";

const PROFILE = "plugin: nonogram\ndevice: { practice: { surprises: false } }\n";
const path = folderWith({ "game/profile.yaml": `${PROFILE}machine: daily` });
/** Round the ring of `picture`. */
const RING = "40, 40, 120, 120";

/** A ring on a plain ground. */
async function picture(ground) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="600"><rect width="400" height="600" fill="${ground}"/>
    <circle cx="100" cy="100" r="40" fill="#102040" stroke="#ffffff" stroke-width="12"/></svg>`;
  return { name: "screen.png", mimeType: "image/png", buffer: await sharp(Buffer.from(svg)).png().toBuffer() };
}

const pixelAt = (page, x, y) =>
  page.locator("#frozen").evaluate(
    (canvas, at) => {
      const [red, green, blue] = canvas.getContext("2d").getImageData(...at, 1, 1).data;
      return `#${((1 << 24) | (red << 16) | (green << 8) | blue).toString(16).slice(1)}`;
    },
    [x, y],
  );

async function give(page, ground) {
  await page.getByLabel("Open a screenshot").setInputFiles(await picture(ground));
  await until("the picture", async () => (await pixelAt(page, 390, 590)) === ground);
}

async function save(page, name, box) {
  await page.locator("#box").fill(box);
  await page.getByLabel("Template name").fill(name);
  await page.keyboard.press("Enter");
}

async function attempt(page, kind, value) {
  await page.locator("#kind").selectOption(kind);
  await page.locator("#value").fill(value);
  await page.keyboard.press("Enter");
}

describe.skipIf(!has.chromium)("the dashboard's inspector", () => {
  let [browser, ui, url] = [];
  beforeAll(async () => {
    ui = startBot(["ui", "--json"], { cwd: path() });
    browser = await startBrowser();
    ({ url } = await until("the dashboard", () => ui.lines[0]));
  });
  afterEach(() => browser.closePages());
  afterAll(() => Promise.all([browser.close(), ui.stop()]));

  async function open(options, ground = "#d08030") {
    const page = await browser.open(`${url}#inspector`, options);
    await page.getByLabel("Profile").selectOption("game/profile.yaml");
    await give(page, ground);
    return page;
  }

  test("copies code that runs as it is pasted beside the profile", async () => {
    const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
    await page.locator("#target").evaluate((input) => Object.assign(input, { value: "practice:3" }));
    await page.locator("#freeze").click();
    await until("the frame", async () => (await page.locator("#frozen").getAttribute("width")) !== "400");
    const { width, height } = await page.locator("#frozen").evaluate(({ width, height }) => ({ width, height }));
    await save(page, "title", [0.2 * width, 0.55 * height, 0.4 * width, 0.07 * height].map(Math.round).join(", "));
    await shows(page, "#found li", "score 1.00");
    const copied = async (language) => {
      await page.locator(`#copy-${language}`).click();
      await shows(page, `#copy-${language}`, "Copied");
      return page.evaluate(() => navigator.clipboard.readText());
    };
    writeFileSync(path("game/as-yaml.yaml"), `${PROFILE}steps:\n  - ${await copied("yaml")}\n    expect: false\n`);
    writeFileSync(path("game/as-code.yaml"), "plugin: ./plugin.ts\ndevice: { practice: { surprises: false } }\n");
    writeFileSync(
      path("game/plugin.ts"),
      `${await copied("typescript")}
      import nonogram from "tapwright/plugins/nonogram";
      export default { name: "mine", practice: nonogram.practice, machines: { look: async ({ screen }) => void (await screen.waitFor(target)) } };`,
    );
    const runs = ["as-yaml", "as-code"].map((name) =>
      bot(["run", path(`game/${name}.yaml`), "--target", "practice:3"]),
    );
    for (const { status, stderr } of await Promise.all(runs)) expect(status, stderr).toBe(0);
  });

  test("saves no template that it refuses, so the name stays free", async () => {
    const page = await open();
    for (const [box, words] of [
      ["200, 300, 80, 80", /shade|plain|flat/],
      ["350, 40, 120, 120", "goes off the 400x600 picture"],
    ]) {
      await save(page, "ring", box);
      await shows(page, "#problem", words);
      expect(existsSync(path("game/templates/ring.png"))).toBe(false);
    }
    await save(page, "ring", RING);
    await shows(page, "#found li", "score 1.00");
  });

  test("takes down the last match and its code when a locator fails", async () => {
    const page = await open();
    for (const [value, selector, words] of [
      ["#00ff00", "#found", "Not found"],
      ["greenish", "#problem", "Write a colour as #rrggbb"],
    ]) {
      await attempt(page, "colour", "#102040");
      await shows(page, "#yaml", "#102040");
      await attempt(page, "colour", value);
      await shows(page, selector, words);
      expect(await page.locator("#found").textContent()).not.toContain(" at ");
      expect(await page.locator("#yaml").textContent()).toBe("");
      expect(await page.locator("#copy-typescript").isDisabled()).toBe(true);
    }
  });

  test("crops the picture of its own tab, whatever another has frozen since", async () => {
    const first = await open({}, "#d08030");
    await open({}, "#30a0d0");
    await save(first, "own", RING);
    await shows(first, "#yaml", "templates/own.png");
    const pixels = await sharp(readFileSync(path("game/templates/own.png")))
      .raw()
      .toBuffer();
    expect(pixels.toString("hex", 0, 3)).toBe("d08030");
  });

  test("draws a box that is typed", async () => {
    const page = await open();
    await page.locator("#box").fill("200, 300, 80, 80");
    expect(await pixelAt(page, 240, 298)).toBe("#00c26e");
  });

  test("takes a box from a finger on a phone, and keeps its errors in view", async () => {
    const page = await open(PHONE);
    const { x, y, width } = await page.locator("#frozen").boundingBox();
    const onPage = (pixels) => ({ x: x + (pixels * width) / 400, y: y + (pixels * width) / 400 });
    await slide(page, [onPage(200.5), onPage(300.5)]);
    await until("the box", async () =>
      /^(199|20\d), (199|20\d), (9\d|10\d), /.test(await page.locator("#box").inputValue()),
    );
    await attempt(page, "colour", "greenish");
    await shows(page, "#problem", "Write a colour");
    expect(await isInView(page.locator("#problem"))).toBe(true);
  });

  test("keeps the frozen frame while no trace is open, and shows a trace's frame and reason together on a phone", async () => {
    const page = await open(PHONE);
    await page.getByRole("link", { name: "Trace" }).tap();
    await page.locator("#inspect").waitFor();
    expect(await page.locator("#inspect").isDisabled()).toBe(true);
    await bot(["run", "examples/my-game/profile.yaml", "--count", "1", "--trace", path("run.trace")]);
    await page.getByLabel("Open a trace").setInputFiles(path("run.trace"));
    await shows(page, "#step-title", "Step 1 of");
    const place = await page.locator("#later").boundingBox();
    for (let step = 0; step < 3; step++) await page.locator("#later").tap();
    await shows(page, "#details li", 'Did not find guarded text "Level #"');
    await page.locator("#recorded").waitFor();
    expect(await page.locator("#later").boundingBox(), "the button stays under the finger").toEqual(place);
    expect(await isInView(page.locator("#recorded"))).toBe(true);
    expect(await isInView(page.locator("#details"))).toBe(true);
    expect(await pixelAt(page, 390, 590)).toBe("#d08030");
    await page.locator("#inspect").tap();
    await until("the trace's frame", async () => (await pixelAt(page, 390, 590)) !== "#d08030");
  });
});
