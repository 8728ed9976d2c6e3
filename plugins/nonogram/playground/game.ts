// One puzzle being played, by a person or the solver.
import { nextSettledCell } from "../engine/advice.ts";
import { colourOf, isSettled, startingGrid } from "../engine/grid.ts";
import { type Grid, nameOfLine, type Puzzle } from "../engine/puzzle.ts";
import { explain, type SolverEvent } from "../engine/search/events.ts";
import { Search } from "../engine/search/search.ts";
import { solve } from "../engine/solve.ts";
import { nameOfColour } from "./colours.ts";

export const CROSS = 1;
const CHECK_MS = 300;
const FRAME_MS = 25;

export class Game {
  readonly start: Grid;
  grid: Grid;
  /** The line that the solver or a hint is about. */
  focus: number | undefined;
  /** The cell that a hint is about, and its mark. */
  hinted: { cell: number; mask: number } | undefined;
  status = "";
  /** What the solver did before it began. */
  remark = "";
  /** What Undo goes back through, the latest last. */
  readonly history: Grid[] = [];
  #search: Search | undefined;
  #news: SolverEvent[] = [];
  #hints = 0;

  constructor(
    readonly puzzle: Puzzle,
    /** Where logic stalls, the solver is handed a cell of the goal instead of guessing. */
    private readonly handsHints: boolean,
  ) {
    this.start = startingGrid(puzzle);
    this.grid = startingGrid(puzzle);
  }

  get #blank(): number {
    return 2 ** this.puzzle.colours.length - 1;
  }

  get isUntouched(): boolean {
    return !this.history.length && this.grid.cells.every((mask, cell) => mask === this.start.cells[cell]);
  }

  /** A tap gives the chosen mark. On a cell that has it, a colour gives way to a cross, and a cross to a blank. */
  maskAfter(cell: number, chosen: number): number {
    const mask = this.grid.cells[cell];
    if (mask === CROSS) return this.#blank;
    return mask === chosen ? CROSS : chosen;
  }

  /** Starts a change that one undo takes back. */
  begin(): void {
    this.history.push({ ...this.grid, cells: this.grid.cells.slice() });
    this.#forget();
  }

  paint(cell: number, mask: number): void {
    if (!isSettled(this.start.cells[cell])) this.grid.cells[cell] = mask;
  }

  undo(): void {
    this.grid = this.history.pop() ?? this.grid;
    this.#forget();
  }

  reset(): void {
    this.begin();
    this.grid = startingGrid(this.puzzle);
  }

  hint(): void {
    this.#forget();
    if (this.#isWrong()) {
      this.status = "A mark is wrong. Undo it, or reset.";
      return;
    }
    const hint = nextSettledCell(this.puzzle, this.grid);
    this.hinted = hint;
    this.focus = hint?.line;
    this.status = hint ? this.#sentenceFor(hint) : "Logic alone gives no next step.";
  }

  /** One undo takes back all that the solver does. It keeps every right mark. */
  beginSolving(): void {
    this.begin();
    const answer = this.#isWrong()
      ? (this.puzzle.goal ?? solve(this.puzzle, { limit: 1, timeoutMs: 10 * CHECK_MS }).grids[0])
      : undefined;
    const wrong = [...this.grid.cells.keys()].filter((cell) => answer && !(this.grid.cells[cell] & answer.cells[cell]));
    for (const cell of wrong) this.paint(cell, this.#blank);
    if (wrong.length)
      this.remark = `${wrong.length === 1 ? "One wrong mark was" : `${wrong.length} wrong marks were`} cleared first.`;
  }

  /** Runs the solver up to its next deduction, or for one frame. Returns whether there is more to do. */
  step(): boolean {
    this.#search ??= new Search(this.puzzle, {
      grid: this.grid,
      onEvent: (event) => {
        if (["cells", "probed", "guess", "backtrack"].includes(event.type)) this.#news.push(event);
      },
    });
    const news = this.#news;
    const signal = {
      get aborted() {
        return news.length > 0;
      },
    };
    const outcome = this.#search.run({ deadline: performance.now() + FRAME_MS, signal });
    const event = news.splice(0).at(-1);
    const { goal } = this.puzzle;
    if (event && "cell" in event && this.handsHints && goal) {
      this.grid.cells[event.cell] = goal.cells[event.cell];
      this.#search = undefined;
      this.#hints++;
      this.status = `Line logic stalled, so it was handed hint ${this.#hints}.`;
    } else if (event) {
      this.grid = { ...this.grid, cells: this.#search.grid.cells.slice() };
      this.focus = "line" in event ? event.line : undefined;
      this.status = explain(this.puzzle, event);
    } else if (outcome === "exhausted") this.status = "This puzzle has no solution.";
    return outcome === "paused" || outcome === "cancelled";
  }

  #sentenceFor({ cell, mask, line }: { cell: number; mask: number; line?: number }): string {
    const { puzzle } = this;
    const place = `Row ${Math.floor(cell / puzzle.width) + 1}, column ${(cell % puzzle.width) + 1}`;
    const paint = puzzle.colours.length > 2 ? nameOfColour(puzzle, colourOf(mask)) : "filled";
    const mark = mask === CROSS ? "empty" : paint;
    const why =
      line === undefined
        ? "since anything else leads to a contradiction"
        : `by the clue of ${nameOfLine(puzzle, line)}`;
    return `${place} is ${mark}, ${why}.`;
  }

  #forget(): void {
    this.#search = undefined;
    this.focus = undefined;
    this.hinted = undefined;
    this.status = "";
    this.remark = "";
  }

  #isWrong(): boolean {
    return solve(this.puzzle, { grid: this.grid, limit: 1, timeoutMs: CHECK_MS }).solutions === 0;
  }
}
