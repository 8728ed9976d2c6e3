import type { Action } from "./bot.ts";
import { describeAs } from "./outline.ts";

/** One after another, whatever each returns. It returns what the last does. */
export function sequence(...steps: Action[]): Action {
  const inOrder: Action = async (bot) => {
    for (const step of steps.slice(0, -1)) await step(bot);
    return steps.at(-1)?.(bot);
  };
  return describeAs(inOrder, { kind: "sequence", steps });
}
