// A recorded thing is known to be on its page, so a step scrolls to it where more rows have pushed it out of sight.
import { codeOf } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import { isRecorded } from "../../screen/evidence/recorded.ts";
import { type Locator, type Miss, Refusal, Undecided } from "../../screen/locator.ts";
import { scrollUntil } from "../../screen/scroll.ts";
import { DIMMED } from "../../screen/text.ts";
import type { Bot } from "../bot.ts";
import { scopeOf } from "../scope.ts";
import { type PopUps, showsPopUp } from "./pop-ups.ts";
import { awaitReady } from "./readiness.ts";

/** The thing may only be slow to come. */
const ABSENT_MS = 2000;

/** Searches once, by the wheel alone: a drag where there is no list could play a move. Gives whether it did. */
export function revealer(bot: Bot, target: Locator, popUps: PopUps): (frame: Frame, why: Miss) => Promise<boolean> {
  let absentSince: number | undefined;
  let hasSearched = !isRecorded(target) || !bot.input.hasMouse || bot.dryRun;
  return async (frame, why) => {
    const isAbsent = !(
      why instanceof Refusal ||
      why instanceof Undecided ||
      /greyed/.test(why.why) ||
      why.why === DIMMED
    );
    absentSince ??= bot.clock.now();
    if (hasSearched || !isAbsent || bot.clock.now() - absentSince < ABSENT_MS || (await showsPopUp(bot, frame)))
      return false;
    if (await awaitReady(bot)) return true;
    hasSearched = true;
    for (const direction of ["down", "up"] as const) {
      try {
        const options = { direction, by: "wheel", timeoutMs: 0 } as const;
        await scrollUntil(scopeOf(bot).run, target, options, popUps.whileShadedSince(frame));
        break;
      } catch (error) {
        if (codeOf(error) !== "end-of-list") throw error;
      }
    }
    return true;
  };
}
