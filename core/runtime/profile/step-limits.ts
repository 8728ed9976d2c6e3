import type { Action } from "../../machine/bot.ts";
import { describeAs } from "../../machine/outline.ts";
import { scopeOf, within } from "../../machine/scope.ts";
import type { Locator } from "../../screen/locator.ts";

/** Ends an action, but not the run, after so many wins. */
export function untilWins(action: Action, count: number): Action {
  const limited: Action = async (bot) => {
    const { run } = scopeOf(bot);
    const winsBefore = run.wins;
    await run.lifetime.stretch((finish) => {
      const complete = (): void => {
        bot.complete();
        if (run.wins - winsBefore >= count) finish();
      };
      return action({ ...bot, complete, signal: run.lifetime.signal });
    });
  };
  return describeAs(limited, { kind: "wrapper", inner: action });
}

/** Has each machine in a `repeat` with this `until` give way to it at once, and not only when it can go no further. */
export function untilShown(action: Action, until: Locator): Action {
  const limited: Action = (bot) => action(within(bot, { exits: [until, ...scopeOf(bot).exits] }));
  return describeAs(limited, { kind: "wrapper", inner: action });
}
