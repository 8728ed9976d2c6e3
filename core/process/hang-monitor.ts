import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { Worker } from "node:worker_threads";
import { PRIVATE, packagePath } from "../base/files.ts";
import { type Frame, pixelsOf } from "../base/frame.ts";

/** A shared frame is its width, its height, and then its pixels. */
const HEADER = 2;

/** At once, since a process that is exiting waits for nothing. */
export function saveSharedFrame(shared: Int32Array | undefined, file: string): void {
  if (!shared) return;
  const { PNG } = createRequire(import.meta.url)("pngjs");
  const data = Buffer.from(new Uint8Array(shared.buffer, HEADER * 4));
  mkdirSync(dirname(file), { recursive: true, mode: PRIVATE.folder });
  writeFileSync(
    file,
    PNG.sync.write({ width: shared[0], height: shared[1], data }, { filterType: 2, deflateLevel: 3 }),
    { mode: PRIVATE.file },
  );
}

/** Saves the last frame of a run whose plugin loops or exits, and ends a looping run whose parent has gone. */
export class HangMonitor {
  readonly #beats = new Int32Array(new SharedArrayBuffer(4));
  readonly #thread: Worker;
  #shared: Int32Array | undefined;

  constructor(private readonly frameFile: string) {
    const workerData = { beats: this.#beats, parent: process.ppid, frameFile };
    this.#thread = new Worker(packagePath("dist/core/process/hang-monitor-thread.js"), { workerData });
    // A frame that cannot be saved must not end the run.
    this.#thread.on("error", () => undefined).unref();
  }

  beat(): void {
    this.#beats[0]++;
  }

  saw(frame: Frame): void {
    const length = HEADER + frame.width * frame.height;
    if (this.#shared?.length !== length) {
      this.#shared = new Int32Array(new SharedArrayBuffer(length * 4));
      this.#thread.postMessage(this.#shared);
    }
    this.#shared.set([frame.width, frame.height]);
    this.#shared.set(pixelsOf(frame), HEADER);
  }

  saveFrame(): void {
    saveSharedFrame(this.#shared, this.frameFile);
  }
}
