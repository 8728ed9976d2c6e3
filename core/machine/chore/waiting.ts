import { codeOf, Finished } from "../../base/errors.ts";
import type { Locator, Miss } from "../../screen/locator.ts";
import type { Match } from "../../screen/match.ts";
import type { Bot } from "../bot.ts";
import { machineOf } from "../machine.ts";
import { scopeOf } from "../scope.ts";
import type { State } from "../state.ts";

/** Waits as a machine does, so that interrupts are dealt with meanwhile. Gives the last miss if it does not come. */
export async function awaitInChore<T extends object>(
  bot: Bot,
  wanted: Locator<T>,
  timeoutMs: number,
): Promise<Match<T> | Miss> {
  const seen: Match<T>[] = [];
  const arrival: State<T> = {
    when: wanted,
    final: true,
    do({ match }) {
      seen.push(match);
    },
  };
  try {
    await machineOf("steps", [[wanted.description, arrival]], { patienceMs: timeoutMs })(bot);
  } catch (error) {
    if (codeOf(error) !== "stuck") throw error;
    // A slow reading may have used up the wait on one early frame.
    return scopeOf(bot).run.screen.poll(wanted, { timeoutMs: 0 });
  }
  if (!seen.length) throw new Finished("An interrupt ended the steps.");
  return seen[0];
}
