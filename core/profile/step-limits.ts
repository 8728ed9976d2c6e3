import type { Action } from "../flow/bot.ts";
import { journalKeyOf } from "../flow/chore/gesture-step.ts";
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

/** A machine finds its own way from any screen, so it is left out only once it has played to its end. */
export function machineOnce(action: Action): Action {
  const once: Action = async (bot) => {
    const { journal } = scopeOf(bot);
    const key = journalKeyOf(bot, "machine");
    if (journal?.takeEarlier(key)) return bot.log("Left out a machine, since it was played earlier in this period.");
    await action(bot);
    await journal?.add({ key, step: "a machine", outcome: "made" });
  };
  return describeAs(once, { kind: "wrapper", inner: action });
}
