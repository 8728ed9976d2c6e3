import { abortable } from "../base/clock.ts";
import { Ended } from "../base/ending.ts";
import type { Frame } from "../base/frame.ts";
import type { Capture, Device, FastCapture } from "../device/device.ts";
import type { Look } from "../screen/history.ts";
import type { RunContext } from "../screen/run-context.ts";
import { withDeadline } from "./deadline.ts";
import type { RunClock } from "./run-clock.ts";

interface Parts extends Pick<RunContext, "lifetime" | "history" | "pace"> {
  clock: RunClock;
  onLook(look: Look): void;
  /** In place of what the last capture took here. */
  recordedCostMs?(): number;
  device: Pick<Device, "capturesDuringGestures">;
}

/** A capture service under the run's rules: each look is timed and recorded, and ends with the run. */
export class RunCapture implements Capture {
  constructor(
    private readonly inner: Capture,
    private readonly parts: Parts,
  ) {}

  capture(_: AbortSignal, fast?: FastCapture): Promise<Frame> {
    return this.#capture(fast);
  }

  async captureDuring(gesture: Promise<void>): Promise<Frame> {
    const { clock, pace, device } = this.parts;
    // A whole tap takes longer than any gesture needs to touch the screen.
    const canOverlap = device.capturesDuringGestures && pace.taps.typical > 0;
    await (canOverlap ? Promise.race([gesture, clock.sleep(pace.taps.typical)]) : gesture);
    return this.#capture(undefined, gesture);
  }

  /** The look goes on record after `gesture`, so that a replay makes the two in turn. */
  async #capture(fast?: FastCapture, gesture?: Promise<void>): Promise<Frame> {
    const { clock, lifetime, history, pace, onLook, recordedCostMs } = this.parts;
    await clock.pass();
    const { signal } = lifetime;
    const began = clock.now();
    const frame = await abortable(withDeadline(this.inner.capture(signal, fast), clock), signal).catch(
      (error: unknown) => {
        // A trace or a list of screenshots has run out.
        if (error instanceof Ended && !signal.aborted) lifetime.end(error);
        throw error;
      },
    );
    const costMs = recordedCostMs?.() ?? Math.round(clock.now() - began);
    await gesture;
    pace.looks.add(costMs);
    const look = history.saw(frame, clock.now(), costMs);
    onLook(look);
    return look.frame;
  }
}
