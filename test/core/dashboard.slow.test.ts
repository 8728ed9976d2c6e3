import { existsSync } from "node:fs";
import { get } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startAdbServer } from "../support/android.js";
import { shows, withPage } from "../support/browser.js";
import { bot, startBot } from "../support/cli.js";
import { folderWith, has, until } from "../support/machine.js";

const path = folderWith({
  "own/ocr.yaml": "plugin: sudoku\nmachine: grid\nservices: { ocr: ./ocr.mjs }",
  "own/ocr.mjs": 'export default { read: async () => [{ text: "mine", confidence: 1, box: {} }] };',
  "odd.yaml":
    'plugin: nonogram\nstates:\n  "<img src=x onerror=alert(1)>": { when: { text: "Nonogram.com" }, finish: true }\ndevice: { practice: { surprises: false } }\n',
});
let [adb, ui, url] = [];
beforeAll(async () => {
  // The Target box lists devices, and must not ask the user's own adb server.
  adb = has.adb ? await startAdbServer() : undefined;
  ui = startBot(["ui", "--json"], { cwd: path(), env: adb?.env });
  ({ url } = await until("the dashboard", () => ui.lines[0]));
});
afterAll(() => ui.stop().then(adb?.close));

test("it needs the token, and turns away other hosts and origins", async () => {
  const status = (query, headers) =>
    new Promise((resolve) =>
      get(new URL(`/api/profiles${query}`, url), { headers }, (response) => resolve(response.resume().statusCode)),
    );
  const { search } = new URL(url);
  expect(
    await Promise.all([
      status(search),
      status(""),
      status(search, { host: "example.test" }),
      status(search, { origin: "http://example.test" }),
    ]),
  ).toEqual([200, 401, 403, 403]);
});

test("the inspector reads with the profile's own services", async () => {
  const call = async (route, body) => {
    const answer = await fetch(
      new URL(`/api/${route}${new URL(url).search}`, url),
      body && { method: "POST", body: JSON.stringify(body) },
    );
    return answer.text();
  };
  await call("freeze", { target: "practice", profile: "own/ocr.yaml" });
  expect(JSON.parse(await call("words"))).toMatchObject([{ label: "mine (1.00)" }]);
});

test.skipIf(!has.chromium)("a player starts, pauses, cancels and tries again by keyboard", () =>
  withPage(url, async (page, shoot) => {
    await page.getByRole("link", { name: "Run", exact: true }).press("Enter");
    await page.getByLabel("Profile").selectOption("nonogram-daily");
    await page.locator("#target").fill("practice:1");
    await page.locator("#start").press("Enter");
    await shows(page, "#log li", "Completed 2.");
    await until("a board", async () => (await page.locator(".state.lit text").textContent()) === "board");
    await page.locator("#pause").press("Enter");
    await shows(page, "#status", "paused");
    await until("a frame", () => page.evaluate(() => document.querySelector("#live").width > 400));
    await shoot("dashboard");
    await page.locator("#cancel").press("Enter");
    await shows(page, "#status", "cancelled");
    await page.locator("#again").press("Enter");
    await shows(page, "#status", "running");
    await page.locator("#cancel").press("Enter");
    await shows(page, "#status", "cancelled");
  }),
);

test.skipIf(!has.chromium)(
  "a profile's text stays text; the inspector finds words, picks a colour and saves a template",
  () =>
    withPage(
      `${url}#run`,
      async (page, shoot) => {
        // The last run fills the form, and by the second answer it has.
        for (let answer = 0; answer < 2; answer++) await page.waitForResponse(/api\/state/);
        await page.getByLabel("Profile").selectOption("odd.yaml");
        await page.locator("#target").fill("practice:3");
        await page.locator("#start").click();
        await shows(page, "#log li", "<img src=x");
        await shows(page, "#status", "done");
        expect(await page.locator("img").count()).toBe(0);

        await page.getByRole("link", { name: "Inspector" }).click();
        await page.locator("#freeze").click();
        await page.locator("#words").click();
        await shows(page, "#found li", "Nonogram.com");
        await shoot("inspector");
        const { x, y, width, height } = await page.locator("#frozen").boundingBox();
        await page.mouse.click(x + width * 0.1, y + height * 0.2);
        await shows(page, "#yaml", 'tap: { colour: "#a8502c" }');
        await page.mouse.move(x + width * 0.2, y + height * 0.55);
        await page.mouse.down();
        await page.mouse.move(x + width * 0.6, y + height * 0.62);
        await page.mouse.up();
        await page.keyboard.type("title\n");
        await shows(page, "#found li", "score 1.00");
        await page.locator("#copy-typescript").click();
        expect([
          existsSync(path("templates/title.png")),
          await page.evaluate(() => navigator.clipboard.readText()),
        ]).toEqual([
          true,
          'import { image } from "tapwright";\n\nconst target = image(new URL("templates/title.png", import.meta.url));',
        ]);
      },
      { colorScheme: "dark", permissions: ["clipboard-read", "clipboard-write"] },
    ),
);

test.skipIf(!has.chromium)("the viewer steps through a trace and says why a locator missed", async () => {
  await bot(["run", "examples/my-game/profile.yaml", "--count", "1", "--trace", path("run.trace")]);
  await withPage(`${url}#trace`, async (page, shoot) => {
    await page.locator("#trace-file").setInputFiles(path("run.trace"));
    await shows(page, "#step-title", "Step 1 of");
    for (let step = 0; step < 3; step++) await page.locator("#steps").press("ArrowDown");
    await shows(page, "#details li", '"Level #" (for "menu"): the nearest of 1 lines is "Catch me"');
    await shoot("trace");
  });
});
