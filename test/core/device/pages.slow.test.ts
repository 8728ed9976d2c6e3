// What a web page can do to a bot: ask, open a tab, freeze. And a tab of the player's own browser.
import { chromium } from "playwright-core";
import { describe, expect, test } from "vitest";
import { listen } from "#core/web/server";
import { freePort } from "../../support/android.js";
import { bot, start } from "../../support/cli.js";
import { folderWith, has, program, ROOT, until } from "../../support/machine.js";

const button = (label, onClick) =>
  `<body style="font: 30px sans-serif"><script>const tell = (what) => fetch("/tell/" + what)</script>
   <button style="font: inherit; margin: 60px" onclick='${onClick}'>${label}</button>`;

/** Serves pages by their paths, and gives what they told of. */
async function withPages(pages, use) {
  const told = [];
  const site = await listen((request, response) => {
    if (request.path.startsWith("/tell/")) told.push(request.path.slice("/tell/".length));
    response.removeHeader("content-security-policy");
    response.send(pages[request.path] ?? "");
  });
  await use(site.url, told).finally(() => site.close());
  return told;
}

const play = (url, steps, ...flags) => bot(["do", steps, "--target", `browser:${url}`, "--json", ...flags]);

describe.skipIf(!has.chromium)("a page", () => {
  test("that asks is answered by the step, and else fails the step with its question", async () => {
    const ask = button("Harvest", 'if (confirm("All the fields?")) { tell("ok"); this.innerText = "Gathered" }');
    const told = await withPages({ "/": ask }, async (url) => {
      const unanswered = await play(url, "tap: Harvest");
      expect([unanswered.status, unanswered.lines.at(-2).message]).toEqual([
        1,
        expect.stringContaining("All the fields?"),
      ]);
      const answered = await play(url, "{ tap: Harvest, answer: true }");
      expect(answered.lines).toContainEqual(expect.objectContaining({ type: "dialog", accepted: true }));
    });
    expect(told).toEqual(["ok"]);
  });

  test("is followed into a tab of its own site, and another site's tab is closed", async () => {
    const opens = 'window.open("/farm"); window.open(location.href.replace("127.0.0.1", "localhost") + "advert")';
    const pages = { "/": button("Enter", opens), "/farm": button("Harvest", 'tell("farm"); this.remove()') };
    const told = await withPages(pages, async (url) => {
      const { status, stderr, stdout } = await play(url, "[{ tap: Enter }, { tap: Harvest }]");
      expect([status, stdout], stderr).toEqual([0, expect.stringContaining("Closed a new tab of localhost")]);
    });
    expect(told).toEqual(["farm"]);
  });

  test("that freezes ends the run", () =>
    withPages({ "/": button("Harvest", "for (;;);") }, async (url) => {
      const { status, lines } = await play(url, "tap: Harvest");
      expect([status, lines.at(-2).code]).toEqual([1, "unresponsive"]);
    }));

  test("in the player's own browser is played, and stays open with no key held", () =>
    withPages({ "/": `<title>Farm</title>${button("Harvest", 'tell("tap"); this.remove()')}` }, async (url, told) => {
      const port = await freePort();
      const args = [`--remote-debugging-port=${port}`];
      const browser = await chromium.launchPersistentContext(folderWith()(), {
        executablePath: program("chromium"),
        args,
      });
      try {
        const page = await browser.newPage();
        await page.goto(url);
        await page.evaluate('onkeyup = ({ key }) => tell("up-" + key); 0');
        const endpoint = `device.browser.endpoint=http://127.0.0.1:${port}`;
        const run = await bot(["do", "tap: Harvest", "--target", "tab:Farm", "--set", endpoint]);
        expect([run.status, told], run.stderr).toEqual([0, ["tap"]]);
        const script = `import { connect } from "tapwright/run";
          const game = await connect("tab:Farm", { device: { browser: { endpoint: "http://127.0.0.1:${port}" } } });
          await game.input.hold("w");
          throw new Error("a slip");`;
        const { stderr } = await start(process.execPath, ["--input-type=module", "-e", script], { cwd: ROOT }).ended;
        expect(stderr).toContain("a slip");
        await until("the key to come up", () => told.includes("up-w"));
        expect(await page.title()).toBe("Farm");
      } finally {
        await browser.close();
      }
    }));
});
