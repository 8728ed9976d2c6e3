import {
  type Acted,
  type Attempt,
  type Bot,
  BotError,
  type Frame,
  isClockRunning,
  linesOn,
  type Match,
  type Turn,
} from "tapwright";
import type { NonogramOptions } from "../options.ts";
import type { Board } from "../reader/board.ts";
import type { Conventions } from "./conventions.ts";
import { type Mark, Marks, mapCells } from "./marks.ts";
import { cellsWhere, type Plan } from "./plan.ts";
import { type Cell, fewestStrokes } from "./strokes.ts";
import { Stroking } from "./stroking.ts";
import { Switching } from "./switching.ts";
import { awaitChange } from "./waiting.ts";

const MARKS = { fill: "#", cross: "x" } as const;
const NO_MOVES: Turn<Board> = { moves: [] };

function canBeSame(a: string[], b: string[]): boolean {
  const agree = (ours: string, theirs: string): boolean =>
    ours.length === theirs.length &&
    [...ours].every((cell, x) => cell === theirs[x] || [cell, theirs[x]].includes("?"));
  return a.length === b.length && a.every((row, y) => agree(row, b[y]));
}

/**
 * In many a game any button fills, and no right click is harmless under both ways. So one is made only where the game
 * speaks of it, or shows that it wants more, by its clock or its grey cells, and has no button to check the board with.
 */
async function mayRightClick(
  { input, eyes }: Bot,
  { frame, blanks }: Match<Board>,
  isTiming: boolean,
): Promise<boolean> {
  if (!input.hasMouse) return false;
  const words = (await linesOn(frame, eyes)).map(({ text }) => text).join("\n");
  const wantsMore = isTiming || blanks === "grey";
  return /right[- ]?(click|mouse|button)/i.test(words) || (wantsMore && !/\b(check|submit|verify)\b/i.test(words));
}

/** The board in play, known by its answer as far as that is proven. */
export class BoardAttempt implements Attempt<Board> {
  /** No option says how this game is played, so nothing is taken for granted. */
  readonly #isStrange: boolean;
  readonly #looks = new Marks();
  readonly #switching: Switching;
  readonly #stroking: Stroking;
  #answer: string[] | undefined;
  #last: Match<Board> | undefined;
  /** The last turn was one tap, to see what its mark looks like. */
  #example: { mark: Mark; cell: Cell; before: Match<Board> } | undefined;
  /** Whether the game's clock went on after the last fill. */
  #isTiming: boolean | undefined;

  constructor(
    private readonly planOf: (board: Board) => Plan,
    private readonly conventionsOf: (bot: Bot) => Conventions,
    private readonly options: NonogramOptions,
  ) {
    this.#isStrange = options.controls === undefined;
    this.#switching = new Switching(this.#isStrange);
    this.#stroking = new Stroking(conventionsOf, options, this.#looks);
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
      cells: this.#looks.corrected(frame, reading, answer, (cell) => this.#stroking.hasFilled(cell)),
    };
  }

  async nextTurn(bot: Bot, seen: Match<Board>, last?: Acted): Promise<Turn<Board>> {
    const conventions = this.conventionsOf(bot);
    if (this.#applyLastResult(bot, seen, last)) return NO_MOVES;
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
    if (needsExample)
      return { ...this.#exampleTurn(bot, seen, "#", toFill), finishes: plan.finishes && toFill.length === 1 };
    const button = this.options.controls === "buttons" && mode === "cross" ? "right" : undefined;
    const turn = this.#stroking.turn(bot, seen, plan.strokes, plan.clears ? "." : MARKS[mode], button);
    return { ...turn, finishes: turn.finishes && plan.finishes, isSuspect: plan.clears };
  }

  /** Some games are won only once the gaps are crossed too. */
  async afterSolving(bot: Bot, seen: Match<Board>, last?: Acted): Promise<Turn<Board> | undefined> {
    const conventions = this.conventionsOf(bot);
    if (this.#applyLastResult(bot, seen, last)) return NO_MOVES;
    const gaps = cellsWhere(seen, seen.cells, (mark) => mark === ".");
    if (conventions.gaps.way === "left" || !gaps.length || !this.#looks.knows("#")) return undefined;
    if (this.#isTiming === undefined) {
      // A game that is won by its fills alone says so meanwhile.
      this.#isTiming = await isClockRunning(bot);
      return NO_MOVES;
    }
    const switching = await this.#switching.towards(bot, conventions, seen, "cross");
    if (switching && !this.#looks.knows("x") && last?.outcome !== "expected") conventions.gaps.missed();
    if (switching) return switching;
    const button = this.#switching.exists(conventions) ? undefined : "right";
    if (button && !this.#looks.knows("x") && !(await mayRightClick(bot, seen, this.#isTiming))) return undefined;
    if (!this.#looks.knows("x")) return this.#exampleTurn(bot, seen, "x", gaps, button);
    // Many a game paints a drag with a fill, whichever button is down.
    const runs = button
      ? gaps.map((gap) => [gap])
      : fewestStrokes(seen.columns.length, seen.rows.length, gaps, () => false);
    return this.#stroking.turn(bot, seen, runs, "x", button);
  }

  /** Learns from the last turn. Returns whether the board must be rebuilt, in the light of a new example. */
  #applyLastResult(bot: Bot, seen: Match<Board>, last?: Acted): boolean {
    const example = this.#example;
    this.#example = undefined;
    this.#stroking.learnFrom(bot, seen, last);
    this.#last = seen;
    if (!example || last?.made !== 1) return false;
    const { mark, cell, before } = example;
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
    const { gaps } = this.conventionsOf(bot);
    if (seen.cells[cell.y][cell.x] === "#") gaps.learn("left");
    if (!isLearned) gaps.missed();
    if (isLearned || gaps.way === "left") gaps.learn();
    return isLearned;
  }

  /** One tap, to see what the mark looks like. A cell in the middle is least likely to be highlighted already. */
  #exampleTurn(bot: Bot, before: Match<Board>, mark: Mark, cells: Cell[], button?: "right"): Turn<Board> {
    const cell = cells[cells.length >> 1];
    const [move] = this.#stroking.turn(bot, before, [[cell]], mark, button).moves;
    this.#example = { mark, cell, before };
    return { moves: [{ ...move, retry: false, isBorneOutBy: undefined }] };
  }
}
