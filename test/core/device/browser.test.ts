import { expect, test } from "vitest";
import { listen } from "#core/web/server";
import { bot } from "../../support/cli.js";
import { startDisplay } from "../../support/display.js";
import { folderWith, has } from "../../support/machine.js";

const PROFILE = `
device: { browser: { userData: login } }
states:
  known: { when: { colour: "#00ff00" }, finish: true }
  stranger: { when: { colour: "#ff0000" }, finish: true }`;

test.skipIf(!has.chromium || !has.puzzles)("a login made in a shown browser is kept for a headless run", async () => {
  const site = await listen((request, response) => {
    response.setHeader("set-cookie", "player=1; Max-Age=3600");
    response.send(`<body style="background: ${request.headers.cookie ? "#00ff00" : "#ff0000"}">`);
  });
  const display = await startDisplay();
  const run = ["run", folderWith({ "a.yaml": PROFILE })("a.yaml"), "--target", `browser:${site.url}`, "--json"];
  try {
    const shown = await bot([...run, "--set", "device.browser.headless=false"], { env: display.env });
    const states = [shown, await bot(run)].map(({ lines }) => lines.flatMap(({ state }) => state ?? []));
    expect(states).toEqual([["stranger"], ["known"]]);
  } finally {
    await Promise.all([site.close(), display.close()]);
  }
});
