import { BotError } from "../errors.ts";
import type { Locator } from "../screen/locator.ts";
import { type Action, scopeOf } from "./bot.ts";
import { describeAs } from "./outline.ts";
import { DEFAULT_PATIENCE_MS, Watchdog } from "./watchdog.ts";

/** One after another. */
export function sequence(...steps: Action[]): Action {
  return describeAs(
    async (bot) => {
      for (const step of steps) await step(bot);
    },
    { kind: "sequence", steps },
  );
}

export interface RepeatOptions {
  times?: number;
  /** Checked before each round. */
  until?: Locator;
}

/** Again and again, until a limit, or the step returns "done", or the run ends. */
export function repeat(step: Action, { times = Number.POSITIVE_INFINITY, until }: RepeatOptions = {}): Action {
  const note =
    [Number.isFinite(times) && `${times} times`, until && `until ${until.description}`].filter(Boolean).join(", ") ||
    "again";
  return describeAs(
    async (bot) => {
      const { run } = scopeOf(bot);
      const watchdog = new Watchdog(bot.clock, DEFAULT_PATIENCE_MS);
      for (let round = 0; round < times; round++) {
        run.checkTime();
        if (until && (await bot.screen.find(until))) return;
        const { advances, gestures } = run;
        if ((await step(bot)) === "done") return;
        if (run.advances !== advances || run.gestures !== gestures) watchdog.reset();
        else await bot.screen.lookAgain();
        const stuck = watchdog.verdict("repeat");
        if (stuck)
          throw new BotError(
            "stuck",
            `A repeated step keeps ending without a gesture: ${stuck}. Give its final state something to do.`,
          );
      }
    },
    { kind: "repeat", step, note },
  );
}
