// Makes the manual's pictures by using the dashboard: npm run pictures. It needs Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import sharp from "sharp";
import { findBrowser } from "#core/device/browser/executable";

const VIEWPORT = { width: 900, height: 560 };
const FRAME_MS = 1100;
const TAPS = ["Shop", "Buy"];

const folder = mkdtempSync(join(tmpdir(), "pictures-"));
const env = { ...process.env, TAPWRIGHT_STORE: join(folder, "store") };
const args = [resolve("core/cli/bot.js"), "ui", "--json"];
const dashboard = spawn(process.execPath, args, { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
const [line] = await once(createInterface(dashboard.stdout), "line");
const browser = await chromium.launch({ executablePath: findBrowser() });
const page = await browser.newPage({ viewport: VIEWPORT });
const frames = [];
const keepFrame = async () => frames.push(await page.screenshot());
const waitForText = (selector, hasText) => page.locator(selector).filter({ hasText }).first().waitFor();

async function record() {
  await page.goto(`${JSON.parse(line).url}#record`);
  await page.locator("#record-target").fill("practice");
  await page.getByRole("button", { name: "Open the recorder" }).click();
  await page.locator("#game[width]").waitFor();
  await keepFrame();
  for (const [index, label] of TAPS.entries()) {
    await page.locator("#list-things").click();
    const option = page.locator("#things option").filter({ hasText: RegExp(`^${label} `) });
    await page.locator("#things").selectOption({ label: await option.first().textContent() });
    await page.locator("#thing-tap").click();
    await page.locator("#recorded-steps > li").nth(index).waitFor();
    await page.waitForTimeout(FRAME_MS);
    await page.evaluate(() => scrollTo(0, 0));
    await keepFrame();
  }
  await page.locator("#every").selectOption("day");
  await page.locator("#save-profile").click();
  await waitForText("#recording", "Saved");
  await keepFrame();
  await page.locator("#close-recorder").click();
}

async function play() {
  await page.getByLabel("Profile").selectOption("my-chore/profile.yaml");
  await page.locator("#start").click();
  await page.locator("#live[width]").waitFor();
  await keepFrame();
  await waitForText("#status", "done");
  await page.waitForTimeout(FRAME_MS);
  await keepFrame();
  await page.screenshot({ path: "docs/dashboard.png" });
  await page.getByRole("link", { name: "Home" }).click();
  await waitForText(".chore", "Done");
  await keepFrame();
}

try {
  page.setDefaultTimeout(60_000);
  await record();
  await play();
  const delay = frames.map(() => FRAME_MS * 1.5);
  await sharp(frames, { join: { animated: true } })
    .gif({ delay, dither: 0 })
    .toFile("docs/record-and-play.gif");
} finally {
  await browser.close();
  dashboard.kill("SIGINT");
  await once(dashboard, "exit");
  rmSync(folder, { recursive: true });
}
