import { chmodSync } from "node:fs";
import { saveImage } from "tapwright/vision";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { realClock, virtualClock } from "#core/base/clock";
import { openMacOs } from "#core/device/desktop/macos";
import { adviceFor, requireX11 } from "#core/device/desktop/open";

import { grabWithScreencapture } from "#core/device/desktop/screencapture";
import { WindowDevice } from "#core/device/desktop/window-device";
import { chooseWindow, frameFromBgra, inSixteenBits } from "#core/device/desktop/window-system";
import { folderWith } from "../../support/machine.js";
import { picture } from "../../support/pictures.js";

const NEVER = new AbortController().signal;

function deskWith(density = 1) {
  const desk = {
    at: { x: 0, y: 0 },
    log: [],
    grab: async ({ width, height }) => ({ width: width * density, height: height * density, data: new Uint8Array() }),
    pointer: async () => desk.at,
    moveTo: async (at) => void Object.assign(desk, { at }),
    setButton: async (_, down) => void desk.log.push(`${down ? "down" : "up"} ${desk.at.x},${desk.at.y}`),
    scroll: async (steps) => void desk.log.push(`scroll ${steps} ${desk.at.x},${desk.at.y}`),
  };
  return desk;
}

function windowAt(area, title = "Game") {
  const system = {
    cover: undefined,
    clientArea: () => area,
    bringToFront() {},
    coverOf: () => system.cover,
    screenArea: () => ({ x: -1920, y: -200, width: 4480, height: 1640 }),
  };
  const [desk, events] = [deskWith(), []];
  return {
    system,
    desk,
    events,
    device: new WindowDevice(
      { id: 1, title },
      system,
      desk,
      (event) => events.push(event),
      () => {},
    ),
  };
}

let time;
beforeEach(() => {
  time = virtualClock();
  vi.spyOn(realClock, "now").mockImplementation(time.now);
  vi.spyOn(realClock, "sleep").mockImplementation(time.sleep);
});
afterEach(() => vi.restoreAllMocks());

describe("a window", () => {
  const TAP = [{ kind: "tap", at: { x: 10, y: 20 } }];

  test("on a second monitor is played at negative coordinates", async () => {
    const { device, desk } = windowAt({ x: -1500, y: -100, width: 400, height: 600 });
    await device.perform(
      [...TAP, { kind: "scroll", at: { x: 5, y: 5 }, steps: 2 }],
      await device.capture(NEVER),
      NEVER,
    );
    expect(desk.log).toEqual(["down -1490,-80", "up -1490,-80", "scroll 2 -1495,-95"]);
  });

  test("is never clicked while covered, and the cover is named", async () => {
    const { device, desk, system } = windowAt({ x: 0, y: 0, width: 400, height: 600 });
    const frame = await device.capture(NEVER);
    system.cover = "Bank";
    await expect(device.perform(TAP, frame, NEVER)).rejects.toThrow('"Game" is covered by "Bank"');
    expect(desk.log).toEqual([]);
  });

  test("waits five still seconds after a person moves the mouse, then looks again", async () => {
    const { device, desk, events } = windowAt({ x: 0, y: 0, width: 400, height: 600 });
    const frame = await device.capture(NEVER);
    desk.at = { x: 900, y: 900 };
    await expect(device.perform(TAP, frame, NEVER)).rejects.toMatchObject({ code: "stale-frame" });
    expect([time.now(), device.clock.now(), desk.log]).toEqual([5000, 0, []]);
    expect(events.map(({ type }) => type)).toEqual(["paused", "resumed"]);
  });

  test.each([
    ["runs as administrator", ({ system }) => Object.assign(system, { isElevated: () => true })],
    ["ignores", ({ desk }) => Object.assign(desk, { moveTo: async () => {} })],
  ])("that %s our input is an error, and no person is blamed", async (cause, spoil) => {
    const rig = windowAt({ x: 0, y: 0, width: 400, height: 600 });
    const frame = await rig.device.capture(NEVER);
    spoil(rig);
    await expect(rig.device.perform(TAP, frame, NEVER)).rejects.toThrow(cause);
    expect(rig.events).toEqual([]);
  });

  test("whose pointer lands late is played all the same", async () => {
    const { device, desk } = windowAt({ x: 0, y: 0, width: 400, height: 600 });
    let asked = { at: desk.at, time: 0 };
    desk.moveTo = async (at) => {
      asked = { at, time: time.now() };
    };
    desk.pointer = async () => (desk.at = time.now() - asked.time >= 60 ? asked.at : desk.at);
    await device.perform(TAP, await device.capture(NEVER), NEVER);
    expect(desk.log).toEqual(["down 10,20", "up 10,20"]);
  });

  test.each([
    ["Android Emulator - Pixel_8:5554", ["control", "backspace"]],
    ["BlueStacks App Player", ["back"]],
  ])("titled %s gets its own Back", async (title, keys) => {
    const { device, desk, system } = windowAt({ x: 0, y: 0, width: 400, height: 600 }, title);
    Object.assign(system, { hasFocus: () => true });
    desk.setKey = async (key, isDown) => isDown && desk.log.push(key);
    await device.perform([{ kind: "key", key: "back" }], await device.capture(NEVER), NEVER);
    expect(desk.log).toEqual(keys);
  });

  test("lets go where the bot was when a person takes the mouse mid-swipe", async () => {
    const { device, desk } = windowAt({ x: 0, y: 0, width: 400, height: 600 });
    const frame = await device.capture(NEVER);
    const { setButton } = desk;
    desk.setButton = (button, down) =>
      setButton(button, down).then(() => down && Object.assign(desk, { at: { x: 300, y: 300 } }));
    await expect(
      device.perform(
        [
          {
            kind: "drag",
            path: [
              { x: 10, y: 10 },
              { x: 90, y: 10 },
            ],
          },
        ],
        frame,
        NEVER,
      ),
    ).rejects.toThrow("mouse was moved");
    expect(desk.log).toEqual(["down 10,10", "up 10,10"]);
  });
});

describe("choosing a window", () => {
  const open = ["BlueStacks App Player", "BlueStacks App Player 1", "$(reboot)", "Terminal"].map((title, id) => ({
    id,
    title,
  }));

  test("prefers the exact title, else the only one that contains it", () => {
    expect(["BlueStacks App Player", "term", "#2"].map((title) => chooseWindow(open, title).id)).toEqual([0, 3, 2]);
  });

  test("lists the choices as lines that are safe to paste", () => {
    expect(() => chooseWindow(open, "BlueStacks")).toThrow(/2 windows match.*"window:BlueStacks App Player 1"/s);
    expect(() => chooseWindow(open, "MuMu")).toThrow(
      /No window's title contains "MuMu".*--target "window:#2".*--target "window:Terminal"/s,
    );
  });
});

describe("macOS, on replies shaped as Quartz gives them", () => {
  const entry = (id, owner, X, Y, Width, Height, more) => ({
    kCGWindowNumber: id,
    kCGWindowOwnerPID: id * 100,
    kCGWindowOwnerName: owner,
    kCGWindowLayer: 0,
    kCGWindowAlpha: 1,
    kCGWindowIsOnscreen: true,
    kCGWindowBounds: { X, Y, Width, Height },
    ...more,
  });
  const windows = [
    entry(1, "Dock", 0, 0, 1512, 982, { kCGWindowLayer: 20 }),
    entry(2, "Notes", 900, 100, 300, 300, { kCGWindowName: "Shopping" }),
    entry(3, "iPhone Mirroring", 200, 50, 330, 720),
  ];
  const quartz = {
    windows: () => windows,
    mainDisplay: () => ({ x: 0, y: 0, width: 1512, height: 982 }),
    canRecordScreen: () => true,
    isTrustedForAccessibility: () => true,
  };

  test("turns Retina pixels into points, in a window named only by its app", async () => {
    const order = [...windows];
    // iPhone Mirroring takes input only while it is in front.
    const activate = () => order.unshift(order.pop()) > 0;
    const [system, desk] = [openMacOs({ ...quartz, windows: () => order, activate }), deskWith(2)];
    const device = new WindowDevice(
      chooseWindow(system.list(), "iPhone Mirroring"),
      system,
      desk,
      () => {},
      () => {},
    );
    const frame = await device.capture(NEVER);
    const tap = () => device.perform([{ kind: "tap", at: { x: 100, y: 1000 } }], frame, NEVER);
    await expect(tap()).rejects.toMatchObject({ code: "stale-frame" });
    await tap();
    expect([frame.width, desk.log[0], order[0].kCGWindowNumber]).toEqual([660, "down 250,550", 3]);
  });

  test("sees a window in front, but not the Dock's clear sheet", () => {
    expect(
      [
        { x: 300, y: 200 },
        { x: 950, y: 200 },
      ].map((point) => openMacOs(quartz).coverOf(3, [point])),
    ).toEqual([undefined, "Shopping"]);
  });

  test("asks for Automation only to raise a window that is behind another", () => {
    const system = openMacOs({ ...quartz, activate: () => false });
    expect(system.bringToFront(2)).toBeUndefined();
    expect(system.bringToFront(3)).toContain("Automation");
  });

  test("captures an area with the screencapture program", async () => {
    const path = folderWith({ screencapture: '#!/bin/sh\n[ "$1 $4" = "-x -R200,50,330,720" ] && cp "$0.png" "$5"' });
    chmodSync(path("screencapture"), 0o755);
    await saveImage(await picture([], { width: 660, height: 1440 }), path("screencapture.png"));
    const frame = await grabWithScreencapture({ x: 200, y: 50, width: 330, height: 720 }, path("screencapture"));
    expect(frame.width).toBe(660);
  });

  test("names the missing permission", () => {
    expect(() => openMacOs({ ...quartz, canRecordScreen: () => false })).toThrow(
      /terminal Screen Recording permission/,
    );
    expect(() => openMacOs({ ...quartz, isTrustedForAccessibility: () => false })).toThrow(
      /terminal Accessibility permission/,
    );
  });
});

test("Wayland and a missing display each say what to do", () => {
  expect(() => requireX11({ WAYLAND_DISPLAY: "wayland-0", DISPLAY: ":0" })).toThrow(/Wayland.*wayvnc.*X11/s);
  expect(() => requireX11({})).toThrow(/no display/);
});

test("padded BGRA rows become RGBA", () => {
  expect([...frameFromBgra(Uint8Array.of(1, 2, 3, 0, 9, 9, 9, 9, 4, 5, 6, 0, 9, 9, 9, 9), 1, 2, 8).data]).toEqual([
    3, 2, 1, 255, 6, 5, 4, 255,
  ]);
});

test("Windows turns each absolute move back into the pixel that was meant, on any monitor", () => {
  const desktop = { x: -1920, y: -200, width: 4480, height: 1640 };
  const xs = Array.from({ length: desktop.width }, (_, i) => desktop.x + i);
  const landed = xs.map(
    (x) => desktop.x + Math.floor((inSixteenBits({ x, y: 0 }, desktop).x * desktop.width) / 65_536),
  );
  expect(landed).toEqual(xs);
});

test("on arm64 the advice is not to install again", () => {
  expect(adviceFor("linux", "arm64")).toMatch(/^It is built only for x86-64.*--target adb/);
  expect(adviceFor("win32", "arm64")).toContain("Node for x64");
});
