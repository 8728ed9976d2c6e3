import type { Acted, Bot, Button, Match, Turn } from "tapwright";
import type { NonogramOptions } from "../options.ts";
import type { Board } from "../reader/board.ts";
import type { Conventions } from "./conventions.ts";
import type { Marks } from "./marks.ts";
import { strokeMoves } from "./moves.ts";
import { type Cell, overBlanksOnly, strokesFor } from "./strokes.ts";

/** Turns runs of cells into a turn's strokes, and learns from the first swipe how the game takes them. */
export class Stroking {
  readonly #filled = new Set<string>();
  /** The last turn ended with a swipe over these blank cells. */
  #trial: { mark: string; cells: Cell[]; moves: number } | undefined;

  constructor(
    private readonly conventionsOf: (bot: Bot) => Conventions,
    private readonly options: NonogramOptions,
    private readonly looks: Marks,
  ) {}

  hasFilled({ x, y }: Cell): boolean {
    return this.#filled.has(`${x},${y}`);
  }

  /** `finishes` if it makes all the runs. Until swipes are understood, it ends with the first. */
  turn(bot: Bot, board: Match<Board>, runs: Cell[][], mark: string, button?: Button): Turn<Board> {
    const { swipes } = this.conventionsOf(bot);
    const mayPassMarks = this.options.controls !== undefined && swipes.way === "paint";
    const isOpen = ({ x, y }: Cell): boolean => board.cells[y][x] !== mark;
    const all = strokesFor(mayPassMarks ? runs : overBlanksOnly(runs, isOpen), swipes.way);
    const trial = swipes.isKnown || bot.dryRun ? -1 : all.findIndex(({ path }) => path.length > 1);
    const strokes = trial < 0 ? all : all.slice(0, trial + 1);
    const moves = strokeMoves(board, strokes, { ...this.options, mark, button, looks: this.looks });
    if (mark === "#") for (const { x, y } of strokes.flatMap(({ marks }) => marks)) this.#filled.add(`${x},${y}`);
    if (trial >= 0 && mark !== ".") {
      this.#trial = { mark, cells: strokes[trial].path.filter(isOpen), moves: moves.length };
      moves[trial].retry = false;
    }
    return { moves, finishes: strokes.length === all.length };
  }

  learnFrom(bot: Bot, seen: Board, last?: Acted): void {
    const trial = this.#trial;
    this.#trial = undefined;
    if (!trial || last?.made !== trial.moves || trial.cells.length < 2) return;
    const { swipes } = this.conventionsOf(bot);
    const [first, ...rest] = trial.cells.map(({ x, y }) => seen.cells[y][x] === trial.mark);
    if (first && rest.includes(true)) swipes.learn("paint");
    else if (rest.length > 1 && !rest.includes(false)) swipes.learn("skip-first");
    else if (first || rest.length > 1 || !rest[0]) swipes.missed();
    if (swipes.way === "ignored") swipes.learn();
  }
}
