import { pixelsOf } from "../base/frame.ts";
import type { Rect } from "../base/geometry.ts";
import type { Bot } from "../flow/bot.ts";
import { perRun } from "../flow/per-run.ts";
import { type State, state } from "../flow/state.ts";
import { approved } from "../screen/guard/game-bounds.ts";
import { guarded, isUnder } from "../screen/guard/guarded.ts";
import { either, isMiss, type Locator, locator } from "../screen/locator.ts";
import { withFields } from "../screen/match.ts";
import { text } from "../screen/text.ts";
import { isCentred } from "../vision/panels.ts";
import { hasReached, type Sign } from "./phase.ts";
import type { Puzzle } from "./puzzle.ts";
import { Player } from "./puzzle-player.ts";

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
  /**
   * For a machine with `eachBoard`, in a game whose screens are not known beforehand: states that play on while only
   * the attempt can rebuild the board, count a win when the game moves on, and then tap `onward` if the guard allows.
   */
  betweenBoards(onward: Locator<{ box: Rect }>): Record<string, State<object, never>>;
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
  /** A screen says that a board was lost. It counts if this run played that board. */
  lost(bot: Bot): void;
  /** The game has moved on without saying so. It counts if our last move was all that the board lacked, and was seen. */
  movedOn(bot: Bot): void;
  /** How many boards this run has won. */
  wins(bot: Bot): number;
}

/** Longer than a last pour or a finished line's flash, after which a board that is still in play shows again. */
const RETURN_MS = 3000;
/** Shorter than any pop-up is waited on, since a win's own dialog may offer to quit. */
const GLIMPSE_MS = 100;

const winningWords = text(/\b(congratulations|you (have )?(solved|won|win)|puzzle (solved|completed?))\b|^solved!/i);

/** A hung app shows one colour. */
const anyScreen = locator("any screen but a blank one", (frame) => {
  const pixels = pixelsOf(frame);
  return pixels.some((pixel) => pixel !== pixels[0]) ? {} : undefined;
});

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
  const noting =
    (sign: Sign) =>
    (bot: Bot): void => {
      playerOf(bot).note(bot, sign);
    };
  const isOver = (bot: Bot): boolean => playerOf(bot).phase === "over";
  const hasPlayed = (bot: Bot): boolean => isOver(bot) || hasReached(playerOf(bot).phase, "playing");
  const won = noting("won screen");
  const board = inOurGame(puzzle.board);
  // What is left on screen of a win that was counted is not the next board's.
  const isInPlay = (bot: Bot & { match: Seen }): boolean => !isOver(bot) || !puzzle.isSolved(bot.match);
  const fromMemory = (isOnlyBoard: boolean): State<object, never> => ({
    when: inOurGame(anyScreen),
    onlyIf: (bot) => playerOf(bot).followed(bot.match.frame) !== undefined,
    afterMs: GLIMPSE_MS,
    verifies: true,
    do: async (bot) => ((await playerOf(bot).playFromMemory(bot, isOnlyBoard)) && isOnlyBoard ? "done" : undefined),
  });
  const movingOn: State<object, never> = {
    when: inOurGame(anyScreen),
    onlyIf: (bot) => playerOf(bot).hasMovedOn(bot.match.frame),
  };
  return {
    eachBoard: (next) => ({
      when: board,
      onlyIf: isInPlay,
      verifies: true,
      next,
      async do(bot) {
        await playerOf(bot).play(bot, bot.match, { isLast: false });
      },
    }),
    betweenBoards: (onward) => ({
      "board from memory": fromMemory(false),
      "moved on": { ...movingOn, afterMs: RETURN_MS, do: noting("board gone") },
      onward: state({
        when: guarded(onward),
        onlyIf: (bot) => isOver(bot) && isCentred(bot.match.frame, bot.match.box),
        afterMs: GLIMPSE_MS,
        do: ({ match }) => match.tap(),
      }) as State<object, never>,
    }),
    oneBoard: (name, wonScreen) => ({
      [name]: state({
        when: board,
        onlyIf: isInPlay,
        verifies: true,
        next: ["won"],
        do: async (bot) => ((await playerOf(bot).play(bot, bot.match, { isLast: true })) ? "done" : undefined),
      }),
      "board from memory": fromMemory(true),
      "moved on": {
        ...movingOn,
        afterMs: GLIMPSE_MS,
        async do(bot) {
          const player = playerOf(bot);
          const remembered = locator("the board", (frame) => player.followed(frame));
          if (await bot.screen.watchFor(either(board, remembered), { timeoutMs: RETURN_MS })) return undefined;
          return player.note(bot, "board gone") ? "done" : undefined;
        },
      },
      won: {
        when: either(wonScreen, winningWords),
        onlyIf: (bot) => !isOver(bot),
        async do(bot) {
          const { firstFrame } = playerOf(bot);
          // Words that stood beside the unsolved board tell nothing.
          if (firstFrame && (await bot.screen.find(either(wonScreen, winningWords), firstFrame))) return undefined;
          won(bot);
          return "done";
        },
      },
    }),
    wonScreen: (heading, onward, next) => ({
      when: guarded(announced(heading, onward)),
      onlyIf: (bot) => hasPlayed(bot) || (playerOf(bot).phase === "waiting" && bot.match.isCentred),
      next,
      do(bot) {
        playerOf(bot).note(bot, "winning heading");
        return bot.match.tap();
      },
    }),
    mayHaveWon: (bot) => playerOf(bot).phase !== "begun",
    won,
    lost: noting("lost screen"),
    movedOn: noting("menu"),
    wins: (bot) => playerOf(bot).wins,
  };
}
