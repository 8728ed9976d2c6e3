// What this machine has, and scratch space on it.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const SCRATCH = join(tmpdir(), `tapwright-test-${process.pid}`);
export const shared = (...path) => join(ROOT, "../shared", ...path);
export const labelsOf = (plugin) =>
  has.shared ? JSON.parse(readFileSync(shared("screens", plugin, "labels.json"), "utf8")) : [];

export function program(name) {
  return [...process.env.PATH.split(delimiter), "/usr/games"]
    .map((folder) => join(folder, name))
    .find((file) => existsSync(file));
}

const display = ["Xvfb", "openbox", "xdotool", "wmctrl"].every(program);

export const has = {
  shared: existsSync(shared("screens")),
  display,
  vnc: display && ["Xtigervnc", "tigervncpasswd", "xrandr"].every(program),
  chromium: Boolean(program("chromium")),
  adb: Boolean(program("adb")),
  puzzles: display && Boolean(program("sgt-pattern")),
  imageMagick: Boolean(program("identify")),
};

/** A new folder holding these files. Returns a function that gives paths in it. */
export function folderWith(files = {}) {
  mkdirSync(SCRATCH, { recursive: true });
  const folder = mkdtempSync(join(SCRATCH, "f-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = "") => join(folder, name);
}

export async function until(what, look, timeoutMs = 40_000) {
  let failure;
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(30)) {
    try {
      const found = await look();
      if (found) return found;
    } catch (error) {
      failure = error;
    }
  }
  throw new Error(`Gave up waiting for ${what}.`, { cause: failure });
}
