import type { Board } from "../reader/board.ts";
import type { Cell } from "./strokes.ts";

/** How many changes the marks are from the answer. A cell that is not proven yet counts as one. */
function distanceLeft(cells: readonly (string | string[])[], answer: string[]): number {
  const owed = (mark: string, truth: string): number =>
    truth === "#" ? "#.x".indexOf(mark) : truth === "." ? "x.#".indexOf(mark) : 1;
  return cells.reduce((total, row, y) => [...row].reduce((sum, mark, x) => sum + owed(mark, answer[y][x]), total), 0);
}

/** The board in play, known by its answer as far as that is proven. */
export class Attempt {
  /** The last strokes came out as they should, so the next may go without a full reading after the first. */
  isProven = false;
  /** The stroke that solves the board was made, whether or not it was seen to land. */
  madeLastStroke = false;
  #answer: string[];
  /** The marks as the last strokes should have left them. */
  #expected: string[][];
  #leftWhenRead: number;
  #leastLeft: number;

  constructor({ cells }: Board, answer: string[]) {
    this.#answer = answer;
    this.#expected = cells.map((row) => [...row]);
    this.#leftWhenRead = this.#leastLeft = distanceLeft(cells, answer);
  }

  get expected(): string[] {
    return this.#expected.map((row) => row.join(""));
  }

  /** Whether a board with this answer can be the same one. */
  hasAnswer(answer: string[]): boolean {
    const agrees = (ours: string, theirs: string): boolean =>
      ours.length === theirs.length &&
      [...ours].every((cell, x) => cell === theirs[x] || `${cell}${theirs[x]}`.includes("?"));
    return answer.length === this.#answer.length && this.#answer.every((row, y) => agrees(row, answer[y]));
  }

  /** Only fills count, since a game may cross cells by itself. */
  isAsExpected({ cells }: Board): boolean {
    return this.#expected.every((row, y) => row.every((mark, x) => (mark === "#") === (cells[y][x] === "#")));
  }

  /** Takes in a new reading. Returns whether it is the nearest to the answer so far. */
  read({ cells }: Board, answer: string[]): boolean {
    const left = distanceLeft(cells, answer);
    if (left !== this.#leftWhenRead) this.isProven = left < this.#leftWhenRead;
    this.madeLastStroke = false;
    this.#answer = answer;
    this.#expected = cells.map((row) => [...row]);
    this.#leftWhenRead = left;
    return this.#isNearestYet();
  }

  /** Takes in a stroke that was seen to land. Returns whether that is the nearest to the answer so far. */
  landed(stroke: Cell[], mark: string): boolean {
    for (const { x, y } of stroke) this.#expected[y][x] = mark;
    return this.#isNearestYet();
  }

  /** Only a new record is progress, or a cell that is filled and cleared by turns would keep a run going for ever. */
  #isNearestYet(): boolean {
    const before = this.#leastLeft;
    this.#leastLeft = Math.min(before, distanceLeft(this.#expected, this.#answer));
    return this.#leastLeft < before;
  }
}
