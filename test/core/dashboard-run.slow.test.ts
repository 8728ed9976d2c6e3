import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { startAdbServer } from "../support/android.js";
import { isInView, PHONE, shows, startBrowser } from "../support/browser.js";
import { startBot } from "../support/cli.js";
import { startDisplay } from "../support/display.js";
import { folderWith, has, until } from "../support/machine.js";

const path = folderWith({
  // Bots that need no text read, so that a run is quick.
  "plugin.mjs": `import { definePlugin } from "tapwright";
    import nonogram from "tapwright/plugins/nonogram";
    const wait = async ({ screen, clock, progress }) => {
      for (;;) {
        await screen.look();
        await new Promise((resolve) => setTimeout(resolve, 100));
        await clock.sleep(10);
        progress();
      }
    };
    export default definePlugin({
      name: "quick",
      practice: nonogram.practice,
      machines: {
        async wins(bot) {
          await bot.screen.look();
          for (let win = 0; win < 5; win++) bot.complete();
          await wait(bot);
        },
        async chatters(bot) {
          bot.complete();
          for (let line = 1; line <= 450; line++) bot.log("line " + line);
          await wait(bot);
        },
        async taps({ input, screen, clock, progress }) {
          for (;;) {
            await input.perform([{ kind: "tap", at: { x: 3, y: 60 } }], { frame: await screen.look() }).catch(() => {});
            await clock.sleep(200);
            progress();
          }
        },
      },
    });`,
  "wins.yaml": "plugin: ./plugin.mjs\nmachine: wins\ntarget: window:No Such Game",
  "four.yaml": "plugin: ./plugin.mjs\nmachine: wins\ncount: 4",
  "chatters.yaml": "plugin: ./plugin.mjs\nmachine: chatters",
  "taps.yaml": "plugin: ./plugin.mjs\nmachine: taps",
});

const textOf = (page, selector) => page.locator(selector).textContent();

async function fill(page, { profile, target, count = "" }) {
  await page.getByLabel("Profile").selectOption(profile);
  await page.locator("#target").fill(target);
  await page.getByLabel("Stop after").fill(count);
}

async function start(page, form) {
  await fill(page, form);
  await page.locator("#start").click();
}

describe.skipIf(!has.chromium || !has.puzzles || !has.adb)("the dashboard's Run tab", () => {
  let [browser, display, adb, ui, url] = [];
  const startUi = () => startBot(["ui", "--json"], { cwd: path(), env: { ...display.env, ...adb.env } });
  const urlOf = async (server) => (await until("the dashboard", () => server.lines[0])).url;
  const call = async (route, method = "GET") =>
    (await fetch(new URL(`/api/${route}${new URL(url).search}`, url), { method })).json();

  beforeAll(async () => {
    [browser, display, adb] = await Promise.all([startBrowser(), startDisplay(), startAdbServer()]);
    ui = startUi();
    display.launch("sgt-pattern");
    await display.windowTitled("Pattern");
    url = await urlOf(ui);
  });
  afterEach(async () => {
    await call("cancel", "POST");
    await until("the run to end", async () => !["running", "paused"].includes((await call("state")).run?.status));
    await browser.closePages();
  });
  afterAll(async () => {
    await Promise.all([browser.close(), ui.stop()]);
    await Promise.all([display.close(), adb.close()]);
  });

  /** Once it shows the last run, which fills its form. */
  async function open(options, hash = "#run") {
    const page = await browser.open(url + hash, options);
    await page.waitForResponse(/api\/state/);
    await shows(page, "#status", (await call("state")).run?.status ?? "idle");
    return page;
  }

  test("says on a phone that the game is not open, and starts on a target that is picked with a tap", async () => {
    const page = await open(PHONE);
    expect(await isInView(page.locator("#start"))).toBe(true);
    await start(page, { profile: "wins.yaml", target: "", count: "1" });
    await shows(page, "#problem", `No window's title contains "No Such Game"`);
    await shows(page, "#status", "failed");
    expect(await isInView(page.locator("#problem"))).toBe(true);
    expect(await page.locator("#offers button").allTextContents()).toEqual(["window:Pattern", "practice"]);
    expect(await textOf(page, "[data-tab=run]")).not.toContain("--target");
    expect(await page.locator("#target").inputValue()).toBe("");
    await page.getByRole("button", { name: "practice" }).tap();
    await page.locator("#start").tap();
    await shows(page, "#status", "done");
    expect(await textOf(page, "#playing")).toBe("wins.yaml on practice, stopping after 1.");
    expect(await textOf(page, "#problem")).toBe("");
  });

  test("starts on Enter in Target, whatever spaces are round it, and tries the last run again whatever the form says", async () => {
    const page = await open();
    await fill(page, { profile: "four.yaml", target: "  practice:2 " });
    await page.locator("#target").press("Enter");
    await shows(page, "#playing", "four.yaml on practice:2, stopping after 4, as the profile says.");
    await shows(page, "#status", "done");
    await fill(page, { profile: "wins.yaml", target: "practice:3", count: "2" });
    await page.locator("#again").click();
    await until("the form to show that run", async () => (await page.locator("#target").inputValue()) === "practice:2");
    await shows(page, "#status", "done");
    expect(await textOf(page, "#completed")).toBe("4");
  });

  test("keeps the form across a reload", async () => {
    const page = await open();
    await fill(page, { profile: "four.yaml", target: "practice:9", count: "7" });
    await page.reload();
    await page.waitForResponse(/api\/state/);
    await page.waitForResponse(/api\/state/);
    expect(await page.getByLabel("Profile").inputValue()).toBe("four.yaml");
    expect(await page.locator("#target").inputValue()).toBe("practice:9");
    expect(await page.getByLabel("Stop after").inputValue()).toBe("7");
    expect(await page.locator("#start").isVisible()).toBe(true);
  });

  test('refuses a "Stop after" of 0, -1 or 2.5 in plain words', async () => {
    const page = await open();
    const { run } = await call("state");
    for (const count of ["0", "-1", "2.5"]) {
      await start(page, { profile: "wins.yaml", target: "practice", count });
      await shows(page, "#problem", `"Stop after" is ${count}. Give a whole number of 1 or more, or leave it blank`);
    }
    expect((await call("state")).run).toEqual(run);
  });

  test("starts once on a double click, and a failed run after it shows no screen", async () => {
    const page = await open();
    const before = (await call("state")).run?.number ?? 0;
    await fill(page, { profile: "wins.yaml", target: "practice" });
    const starts = [];
    page.on("request", (request) => request.url().endsWith("/api/start") && starts.push(request));
    await page.locator("#start").dblclick();
    await shows(page, "#playing", "wins.yaml on practice, with no limit.");
    await shows(page, "#completed", "5");
    await page.locator("#live").waitFor();
    expect(starts).toHaveLength(1);
    expect(await textOf(page, "#problem")).toBe("");
    expect((await call("state")).run.number).toBe(before + 1);
    await page.locator("#cancel").click();
    await shows(page, "#status", "cancelled");
    await start(page, { profile: "wins.yaml", target: "" });
    await shows(page, "#status", "failed");
    expect(await page.locator("#live").isVisible()).toBe(false);
  });

  test("starts with seven tabs open, and a new tab has the count long after the last win", async () => {
    const page = await open();
    const newTab = async () => {
      const tab = await page.context().newPage();
      await Promise.all([tab.waitForResponse(/api\/state/), tab.goto(`${url}#run`)]);
      return tab;
    };
    const [other] = await Promise.all(Array.from({ length: 6 }, newTab));
    await start(page, { profile: "chatters.yaml", target: "practice" });
    await shows(other, "#log li", "line 450");
    const late = await newTab();
    await shows(late, "#status", "running");
    expect(await textOf(late, "#completed")).toBe("1");
    expect(await late.locator("#target").inputValue()).toBe("practice");
  });

  test("says that the mouse has paused the bot", async () => {
    const page = await open();
    await start(page, { profile: "taps.yaml", target: "window:Pattern" });
    let moves = 0;
    await until("the pause", async () => {
      display.run("xdotool", "mousemove", 900 + (++moves % 5) * 40, 900);
      return (await textOf(page, "#status")) === "paused";
    });
    expect(await textOf(page, "#reason")).toContain("You moved the mouse");
  });

  test("says that the server has stopped", async () => {
    const server = startUi();
    const page = await browser.open(`${await urlOf(server)}#run`);
    try {
      await start(page, { profile: "wins.yaml", target: "practice" });
      await shows(page, "#completed", "5");
    } finally {
      await server.stop();
    }
    await shows(page, "#status", "stopped");
    await shows(page, "#problem", "The dashboard has stopped");
    expect(await page.locator("#pause").isDisabled()).toBe(true);
  });
});
