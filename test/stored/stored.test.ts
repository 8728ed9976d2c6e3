// Files as each version of a format wrote them. Never rewrite one: add a folder for a new version.

import { copyFileSync, readFileSync } from "node:fs";
import { formatGrid, parsePuzzle } from "tapwright/nonogram";
import { expect, test, vi } from "vitest";
import { loadProfile } from "#core/profile/load";
import { RunStore } from "#core/routine/run-store";
import { readTrace } from "#core/trace/reader";
import { savedGames } from "#plugins/nonogram/playground/saves";
import { parseLevel } from "#plugins/water-sort/level-file";
import { folderWith } from "../support/machine.js";

const file = (name) => `test/stored/version-1/${name}`;

test("a version 1 trace opens whole", async () => {
  const trace = await readTrace(file("run.trace"));
  expect(trace.timeline.map(({ type }) => type)).toEqual(["look", "gesture", "look"]);
  expect([...trace.frame(2).data]).toEqual([1, 2, 3, 255, 4, 5, 6, 255, 200, 8, 9, 255, 10, 11, 12, 255]);
});

test("a version 1 profile loads", async () => {
  expect(await loadProfile(file("profile.yaml"))).toMatchObject({
    machineName: "steps",
    targets: ["adb", "practice:2"],
    data: { count: 3, minutes: 10 },
    device: { adb: { app: "com.example.game" }, browser: { touch: true } },
  });
});

test("version 1 puzzles open whole", () => {
  const { metadata, goal } = parsePuzzle(readFileSync(file("puzzle.json"), "utf8"));
  expect([metadata, formatGrid(goal)]).toEqual([{ title: "Corner" }, ["##", "#."]]);
  expect(parseLevel(readFileSync(file("level.yaml"), "utf8"), "level")).toMatchObject({
    capacity: 2,
    tubes: [["red", "blue"], ["blue", "red"], []],
  });
});

test("a version 1 store opens whole", async () => {
  vi.stubEnv("TAPWRIGHT_STORE", folderWith()());
  const store = new RunStore({ profile: "chores.yaml", target: "adb" });
  copyFileSync(file("store.json"), store.file);
  expect(await store.get("streak")).toEqual({ days: 3 });
  expect(await store.choreState()).toMatchObject({ isDone: true, at: "2026-12-26T04:00:00.000Z" });
});

test("a store that release 3e53ba2 wrote opens whole", async () => {
  vi.stubEnv("TAPWRIGHT_STORE", folderWith()());
  const store = new RunStore({ profile: "chores.yaml", target: "adb" });
  copyFileSync("test/stored/release-3e53ba2/store.json", store.file);
  expect(await store.get("streak")).toEqual({ days: 3, name: "Café\u00a0鉱山" });
  expect(await store.choreState()).toMatchObject({ isDone: true, at: "2026-12-28T04:00:00.000Z" });
});

test("a game that the playground of release 3e53ba2 saved opens whole, with its undo", () => {
  const storage = JSON.parse(readFileSync("test/stored/release-3e53ba2/playground-save.json", "utf8"));
  vi.stubGlobal("localStorage", { getItem: (key) => storage[key] });
  const { games, nextSeed } = savedGames("stairs", false);
  expect(games[0].puzzle.metadata.title).toBe("Stairs");
  expect(formatGrid(games[0].grid)).toEqual(["#??", ".??", "???"]);
  expect(games[0].history).toHaveLength(2);
  expect(nextSeed).toBe(7);
});
