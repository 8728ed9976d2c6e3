import { abortable, type Clock } from "../base/clock.ts";
import type { Lifetime } from "../base/ending.ts";
import { Ended } from "../base/ending.ts";

/** Awaited before each capture and gesture, to pause a run. Resolves to whether it waited. */
export type Gate = () => Promise<boolean>;

/** A run's time. It starts at 0, stands still in a pause, and ends the run at its limit. */
export class RunClock implements Clock {
  #start: number;
  #heldAt: number | undefined;

  constructor(
    private readonly source: Clock,
    private readonly lifetime: Lifetime,
    private readonly limitMs: number = Number.POSITIVE_INFINITY,
    private readonly gate?: Gate,
  ) {
    this.#start = source.now();
  }

  readonly now = (): number => (this.#heldAt ?? this.source.now()) - this.#start;

  /** It ends with the run, whether or not it is given a signal. */
  readonly sleep = async (ms: number, signal?: AbortSignal): Promise<void> => {
    await this.#requireAlive();
    const own = this.lifetime.signal;
    const either = signal && signal !== own ? AbortSignal.any([signal, own]) : own;
    const leftMs = this.limitMs - this.now();
    await abortable(this.source.sleep(Math.min(ms, leftMs), either), either);
    // A timer may fire a little early, and a device's clock may have stood still.
    if (ms > leftMs && this.now() < this.limitMs) return this.sleep(Math.max(1, ms - leftMs), signal);
    await this.#requireAlive();
  };

  /** Comes before each capture and gesture. Returns whether the run was paused meanwhile. */
  async pass(): Promise<boolean> {
    await this.#requireAlive();
    if (!this.gate) return false;
    const from = this.source.now();
    this.#heldAt = from;
    const waited = await this.gate().finally(() => (this.#heldAt = undefined));
    if (waited) this.#start += this.source.now() - from;
    return waited;
  }

  get isTimeUp(): boolean {
    return this.now() >= this.limitMs;
  }

  endIfTimeIsUp(): void {
    if (this.isTimeUp) this.lifetime.end(new Ended("The time limit is reached."));
  }

  #requireAlive(): Promise<void> {
    this.endIfTimeIsUp();
    return this.lifetime.requireAlive();
  }
}
