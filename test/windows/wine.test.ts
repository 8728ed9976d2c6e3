// Needs wine, a display's programs, and WINDOWS_NODE: the path of node.exe.
import { execFileSync } from "node:child_process";
import { cpSync, openSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { render } from "tapwright/testing";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { frameFromBgra } from "#core/device/desktop/window-system";
import { readBody } from "#core/web/messages";
import { listen } from "#core/web/server";
import { NonogramApp } from "#plugins/nonogram/practice/app";
import { freePort } from "../support/android.js";
import { start } from "../support/cli.js";
import { targetContract } from "../support/contract.js";
import { startDisplay } from "../support/display.js";
import { folderWith } from "../support/machine.js";
import { remoteDevice } from "../support/remote-device.js";

const path = folderWith();
let [display, env] = [];
const wine = (...args) => execFileSync("wine", args, { env: { ...process.env, ...env }, stdio: "ignore" });

/** Node's output must go to a file under Wine. */
function windowsNode(log, ...args) {
  const output = openSync(path(log), "w");
  return start("wine", [process.env.WINDOWS_NODE, ...args], { cwd: path(), env, stdio: ["ignore", output, output] });
}

beforeAll(async () => {
  if (!process.env.WINDOWS_NODE) throw new Error("Set WINDOWS_NODE to node.exe; CONTRIBUTING.md says how to get it.");
  for (const part of ["package.json", "package-lock.json", "dist", "vendor", "core", "profiles", "test"])
    cpSync(part, path(part), { recursive: true });
  execFileSync(
    "npm",
    ["ci", "--os=win32", "--cpu=x64", "--force", "--omit=dev", "--ignore-scripts", "--prefer-offline"],
    { cwd: path(), stdio: "ignore" },
  );
  display = await startDisplay();
  env = { ...display.env, WINEPREFIX: path("wine"), WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml=" };
  wine("wineboot", "-i");
  wine("winecfg", "-v", "win10");
  // 150% scaling.
  wine("reg", "add", "HKCU\\Control Panel\\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/d", "144", "/f");
  wine("wineboot", "-e", "-s");
});
afterAll(() => display?.close());

async function showInWindow(game, title) {
  let [shown, order] = [];
  const server = await listen(async (request, response) => {
    for (const input of JSON.parse(await readBody(request, 1e6))) game.take(input, performance.now());
    const scene = game.draw(performance.now());
    const frame = JSON.stringify(scene) !== shown && (await render(scene));
    shown = JSON.stringify(scene);
    response.writeHead(200, order ? { order } : {});
    order = undefined;
    response.end(
      frame
        ? Buffer.concat([
            Buffer.from(Uint32Array.of(frame.width, frame.height).buffer),
            frameFromBgra(frame.data, frame.width, frame.height).data,
          ])
        : "",
    );
  });
  const host = windowsNode("window.log", "test/windows/game-window.js", title, server.url);
  await display.windowTitled(title).catch(() => expect.fail(readFileSync(path("window.log"), "utf8")));
  const command = (text) => async () => {
    order = text;
    await sleep(1500);
  };
  return { command, close: () => command("close")().then(() => Promise.all([host.ended, server.close()])) };
}

describe("a window under Wine at 150%", () => {
  targetContract(
    async (game) => {
      const [window, port] = [await showInWindow(game, "Probe"), await freePort()];
      await window.command("minimise")();
      windowsNode("device.log", "test/support/device-server.js", "Probe", port);
      const device = await remoteDevice(port).catch(() => expect.fail(readFileSync(path("device.log"), "utf8")));
      return {
        device,
        move: window.command("[400,40,0,0,5]"),
        resize: window.command("[0,0,600,900,6]"),
        lose: window.command("close"),
        close: () => device.close().then(window.close),
      };
    },
    { moves: true },
  );
});

test("the unchanged daily profile plays three days", async () => {
  const game = new NonogramApp({ seed: 1, surprises: false });
  const window = await showInWindow(game, "BlueStacks App Player");
  const { status } = await windowsNode(
    "run.log",
    "core/cli/bot.js",
    "run",
    "profiles/nonogram-daily.yaml",
    "--count",
    "3",
  ).ended;
  await window.close();
  expect([status, game.score], readFileSync(path("run.log"), "utf8")).toEqual([0, { solved: 3, mistakes: 0 }]);
});
