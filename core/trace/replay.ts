import { type Clock, virtualClock } from "../base/clock.ts";
import { describeGesture } from "../base/describe.ts";
import { Ended } from "../base/ending.ts";
import { BotError } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import type { Size } from "../base/geometry.ts";
import { type Gesture, isSameGesture } from "../base/gestures.ts";
import { type Device, type FrontApp, refuseIfResized } from "../device/device.ts";
import { defineTarget } from "../device/target.ts";
import type { LookRecord } from "./format.ts";
import { readTrace, type Trace } from "./reader.ts";

/** A changed reader may aim this many pixels differently and still mean the same. */
const TOLERANCE = 3;
/** How long a plugin may look without acting before it has plainly not made the recorded gesture. */
const PATIENCE_MS = 20_000;

/** Shows a plugin the frames of a trace, at their recorded times, and stops at the first gesture that differs. */
export class ReplayDevice implements Device {
  readonly clock: Clock = virtualClock();
  readonly canRestart: boolean;
  readonly hasMouse: boolean;
  /** The looks before each gesture; the last has no gesture. */
  readonly #segments: { looks: LookRecord[]; gesture?: Gesture; time?: number }[] = [{ looks: [] }];
  #index = 0;
  #shown: LookRecord;
  /** When the last look or gesture of the trace was played. */
  #lastRecordAt = 0;

  constructor(private readonly trace: Trace) {
    for (const record of trace.timeline) {
      const segment = this.#segments[this.#segments.length - 1];
      if (record.type === "look") segment.looks.push(record);
      if (record.type !== "gesture" || record.dryRun) continue;
      Object.assign(segment, { gesture: record.gesture, time: record.time });
      this.#segments.push({ looks: [] });
    }
    const first = trace.timeline.find((record) => record.type === "look");
    if (!first) throw new BotError("bad-trace", "The trace holds no frame. Record a longer run.");
    this.#shown = first;
    this.canRestart = this.#segments.some(({ gesture }) => gesture?.kind === "restart");
    this.hasMouse = this.#segments.some(({ gesture }) => gesture?.kind === "hover");
  }

  async capture(signal: AbortSignal): Promise<Frame> {
    const { looks, gesture, time = 0 } = this.#segments[this.#index];
    const look = looks.shift();
    // A later release may watch a screen for longer than the one that made the trace.
    if (look) await this.clock.sleep(Math.max(0, look.time - this.clock.now()), signal);
    else if (this.clock.now() > Math.max(time, this.#lastRecordAt) + PATIENCE_MS)
      throw gesture
        ? this.#difference("nothing")
        : new Ended(`The replay made all ${this.#index} gestures of the trace.`);
    if (look) this.#lastRecordAt = this.clock.now();
    this.#shown = look ?? this.#shown;
    return this.trace.frame(this.#shown.frame);
  }

  async perform(gestures: readonly Gesture[], plannedOn: Size, signal: AbortSignal): Promise<void> {
    for (const gesture of gestures) {
      const { looks, gesture: recorded, time = 0 } = this.#segments[this.#index];
      if (looks.length) refuseIfResized(plannedOn, this.trace.frame(looks[0].frame));
      if (!recorded && !looks.length) throw new Ended(`The replay made all ${this.#index} gestures of the trace.`);
      if (!recorded || !isSameGesture(gesture, recorded, TOLERANCE)) throw this.#difference(describeGesture(gesture));
      await this.clock.sleep(Math.max(0, time - this.clock.now()), signal);
      this.#index++;
      this.#lastRecordAt = this.clock.now();
    }
  }

  /** For a plugin that ended while the trace goes on. */
  requireAllMade(): void {
    if (this.#segments[this.#index].gesture) throw this.#difference("nothing more");
  }

  /** What the look that was last shown cost when it was recorded, so that the replay is paced as the run was. */
  get lookCostMs(): number {
    return this.#shown.costMs ?? 0;
  }

  get front(): FrontApp | undefined {
    return this.#shown.front;
  }

  #difference(made: string): BotError {
    const { gesture } = this.#segments[this.#index];
    const recorded = gesture ? describeGesture(gesture) : "nothing more";
    return new BotError(
      "replay-differs",
      `Gesture ${this.#index + 1} differs, on frame ${this.#shown.frame}: the trace has ${recorded}, and this run made ${made}. Open the trace with "bot ui" to see why.`,
    );
  }
}

export const replayTarget = defineTarget({
  name: "replay",
  usage: "replay:<trace>",
  check: (file) => (file ? undefined : "A replay needs a trace, as in replay:run.trace. Record one with --trace."),
  async open(file, { emit }) {
    const trace = await readTrace(file);
    const hasEnd = trace.timeline.some(({ type }) => type === "summary" || type === "error");
    if (trace.cutShort || !hasEnd)
      emit({ type: "log", message: `${file} was cut short, so only its first part is replayed.` });
    return new ReplayDevice(trace);
  },
});
