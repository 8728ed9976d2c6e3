import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { describe, expect, test, vi } from "vitest";
import { servePractice } from "#core/web/practice/routes";
import { connectAndroid, freePort, startAdbServer } from "../../support/android.js";
import { bot, start } from "../../support/cli.js";
import { targetContract } from "../../support/contract.js";
import { openDevice } from "../../support/devices.js";
import { startDisplay, VNC_PASSWORD } from "../../support/display.js";
import { folderWith, has, program } from "../../support/machine.js";
import { remoteDevice } from "../../support/remote-device.js";

const turn = (game) => () => Object.assign(game, { size: { width: 600, height: 500 } });

describe("practice", () => {
  targetContract(
    async (game) => ({
      device: await openDevice("practice", {}, { practice: () => game }),
      resize: turn(game),
      close() {},
    }),
    { canBeLost: false },
  );
});

describe.skipIf(!has.adb).each([
  ["a current device", {}],
  ["an old device with a size override", { header: 12, inputScale: 2 }],
  ["a device whose raw frames are no use", { rawFails: true }],
])("adb: %s", (_, quirks) => {
  targetContract(async (game) => {
    const server = await startAdbServer();
    const android = await connectAndroid(server, game, quirks);
    const device = await openDevice("adb", { adb: { port: server.port, reconnectSeconds: 1 } });
    return {
      device,
      resize: turn(game),
      lose: android.close,
      close: () => device.close().then(android.close).then(server.close),
    };
  });
});

describe.skipIf(!has.chromium).each([
  ["mouse", {}],
  ["touch at twice the scale", { touch: true, scale: 2 }],
])("browser, by a remote endpoint: %s", (_, settings) => {
  targetContract(async (game) => {
    const [page, port] = [await servePractice(game, "Probe"), await freePort()];
    const browser = await chromium.launch({
      executablePath: program("chromium"),
      args: [`--remote-debugging-port=${port}`],
    });
    const device = await openDevice(`browser:${page.url}`, {
      browser: { ...settings, width: 400, height: 600, endpoint: `http://127.0.0.1:${port}` },
    });
    const resize = async () =>
      (await device.tabs.current()).session.send("Emulation.setDeviceMetricsOverride", {
        width: 500,
        height: 600,
        deviceScaleFactor: settings.scale ?? 1,
        mobile: false,
      });
    return {
      device,
      resize,
      lose: () => browser.close(),
      close: () => Promise.allSettled([device.close(), browser.close(), page.close()]),
    };
  });
});

describe.skipIf(!has.display || !has.chromium)("window", () => {
  targetContract(
    async (game) => {
      const [display, page, port] = [await startDisplay(), await servePractice(game, "Probe"), await freePort()];
      const window = await display.showPage(page.url, "Probe", "400,640");
      const server = start(process.execPath, ["test/support/device-server.js", "Probe", port], { env: display.env });
      const device = await remoteDevice(port);
      const place = (geometry) => async () => display.run("wmctrl", "-ir", window.id, "-e", geometry) || sleep(500);
      const close = () => device.close().then(() => Promise.all([server.stop(), display.close(), page.close()]));
      return { device, move: place("0,500,300,-1,-1"), resize: place("0,-1,-1,620,700"), lose: window.close, close };
    },
    // Chromium on X11 gives a page no name for a key that is not in the layout, so a text field is the judge.
    { moves: true, namesAnyKey: false },
  );

  test("other scripts are typed exactly into a field", async () => {
    const [display, text] = [await startDisplay(), "aПривет é"];
    const page = '<title>Field</title><input autofocus oninput="document.title = `Field ` + this.value">';
    try {
      await display.showPage(`file://${folderWith({ "a.html": page })("a.html")}`, "Field", "400,400");
      const run = await bot(["do", `type: ${text}`, "--target", "window:Field"], { env: display.env });
      expect(run.status, run.stderr).toBe(0);
      await display.windowTitled(`Field ${text}`);
    } finally {
      await display.close();
    }
  });
});

describe.skipIf(!has.vnc || !has.chromium)("vnc", () => {
  targetContract(async (game) => {
    const [display, page] = [await startDisplay({ vnc: "400x600" }), await servePractice(game, "Probe")];
    const window = await display.showPage(page.url, "Probe", "400,600");
    display.run("wmctrl", "-ir", window.id, "-b", "add,fullscreen");
    await sleep(1000);
    vi.stubEnv("TAPWRIGHT_VNC_PASSWORD", VNC_PASSWORD);
    const device = await openDevice(display.vncTarget);
    const close = () => Promise.all([device.close(), display.close(), page.close()]);
    return { device, resize: () => display.run("xrandr", "-s", "800x600"), lose: display.close, close };
  });
});
