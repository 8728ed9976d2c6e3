// One puzzle being played, by a person or the solver.
import { nextHint } from "../engine/advice.ts";
import { isSettled, startingGrid } from "../engine/grid.ts";
import type { Grid, Puzzle } from "../engine/puzzle.ts";
import { explain, type SolverEvent } from "../engine/search/events.ts";
import { Search } from "../engine/search/search.ts";
import { solve } from "../engine/solve.ts";

const CHECK_MS = 300;
const FRAME_MS = 25;

export class Game {
  readonly start: Grid;
  grid: Grid;
  /** The line that the solver or a hint is about. */
  focus: number | undefined;
  status = "";
  #search: Search | undefined;
  #news: SolverEvent[] = [];
  #hints = 0;
  readonly #history: Grid[] = [];

  constructor(
    readonly puzzle: Puzzle,
    /** Where logic stalls, the solver is handed a cell of the goal instead of guessing. */
    private readonly handsHints: boolean,
  ) {
    this.start = startingGrid(puzzle);
    this.grid = startingGrid(puzzle);
  }

  /** Blank, then each colour, then a cross. */
  maskAfter(cell: number): number {
    const [mask, blank] = [this.grid.cells[cell], 2 ** this.puzzle.colours.length - 1];
    return !isSettled(mask) ? 2 : mask === 1 ? blank : mask * 2 > blank ? 1 : mask * 2;
  }

  /** Starts a change that one undo takes back. */
  begin(): void {
    this.#history.push({ ...this.grid, cells: this.grid.cells.slice() });
    [this.#search, this.focus, this.status] = [undefined, undefined, ""];
  }

  paint(cell: number, mask: number): void {
    if (!isSettled(this.start.cells[cell])) this.grid.cells[cell] = mask;
  }

  undo(): void {
    this.grid = this.#history.pop() ?? this.grid;
    this.#search = undefined;
  }

  reset(): void {
    this.begin();
    this.grid = startingGrid(this.puzzle);
  }

  hint(): void {
    const hint = this.#isWrong() ? undefined : nextHint(this.puzzle, this.grid);
    this.focus = hint?.line;
    this.status =
      hint?.explanation ??
      (this.#isWrong() ? "A mark is wrong. Undo it, or reset." : "Logic alone gives no next step.");
  }

  /** Runs the solver up to its next deduction, or for one frame. Returns whether there is more to do. */
  step(): boolean {
    if (!this.#search && this.#isWrong()) this.reset();
    this.#search ??= new Search(this.puzzle, {
      grid: this.grid,
      onEvent: (event) => ["cells", "probed", "guess", "backtrack"].includes(event.type) && this.#news.push(event),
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
      [this.#search, this.status] = [undefined, `Line logic stalled, so it was handed hint ${++this.#hints}.`];
    } else if (event) {
      this.grid = { ...this.grid, cells: this.#search.grid.cells.slice() };
      [this.focus, this.status] = ["line" in event ? event.line : undefined, explain(this.puzzle, event)];
    } else if (outcome === "exhausted") this.status = "This puzzle has no solution.";
    return outcome === "paused" || outcome === "cancelled";
  }

  #isWrong(): boolean {
    return solve(this.puzzle, { grid: this.grid, limit: 1, timeoutMs: CHECK_MS }).solutions === 0;
  }
}
