import type { Action } from "../flow/bot.ts";
import { describeAs } from "../flow/outline.ts";
import { scopeOf } from "../flow/scope.ts";

/** Ends an action, but not the run, after so many wins. */
export function untilWins(action: Action, count: number): Action {
  const limited: Action = async (bot) => {
    const { run } = scopeOf(bot);
    const winsBefore = run.wins;
    await run.lifetime.cancelScope((finish) => {
      const complete = (): void => {
        bot.complete();
        if (run.wins - winsBefore >= count) finish();
      };
      return action({ ...bot, complete, signal: run.lifetime.signal });
    });
  };
  return describeAs(limited, { kind: "wrapper", inner: action });
}
