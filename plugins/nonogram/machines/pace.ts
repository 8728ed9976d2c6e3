import type { Board } from "../reader/board.ts";
import type { Cell } from "./strokes.ts";

/** Longer than a frame at 30 Hz, so that even a slow game that polls its input sees every cell. */
const SLOWEST_STEP_MS = 40;

/** How fast swipes go. A game that misses cells of a fast one leaves them blank, which costs only another swipe. */
export class Pace {
  #unchecked: Cell[][] = [];

  constructor(public stepMs: number) {}

  swiped(strokes: Cell[][]): void {
    this.#unchecked = strokes;
  }

  /** Slows down for good if a swipe began on this board and then skipped a cell. */
  learnFrom({ cells }: Board): void {
    const isBlank = ({ x, y }: Cell): boolean => cells[y]?.[x] === ".";
    if (this.#unchecked.splice(0).some((stroke) => !isBlank(stroke[0]) && stroke.some(isBlank)))
      this.stepMs = Math.max(this.stepMs, Math.min(SLOWEST_STEP_MS, this.stepMs * 2));
  }
}
