import { type Acted, type Attempt, type Bot, BotError, type Frame, type Match, type Turn } from "tapwright";
import type { NonogramOptions } from "../options.ts";
import type { Board } from "../reader/board.ts";
import type { Conventions } from "./conventions.ts";
import { type Mark, Marks, mapCells } from "./marks.ts";
import { strokeMoves } from "./moves.ts";
import { cellsWhere, type Plan } from "./plan.ts";
import { type Cell, fewestStrokes, overBlanksOnly, type Stroke, strokesFor } from "./strokes.ts";
import { Switching } from "./switching.ts";
import { awaitChange } from "./waiting.ts";

const MARKS = { fill: "#", cross: "x" } as const;
/** A game that is won by its fills alone says so within this time. */
const ANSWER_MS = 1200;
const NO_MOVES: Turn<Board> = { moves: [] };

function canBeSame(a: string[], b: string[]): boolean {
  const agree = (ours: string, theirs: string): boolean =>
    ours.length === theirs.length &&
    [...ours].every((cell, x) => cell === theirs[x] || [cell, theirs[x]].includes("?"));
  return a.length === b.length && a.every((row, y) => agree(row, b[y]));
}

/** What a swipe over blank cells did tells how this game takes them. */
function learnFromSwipe({ swipes }: Conventions, marked: boolean[]): void {
  const [first, ...rest] = marked;
  if (first && rest.includes(true)) swipes.learn("paint");
  else if (rest.length > 1 && !rest.includes(false)) swipes.learn("skip-first");
  else if (first || rest.length > 1 || !rest[0]) swipes.missed();
  if (swipes.way === "ignored") swipes.learn();
}

/** The board in play, known by its answer as far as that is proven. */
export class BoardAttempt implements Attempt<Board> {
  /** No option says how this game is played, so nothing is taken for granted. */
  readonly #isStrange: boolean;
  readonly #looks = new Marks();
  readonly #switching: Switching;
  readonly #stroked = new Set<string>();
  #answer: string[] | undefined;
  #last: Match<Board> | undefined;
  /** The last turn ended with a stroke whose effect is to be learned from. */
  #trial: { mark: Mark; cells: Cell[]; before: Match<Board>; moves: number } | undefined;
  #hasAwaitedAnswer = false;

  constructor(
    private readonly planOf: (board: Board) => Plan,
    private readonly conventionsOf: (bot: Bot) => Conventions,
    private readonly options: NonogramOptions,
  ) {
    this.#isStrange = options.controls === undefined;
    this.#switching = new Switching(this.#isStrange);
  }

  continuesIn(board: Board): boolean {
    const plan = this.planOf(board);
    return plan.kind === "ambiguous" || !this.#answer || canBeSame(this.#answer, plan.answer);
  }

  follow(frame: Frame, reading?: Board): Board | undefined {
    const [last, answer] = [this.#last, this.#answer];
    if (!last || !answer || !this.#looks.knows("#")) return undefined;
    if (!reading) {
      const cells = this.#looks.followed(frame, last, answer);
      return cells && { ...last, cells };
    }
    if (reading.rows.length !== last.rows.length || reading.columns.length !== last.columns.length) return undefined;
    return {
      ...reading,
      rows: reading.rows.map((clue, y) => clue ?? last.rows[y]),
      columns: reading.columns.map((clue, x) => clue ?? last.columns[x]),
      cells: this.#looks.corrected(frame, reading, answer, ({ x, y }) => this.#stroked.has(`${x},${y}`)),
    };
  }

  async nextTurn(bot: Bot, seen: Match<Board>, last?: Acted): Promise<Turn<Board>> {
    const conventions = this.conventionsOf(bot);
    if (this.#applyLastResult(conventions, seen, last)) return NO_MOVES;
    const plan = this.planOf(seen);
    if (plan.kind !== "strokes") {
      await awaitChange(bot, seen, plan.kind === "covered");
      return NO_MOVES;
    }
    this.#answer = plan.answer;
    const toFill = cellsWhere(seen, plan.answer, (mark, truth) => mark === "." && truth === "#");
    const needsExample = this.#isStrange && !this.#looks.knows("#") && toFill.length > 0 && !bot.dryRun;
    const mode = needsExample ? "fill" : plan.mode;
    if (this.options.controls === "touch" && mode === "cross")
      throw new BotError(
        "wrong-cross",
        "A cell that must be filled is crossed, and with controls: touch the bot cannot clear it. Clear it, then run again.",
      );
    const switching = await this.#switching.towards(bot, conventions, seen, mode);
    if (switching) return { ...switching, isSuspect: plan.clears };
    if (needsExample) return { ...this.#example(seen, "#", toFill), finishes: plan.finishes && toFill.length === 1 };
    const button = this.options.controls === "buttons" && mode === "cross" ? "right" : undefined;
    const turn = this.#stroking(bot, seen, plan.strokes, plan.clears ? "." : MARKS[mode], button);
    return { ...turn, finishes: turn.finishes && plan.finishes, isSuspect: plan.clears };
  }

  /** Some games are won only once the gaps are crossed too, and crossing them does no harm in the others. */
  async afterSolving(bot: Bot, seen: Match<Board>, last?: Acted): Promise<Turn<Board> | undefined> {
    const conventions = this.conventionsOf(bot);
    if (this.#applyLastResult(conventions, seen, last)) return NO_MOVES;
    const gaps = cellsWhere(seen, seen.cells, (mark) => mark === ".");
    if (conventions.gaps.way === "left" || !gaps.length || !this.#looks.knows("#")) return undefined;
    if (!this.#hasAwaitedAnswer) {
      this.#hasAwaitedAnswer = true;
      await bot.clock.sleep(ANSWER_MS);
      return NO_MOVES;
    }
    const switching = await this.#switching.towards(bot, conventions, seen, "cross");
    if (switching && !this.#looks.knows("x") && last?.outcome !== "expected") conventions.gaps.missed();
    if (switching) return switching;
    const button = this.#switching.exists(conventions) ? undefined : "right";
    if (button && !bot.input.hasMouse) return undefined;
    if (!this.#looks.knows("x")) return this.#example(seen, "x", gaps, button);
    // Many a game paints a drag with a fill, whichever button is down.
    const runs = button
      ? gaps.map((gap) => [gap])
      : fewestStrokes(seen.columns.length, seen.rows.length, gaps, () => false);
    return this.#stroking(bot, seen, runs, "x", button);
  }

  /** Learns from the last turn's trial. Returns whether the board must be rebuilt, in the light of a new example. */
  #applyLastResult(conventions: Conventions, seen: Match<Board>, last?: Acted): boolean {
    const trial = this.#trial;
    this.#trial = undefined;
    this.#last = seen;
    if (!trial || last?.made !== trial.moves) return false;
    const { mark, cells, before } = trial;
    const [cell] = cells;
    if (cells.length > 1) {
      learnFromSwipe(
        conventions,
        cells.map(({ x, y }) => seen.cells[y][x] === mark),
      );
      return false;
    }
    if (mark === "#" && seen.cells[cell.y][cell.x] === "x")
      throw new BotError(
        "wrong-mode",
        "A touch crossed a cell. Set the game to fill, clear that cross, and run again.",
      );
    const isLearned = this.#looks.learn(mark, cell, before, seen);
    if (isLearned)
      this.#last = {
        ...seen,
        cells: mapCells(seen.cells, (was, { x, y }) => (x === cell.x && y === cell.y ? mark : was)),
      };
    if (mark === "#") return isLearned;
    const { gaps } = conventions;
    if (seen.cells[cell.y][cell.x] === "#") gaps.learn("left");
    if (!isLearned) gaps.missed();
    if (isLearned || gaps.way === "left") gaps.learn();
    return isLearned;
  }

  /** One tap, to see what the mark looks like. A cell in the middle is least likely to be highlighted already. */
  #example(before: Match<Board>, mark: Mark, cells: Cell[], button?: "right"): Turn<Board> {
    const path = [cells[cells.length >> 1]];
    const [move] = strokeMoves(before, [{ path, marks: path }], { ...this.options, mark, button, looks: this.#looks });
    this.#trial = { mark, cells: path, before, moves: 1 };
    this.#remember(mark, [{ path, marks: path }]);
    return { moves: [{ ...move, retry: false, isBorneOutBy: undefined }] };
  }

  /** `finishes` if it makes all the runs. Until swipes are understood, it ends with the first. */
  #stroking(bot: Bot, board: Match<Board>, runs: Cell[][], mark: Mark | ".", button?: "right"): Turn<Board> {
    const { swipes } = this.conventionsOf(bot);
    const mayPassMarks = !this.#isStrange && swipes.way === "paint";
    const isOpen = ({ x, y }: Cell): boolean => board.cells[y][x] !== mark;
    const all = strokesFor(mayPassMarks ? runs : overBlanksOnly(runs, isOpen), swipes.way);
    const trial = swipes.isKnown || bot.dryRun ? -1 : all.findIndex(({ path }) => path.length > 1);
    const strokes = trial < 0 ? all : all.slice(0, trial + 1);
    const moves = strokeMoves(board, strokes, { ...this.options, mark, button, looks: this.#looks });
    this.#remember(mark, strokes);
    if (trial >= 0 && mark !== ".") {
      this.#trial = { mark, cells: strokes[trial].path.filter(isOpen), before: board, moves: moves.length };
      moves[trial].retry = false;
    }
    return { moves, finishes: strokes.length === all.length };
  }

  #remember(mark: string, strokes: Stroke[]): void {
    if (mark === "#") for (const { x, y } of strokes.flatMap(({ marks }) => marks)) this.#stroked.add(`${x},${y}`);
  }
}
