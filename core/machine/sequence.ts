import type { Action, Bot } from "./bot.ts";
import { describeAs, outlineOf } from "./outline.ts";

/** Runs an action, and gives its last word: for a sequence, that of its last step. */
export async function lastWordOf(action: Action, bot: Bot): Promise<"done" | undefined> {
  const outline = outlineOf(action);
  if (outline?.kind !== "sequence") return (await action(bot)) === "done" ? "done" : undefined;
  let word: "done" | undefined;
  for (const step of outline.steps) word = await lastWordOf(step, bot);
  return word;
}

/** One after another, whatever each says. A "done" from the last ends a `repeat` of the sequence, but no machine. */
export function sequence(...steps: Action[]): Action {
  const inTurn: Action = async (bot) => {
    for (const step of steps) await step(bot);
  };
  return describeAs(inTurn, { kind: "sequence", steps });
}
