// The one place that says whether a bot is getting anywhere.
import type { Frame } from "../base/frame.ts";
import type { RunContext } from "../screen/run-context.ts";
import { digestOf } from "../vision/changes.ts";

const DEFAULT_PATIENCE_MS = 45_000;
/** The same gestures in the same place this often, with no progress between, are a loop. Alternating ones count too. */
const MOST_REPEATS = 5;
/** Bounds a machine's loop whose gestures differ a little each time. */
const MOST_FRUITLESS_ACTIONS = 200;
/** A round with no gesture that takes this long was waiting on purpose. */
const DELIBERATE_WAIT_MS = 1000;
const MOST_REMEMBERED = 5000;

/** A run's progress. */
export class Progress {
  count = 0;
  readonly #reached = new Set<string>();

  /** A board or a screen is progress the first time only, so that going round in a circle is none. */
  reach(position: string | Frame): void {
    const key = typeof position === "string" ? position : digestOf(position);
    if (this.#reached.has(key)) return;
    if (this.#reached.size >= MOST_REMEMBERED) this.startOver();
    this.#reached.add(key);
    this.count++;
  }

  /** After a win, or on a new board, every position is new again. */
  startOver(): void {
    this.#reached.clear();
  }
}

/** What came of one action. `gestures` is a digest of them, if it made any. */
interface Activity<T> {
  result: T;
  hasProgressed: boolean;
  gestures?: string;
  ms: number;
}

/** Notices a machine or a repeat that loops, or does nothing. */
export class StuckDetector {
  readonly #repeats = new Map<string, number>();
  #actions = 0;
  #loop: string | undefined;
  #stuckAt = 0;
  #activeAt = 0;

  constructor(
    private readonly run: RunContext & { progress: Progress },
    private readonly patienceMs: number = DEFAULT_PATIENCE_MS,
  ) {
    this.reset();
  }

  reset(allowedMs: number = this.patienceMs): void {
    this.#repeats.clear();
    this.#actions = 0;
    this.#loop = undefined;
    this.#allow(allowedMs);
  }

  /** Runs an action. Progress clears all suspicion, and a gesture restarts the patience. */
  async watch<T>(action: () => Promise<T>): Promise<Activity<T>> {
    const { history, clock, progress } = this.run;
    const before = { progress: progress.count, gestures: history.gestures, time: clock.now() };
    const { result, digest } = await history.digestOfGestures(action);
    const hasProgressed = progress.count !== before.progress;
    const gestures = history.gestures === before.gestures ? undefined : digest;
    if (hasProgressed) this.reset();
    else if (gestures) this.#allow(this.patienceMs);
    return { result, hasProgressed, gestures, ms: clock.now() - before.time };
  }

  /** Notes gestures that brought no progress, by the state they were made in or the screen they led to. Gives how often. */
  count(gestures: string, place: string | Frame): number {
    const isState = typeof place === "string";
    const key = `${gestures} ${isState ? place : digestOf(place)}`;
    const times = (this.#repeats.get(key) ?? 0) + 1;
    if (this.#repeats.size >= MOST_REMEMBERED) this.#repeats.clear();
    this.#repeats.set(key, times);
    if (times >= MOST_REPEATS)
      this.#loop = `the same gesture was made ${times} times ${isState ? `in "${place}"` : "on one screen"} with no progress`;
    if (isState && ++this.#actions >= MOST_FRUITLESS_ACTIONS)
      this.#loop = `${this.#actions} actions brought no progress`;
    return times;
  }

  /** A state that waits on purpose uses up only a share of the patience, however long it takes. */
  discountWait(ms: number): void {
    this.#stuckAt += Math.max(0, ms - this.patienceMs / MOST_REPEATS);
  }

  /** A round that waits on purpose uses up none. Gives whether this was one. */
  excuseLongWait(ms: number): boolean {
    if (ms >= DELIBERATE_WAIT_MS) this.#allow(this.patienceMs);
    return ms >= DELIBERATE_WAIT_MS;
  }

  /** Why it is stuck, if it is. */
  verdict(state: string | undefined): string | undefined {
    const now = this.run.clock.now();
    if (this.#loop || now < this.#stuckAt) return this.#loop;
    const seconds = Math.round((now - this.#activeAt) / 1000);
    return `${state ? `nothing happened in "${state}"` : "no known screen showed"} for ${seconds} s`;
  }

  #allow(ms: number): void {
    this.#activeAt = this.run.clock.now();
    this.#stuckAt = this.#activeAt + ms;
  }
}
