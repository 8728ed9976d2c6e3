import { abortable } from "../../base/clock.ts";
import { Finished } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import type { Capture, Hurry } from "../../device/device.ts";
import type { Look } from "../../screen/history.ts";
import type { Rig } from "../../screen/rig.ts";
import type { RunClock } from "./run-clock.ts";

interface Parts extends Pick<Rig, "lifetime" | "history" | "pace"> {
  clock: RunClock;
  onLook(look: Look): void;
  /** In place of what the last capture took here. */
  recordedCostMs?(): number;
}

/** A capture service under the run's rules: each look is timed and recorded, and ends with the run. */
export class RunCapture implements Capture {
  constructor(
    private readonly inner: Capture,
    private readonly parts: Parts,
  ) {}

  async capture(_: AbortSignal, hurry?: Hurry): Promise<Frame> {
    const { clock, lifetime, history, pace, onLook, recordedCostMs } = this.parts;
    await clock.pass();
    const { signal } = lifetime;
    const began = clock.now();
    const frame = await abortable(this.inner.capture(signal, hurry), signal).catch((error: unknown) => {
      // A trace or a list of screenshots has run out.
      if (error instanceof Finished && !signal.aborted) lifetime.end(error);
      throw error;
    });
    const costMs = recordedCostMs?.() ?? Math.round(clock.now() - began);
    pace.looks.add(costMs);
    const look = history.saw(frame, clock.now(), costMs);
    onLook(look);
    return look.frame;
  }
}
