import type { Bot } from "./bot.ts";
import { type Run, scopeOf } from "./scope.ts";

/** Data that lasts for a whole run, across its machines, and that no two runs share. */
export function perRun<T>(make: (bot: Bot) => T): (bot: Bot) => T {
  const kept = new WeakMap<Run, T>();
  return (bot) => {
    const { run } = scopeOf(bot);
    if (!kept.has(run)) kept.set(run, make(bot));
    return kept.get(run) as T;
  };
}
