import { once } from "node:events";

const FLUSH_EVERY_MS = 50;
const BAR_LENGTH = 30;
const CLEAR_LINE = "\x1b[K";

/** Gathers stdout's text for a moment, since a write for each result would cost more than solving a sudoku. */
export class Output {
  #pending = "";
  #flushedAt = 0;
  #showsProgress = false;

  get isDue(): boolean {
    return performance.now() - this.#flushedAt > FLUSH_EVERY_MS;
  }

  add(text: string): void {
    this.#pending += text;
  }

  async flush(): Promise<void> {
    if (this.#showsProgress) process.stderr.write(CLEAR_LINE);
    const isFull = this.#pending && !process.stdout.write(this.#pending);
    this.#pending = "";
    this.#showsProgress = false;
    this.#flushedAt = performance.now();
    if (isFull) await once(process.stdout, "drain");
  }

  /** On a terminal, a bar that stays until the next flush. */
  showProgress(share: number, done: number): void {
    if (!process.stderr.isTTY) return;
    const bar = "█".repeat(Math.round(share * BAR_LENGTH)).padEnd(BAR_LENGTH, "░");
    process.stderr.write(`${bar} ${Math.floor(share * 100)}% ${done} solved\r`);
    this.#showsProgress = true;
  }
}
