import { type Clock, virtualClock } from "../../clock.ts";
import { type Device, type Gesture, pointsOf, refuseIfResized } from "../../device/device.ts";
import { BotError } from "../../errors.ts";
import { Finished } from "../../machine/bot.ts";
import type { Frame } from "../../vision/frame.ts";
import { distance, type Size } from "../../vision/geometry.ts";
import { describeGesture } from "../describe.ts";
import type { LookRecord } from "./format.ts";
import type { Trace } from "./reader.ts";

/** A changed reader may aim this many pixels differently and still mean the same. */
const TOLERANCE = 3;
/** How long a plugin may look without acting before it has plainly not made the recorded gesture. */
const PATIENCE_MS = 5000;

function isSame(a: Gesture, b: Gesture): boolean {
  const [pointsA, pointsB] = [pointsOf(a), pointsOf(b)];
  const rest = (gesture: Gesture): string =>
    JSON.stringify({ ...gesture, at: undefined, path: undefined }, Object.keys(gesture).sort());
  return (
    rest(a) === rest(b) &&
    pointsA.length === pointsB.length &&
    pointsA.every((point, i) => distance(point, pointsB[i]) <= TOLERANCE)
  );
}

/** Shows a plugin the frames of a trace, at their recorded times, and stops at the first gesture that differs. */
export class ReplayDevice implements Device {
  readonly clock: Clock = virtualClock();
  readonly canRestart: boolean;
  /** The looks before each gesture; the last has no gesture. */
  readonly #turns: { looks: LookRecord[]; gesture?: Gesture; time?: number }[] = [{ looks: [] }];
  #turn = 0;
  #shown: LookRecord;

  constructor(private readonly trace: Trace) {
    for (const record of trace.timeline) {
      const turn = this.#turns[this.#turns.length - 1];
      if (record.type === "look") turn.looks.push(record);
      if (record.type !== "gesture" || record.dryRun) continue;
      Object.assign(turn, { gesture: record.gesture, time: record.time });
      this.#turns.push({ looks: [] });
    }
    const first = trace.timeline.find((record) => record.type === "look");
    if (!first) throw new BotError("bad-trace", "The trace holds no frame. Record a longer run.");
    this.#shown = first;
    this.canRestart = this.#turns.some(({ gesture }) => gesture?.kind === "restart");
  }

  async capture(signal: AbortSignal): Promise<Frame> {
    const { looks, gesture, time = 0 } = this.#turns[this.#turn];
    const look = looks.shift();
    if (look) await this.clock.sleep(Math.max(0, look.time - this.clock.now()), signal);
    else if (!gesture) throw new Finished(`The replay made all ${this.#turn} gestures of the trace.`);
    else if (this.clock.now() > time + PATIENCE_MS) throw this.#difference("nothing");
    this.#shown = look ?? this.#shown;
    return this.trace.frame(this.#shown.frame);
  }

  async perform(gestures: readonly Gesture[], plannedOn: Size, signal: AbortSignal): Promise<void> {
    for (const gesture of gestures) {
      const { looks, gesture: recorded, time = 0 } = this.#turns[this.#turn];
      if (looks.length) refuseIfResized(plannedOn, this.trace.frame(looks[0].frame));
      if (!recorded && !looks.length) throw new Finished(`The replay made all ${this.#turn} gestures of the trace.`);
      if (!recorded || !isSame(gesture, recorded)) throw this.#difference(describeGesture(gesture));
      await this.clock.sleep(Math.max(0, time - this.clock.now()), signal);
      this.#turn++;
    }
  }

  /** For a plugin that ended while the trace goes on. */
  requireAllMade(): void {
    if (this.#turns[this.#turn].gesture) throw this.#difference("nothing more");
  }

  async close(): Promise<void> {}

  #difference(made: string): BotError {
    const { gesture } = this.#turns[this.#turn];
    const recorded = gesture ? describeGesture(gesture) : "nothing more";
    return new BotError(
      "replay-differs",
      `Gesture ${this.#turn + 1} differs, on frame ${this.#shown.frame}: the trace has ${recorded}, and this run made ${made}. Open the trace with "bot ui" to see why.`,
    );
  }
}
