// Where real phones and emulators differ from an obliging one.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { colour } from "tapwright";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { blueStacksAddress } from "#core/device/adb/bluestacks";
import { withoutTwins } from "#core/device/adb/choice";
import { AdbServer } from "#core/device/adb/server";
import { parseWindowState } from "#core/device/adb/windows";
import { connectAndroid, startAdbServer, startAndroid } from "../../support/android.js";
import { APP } from "../../support/android-shell.js";
import { bot } from "../../support/cli.js";
import { probeGame } from "../../support/contract.js";
import { openDevice } from "../../support/devices.js";
import { folderWith, has } from "../../support/machine.js";

const NEVER = new AbortController().signal;
const showsGame = async (frame) => "box" in (await colour("#ff0000").find(frame));
const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

describe.skipIf(!has.adb)("a device behind a real adb server", () => {
  let server;
  beforeAll(async () => {
    server = await startAdbServer();
  });
  afterAll(() => server.close());

  async function plugged(quirks, game = probeGame()) {
    const android = await connectAndroid(server, game, quirks);
    cleanUps.push(android.close);
    return { ...android, game };
  }
  async function open(target = "adb", context = {}) {
    const device = await openDevice(target, { adb: { port: server.port, app: APP } }, { startApp: true, ...context });
    cleanUps.push(() => device.close());
    return device;
  }

  test.each([
    ["gzip", "over a slow link", { bytesAMs: 1000, costs: { capture: 0, png: 3000, input: 0, query: 0 } }, /gzip/],
    ["PNG", "where raw frames are no use", { rawFails: true }, / -p /],
  ])("captures by %s %s", async (_, __, quirks, command) => {
    const { commands } = await plugged(quirks);
    const device = await open();
    await device.capture(NEVER);
    expect(await showsGame(await device.capture(NEVER))).toBe(true);
    expect(commands.findLast((line) => line.startsWith("screencap"))).toMatch(command);
  });

  test.each([2, 3, 5, 9, 15, 20])("a swipe along %i cells is seen in the last, at 30 looks a second", async (cells) => {
    const { game } = await plugged();
    const device = await open();
    const path = Array.from({ length: cells }, (_, i) => ({ x: 10 + 18 * i, y: 50 }));
    await device.perform([{ kind: "drag", path, stepMs: 5 }], await device.capture(NEVER), NEVER);
    expect(game.inputs.findLast(({ kind }) => kind === "move").at.x).toBeGreaterThan(path.at(-1).x - 9);
  });

  test.each([true, false])("starts and restarts the app with no setting changed (with cmd: %s)", async (hasCmd) => {
    const { phone, commands } = await plugged({ hasCmd });
    const device = await open();
    await device.perform([{ kind: "restart" }], await device.capture(NEVER), NEVER);
    expect(commands.filter((line) => line.startsWith("am start") && line.includes(`${APP}/.Main`))).toHaveLength(2);
    expect(phone.autoRotate).toBe(false);
  });

  test("passes a lock screen with no PIN, at the start and later", async () => {
    const { phone } = await plugged({ locked: true });
    const device = await open();
    expect(phone.locked).toBe(false);
    phone.locked = true;
    expect(await showsGame(await device.capture(NEVER))).toBe(true);
  });

  test("leaves a lock screen alone when it only looks", async () => {
    const { phone } = await plugged({ locked: true });
    await (await open("adb", { startApp: false })).capture(NEVER);
    expect(phone.locked).toBe(true);
  });

  test("says so when there is a PIN", async () => {
    await plugged({ locked: true, hasPin: true });
    await expect(open()).rejects.toMatchObject({ code: "locked", message: expect.stringContaining("PIN") });
  });

  test("knows which app is in front", async () => {
    const [{ phone }, events] = [await plugged(), []];
    const device = await open("adb", { emit: (event) => events.push(event) });
    await device.capture(NEVER);
    expect(device.front).toEqual({ name: APP, isGame: true });
    phone.front = "com.android.vending";
    await device.capture(NEVER);
    expect(device.front.isGame).toBe(false);
    expect(events).toEqual([{ type: "log", message: "Another app is in front: com.android.vending." }]);
  });

  test("a doctor's report has the device's replies and no picture, and a stand-in replays them", async () => {
    const [first, file] = [await plugged({ front: "com.example.reported" }), folderWith()("report.json")];
    const { status, stdout } = await bot(["doctor", "--target", "adb", "--report", file], { env: server.env });
    const { replies, frame } = JSON.parse(readFileSync(file, "utf8"));
    expect([status, frame], stdout).toEqual([0, undefined]);
    await first.unplug();
    await plugged({ replies: new Map(replies.flatMap(({ command, text }) => (text ? [[command, text]] : []))) });
    const device = await open("adb", { startApp: false });
    await device.capture(NEVER);
    expect(device.front.name).toBe("com.example.reported");
  });

  test("counts one emulator on two ports as one device, which serves one run", async () => {
    const identity = crypto.randomUUID();
    const twins = [await plugged({ identity }), await plugged({ identity })];
    await open();
    for (const { serial } of twins) await expect(open(`adb:${serial}`)).rejects.toMatchObject({ code: "target-busy" });
  });

  test("connects to an address by itself, and again after the emulator restarts", async () => {
    const first = await startAndroid(probeGame());
    cleanUps.push(() => server.adb("disconnect", first.serial));
    let second;
    const emit = () => (second ??= startAndroid(probeGame(), { port: first.port }));
    const device = await open(`adb:${first.serial}`, { emit });
    await first.stop();
    cleanUps.push(async () => (await second).stop());
    expect(await showsGame(await device.capture(NEVER))).toBe(true);
  });

  test.each([
    [
      "a folded phone",
      [
        { logical: 3, physical: "100" },
        { logical: 0, physical: "200" },
      ],
    ],
    [
      "an emulator that moved the game",
      [
        { logical: 0, physical: "100" },
        { logical: 2, physical: "200" },
      ],
    ],
  ])("sees and touches the game's display on %s", async (_, displays) => {
    const { game } = await plugged({ displays });
    const device = await open();
    const frame = await device.capture(NEVER);
    await device.perform([{ kind: "tap", at: { x: 5, y: 5 } }], frame, NEVER);
    expect(await showsGame(frame)).toBe(true);
    expect(game.inputs.map(({ kind }) => kind)).toEqual(["down", "up"]);
  });

  test("lifts the finger when a drag fails", async () => {
    const { game } = await plugged({ fails: /MOVE 90 90/ });
    const device = await open();
    const path = [
      { x: 10, y: 10 },
      { x: 90, y: 10 },
      { x: 90, y: 90 },
    ];
    await expect(device.perform([{ kind: "drag", path }], await device.capture(NEVER), NEVER)).rejects.toThrow(
      "refused",
    );
    expect(game.inputs.map(({ kind }) => kind)).toEqual(["down", "move", "up"]);
  });
});

describe("an adb server that", () => {
  async function serverThat(answer) {
    const sockets = [];
    const listener = createServer((socket) => sockets.push(socket.on("error", () => {})) && answer(socket));
    await once(listener.listen(0, "127.0.0.1"), "listening");
    cleanUps.push(() => listener.close());
    return { sockets, adb: new AdbServer({ port: listener.address().port }, {}, 300) };
  }

  test.each([
    ["resets the connection", (socket) => socket.on("data", () => socket.resetAndDestroy())],
    [
      "resets it in the middle of a reply",
      (socket) => socket.once("data", () => socket.write("OKAY", () => setTimeout(() => socket.resetAndDestroy(), 30))),
    ],
    ["says nothing", (socket) => socket.resume()],
  ])("%s is an error, and leaves no connection open", async (_, answer) => {
    const { adb, sockets } = await serverThat(answer);
    await expect(adb.devices(NEVER)).rejects.toMatchObject({ code: "adb-unreachable" });
    await expect(adb.exec("any", "wm size", NEVER)).rejects.toThrow();
    await expect.poll(() => sockets.map(({ destroyed }) => destroyed)).toEqual([true, true]);
  });
});

test("an emulator is the same device as the port after its console's", () => {
  const entries = ["emulator-5554", "127.0.0.1:5555", "127.0.0.1:5557"].map((serial) => ({ serial, state: "device" }));
  expect(withoutTwins(entries, new Map())).toMatchObject([
    { serial: "emulator-5554", aliases: ["127.0.0.1:5555"] },
    { serial: "127.0.0.1:5557" },
  ]);
});

test.each([
  ["mCurrentFocus=Window{1 u0 PopupWindow:2f}\nmFocusedApp=ActivityRecord{2 u0 com.a.b/.Main t1}", "com.a.b"],
  ["mCurrentFocus=null\nmFocusedApp=AppWindowToken{1 token=Token{2 ActivityRecord{3 u0 com.a.b/.Main t1}}}", "com.a.b"],
  [
    "mCurrentFocus=Window{1 u0 NotificationShade}\nmFocusedApp=ActivityRecord{2 u0 com.a.b/.Main t1}",
    "com.android.systemui",
  ],
  ["", undefined],
])("the app in front of %j", (dump, app) => {
  expect(parseWindowState(dump).frontApp).toBe(app);
});

test("the copy of its state that Android keeps after an app did not respond is not read", () => {
  const display = (app) => `  Display: mDisplayId=0\n  mCurrentFocus=Window{1a u0 ${app}/${app}.Main}\n`;
  const stale = `WINDOW MANAGER LAST ANR (dumpsys window lastanr)\n${display(APP)}  isKeyguardShowing=true\n`;
  const live = `WINDOW MANAGER POLICY STATE\nWINDOW MANAGER DISPLAY CONTENTS\n${display("com.android.vending")}`;
  expect(parseWindowState(stale + live, APP)).toMatchObject({ frontApp: "com.android.vending", isLocked: false });
});

test("BlueStacks is followed to the port that it takes at its next start", () => {
  const [name, settings] = [
    "BlueStacks_nxt/bluestacks.conf",
    (port) => `bst.instance.Pie64.status.adb_port="${port}"\n`,
  ];
  const path = folderWith({ [name]: settings(5555) });
  vi.stubEnv("ProgramData", path());
  const addresses = [blueStacksAddress("bluestacks"), blueStacksAddress("127.0.0.1:5555")];
  writeFileSync(path(name), settings(50123));
  expect(addresses.map((address) => address())).toEqual(["127.0.0.1:50123", "127.0.0.1:50123"]);
});
