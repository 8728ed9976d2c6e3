import { execFileSync } from "node:child_process";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { chooseDevice } from "#core/device/adb/choice";
import { commandsFor, parseInputSize, toInputSpace } from "#core/device/adb/commands";
import { parseScreencap } from "#core/device/adb/screencap";
import { NonogramApp } from "#plugins/nonogram/practice/app";
import { connectAndroid, freePort, startAdbServer } from "../../support/android.js";
import { bot, startBot } from "../../support/cli.js";
import { folderWith, has, program, until } from "../../support/machine.js";

test.each([
  ["RGBA", 1, [255, 0, 255, 255]],
  ["RGBX", 2, [255, 0, 255, 0]],
  ["RGB", 3, [255, 0, 255]],
  ["RGB565", 4, [0x1f, 0xf8]],
  ["BGRA", 5, [255, 0, 255, 255]],
])("reads a raw %s screencap with either header", (_, format, pixel) => {
  for (const header of [
    [1, 1, format],
    [1, 1, format, 1],
  ]) {
    expect([
      ...parseScreencap(Buffer.concat([Buffer.from(new Uint32Array(header).buffer), Buffer.from(pixel)])).data,
    ]).toEqual([255, 0, 255, 255]);
  }
});

test("aims through rotation and a size override", () => {
  const input = parseInputSize("Physical size: 1440x3120\nOverride size: 720x1280\n");
  expect(toInputSpace({ width: 1440, height: 3120 }, input)({ x: 0, y: 280 })).toEqual({ x: 0, y: 0 });
  expect(toInputSpace({ width: 3120, height: 1440 }, input)({ x: 2840, y: 720 })).toEqual({ x: 1280, y: 360 });
});

test.skipIf(!program("sh"))("typed text stays text in the device's shell", () => {
  const text = `it's $(echo x) "50%s"; \`id\` & more`;
  const typed = execFileSync(
    "sh",
    [
      "-c",
      `input() { printf '%s\\n' "$2"; }; ${commandsFor({ kind: "type", text }, { frame: { width: 1, height: 1 } })
        .map(({ line }) => line)
        .join("; ")}`,
    ],
    { encoding: "utf8" },
  );
  expect(typed.replaceAll("%s", " ").replaceAll("\n", "")).toBe(text);
});

test("an offline device has its own message", () => {
  expect(() => chooseDevice([{ serial: "emulator-5554", state: "offline" }])).toThrow(
    /emulator-5554 is offline.*adb reconnect/,
  );
});

test("a missing adb says how to get it", async () => {
  const { stderr, status } = await bot(["run", "nonogram-daily", "--target", "adb"], {
    env: { PATH: folderWith()(), ANDROID_ADB_SERVER_PORT: String(await freePort()) },
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining("adb is not installed")]);
});

describe.skipIf(!has.adb)("through a real adb server", () => {
  let server;
  beforeAll(async () => {
    server = await startAdbServer();
  });
  afterAll(() => server.close());
  const app = (seed) => new NonogramApp({ seed, surprises: false });
  const daily = (...args) => startBot(["run", "profiles/nonogram-daily.yaml", "--json", ...args], { env: server.env });

  test("the daily profile plays two days, and picks up a device whose cable was pulled", async () => {
    const game = app(3);
    const android = await connectAndroid(server, game);
    const run = daily("--target", "adb", "--count", "2");
    await until("the first win", () => game.score.solved === 1, 90_000);
    await android.unplug();
    await until("the pause", () => run.stdout.includes("was disconnected"));
    const { status, lines } = await run.ended;
    await android.close();
    expect([status, lines.at(-1).completed, game.score]).toEqual([0, 2, { solved: 2, mistakes: 0 }]);
  });

  test("with several devices it asks which; adb:all plays each, and one failure leaves the other running", async () => {
    const game = app(4);
    const devices = [await connectAndroid(server, game), await connectAndroid(server, app(5), { authorised: false })];
    const all = await daily("--target", "adb:all", "--count", "1").ended;
    const listed = await bot(["targets"], { env: server.env });
    devices.push(await connectAndroid(server, app(6)));
    const ambiguous = await daily("--target", "adb").ended;
    const noApp = await daily("--target", `adb:${devices[2].serial}`, "--set", "device.adb.app=com.missing.game").ended;
    const doctor = await bot(["doctor", "--json", "--target", `adb:${devices[2].serial}`], { env: server.env });
    for (const device of devices) await device.close();
    expect([all.status, all.lines.at(-1).completed, game.score.solved]).toEqual([1, 1, 1]);
    expect(all.lines).toContainEqual(
      expect.objectContaining({ code: "adb-unauthorised", target: `adb:${devices[1].serial}` }),
    );
    expect(listed.stdout).toContain(`--target "adb:${devices[0].serial}"\n`);
    expect([ambiguous.lines[0].code, noApp.lines[0].code]).toEqual(["several-devices", "no-app"]);
    expect([doctor.status, doctor.lines.at(-1)]).toEqual([
      0,
      {
        check: "capture",
        status: "ok",
        message: expect.stringMatching(/^\d+x\d+ in \d+ ms, by \w+ screencap.*a gesture takes \d+ ms.*15x15/),
      },
    ]);
  });

  test("with no device it gives the connect line", async () => {
    expect((await daily("--target", "adb").ended).lines[0]).toMatchObject({
      code: "no-device",
      message: expect.stringContaining("adb connect"),
    });
  });
});
