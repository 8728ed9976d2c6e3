import {
  type Attempt,
  type Bot,
  BotError,
  gone,
  isMiss,
  type Locator,
  locator,
  type Match,
  type Turn,
  tap,
} from "tapwright";
import type { NonogramOptions } from "../options.ts";
import type { Board } from "../reader/board.ts";
import { type Mode, readSwitch } from "../reader/switch.ts";
import { strokeMoves } from "./moves.ts";
import type { Plan } from "./plan.ts";
import { anyBoard, summaryOf } from "./sights.ts";

/** A frozen clue may take this long to thaw. */
const THAW_MS = 5000;
const COVER_MS = 40_000;
const SWITCH_MS = 3000;
const MARKS = { fill: "#", cross: "x" };

function canBeSame(a: string[], b: string[]): boolean {
  const agree = (ours: string, theirs: string): boolean =>
    ours.length === theirs.length &&
    [...ours].every((cell, x) => cell === theirs[x] || [cell, theirs[x]].includes("?"));
  return a.length === b.length && a.every((row, y) => agree(row, b[y]));
}

function switchOn(board: Board, modes: Mode[]): Locator {
  const advice = "a game without one needs the option controls: touch";
  return locator(`the fill/cross switch on ${modes.join(" or ")} (${advice})`, (frame) => {
    const mode = readSwitch(frame, board)?.mode;
    return mode && modes.includes(mode) ? {} : undefined;
  });
}

async function awaitChange({ screen }: Bot, board: Board, isCovered: boolean): Promise<void> {
  const same = locator("the same board", async (frame, eyes) => {
    const now = await anyBoard.find(frame, eyes);
    return !isMiss(now) && summaryOf(now) === summaryOf(board) ? now : undefined;
  });
  if (await screen.watchFor(gone(same), { timeoutMs: isCovered ? COVER_MS : THAW_MS })) return;
  if (isCovered)
    throw new BotError(
      "doubtful",
      "Something covers the cells that are left to fill. Move it aside, or finish the board by hand.",
    );
  const isHidden = [...board.rows, ...board.columns].includes(null);
  const why = isHidden ? "Some clues stay hidden" : "This board has several solutions";
  throw new BotError(
    "ambiguous",
    `${why}, and every cell that is certain is played. Finish it by hand, or allow a guess with --set guess=true.`,
  );
}

/** The board in play, known by its answer as far as that is proven. */
export class BoardAttempt implements Attempt<Board> {
  #answer: string[] | undefined;

  constructor(
    private readonly planOf: (board: Board) => Plan,
    private readonly options: NonogramOptions,
  ) {}

  continuesIn(board: Board): boolean {
    const plan = this.planOf(board);
    return plan.kind === "ambiguous" || !this.#answer || canBeSame(this.#answer, plan.answer);
  }

  async nextTurn(bot: Bot, board: Match<Board>): Promise<Turn<Board>> {
    const plan = this.planOf(board);
    if (plan.kind !== "strokes") {
      await awaitChange(bot, board, plan.kind === "covered");
      return { moves: [] };
    }
    const { mode, clears, strokes, finishes } = plan;
    const { controls, stepMs } = this.options;
    this.#answer = plan.answer;
    if (controls === "touch" && mode === "cross")
      throw new BotError(
        "wrong-cross",
        "A cell that must be filled is crossed, and with controls: touch the bot cannot clear it. Clear it, then run again.",
      );
    const switching = controls === "switch" && (await this.#switchTo(bot, board, mode));
    if (switching) return { ...switching, isSuspect: clears };
    const button = controls === "buttons" && mode === "cross" ? "right" : undefined;
    const moves = strokeMoves(board, strokes, { mark: clears ? "." : MARKS[mode], stepMs, button });
    return { moves, finishes, isSuspect: clears };
  }

  /** Undefined if the game is in that mode already. */
  async #switchTo({ screen }: Bot, board: Match<Board>, mode: Mode): Promise<Turn<Board> | undefined> {
    const found = readSwitch(board.frame, board);
    if (found?.mode === mode) return undefined;
    if (found?.mode) return { moves: [{ gestures: [tap(found[mode])], until: switchOn(board, [mode]), retry: false }] };
    await screen.waitFor(switchOn(board, ["fill", "cross"]), { timeoutMs: SWITCH_MS });
    return { moves: [] };
  }
}
