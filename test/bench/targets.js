import { createRequire } from "node:module";
import { decodeImage } from "#core/vision/image-file";
import { servePractice } from "#core/web/practice/routes";
import { connectAndroid, startAdbServer } from "../support/android.js";
import { start } from "../support/cli.js";
import { openDevice } from "../support/devices.js";
import { startDisplay } from "../support/display.js";
import { has } from "../support/machine.js";
import { boardGame } from "./play.js";
import { ms, typical } from "./timing.js";

const { signal } = new AbortController();
const told = (capture, tap) => `${(1000 / capture).toFixed(0)} frames/s, tap ${ms(tap)}`;

async function measure(target, settings = {}) {
  const device = await openDevice(target, settings, { practice: () => boardGame(1) });
  const frame = await device.capture(signal);
  const result = told(
    await typical(() => device.capture(signal)),
    await typical(() => device.perform([{ kind: "tap", at: { x: 9, y: 9 } }], frame, signal)),
  );
  await device.close?.();
  return result;
}

/** In a process of its own, which is given the display. */
export async function measureWindow() {
  const ours = await measure("window:Bench");
  const nut = createRequire(import.meta.url)("@nut-tree-fork/libnut-linux");
  // nut.js pauses this long after a mouse action unless it is told not to.
  nut.setMouseDelay(100);
  const plain = told(await typical(() => nut.screen.capture()), await typical(() => nut.mouseClick()));
  console.log(JSON.stringify([ours, plain]));
}

export default async function* () {
  yield ["practice target, a still screen", await measure("practice"), ""];
  if (has.adb) {
    const server = await startAdbServer();
    const android = await connectAndroid(server, boardGame(1));
    const plain = told(
      await typical(async () => decodeImage(await server.adb("exec-out", "screencap", "-p"), "a frame")),
      await typical(() => server.adb("shell", "input", "tap", "9", "9")),
    );
    yield [
      "adb target, on a stand-in device",
      await measure("adb", { adb: { port: server.port } }),
      `adb exec-out screencap -p: ${plain}`,
    ];
    await android.close().then(server.close);
  }
  if (!has.chromium) return;
  const page = await servePractice(boardGame(1), "Bench");
  yield ["browser target", await measure(`browser:${page.url}`), ""];
  if (has.display) {
    const display = await startDisplay();
    await display.showPage(page.url, "Bench");
    const [[ours, plain]] = (
      await start(
        process.execPath,
        ["-e", `import(${JSON.stringify(import.meta.url)}).then((bench) => bench.measureWindow())`],
        { env: display.env },
      ).ended
    ).lines;
    yield ["window target", ours, `libnut with nut.js's default pause: ${plain}`];
    await display.close();
  }
  await page.close();
}
