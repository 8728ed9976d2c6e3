import type { Clock } from "../base/clock.ts";

export const DEFAULT_PATIENCE_MS = 45_000;
/** The same gestures in the same state this often, with no progress between, are a loop. Alternating ones count too. */
export const MOST_REPEATS = 5;
/** Bounds a loop whose gestures differ a little each time. */
const MOST_FRUITLESS_ACTIONS = 200;

/** Notices a machine that is getting nowhere. */
export class Watchdog {
  #repeats = new Map<string, number>();
  #actions = 0;
  #loop: string | undefined;
  #since: number;
  #allowedMs: number;

  constructor(
    private readonly clock: Clock,
    private readonly patienceMs: number,
  ) {
    this.#since = clock.now();
    this.#allowedMs = patienceMs;
  }

  reset(allowedMs: number = this.patienceMs): void {
    this.#repeats.clear();
    this.#actions = 0;
    this.#loop = undefined;
    this.#since = this.clock.now();
    this.#allowedMs = allowedMs;
  }

  acted(state: string, trail: string): void {
    const repeats = (this.#repeats.get(state + trail) ?? 0) + 1;
    this.#repeats.set(state + trail, repeats);
    this.#since = this.clock.now();
    this.#allowedMs = this.patienceMs;
    if (repeats >= MOST_REPEATS)
      this.#loop = `the same gesture was made ${repeats} times in "${state}" with no progress`;
    if (++this.#actions >= MOST_FRUITLESS_ACTIONS) this.#loop = `${this.#actions} actions brought no progress`;
  }

  /** An action waited on purpose. However long that took, it uses up only a share of the patience. */
  waited(ms: number): void {
    this.#since += Math.max(0, ms - this.patienceMs / MOST_REPEATS);
  }

  /** Why it is stuck, if it is. */
  verdict(state: string | undefined): string | undefined {
    const idleMs = this.clock.now() - this.#since;
    if (this.#loop || idleMs < this.#allowedMs) return this.#loop;
    return `${state ? `nothing happened in "${state}"` : "no known screen showed"} for ${Math.round(idleMs / 1000)} s`;
  }
}
