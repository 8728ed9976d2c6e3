import { type Bot, BotError, gone, locator, type Match } from "tapwright";
import type { NonogramOptions } from "../options.ts";
import { type Board, gridBox } from "../reader/board.ts";
import { boardRows } from "../reports.ts";
import { Attempt } from "./attempt.ts";
import { Pace } from "./pace.ts";
import { ensureMode, makeStrokes } from "./perform.ts";
import { type Plan, planFor } from "./plan.ts";
import { anyBoard } from "./sights.ts";

/** A frozen clue may take this long to thaw. */
const THAW_MS = 5000;
/** How long the board must have rested to be believed: when it is new, and when it is not as expected. */
const REST_MS = { fresh: 150, surprising: 1500 };

const asSeen = ({ rows, columns, cells }: Board): string => JSON.stringify([rows, columns, cells]);

function ignoreTimeout(error: unknown): undefined {
  if (error instanceof BotError && error.code === "timeout") return undefined;
  throw error;
}

/** Plays boards, and counts each win once, whichever screen first shows it. */
export class Player {
  /** Boards won in this run. */
  wins = 0;
  #attempt: Attempt | undefined;
  readonly #pace: Pace;

  constructor(private readonly options: NonogramOptions) {
    this.#pace = new Pace(options.stepMs);
  }

  /** A won screen shows. It is our win only if we played the board. */
  won(bot: Bot): void {
    if (!this.#attempt) return;
    this.#attempt = undefined;
    this.wins++;
    bot.complete();
  }

  /** One round of read, prove, act and verify. Returns whether the board is solved. */
  async play(bot: Bot, board: Match<Board>): Promise<boolean> {
    const plan = planFor(board, this.options);
    if (plan.kind === "ambiguous") return this.#awaitNewClue(bot, board);
    const known = this.#attempt?.hasAnswer(plan.answer) ? this.#attempt : undefined;
    if (!(await this.#isBelievable(bot, board, plan, known))) return false;
    if (known) this.#pace.learnFrom(board);
    // An unsolved board opens again, so another one shows a win that no screen told of: in a challenge, or after a crash.
    else if (this.#attempt?.madeLastStroke) this.won(bot);
    this.#attempt = known;
    bot.showBoard(boardRows(board.cells));
    if (plan.kind === "strokes") await this.#advance(bot, board, plan);
    else this.won(bot);
    return plan.kind === "solved";
  }

  /** Marks grow into place and finished lines flash. Either can look like a wrong mark, or hide a right one. */
  async #isBelievable({ screen, dryRun }: Bot, board: Match<Board>, plan: Plan, known?: Attempt): Promise<boolean> {
    const isSurprising = known?.isAsExpected(board) === false || (plan.kind === "strokes" && plan.clears);
    if (dryRun || (known && !isSurprising)) return true;
    const rested = await screen
      .waitUntilStill({
        region: gridBox(board.lattice),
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
    const { controls } = this.options;
    if (this.#attempt?.read(board, answer)) bot.progress();
    if (controls === "switch" && !(await ensureMode(bot, board, mode))) return;
    if (controls === "touch" && mode === "cross") {
      throw new BotError(
        "wrong-cross",
        "A cell that must be filled is crossed, and with controls: touch the bot cannot clear it. Clear it, then run again.",
      );
    }
    this.#attempt ??= new Attempt(board, answer);
    const attempt = this.#attempt;
    const strokes = attempt.isProven || bot.dryRun ? plan.strokes : plan.strokes.slice(0, 1);
    const made = await makeStrokes(bot, board, strokes, {
      stepMs: this.#pace.stepMs,
      button: controls === "buttons" && mode === "cross" ? "right" : undefined,
      onLanded(stroke) {
        if (attempt.landed(stroke, clears ? "." : mode === "fill" ? "#" : "x")) bot.progress();
        bot.showBoard(boardRows(attempt.expected));
      },
    });
    this.#pace.swiped(strokes.slice(0, made));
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
