// "Did it work last night?", and what a player does when it did not.
import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { isInView, PHONE, shows, startBrowser } from "../support/browser.js";
import { bot, startBot } from "../support/cli.js";
import { folderWith, has, until } from "../support/machine.js";

const path = folderWith({
  "camp/profile.yaml": `target: practice
minutes: 5
vars: { tab: Shop }
chores:
  shop:
    every: day
    steps:
      - log: Looking at \${tab}
  missions:
    every: day
    steps:
      - log: Off to work
      - tap: Unicorn
        seconds: 1
`,
});
const options = { cwd: path(), env: { TAPWRIGHT_STORE: path("store"), TAPWRIGHT_FAILURES: path("failures") } };
const shoot = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });

describe.skipIf(!has.chromium)("the dashboard, after a night on which one chore failed", () => {
  let [browser, ui, url] = [];
  beforeAll(async () => {
    ui = startBot(["ui", "--json"], options);
    [browser] = await Promise.all([startBrowser(), bot(["run", "camp/profile.yaml"], options)]);
    ({ url } = await until("the dashboard", () => ui.lines[0]));
  });
  afterEach(() => browser.closePages());
  afterAll(() => Promise.all([browser.close(), ui.stop()]));

  test("opens on what ran, what failed and what is due, on a phone too", async () => {
    const page = await browser.open(url, PHONE);
    await shows(page, ".chore", /shopNext due.*Done/);
    await shows(page, ".chore", /missions.*Failed.*Unicorn/s);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    expect(await isInView(page.locator("#routines h3"))).toBe(true);
    await shoot(page, "home-on-a-phone");
  });

  test("opens a failure at the step that missed, in that tab alone, and leads on to mending it", async () => {
    const page = await browser.open(url);
    await page.getByRole("button", { name: "See what happened" }).waitFor();
    await shoot(page, "home");
    await page.getByRole("button", { name: "See what happened" }).press("Enter");
    await shows(page, "#details li", 'Did not find text "Unicorn": ');
    await shows(page, "#trace-name", /^missions, .*\d{4}/);
    await page.locator("#recorded").waitFor();
    await shoot(page, "failure");
    const other = await page.context().newPage();
    await Promise.all([other.waitForResponse(/api\/trace/), other.goto(`${url}#trace`)]);
    expect(await other.locator("#step-title").textContent()).toBe("No trace is open");

    await page.getByRole("button", { name: "Mend this step" }).click();
    const step = page.locator("li.failed textarea");
    expect(await step.inputValue()).toContain("Unicorn");
    await step.fill("tap: Missions");
    await page.locator("#save").click();
    await shows(page, "#recording", "Saved.");
    expect(readFileSync(path("camp/profile.yaml"), "utf8")).toContain("- tap: Missions");
    await page.getByRole("button", { name: "Close the recorder" }).click();
    await page.locator("#start").waitFor();
  });

  test("sets a variable, and shows a dry run for what it is", async () => {
    const page = await browser.open(url);
    await page.getByRole("button", { name: "Set up a run" }).click();
    await page.getByText("Settings").click();
    await page.getByLabel("vars.tab").fill("the Forge");
    await page.getByLabel("Dry run").check();
    await page.getByRole("button", { name: "Start a dry run" }).click();
    await shows(page, "#log li", /^\d+:\d\d:\d\d.*Looking at the Forge/);
    await shows(page, "#playing", "stopping after 5 minutes");
    await shows(page, "#is-dry", "makes none");
    await shows(page, "#status", "done");

    await page.getByLabel("Profile").selectOption("nonogram-daily");
    await page.getByLabel("machine").selectOption("levels");
    expect(await page.locator("#target").inputValue()).toBe("");
    expect(await page.locator("#settings-title").textContent()).toBe("Settings (1 changed)");
    await shoot(page, "settings");
  });
});
