import type { Frame } from "../base/frame.ts";
import type { Rect } from "../base/geometry.ts";
import type { Bot } from "../flow/bot.ts";
import { scopeOf } from "../flow/scope.ts";
import type { Move } from "../screen/moves.ts";
import { stillFrame } from "../screen/stillness.ts";

/** A move that shows no effect in this time was lost. */
export const EFFECT_MS = 1500;
const REST_MS = 350;

/**
 * Makes a move once, to find out what the game does with it, and gives the screen once `area` is at rest. Undefined if
 * the screen moved first, so that the move was not made.
 */
export async function probe(bot: Bot, move: Move, area: Rect): Promise<Frame | undefined> {
  const { outcome } = await bot.act([{ ...move, retry: false }], { timeoutMs: EFFECT_MS, pointerAwayFrom: area });
  if (outcome === "moved") return undefined;
  const rested = await stillFrame(scopeOf(bot).run, { region: area, stillMs: REST_MS, timeoutMs: EFFECT_MS });
  return rested ?? bot.screen.look();
}
