import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { IdleGame } from "#core/practice/idle-game";
import { servePractice } from "#core/web/practice/routes";
import { withPage } from "../support/browser.js";
import { bot, startBot } from "../support/cli.js";
import { folderWith, has, until } from "../support/machine.js";

const sized = (width, height) => ["--set", `device.browser.width=${width}`, "--set", `device.browser.height=${height}`];

async function withGame(use) {
  const game = new IdleGame({ seed: 1 });
  const server = await servePractice(game, "Idle");
  await use(`browser:${server.url}`, game).finally(() => server.close());
  return game;
}

test.skipIf(!has.chromium)(
  "a chore that is recorded on a page plays at two other sizes, as a profile and as TypeScript",
  { timeout: 400_000 },
  async () => {
    const path = folderWith();
    await withGame(async (target, game) => {
      const scene = () => game.draw(game.now);
      const recorder = startBot(["record", "--target", target, "--json", ...sized(scene().width, scene().height)], {
        cwd: path(),
      });
      const { url } = await until("the recorder", () => recorder.lines[0]);
      await withPage(url, async (page, shoot) => {
        const steps = page.locator("#recorded-steps textarea");
        const picture = () => page.locator("#game").evaluate((canvas) => canvas.toDataURL());
        const onPage = async (x, y) => {
          const box = await page.locator("#game").boundingBox();
          return [box.x + (x * box.width) / 1000, box.y + (y * box.width) / 1000];
        };
        const makes = async (count, gesture) => {
          const before = await picture();
          await gesture();
          await steps.nth(count - 1).waitFor();
          await until("the next picture", async () => (await picture()) !== before);
          await page.locator("#recording", { hasText: "Ready" }).waitFor();
        };
        const click = async (x, y) => page.mouse.click(...(await onPage(x, y)));
        await until("the game", () => page.locator("#game").evaluate((canvas) => canvas.width > 400));
        // The game's page is one colour until it has drawn itself.
        await page.waitForFunction(() => {
          const canvas = document.querySelector("#game");
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return new Set(new Uint32Array(data.buffer)).size > 50;
        });
        await makes(1, () => click(500, 950));
        await makes(2, async () => {
          await page.mouse.move(...(await onPage(300, 1600)));
          await page.mouse.down();
          await page.mouse.move(...(await onPage(300, 600)));
          await page.mouse.up();
        });
        await makes(3, () => click(790, scene().shapes.find(({ text }) => text === "Daily login").y));
        await makes(4, () => click(90, 170));
        await makes(5, () => click(500, 1150));
        await shoot("recorder");
        const fifth = page.getByRole("listitem", { name: "Step 5" });
        await steps.nth(4).fill("tapp: Shop");
        await page.getByRole("button", { name: "Save a profile" }).click();
        await fifth.getByText('Did you mean "tap"').waitFor();
        await page.locator("#problem", { hasText: /step 5/i }).waitFor();
        expect(existsSync(path("my-chore"))).toBe(false);
        await steps.nth(4).fill("{ tap: Unicorn, optional: true, seconds: 1 }");
        await fifth.getByRole("button", { name: "Test" }).click();
        await fifth.getByText("Skipped.").waitFor();
        await steps.nth(4).fill("waitFor: Pickaxe");
        await page.reload();
        await until("the edit to come back", async () => (await steps.nth(4).inputValue()).includes("Pickaxe"));
        await fifth.getByRole("button", { name: "Test" }).click();
        await fifth.getByText("Worked.").waitFor();
        await page.getByRole("button", { name: "Delete" }).nth(3).dblclick();
        await steps.nth(4).waitFor({ state: "detached" });
        await page.getByRole("button", { name: "Undo" }).click();
        await fifth.getByRole("button", { name: "Delete" }).click();
        await steps.nth(4).waitFor({ state: "detached" });
        await page.setViewportSize({ width: 390, height: 800 });
        expect((await page.locator("#game").boundingBox()).width).toBeGreaterThan(280);
        await shoot("recorder-phone");
        for (const [name, button] of [
          ["as-yaml", "Save a profile"],
          ["as-code", "Save TypeScript"],
        ]) {
          await page.getByLabel("Name", { exact: true }).fill(name);
          await page.getByRole("button", { name: button }).click();
          await page.getByText(`run ${name}/profile.yaml`).waitFor();
        }
      }).finally(() => recorder.stop());
    });
    const profile = readFileSync(path("as-yaml/profile.yaml"), "utf8");
    expect(profile).toContain("- tap: { text: Missions, evidence: 1 }");
    expect(profile).toContain("- scrollUntil: { text: Daily login }");
    expect(profile).toMatch(/- tap: { image: templates\/\d.png, scale: any/);
    for (const [name, width, height] of [
      ["as-yaml", 760, 1400],
      ["as-code", 420, 800],
    ]) {
      const game = await withGame(async (target) => {
        const { status, stderr } = await bot([
          "run",
          path(`${name}/profile.yaml`),
          "--target",
          target,
          ...sized(width, height),
        ]);
        expect(status, stderr).toBe(0);
      });
      expect(game.score).toEqual({ solved: 1, mistakes: 0 });
    }
  },
);
