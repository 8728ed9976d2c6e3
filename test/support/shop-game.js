// A small game whose purchases are counted, and a way to run a job on it in this process.
import { cpSync, rmSync } from "node:fs";
import { vi } from "vitest";
import { PracticeDevice } from "#core/device/practice/practice-device";
import { runJob } from "#core/run/job";
import { folderWith } from "./machine.js";
import { box, button, sceneOf, words } from "./pictures.js";

const SCREENS = { home: ["Shop", "Workshop"], Shop: ["Lantern", "Rope"], Workshop: ["Ladder"] };
const PAPERS = { home: "#ffffff", Shop: "#ffe9b0", Workshop: "#c8f0d0" };

/** `isBroken` hides the Workshop. `onTap` hears of each tap before the game takes it. */
export function shopGame() {
  const yOf = (i) => 250 + i * 150;
  const game = {
    screen: "home",
    bought: [],
    score: { solved: 0, mistakes: 0 },
    draw() {
      const labels = SCREENS[game.screen].filter((label) => !(game.isBroken && label === "Workshop"));
      const countOf = (label) => game.bought.filter((item) => item === label).length;
      const rows = labels.flatMap((label, i) => [
        ...button(label, 300, yOf(i), { width: 200 }),
        box(420, yOf(i) - 10, 40 * (countOf(label) % 4), 20, "#333333"),
      ]);
      return sceneOf([words("Camp", 300, 80), ...rows], { paper: PAPERS[game.screen] });
    },
    take({ kind, at }) {
      if (kind === "key" || kind === "restart") game.screen = "home";
      const label = kind === "up" && SCREENS[game.screen].find((_, i) => Math.abs(at.y - yOf(i)) < 25);
      if (label in SCREENS) game.screen = label;
      else if (label) game.bought.push(label);
    },
  };
  return game;
}

/** Gives `run(options)`. With `killAt`, the store is left as it stood at that moment of the run, as a kill leaves it. */
export function jobOn(game, yaml, ocr) {
  const path = folderWith({
    "p.yaml": `device: { kinds: [./kind.js] }\nservices: { ocr: ./ocr.js }\n${yaml}`,
    "kind.js": 'export default { name: "test", open: () => globalThis.testRun.open() };',
    "ocr.js": "export default { read: (...args) => globalThis.testRun.ocr.read(...args) };",
  });
  vi.stubEnv("TAPWRIGHT_STORE", path("store"));
  vi.stubEnv("TAPWRIGHT_FAILURES", path("failures"));
  const run = async ({ killAt = -1, ...options } = {}) => {
    const [events, stop] = [[], new AbortController()];
    let moments = 0;
    const moment = () => {
      if (moments++ !== killAt) return;
      cpSync(path("store"), path("killed"), { recursive: true });
      stop.abort();
    };
    const open = () => {
      const device = new PracticeDevice(game);
      const perform = device.perform.bind(device);
      return Object.assign(device, {
        async perform(...args) {
          moment();
          await perform(...args);
          moment();
        },
      });
    };
    globalThis.testRun = { open, ocr };
    const onEvent = (event) => {
      events.push(event);
      if (event.type === "state") moment();
    };
    const outcome = await runJob(
      { profile: path("p.yaml"), target: "test", ...options },
      { signal: stop.signal, onEvent },
    );
    if (stop.signal.aborted) {
      rmSync(path("store"), { recursive: true });
      cpSync(path("killed"), path("store"), { recursive: true });
      rmSync(path("killed"), { recursive: true });
    }
    return { outcome, events, moments, error: events.find(({ type }) => type === "error") };
  };
  return Object.assign(run, { path });
}
