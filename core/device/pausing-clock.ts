import { type Clock, realClock } from "../base/clock.ts";
import type { Emit } from "../base/events.ts";

/** Real time that stands still while the device waits for a person or a cable, so that no deadline runs out meanwhile. */
export class PausingClock implements Clock {
  #pausedMs = 0;
  #pausedAt: number | undefined;
  #reason: string | undefined;
  readonly sleep: Clock["sleep"] = realClock.sleep;

  constructor(private readonly emit: Emit) {}

  now(): number {
    return (this.#pausedAt ?? realClock.now()) - this.#pausedMs;
  }

  pause(reason: string): void {
    this.#pausedAt ??= realClock.now();
    if (reason !== this.#reason) this.emit({ type: "paused", reason });
    this.#reason = reason;
  }

  /** Returns whether it was paused. */
  resume(): boolean {
    if (this.#pausedAt === undefined) return false;
    this.#pausedMs += realClock.now() - this.#pausedAt;
    this.#pausedAt = undefined;
    this.#reason = undefined;
    this.emit({ type: "resumed" });
    return true;
  }
}
