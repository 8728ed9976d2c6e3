// The evidence that the bot plays the real app: what it does on each real screen.

import { formatGrid, puzzleFromClues, solve } from "tapwright/nonogram";
import { play, standardEyes } from "tapwright/testing";
import { contains, findIcons, loadImage, saveImage } from "tapwright/vision";
import { afterAll, describe, expect, test } from "vitest";
import { drawOn } from "#core/vision/drawing/render";
import nonogram from "#plugins/nonogram/index";
import { bot, start } from "../../support/cli.js";
import { folderWith, has, labelsOf, shared } from "../../support/machine.js";
import { box, lastingOcr, resized } from "../../support/pictures.js";

const file = (name) => shared("screens/nonogram", `com-${name}.png`);
const labelOf = (name) => labelsOf("nonogram").find((label) => label.file === `com-${name}.png`);
const { ocr, close } = lastingOcr();
afterAll(close);
const shown = (machine, names, options) =>
  play(
    nonogram,
    { screenshots: names.map((name) => (typeof name === "string" ? file(name) : name)) },
    { machine, services: { ocr }, ...options },
  );

const BACK = { x: 0, y: 130, width: 140, height: 160 };
const MAIN_TAB = { x: 100, y: 2540, width: 230, height: 200 };
const MONTH_BEFORE = { x: 40, y: 600, width: 120, height: 130 };

describe.skipIf(!has.shared)("on real screens", () => {
  test.each([
    ["daily", "2026-home", "Daily Challenges"],
    ["daily", "2026-calendar", "Play"],
    ["daily", "2026-calendar-all-done", "Play"],
    ["daily", "2026-restart-sheet", "Cancel"],
    ["daily", "2026-daily-won", "Continue"],
    ["daily", "2026-level-won", "Main"],
    ["daily", "2026-event-won", "Continue"],
    ["daily", "2026-event-map", BACK],
    ["daily", "2026-event-map-animating", BACK],
    ["daily", "2022-event-map", BACK],
    ["levels", "2026-home", "Level 22"],
    ["levels", "2026-level-won", "Next Level"],
    ["levels", "2026-calendar", MAIN_TAB],
    ["event", "2026-home", { x: 810, y: 830, width: 235, height: 95 }],
    ["event", "2026-event-map", "Play"],
    ["event", "2022-event-map", { x: 800, y: 1600, width: 180, height: 180 }],
  ])("%s on %s taps %j", async (machine, name, wanted) => {
    const area = typeof wanted === "string" ? labelOf(name).buttons.find(({ text }) => text === wanted).box : wanted;
    const { gestures, error } = await shown(machine, [name]);
    expect([error, gestures.map(({ at }) => contains(area, at))]).toEqual([undefined, [true]]);
  });

  test("waits out a grey Play", async () => {
    expect((await shown("event", ["2026-event-map-animating"], { minutes: 0.15 })).gestures).toEqual([]);
  });

  test("cancels the restart sheet and steps back a month", async () => {
    const { gestures } = await shown("daily", [
      "2026-calendar-all-done",
      "2026-restart-sheet",
      "2026-calendar-all-done",
    ]);
    expect(gestures.map(({ at }) => contains(MONTH_BEFORE, at))).toEqual([false, false, true]);
  });

  test.each([
    "2026-board-5",
    "2026-board-10",
    "2026-board-15",
    "2026-board-20",
    "2022-board-15-stars",
    "2022-small-part-played",
  ])("daily on %s strokes exactly the cells that are missing", async (name) => {
    const { rows, columns, grid, cells } = labelOf(name);
    const answer = formatGrid(solve(puzzleFromClues(rows, columns)).grids[0]);
    const board = cells.map((row) => [...row.replaceAll("x", ".")]);
    const { gestures } = await shown("daily", [name], { dryRun: true });
    for (const { x, y } of gestures.flatMap((gesture) => gesture.path ?? [gesture.at])) {
      board[Math.floor(((y - grid.y) / grid.height) * rows.length)][
        Math.floor(((x - grid.x) / grid.width) * columns.length)
      ] = "#";
    }
    expect(board.map((row) => row.join(""))).toEqual(answer);
    expect((await shown("daily", [name])).gestures).toEqual(gestures.slice(0, 1));
  });

  test("switches to fill first when the knob is on the cross", async () => {
    const frame = await loadImage(file("2026-board-10"));
    const [cross, square] = ["cross", "square"].map(
      (wanted) => findIcons(frame).findLast(({ shape }) => shape === wanted).box,
    );
    const middle = { x: cross.x + cross.width / 2, y: cross.y + cross.height / 2 };
    const arm = (side) => ({
      kind: "path",
      stroke: "#344861",
      lineWidth: 8,
      points: [-26, 26].map((d) => ({ x: middle.x + side * d, y: middle.y + d })),
    });
    const switched = await drawOn(frame, [
      box(middle.x - 95, middle.y - 95, 390, 190, "#eef1f6", 95),
      box(middle.x - 92, middle.y - 92, 184, 184, "#ffffff", 92),
      arm(1),
      arm(-1),
      { kind: "rect", ...square, fill: "#8791a1" },
    ]);
    expect((await shown("daily", [switched])).gestures.map(({ at }) => contains(square, at))).toEqual([true]);
  });

  test("a board that breaks its own rules is left untouched", async () => {
    const swapped = await drawOn(await loadImage(file("2026-board-10")), [
      box(150, 810, 62, 76, "#e9ecf7"),
      { kind: "text", text: "7", x: 186, y: 848, size: 56, fill: "#27215f" },
    ]);
    const { gestures, error } = await shown("daily", [swapped]);
    expect([gestures, error.message]).toEqual([
      [],
      expect.stringMatching(/fill 55 cells and its column clues 52.*does not play/),
    ]);
  });

  test("reads a phone inside an emulator's bars, on a wide desktop", async () => {
    const { default: sharp } = await import("sharp");
    const path = folderWith();
    await sharp(file("2026-board-15"))
      .resize({ height: 1000 })
      .extend({ left: 900, right: 558, top: 40, bottom: 40, background: "#232642" })
      .toFile(path("desktop.png"));
    await saveImage(
      await drawOn(await loadImage(path("desktop.png")), [
        box(60, 100, 700, 880, "#c8552b"),
        box(1400, 60, 30, 30, "#ffffff"),
      ]),
      path("desktop.png"),
    );
    const { rows, columns } = labelOf("2026-board-15");
    expect((await bot(["read", "nonogram", path("desktop.png"), "--json"])).lines[0]).toMatchObject({
      rows,
      columns,
      mode: "fill",
    });
  });

  test.each([
    ["2026-board-5", 540, 330],
    ["2022-small-part-played", 828, 0],
  ])("reads %s at %d pixels wide, with a dark bar of %d at its left", async (name, width, left) => {
    const { rows, columns, cells } = labelOf(name);
    const frame = await resized(file(name), width, { left, right: left && 44, background: "#1e2240" });
    expect((await nonogram.read(frame, { ...standardEyes(), ocr })).fields).toMatchObject({ rows, columns, cells });
  });

  test.each([460, 828, 1600])("knows an event's map at %d pixels wide", async (width) => {
    const { states } = await shown("event", [await resized(file("2026-event-map"), width)]);
    expect(states).toEqual(["event map"]);
  });

  test.skipIf(!has.imageMagick).each([[], ["--scale", "0.5"]])("the scorer passes %j", async (...options) => {
    const { status, stdout } = await start(process.execPath, [shared("tools/score.mjs"), "nonogram", ...options]).ended;
    expect(status, stdout).toBe(0);
  });
});
