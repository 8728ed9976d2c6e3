import type { Bot } from "../flow/bot.ts";
import { scopeOf } from "../flow/scope.ts";
import { changedBounds } from "../vision/changes.ts";

/** A little over a second, so that each wait has a tick in it. */
const TICK_MS = 1100;
const TICKS = 2;
/** Of the screen's shorter side. A win's confetti or banner changes more. */
const LARGEST_TICK = 0.15;

/** Watches for two seconds. A game whose clock still runs does not count its board as finished. */
export async function isClockRunning(bot: Bot): Promise<boolean> {
  const { screen, clock } = scopeOf(bot).run;
  let before = await screen.look();
  for (let tick = 0; tick < TICKS; tick++) {
    await clock.sleep(TICK_MS);
    const after = await screen.look();
    const { width, height } = after;
    const change = width === before.width && changedBounds(before, after, { x: 0, y: 0, width, height });
    if (!change || Math.max(change.width, change.height) > Math.min(width, height) * LARGEST_TICK) return false;
    before = after;
  }
  return true;
}
