import { createHash, type Hash } from "node:crypto";
import type { Frame } from "../base/frame.ts";
import { type Gesture, mannerOf, pointsOf } from "../base/gestures.ts";
import { Held } from "../base/held.ts";
import type { FrontApp } from "../device/device.ts";
import { identical } from "../vision/changes.ts";

/** One capture. Frames are numbered from 1 as they change. */
export interface Look {
  frame: Frame;
  id: number;
  /** When it arrived, in milliseconds from the run's start. */
  time: number;
  /** How long it took. */
  costMs?: number;
  front?: FrontApp;
}

/** Taps within this many pixels are the same tap. */
const SAME_PLACE = 12;

/** What a run has seen and done so far. */
export class History {
  latest: Look | undefined;
  looks = 0;
  gestures = 0;
  /** The time of the last gesture. */
  gesturedAt = Number.NEGATIVE_INFINITY;
  /** A gesture has been made since the latest look. */
  isBehind = false;
  readonly held: Held = new Held();
  readonly #hashes = new Set<Hash>();

  /** While nothing changes, a look keeps the frame object of the one before, and so its readings. */
  saw(frame: Frame, time: number, costMs: number): Look {
    const { latest } = this;
    const isSame = latest && identical(latest.frame, frame);
    this.latest = isSame ? { ...latest, time, costMs } : { frame, id: (latest?.id ?? 0) + 1, time, costMs };
    this.looks++;
    this.isBehind = false;
    return this.latest;
  }

  made(gesture: Gesture, time: number): void {
    if (gesture.kind !== "hover") this.gestures++;
    this.gesturedAt = time;
    this.isBehind = true;
    this.held.follow(gesture);
    const places = pointsOf(gesture).map(({ x, y }) => `${Math.round(x / SAME_PLACE)},${Math.round(y / SAME_PLACE)}`);
    for (const hash of this.#hashes) hash.update(`${mannerOf(gesture)} ${places.join(" ")}\n`);
  }

  /** Runs `work`, and gives with its result a digest of its gestures, to notice the same ones being made again. */
  async digestOfGestures<T>(work: () => Promise<T>): Promise<{ result: T; digest: string }> {
    const hash = createHash("sha1");
    this.#hashes.add(hash);
    try {
      const result = await work();
      return { result, digest: hash.digest("base64") };
    } finally {
      this.#hashes.delete(hash);
    }
  }
}
