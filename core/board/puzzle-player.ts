import { isDeepStrictEqual } from "node:util";
import type { Frame } from "../base/frame.ts";
import type { Rect } from "../base/geometry.ts";
import type { Bot } from "../flow/bot.ts";
import { scopeOf } from "../flow/scope.ts";
import { effectOf } from "../screen/act.ts";
import type { Locator } from "../screen/locator.ts";
import { type Match, withFields } from "../screen/match.ts";
import type { Acted } from "../screen/moves.ts";
import { stillFrame } from "../screen/stillness.ts";
import { hasChanged } from "../vision/changes.ts";
import type { Attempt, Puzzle, PuzzleMove, Turn } from "./puzzle.ts";

/** A move that shows no effect in this time was lost. */
const EFFECT_MS = 1500;
const USUAL_REST_MS = 150;
/** Marks grow into place and finished lines flash. Either can look like a wrong mark, or hide a right one. */
const SUSPECT_REST_MS = 1500;
const LONGEST_REST_WAIT_MS = 3000;
/** A game records a win a moment after its board is solved, and a run that ends may close it. */
const RECORDING_MS = 1200;
const ROUNDS_FROM_MEMORY = 6;

/** The board in play. */
interface Game<Seen> {
  attempt: Attempt<Seen>;
  firstFrame: Frame;
  /** The board before the latest move. */
  before: { frame: Frame; area: Rect };
  hasPlayed: boolean;
  /** The finishing move was sent, whether or not it was seen to land. */
  isFinished: boolean;
  isFinishSeen: boolean;
  /** A full reading has confirmed the last moves. */
  isProved: boolean;
  expectation?: PuzzleMove<Seen>["isBorneOutBy"];
  last?: Acted;
  /** The run's count of gestures when the last turn ended. */
  gestures: number;
}

/** What must be known of the board in play for a win to count. */
export type Evidence = "hasPlayed" | "isFinished" | "isFinishSeen";

/** One run's play of one kind of puzzle. */
export class Player<Seen extends object> {
  wins = 0;
  /** A board has been won or found solved, and no other begun since. */
  isBetweenBoards = false;
  #game: Game<Seen> | undefined;
  #isFromMemory = false;

  constructor(private readonly puzzle: Puzzle<Seen>) {}

  get hasPlayed(): boolean {
    return this.isBetweenBoards || Boolean(this.#game?.hasPlayed);
  }

  get hasBegun(): boolean {
    return this.isBetweenBoards || this.#game !== undefined;
  }

  /** Where the board in play was first seen. */
  get firstFrame(): Frame | undefined {
    return this.#game?.firstFrame;
  }

  countIf(bot: Bot, evidence: Evidence): boolean {
    if (!this.#game?.[evidence]) return false;
    this.#game = undefined;
    this.isBetweenBoards = true;
    this.wins++;
    bot.complete();
    return true;
  }

  /** Our last move was all that the board lacked, the game answered it, and the board's place now shows something else. */
  hasMovedOn(frame: Frame): boolean {
    const game = this.#game;
    if (!game?.isFinished || !(game.isFinishSeen || game.last?.outcome === "other")) return false;
    return hasChanged(game.before.frame, frame, "large", game.before.area);
  }

  /** The board in play, by what the attempt knows of it and the reader's reading if there is one. */
  followed(frame: Frame, reading?: Match<Seen>): Match<Seen> | undefined {
    const seen = this.#game?.attempt.follow?.(frame, reading);
    return seen ? (withFields(seen, { frame }) as Match<Seen>) : reading;
  }

  /**
   * One round on the board that shows. Returns whether the board in play is over: won, or found solved. `isLast`: no
   * other will be played after it.
   */
  async play(bot: Bot, reading: Match<Seen>, isLast: boolean): Promise<boolean> {
    scopeOf(bot).run.gameBounds.sawGame(reading.frame);
    const known = this.#game?.attempt.continuesIn(reading, this.#game.isFinished) ? this.#game : undefined;
    const first = known && !this.#isFromMemory ? (this.followed(reading.frame, reading) ?? reading) : reading;
    const isExpected = known?.expectation?.(first);
    const restMs = isExpected === false ? SUSPECT_REST_MS : (this.puzzle.restMs ?? USUAL_REST_MS);
    const seen = isExpected ? first : await this.#atRest(bot, first, restMs, known);
    if (!seen) return false;
    if (this.puzzle.isSolved(seen)) return this.#conclude(bot, seen, known, isLast);
    // An unsolved board opens again, so another one shows a win that no screen announced: in a challenge, or after a crash.
    if (!known && this.countIf(bot, "isFinished")) return true;
    const game = known ?? this.#begin(bot, seen);
    const { isFinished, isFinishSeen } = game;
    this.#applyLastResult(bot, game, isExpected);
    const turn = await game.attempt.nextTurn(bot, seen, game.last);
    const mustRest = turn.isSuspect && restMs < SUSPECT_REST_MS;
    if (mustRest && !(await this.#atRest(bot, seen, SUSPECT_REST_MS, known))) {
      // The reading was of a board in motion, so it does not show that the finishing move was lost.
      Object.assign(game, { isFinished, isFinishSeen });
      return false;
    }
    await this.#take(bot, game, turn, seen);
    return false;
  }

  /** A few rounds on a board that the reader has lost, without asking it again, since a failed reading is slow. */
  async playFromMemory(bot: Bot, isLast: boolean): Promise<boolean> {
    this.#isFromMemory = true;
    try {
      for (let round = 0; round < ROUNDS_FROM_MEMORY; round++) {
        const seen = this.followed(await bot.screen.look());
        if (!seen) break;
        if (await this.play(bot, seen, isLast)) return true;
      }
      return false;
    } finally {
      this.#isFromMemory = false;
    }
  }

  /** A solved board is won, once the game wants nothing more. */
  async #conclude(bot: Bot, seen: Match<Seen>, known: Game<Seen> | undefined, isLast: boolean): Promise<boolean> {
    if (this.isBetweenBoards || (!known && this.countIf(bot, "isFinished"))) return true;
    const game = known ?? this.#begin(bot, seen);
    const turn = await game.attempt.afterSolving?.(bot, seen, game.last);
    if (turn) {
      game.expectation = undefined;
      await this.#take(bot, game, turn, seen);
      // Until the game has shown that it wants more, the moves before were all that it lacked.
      if (!turn.finishes) {
        game.isFinished = game.hasPlayed;
        game.isFinishSeen = game.hasPlayed;
      }
      return false;
    }
    if (game.hasPlayed) return this.#win(bot, isLast);
    this.#game = undefined;
    this.isBetweenBoards = !isLast;
    return true;
  }

  async #win(bot: Bot, isLast: boolean): Promise<boolean> {
    const { wins, count } = scopeOf(bot).run;
    if (isLast || wins + 1 === count) await bot.clock.sleep(RECORDING_MS);
    return this.countIf(bot, "hasPlayed");
  }

  /** The same reading, once the board has held still. One that never does, as under twinkling stars, need only agree. */
  async #atRest(bot: Bot, first: Match<Seen>, stillMs: number, known?: Game<Seen>): Promise<Match<Seen> | undefined> {
    if (bot.dryRun) return first;
    const { puzzle } = this;
    const { screen } = scopeOf(bot).run;
    const region = puzzle.areaOf(first);
    const frame =
      (await stillFrame(scopeOf(bot).run, { region, stillMs, timeoutMs: LONGEST_REST_WAIT_MS })) ??
      (await screen.look());
    const reading = this.#isFromMemory ? undefined : await screen.find(puzzle.board, frame);
    if (known && reading && !known.attempt.continuesIn(reading, known.isFinished)) return undefined;
    const again = known ? this.followed(frame, reading) : reading;
    return again && isDeepStrictEqual(puzzle.summaryOf(again), puzzle.summaryOf(first)) ? again : undefined;
  }

  #begin(bot: Bot, seen: Match<Seen>): Game<Seen> {
    this.isBetweenBoards = false;
    scopeOf(bot).run.progress.startOver();
    this.#game = {
      attempt: this.puzzle.begin(seen),
      firstFrame: seen.frame,
      before: { frame: seen.frame, area: this.puzzle.areaOf(seen) },
      hasPlayed: false,
      isFinished: false,
      isFinishSeen: false,
      isProved: false,
      gestures: scopeOf(bot).run.history.gestures,
    };
    return this.#game;
  }

  #applyLastResult(bot: Bot, game: Game<Seen>, isExpected: boolean | undefined): void {
    const { history, pace } = scopeOf(bot).run;
    // Gestures that were not ours dealt with something that came over the board.
    if (isExpected === false || history.gestures !== game.gestures) pace.wasSurprised();
    game.isProved = isExpected ?? game.isProved;
    game.isFinished = false;
    game.isFinishSeen = false;
    if (!isExpected) game.expectation = undefined;
  }

  async #take(bot: Bot, game: Game<Seen>, turn: Turn<Seen>, seen: Match<Seen>): Promise<void> {
    const { history, pace } = scopeOf(bot).run;
    const { frame } = seen;
    const area = this.puzzle.areaOf(seen);
    const firstUnread = turn.moves.findIndex((move) => move.isBorneOutBy);
    const mustProve = !game.isProved && !bot.dryRun && firstUnread >= 0;
    const moves = mustProve ? turn.moves.slice(0, firstUnread + 1) : turn.moves;
    const watched = moves.map((move) => ({
      ...move,
      until: (before: Frame) => {
        game.before = { frame: before, area };
        return effectOf({ region: area, ...move }, before) as Locator;
      },
      onSeen: () => this.#saw(bot, game, move),
    }));
    game.last = await bot.act(watched, { frame, timeoutMs: pace.patience(EFFECT_MS), pointerAwayFrom: area });
    const { made } = game.last;
    game.hasPlayed ||= moves.slice(0, made).some((move) => move.shows);
    game.isFinished = Boolean(turn.finishes) && made === turn.moves.length;
    game.isFinishSeen = game.isFinished && game.last.outcome === "expected";
    game.gestures = history.gestures;
  }

  #saw(bot: Bot, game: Game<Seen>, { shows, isBorneOutBy, onSeen }: PuzzleMove<Seen>): void {
    onSeen?.();
    if (!shows) return;
    scopeOf(bot).run.gameBounds.playedHere();
    game.expectation = isBorneOutBy;
    bot.showBoard(shows);
    scopeOf(bot).run.progress.reach(shows.join("\n"));
  }
}
