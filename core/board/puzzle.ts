import type { Frame } from "../base/frame.ts";
import type { Rect } from "../base/geometry.ts";
import type { Bot } from "../flow/bot.ts";
import type { Locator } from "../screen/locator.ts";
import type { Match } from "../screen/match.ts";
import type { Acted, Move } from "../screen/moves.ts";

/** A move in a puzzle. */
export interface PuzzleMove<Seen> extends Move {
  /** The board after it, a string per row, for a person. A move that only prepares the next has none. */
  shows?: string[];
  /**
   * For a move whose `until` sees only that pixels changed: whether a full reading confirms it. The first such move
   * on a board, and after any surprise, is made alone and proved by that reading.
   */
  isBorneOutBy?(seen: Seen): boolean;
}

/** What to do next on a board. */
export interface Turn<Seen> {
  moves: PuzzleMove<Seen>[];
  /** The last move is all that the board lacks. */
  finishes?: boolean;
  /** The reading calls for something rare, such as clearing a mark, so it must hold for longer to be believed. */
  isSuspect?: boolean;
  /** In place of moves: the game says that it is won, though its board does not show that. */
  isWon?: boolean;
}

/** One board in play, with whatever must be remembered of it. */
export interface Attempt<Seen> {
  /** Whether a reading can be of this same board. `isFinished`: the finishing move was sent, and may have been lost. */
  continuesIn(seen: Match<Seen>, isFinished: boolean): boolean;
  /** `last` is how the turn before went. */
  nextTurn(bot: Bot, seen: Match<Seen>, last?: Acted): Turn<Seen> | Promise<Turn<Seen>>;
  /** For a board that is solved: what the game may still want before it counts the win. Undefined: nothing. */
  afterSolving?(bot: Bot, seen: Match<Seen>, last?: Acted): Promise<Turn<Seen> | undefined>;
  /**
   * The board by what play has shown of it, such as how this game draws a mark. It corrects a `reading`, or stands in
   * for one that failed. Undefined if this frame does not show the board.
   */
  follow?(frame: Frame, reading?: Seen): Seen | undefined;
}

/** What is particular to a puzzle game. `puzzleLoop` does the rest. */
export interface Puzzle<Seen extends object> {
  /** Finds a board whose reading the rules confirm. */
  board: Locator<Seen>;
  /** What must hold still for a reading to be believed. */
  areaOf(seen: Match<Seen>): Rect;
  /** For how long. Default 150. */
  restMs?: number;
  /** Plain data. Two readings agree if theirs are deeply equal. */
  summaryOf(seen: Seen): unknown;
  isSolved(seen: Seen): boolean;
  begin(seen: Match<Seen>): Attempt<Seen>;
}
