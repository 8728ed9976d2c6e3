// Watches a run's process from a thread of its own, so that it works while a plugin loops.
import { rmSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { saveSharedFrame } from "./hang-monitor.ts";
import { HANG_MS, HEARTBEAT_MS } from "./protocol.ts";

/** Time for a run that is not stuck to end by itself. */
const ORPHAN_BEATS = 4;

const { beats, parent, frameFile }: { beats: Int32Array; parent: number; frameFile: string } = workerData;
let shared: Int32Array | undefined;
let [lastBeat, stalled, orphaned] = [0, 0, 0];
let hasSaved = false;

function isParentAlive(): boolean {
  try {
    return process.ppid === parent && process.kill(parent, 0);
  } catch {
    return false;
  }
}

parentPort?.on("message", (frame: Int32Array) => {
  shared = frame;
});
setInterval(() => {
  if (!isParentAlive() && ++orphaned > ORPHAN_BEATS) process.kill(process.pid, "SIGKILL");
  stalled = beats[0] === lastBeat ? stalled + 1 : 0;
  lastBeat = beats[0];
  const isStuck = stalled * HEARTBEAT_MS >= HANG_MS / 2;
  if (isStuck && !hasSaved) saveSharedFrame(shared, frameFile);
  if (!isStuck && hasSaved) rmSync(frameFile, { force: true });
  hasSaved = isStuck;
}, HEARTBEAT_MS);
