import type { Rect } from "../base/geometry.ts";
import { guarded, isUnder } from "../screen/guard/guarded.ts";
import { approved } from "../screen/guard/territory.ts";
import { isMiss, type Locator, locator } from "../screen/locator.ts";
import { type Match, withFields } from "../screen/match.ts";
import type { Acted } from "../screen/moves.ts";
import type { Bot } from "./bot.ts";
import { perRun } from "./per-run.ts";
import type { Attempt, Puzzle, PuzzleMove, Turn } from "./puzzle.ts";
import { scopeOf } from "./scope.ts";
import { type State, state } from "./state.ts";

/** The way on from a won screen. */
interface Onward {
  box: Rect;
  /** It is centred under the heading. */
  isCentred: boolean;
}

/** Read, prove, act and verify, with each win counted once, whichever screen first shows it. */
export interface PuzzleLoop<Seen extends object> {
  /** A state that plays each board that shows. `next` names the states that may follow one. */
  eachBoard<const Name extends string>(next: readonly Name[]): State<Seen, NoInfer<Name>>;
  /** The states of a machine that plays one board and ends: `name` for the board, and "won" for that screen. */
  oneBoard(name: string, wonScreen: Locator): Record<string, State>;
  /**
   * A state for a screen whose `heading` says that a board was won. It counts the win, and taps `onward` if the guard
   * allows. It is believed after a board that we played, or before any if the button is centred under the heading.
   */
  wonScreen<const Name extends string>(
    heading: Locator<{ box: Rect }>,
    onward: Locator<{ box: Rect }>,
    next: readonly Name[],
  ): State<Onward, NoInfer<Name>>;
  /** Whether a won screen could be ours: no board has been begun and left unplayed. */
  mayHaveWon(bot: Bot): boolean;
  /** A screen says that a board was won. It counts if this run played that board. */
  won(bot: Bot): void;
  /** The game has moved on without saying so. It counts if our last move was all that the board lacked, and was seen. */
  movedOn(bot: Bot): void;
  /** How many boards this run has won. */
  wins(bot: Bot): number;
}

/** A move that shows no effect in this time was lost. */
const EFFECT_MS = 1500;
const USUAL_REST_MS = 150;
/** Marks grow into place and finished lines flash. Either can look like a wrong mark, or hide a right one. */
const SUSPECT_REST_MS = 1500;
const LONGEST_REST_WAIT_MS = 3000;

/** The board in play. */
interface Game<Seen> {
  attempt: Attempt<Seen>;
  hasPlayed: boolean;
  /** The finishing move was sent, whether or not it was seen to land. */
  isFinished: boolean;
  isFinishSeen: boolean;
  /** A full reading has borne out the last moves. */
  isProved: boolean;
  reached: Set<string>;
  expectation?: PuzzleMove<Seen>["isBorneOutBy"];
  last?: Acted;
  /** The run's count of gestures when the last turn ended. */
  gestures: number;
}

/** One run's play of one kind of puzzle. */
class Player<Seen extends object> {
  wins = 0;
  /** A win has been counted, and no board begun since. */
  isBetweenBoards = false;
  #game: Game<Seen> | undefined;

  constructor(private readonly puzzle: Puzzle<Seen>) {}

  get hasPlayed(): boolean {
    return this.isBetweenBoards || Boolean(this.#game?.hasPlayed);
  }

  get hasBegun(): boolean {
    return this.isBetweenBoards || this.#game !== undefined;
  }

  countIf(bot: Bot, evidence: "hasPlayed" | "isFinished" | "isFinishSeen"): boolean {
    if (!this.#game?.[evidence]) return false;
    this.#game = undefined;
    this.isBetweenBoards = true;
    this.wins++;
    bot.complete();
    return true;
  }

  /** One round on the board that shows. Returns whether the board in play is over: won, or found solved. */
  async play(bot: Bot, sighted: Match<Seen>): Promise<boolean> {
    scopeOf(bot).run.territory.sawGame(sighted.frame);
    const known = this.#game?.attempt.continuesIn(sighted, this.#game.isFinished) ? this.#game : undefined;
    const isExpected = known?.expectation?.(sighted);
    const usualRestMs = this.puzzle.restMs ?? USUAL_REST_MS;
    const restMs = isExpected === false ? SUSPECT_REST_MS : usualRestMs;
    const seen = isExpected ? sighted : await this.#atRest(bot, sighted, restMs);
    if (!seen) return false;
    if (this.puzzle.isSolved(seen)) {
      this.countIf(bot, known ? "hasPlayed" : "isFinished");
      return true;
    }
    // An unsolved board opens again, so another one shows a win that no screen told of: in a challenge, or after a crash.
    if (!known && this.countIf(bot, "isFinished")) return true;
    const game = known ?? this.#begin(bot, seen);
    this.#takeStock(bot, game, isExpected);
    const turn = await game.attempt.nextTurn(bot, seen, game.last);
    if (turn.isSuspect && restMs < SUSPECT_REST_MS && !(await this.#atRest(bot, seen, SUSPECT_REST_MS))) return false;
    await this.#take(bot, game, turn, seen);
    return turn.finishes === "proved" && this.countIf(bot, "isFinishSeen");
  }

  /** The same reading, once the board has held still. One that never does, as under twinkling stars, need only agree. */
  async #atRest(bot: Bot, sighted: Match<Seen>, stillMs: number): Promise<Match<Seen> | undefined> {
    if (bot.dryRun) return sighted;
    const { puzzle } = this;
    const { screen } = scopeOf(bot).run;
    const region = puzzle.areaOf(sighted);
    const rested = await screen.watchForRest({ region, stillMs, timeoutMs: LONGEST_REST_WAIT_MS });
    const again = await screen.find(puzzle.board, rested);
    return again && puzzle.summaryOf(again) === puzzle.summaryOf(sighted) ? again : undefined;
  }

  #begin(bot: Bot, seen: Seen): Game<Seen> {
    this.isBetweenBoards = false;
    this.#game = {
      attempt: this.puzzle.begin(seen),
      hasPlayed: false,
      isFinished: false,
      isFinishSeen: false,
      isProved: false,
      reached: new Set(),
      gestures: scopeOf(bot).run.history.gestures,
    };
    return this.#game;
  }

  #takeStock(bot: Bot, game: Game<Seen>, isExpected: boolean | undefined): void {
    const { history, pace } = scopeOf(bot).run;
    // Gestures that were not ours dealt with something that came over the board.
    if (isExpected === false || history.gestures !== game.gestures) pace.wasSurprised();
    game.isProved = isExpected ?? game.isProved;
    game.isFinished = false;
    game.isFinishSeen = false;
    if (!isExpected) game.expectation = undefined;
  }

  async #take(bot: Bot, game: Game<Seen>, turn: Turn<Seen>, { frame }: Match<Seen>): Promise<void> {
    const { history, pace } = scopeOf(bot).run;
    const firstUnread = turn.moves.findIndex((move) => move.isBorneOutBy);
    const mustProve = !game.isProved && !bot.dryRun && firstUnread >= 0;
    const moves = mustProve ? turn.moves.slice(0, firstUnread + 1) : turn.moves;
    const watched = moves.map((move) => ({ ...move, onSeen: () => this.#saw(bot, game, move) }));
    game.last = await bot.act(watched, { frame, timeoutMs: pace.patience(EFFECT_MS) });
    const { made } = game.last;
    game.hasPlayed ||= moves.slice(0, made).some((move) => move.shows);
    game.isFinished = Boolean(turn.finishes) && made === turn.moves.length;
    game.isFinishSeen = game.isFinished && game.last.outcome === "expected";
    game.gestures = history.gestures;
  }

  #saw(bot: Bot, game: Game<Seen>, { shows, isBorneOutBy, onSeen }: PuzzleMove<Seen>): void {
    onSeen?.();
    if (!shows) return;
    scopeOf(bot).run.territory.playedHere();
    game.expectation = isBorneOutBy;
    bot.showBoard(shows);
    // A cell that is filled and cleared by turns must not keep a run going for ever.
    const board = shows.join("\n");
    if (!game.reached.has(board)) bot.progress();
    game.reached.add(board);
  }
}

/** A board in another app, such as a picture in a gallery, is not to be played. */
function inOurGame<Seen extends object>(board: Locator<Seen>): Locator<Seen> {
  return locator(board.description, async (frame, eyes) => {
    const found = await board.find(frame, eyes);
    return isMiss(found) ? found : approved(found);
  });
}

function announced(heading: Locator<{ box: Rect }>, onward: Locator<{ box: Rect }>): Locator<Onward> {
  return locator(`${onward.description} with ${heading.description}`, async (frame, eyes) => {
    const title = await heading.find(frame, eyes);
    if (isMiss(title)) return title;
    const button = await onward.find(frame, eyes);
    return isMiss(button) ? button : withFields(button, { isCentred: isUnder(frame, button.box, title.box) });
  });
}

/** The loop that every puzzle bot plays by. It keeps nothing between runs, so one may serve many. */
export function puzzleLoop<Seen extends object>(puzzle: Puzzle<Seen>): PuzzleLoop<Seen> {
  const playerOf = perRun(() => new Player(puzzle));
  const won = (bot: Bot): void => void playerOf(bot).countIf(bot, "hasPlayed");
  const board = inOurGame(puzzle.board);
  return {
    eachBoard: (next) => ({
      when: board,
      verifies: true,
      next,
      do: async (bot) => void (await playerOf(bot).play(bot, bot.match)),
    }),
    // What is left on screen of a win that was counted is not the next board's.
    oneBoard: (name, wonScreen) => ({
      [name]: state({
        when: board,
        onlyIf: (bot) => !playerOf(bot).isBetweenBoards || !puzzle.isSolved(bot.match),
        verifies: true,
        next: ["won"],
        do: async (bot) => ((await playerOf(bot).play(bot, bot.match)) ? "done" : undefined),
      }),
      won: { when: wonScreen, onlyIf: (bot) => !playerOf(bot).isBetweenBoards, final: true, do: won },
    }),
    wonScreen: (heading, onward, next) => ({
      when: guarded(announced(heading, onward)),
      onlyIf: (bot) => playerOf(bot).hasPlayed || (!playerOf(bot).hasBegun && bot.match.isCentred),
      next,
      do(bot) {
        playerOf(bot).countIf(bot, "isFinished");
        return bot.match.tap();
      },
    }),
    mayHaveWon: (bot) => playerOf(bot).hasPlayed || !playerOf(bot).hasBegun,
    won,
    movedOn: (bot) => void playerOf(bot).countIf(bot, "isFinishSeen"),
    wins: (bot) => playerOf(bot).wins,
  };
}
