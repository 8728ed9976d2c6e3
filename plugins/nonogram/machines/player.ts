import { type Bot, BotError, gone, locator, type Match } from "tapwright";
import type { NonogramOptions } from "../options.ts";
import { type Board, gridBox } from "../reader/board.ts";
import { boardRows } from "../reports.ts";
import { ensureMode, makeStrokes } from "./perform.ts";
import { type Plan, planFor } from "./plan.ts";
import { anyBoard } from "./sights.ts";

/** The board in play, known by its answer as far as that is proven. */
interface Attempt {
  answer: string[];
  /** The fewest wrong or missing cells seen so far. */
  leastLeft: number;
  /** The first stroke came out as it should, so the rest may follow without a full reading. */
  isProven: boolean;
  madeLastStroke: boolean;
  /** The marks as the last strokes should have left them. */
  expected: string[][];
}

/** A frozen clue may take this long to thaw. */
const THAW_MS = 5000;
/** How long the board must have rested to be believed: when it is new, and when it is not as expected. */
const REST_MS = { fresh: 150, surprising: 1500 };

const agrees = (a: string[], b: string[]): boolean =>
  a.length === b.length &&
  a.every(
    (row, y) =>
      row.length === b[y].length && [...row].every((cell, x) => cell === "?" || b[y][x] === "?" || cell === b[y][x]),
  );

const asSeen = ({ rows, columns, cells }: Board): string => JSON.stringify([rows, columns, cells]);

function ignoreTimeout(error: unknown): undefined {
  if (error instanceof BotError && error.code === "timeout") return undefined;
  throw error;
}

function cellsLeft({ cells }: Board, answer: string[]): number {
  const owed = (mark: string, truth: string): number =>
    truth === "#" ? "#.x".indexOf(mark) : truth === "." ? "x.#".indexOf(mark) : 1;
  return cells.reduce(
    (total, row, y) => [...row].reduce((count, mark, x) => count + owed(mark, answer[y][x]), total),
    0,
  );
}

/** Plays boards, and counts each win once, whichever screen first shows it. */
export class Player {
  /** Boards won in this run. */
  wins = 0;
  #attempt: Attempt | undefined;

  constructor(private readonly options: NonogramOptions) {}

  /** A won screen shows. It is our win only if we played the board. */
  won(bot: Bot): void {
    if (!this.#attempt) return;
    this.#attempt = undefined;
    this.wins++;
    bot.complete();
  }

  /** A menu shows that no board leads to by being won. */
  leftBoard(): void {
    if (this.#attempt) this.#attempt.madeLastStroke = false;
  }

  /** One round of read, prove, act and verify. Returns whether the board is solved. */
  async play(bot: Bot, board: Match<Board>): Promise<boolean> {
    const plan = planFor(board, this.options);
    if (plan.kind === "ambiguous") return this.#awaitNewClue(bot, board);
    if (!(await this.#isBelievable(bot, board, plan))) return false;
    if (this.#attempt && !agrees(this.#attempt.answer, plan.answer)) {
      // In a challenge, the next board follows the last stroke with no screen between.
      if (this.#attempt.madeLastStroke) this.won(bot);
      this.#attempt = undefined;
    }
    bot.showBoard(boardRows(board.cells));
    if (plan.kind === "strokes") await this.#advance(bot, board, plan);
    else this.won(bot);
    return plan.kind === "solved";
  }

  /** Marks grow into place and finished lines flash. Either can look like a wrong mark, or hide a right one. */
  async #isBelievable(
    { screen, dryRun }: Bot,
    board: Match<Board>,
    plan: Exclude<Plan, { kind: "ambiguous" }>,
  ): Promise<boolean> {
    const expected = this.#attempt && agrees(this.#attempt.answer, plan.answer) ? this.#attempt.expected : undefined;
    const isAsExpected = !expected?.some((row, y) =>
      row.some((mark, x) => (mark === "#") !== (board.cells[y][x] === "#")),
    );
    const isSurprising = !isAsExpected || (plan.kind === "strokes" && plan.clears);
    if (dryRun || (expected && !isSurprising)) return true;
    const region = gridBox(board.lattice);
    const rested = await screen
      .waitUntilStill({
        region,
        stillMs: isSurprising ? REST_MS.surprising : REST_MS.fresh,
        timeoutMs: 2 * REST_MS.surprising,
      })
      .catch(ignoreTimeout);
    // A board that never rests, with its twinkling stars, is believed if it still reads the same.
    const again = await screen.find(anyBoard, rested);
    return again !== undefined && asSeen(again) === asSeen(board);
  }

  async #advance(bot: Bot, board: Match<Board>, plan: Extract<Plan, { kind: "strokes" }>): Promise<void> {
    const { mode, clears, answer } = plan;
    const left = cellsLeft(board, answer);
    if (this.#attempt && left < this.#attempt.leastLeft) {
      bot.progress();
      Object.assign(this.#attempt, { leastLeft: left, isProven: true });
    } else if (this.#attempt && left > this.#attempt.leastLeft)
      Object.assign(this.#attempt, { leastLeft: left, isProven: false });
    if (this.options.controls === "switch" && !(await ensureMode(bot, board, mode))) return;
    if (this.options.controls === "touch" && mode === "cross") {
      throw new BotError(
        "wrong-cross",
        "A cell that must be filled is crossed, and with controls: touch the bot cannot clear it. Clear it, then run again.",
      );
    }
    const shown = board.cells.map((row) => [...row]);
    const attempt = {
      leastLeft: left,
      isProven: false,
      ...this.#attempt,
      answer,
      madeLastStroke: false,
      expected: shown,
    };
    this.#attempt = attempt;
    const strokes = attempt.isProven || bot.dryRun ? plan.strokes : plan.strokes.slice(0, 1);
    const made = await makeStrokes(bot, board, strokes, mode, this.options, (stroke) => {
      for (const { x, y } of stroke) shown[y][x] = clears ? "." : mode === "fill" ? "#" : "x";
      bot.showBoard(boardRows(shown.map((row) => row.join(""))));
    });
    attempt.madeLastStroke = plan.finishes && made === plan.strokes.length;
  }

  async #awaitNewClue({ screen }: Bot, board: Board): Promise<false> {
    const same = locator("the same board", async (frame, eyes) => {
      const now = await anyBoard.find(frame, eyes);
      return "cells" in now && asSeen(now) === asSeen(board) ? now : undefined;
    });
    if (await screen.watchFor(gone(same), { timeoutMs: THAW_MS })) return false;
    const why = [...board.rows, ...board.columns].includes(null)
      ? "Some clues stay hidden"
      : "This board has several solutions";
    throw new BotError(
      "ambiguous",
      `${why}, and every cell that is certain is played. Finish it by hand, or allow a guess with --set guess=true.`,
    );
  }
}
