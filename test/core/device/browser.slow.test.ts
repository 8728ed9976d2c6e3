import { expect, test } from "vitest";
import { launchSandboxed } from "#core/device/browser/open";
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

test.each([
  ["is on for a user", false, "", [true]],
  ["is off for root, who cannot have it", true, "", [false]],
  ["is off where it will not start", false, "Chromium sandboxing failed!", [true, false]],
])("the sandbox %s", async (_, isRoot, refusal, expected) => {
  const [tried, events] = [[], []];
  const launch = async (sandbox) => {
    tried.push(sandbox);
    if (sandbox && refusal) throw new Error(refusal);
  };
  await launchSandboxed(launch, (event) => events.push(event), isRoot);
  expect(tried).toEqual(expected);
  expect(events).toHaveLength(expected.length - 1);
});

test.skipIf(!has.chromium)("a page whose advert never loads is played", async () => {
  const site = await listen((request, response) =>
    request.path === "/"
      ? response.send('<body style="background: #00ff00"><img src="/advert">')
      : new Promise(() => {}),
  );
  const run = await bot(["run", folderWith({ "a.yaml": PROFILE })("a.yaml"), "--target", `browser:${site.url}`]);
  await site.close();
  expect(run.status, run.stderr).toBe(0);
});
