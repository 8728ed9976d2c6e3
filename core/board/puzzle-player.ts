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
import { advance, hasReached, type Phase, type Result, type Sign } from "./phase.ts";
import { EFFECT_MS } from "./probe.ts";
import type { Attempt, Puzzle, PuzzleMove, Turn } from "./puzzle.ts";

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
  first: { frame: Frame; summary: unknown; gestures: number };
  /** The board before the latest move. */
  before: { frame: Frame; area: Rect };
  /** A full reading has confirmed the last moves. */
  isProved: boolean;
  expectation?: PuzzleMove<Seen>["isBorneOutBy"];
  last?: Acted;
  /** The run's count of gestures when the last turn ended. */
  gestures: number;
}

/** How one round is played. `isLast`: no other board will follow. `isFromMemory`: the reader is not asked. */
export interface Round {
  isLast: boolean;
  isFromMemory?: boolean;
}

/** One run's play of one kind of puzzle. */
export class Player<Seen extends object> {
  wins = 0;
  phase: Phase = "waiting";
  #game: Game<Seen> | undefined;

  constructor(private readonly puzzle: Puzzle<Seen>) {}

  /** Where the board in play was first seen. */
  get firstFrame(): Frame | undefined {
    return this.#game?.first.frame;
  }

  /** The one way in which the phase moves on, and a win or a loss is counted. */
  note(bot: Bot, sign: Sign): Result | undefined {
    const { phase, result } = advance(this.phase, sign);
    const { run } = scopeOf(bot);
    this.phase = phase;
    if (!hasReached(phase, "begun")) this.#game = undefined;
    if (result === "lost") run.emit({ type: "lost", lost: ++run.losses });
    if (result === "won") {
      this.wins++;
      bot.complete();
    }
    return result;
  }

  /** Our last move was all that the board lacked, the game answered it, and the board's place now shows something else. */
  hasMovedOn(frame: Frame): boolean {
    const game = this.#game;
    const wasAnswered = this.phase === "finished" || (this.phase === "finishing" && game?.last?.outcome === "other");
    return game !== undefined && wasAnswered && hasChanged(game.before.frame, frame, "large", game.before.area);
  }

  /** The board in play, by what the attempt knows of it and the reader's reading if there is one. */
  followed(frame: Frame, reading?: Match<Seen>): Match<Seen> | undefined {
    const seen = this.#game?.attempt.follow?.(frame, reading);
    return seen ? (withFields(seen, { frame }) as Match<Seen>) : reading;
  }

  /** One round on the board that shows. Returns whether the board in play is over: won, or found solved. */
  async play(bot: Bot, reading: Match<Seen>, round: Round): Promise<boolean> {
    scopeOf(bot).run.gameBounds.sawGame(reading.frame);
    const known = this.#isOurs(reading) ? this.#game : undefined;
    const first = known && !round.isFromMemory ? (this.followed(reading.frame, reading) ?? reading) : reading;
    const isExpected = known?.expectation?.(first);
    const restMs = isExpected === false ? SUSPECT_REST_MS : (this.puzzle.restMs ?? USUAL_REST_MS);
    const seen = isExpected ? first : await this.#atRest(bot, first, restMs, round, known);
    if (!seen) return false;
    if (!known && this.note(bot, "another board")) return true;
    if (this.phase === "over" && this.puzzle.isSolved(seen)) return true;
    const game = known ?? this.#begin(bot, seen);
    this.#noteProgress(bot, game, seen);
    if (this.puzzle.isSolved(seen)) return this.#conclude(bot, game, seen, round);
    this.#applyLastResult(bot, game, isExpected);
    const turn = await game.attempt.nextTurn(bot, seen, game.last);
    if (turn.isWon) return this.#end(bot, round);
    const mustRest = turn.isSuspect && restMs < SUSPECT_REST_MS;
    if (!mustRest || (await this.#atRest(bot, seen, SUSPECT_REST_MS, round, known)))
      await this.#take(bot, game, turn, seen);
    return false;
  }

  /** A few rounds on a board that the reader has lost, without asking it again, since a failed reading is slow. */
  async playFromMemory(bot: Bot, isLast: boolean): Promise<boolean> {
    for (let round = 0; round < ROUNDS_FROM_MEMORY; round++) {
      const seen = this.followed(await bot.screen.look());
      if (!seen) break;
      if (await this.play(bot, seen, { isLast, isFromMemory: true })) return true;
    }
    return false;
  }

  #isOurs(reading: Match<Seen>): boolean {
    return this.#game?.attempt.continuesIn(reading, hasReached(this.phase, "finishing")) ?? false;
  }

  /** A solved board is won, once the game wants nothing more. */
  async #conclude(bot: Bot, game: Game<Seen>, seen: Match<Seen>, round: Round): Promise<boolean> {
    const turn = await game.attempt.afterSolving?.(bot, seen, game.last);
    if (turn) {
      game.expectation = undefined;
      await this.#take(bot, game, turn, seen);
      // Until the game has shown that it wants more, the moves before were all that it lacked.
      if (!turn.finishes) this.note(bot, "saw the last move land");
      return false;
    }
    return this.#end(bot, round);
  }

  async #end(bot: Bot, { isLast }: Round): Promise<true> {
    const { wins, count } = scopeOf(bot).run;
    const hasPlayed = hasReached(this.phase, "playing");
    if (hasPlayed && (isLast || wins + 1 === count)) await bot.clock.sleep(RECORDING_MS);
    this.note(bot, isLast && !hasPlayed ? "left the board" : "solved board");
    return true;
  }

  /** The same reading, once the board has held still. One that never does, as under twinkling stars, need only agree. */
  async #atRest(
    bot: Bot,
    first: Match<Seen>,
    stillMs: number,
    { isFromMemory }: Round,
    known?: Game<Seen>,
  ): Promise<Match<Seen> | undefined> {
    if (bot.dryRun) return first;
    const { puzzle } = this;
    const { screen } = scopeOf(bot).run;
    const region = puzzle.areaOf(first);
    const frame =
      (await stillFrame(scopeOf(bot).run, { region, stillMs, timeoutMs: LONGEST_REST_WAIT_MS })) ??
      (await screen.look());
    const reading = isFromMemory ? undefined : await screen.find(puzzle.board, frame);
    if (known && reading && !this.#isOurs(reading)) return undefined;
    const again = known ? this.followed(frame, reading) : reading;
    return again && isDeepStrictEqual(puzzle.summaryOf(again), puzzle.summaryOf(first)) ? again : undefined;
  }

  #begin(bot: Bot, seen: Match<Seen>): Game<Seen> {
    const { progress, history } = scopeOf(bot).run;
    const { frame } = seen;
    const { gestures } = history;
    progress.startOver();
    this.note(bot, "began");
    this.#game = {
      attempt: this.puzzle.begin(seen),
      first: { frame, summary: this.puzzle.summaryOf(seen), gestures },
      before: { frame, area: this.puzzle.areaOf(seen) },
      isProved: false,
      gestures,
    };
    return this.#game;
  }

  /** A board that our gestures have changed has been played on, even if only by a probe. */
  #noteProgress(bot: Bot, { first }: Game<Seen>, seen: Match<Seen>): void {
    const { progress, history, gameBounds } = scopeOf(bot).run;
    const summary = this.puzzle.summaryOf(seen);
    if (history.gestures === first.gestures || isDeepStrictEqual(summary, first.summary)) return;
    this.note(bot, "moved");
    gameBounds.playedHere();
    progress.reach(JSON.stringify(summary));
  }

  #applyLastResult(bot: Bot, game: Game<Seen>, isExpected: boolean | undefined): void {
    const { history, pace } = scopeOf(bot).run;
    // Gestures that were not ours dealt with something that came over the board.
    if (isExpected === false || history.gestures !== game.gestures) pace.wasSurprised();
    game.isProved = isExpected ?? game.isProved;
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
    // Only now is the reading believed. One of a board in motion would not show that the finishing move was lost.
    this.note(bot, "still unsolved");
    game.last = await bot.act(watched, { frame, timeoutMs: pace.patience(EFFECT_MS), pointerAwayFrom: area });
    game.gestures = history.gestures;
    const { made, outcome } = game.last;
    if (!made) return;
    this.note(bot, "moved");
    if (turn.finishes && made === turn.moves.length)
      this.note(bot, outcome === "expected" ? "saw the last move land" : "sent the last move");
  }

  #saw(bot: Bot, game: Game<Seen>, { shows, isBorneOutBy, onSeen }: PuzzleMove<Seen>): void {
    onSeen?.();
    if (shows || isBorneOutBy) game.expectation = isBorneOutBy;
    if (!shows) return;
    scopeOf(bot).run.gameBounds.playedHere();
    bot.showBoard(shows);
    scopeOf(bot).run.progress.reach(shows.join("\n"));
  }
}
