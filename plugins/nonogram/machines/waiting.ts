import { isDeepStrictEqual } from "node:util";
import { type Bot, BotError, gone, isMiss, type Locator, locator, type Match } from "tapwright";
import type { Board } from "../reader/board.ts";
import { anyBoard, summaryOf } from "./locators.ts";

/** A frozen clue may take this long to thaw. */
const THAW_MS = 5000;
const COVER_MS = 40_000;

function sameAs(board: Board): Locator {
  return locator("the same board", async (frame, eyes) => {
    const now = await anyBoard.find(frame, eyes);
    return !isMiss(now) && isDeepStrictEqual(summaryOf(now), summaryOf(board)) ? now : undefined;
  });
}

/** For a board on which nothing can be played now. If it stays as it is, the run stops. */
export async function awaitChange({ screen }: Bot, board: Match<Board>, isCovered: boolean): Promise<void> {
  const asRead = (await screen.find(anyBoard, board.frame)) ?? board;
  if (await screen.watchFor(gone(sameAs(asRead)), { timeoutMs: isCovered ? COVER_MS : THAW_MS })) return;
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
