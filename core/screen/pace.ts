import { clamp } from "../base/geometry.ts";
import { type Gesture, STEP_MS } from "../base/gestures.ts";
import { median } from "../base/statistics.ts";

/** A look that takes this long costs as much as a stroke, so one after each stroke would double a board's time. */
export const SLOW_CAPTURE_MS = 200;
const MOST_MOVES_A_BATCH = 16;
/** Longer than a frame at 30 Hz, so that even a slow game that polls its input sees every cell. */
const SLOWEST_STEP_MS = 40;
/** Most slides and fades are over in this time. */
const LONGEST_SETTLING_MS = 300;
const LONGEST_PATIENCE_MS = 10_000;
const REMEMBERED = 9;

/** The latest few measurements of one thing. */
class Timings {
  #values: number[] = [];

  add(ms: number): void {
    this.#values = [...this.#values, ms].slice(-REMEMBERED);
  }

  get typical(): number {
    return this.#values.length ? median(this.#values) : 0;
  }
}

/** What a run has learned of its device and its game: what things cost, and how fast it may go. */
export class Pace {
  readonly looks = new Timings();
  readonly taps = new Timings();
  /** From a gesture to the look that showed its effect. */
  readonly responses = new Timings();
  #batchSize = 1;
  #leastStepMs = 0;
  #hasBeenEarly = false;

  get hasSlowCapture(): boolean {
    return this.looks.typical >= SLOW_CAPTURE_MS;
  }

  /** How many moves may be made before their effects are checked. */
  get batchSize(): number {
    return this.hasSlowCapture ? this.#batchSize : 1;
  }

  /** The wait between a gesture and a slow capture, which would be wasted on a screen still in motion. */
  get settlingMs(): number {
    return this.hasSlowCapture ? Math.min(LONGEST_SETTLING_MS, this.looks.typical * 0.6) : 0;
  }

  /** How long an effect may take: `usualMs`, or longer in a game that has been slow to answer. */
  patience(usualMs: number): number {
    return clamp(3 * (this.responses.typical - this.looks.typical), usualMs, Math.max(usualMs, LONGEST_PATIENCE_MS));
  }

  /** A slow look is older, when it arrives, than a short wait is long. */
  isCalmAfterOneLook(calmMs: number): boolean {
    return this.hasSlowCapture && calmMs < this.looks.typical && !this.#hasBeenEarly;
  }

  /** A move that needs a calm screen was ignored. Later ones watch the screen for as long as they ask. */
  cameTooEarly(): void {
    this.#hasBeenEarly = true;
  }

  wentWell(moves: number): void {
    this.#batchSize = clamp(2 * moves, this.#batchSize, MOST_MOVES_A_BATCH);
  }

  /** After any sign of a surprise, moves go one at a time again. */
  wasSurprised(): void {
    this.#batchSize = 1;
  }

  /** A drag had only part of its effect, as when a game misses cells of a fast one. Later ones go slower for good. */
  dragFellShort(stepMs: number = STEP_MS): void {
    this.#leastStepMs = clamp(2 * stepMs, this.#leastStepMs, SLOWEST_STEP_MS);
  }

  paced(gesture: Gesture): Gesture {
    const isTooFast = gesture.kind === "drag" && (gesture.stepMs ?? STEP_MS) < this.#leastStepMs;
    return isTooFast ? { ...gesture, stepMs: this.#leastStepMs } : gesture;
  }
}
