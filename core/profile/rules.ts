import type { Frame } from "../base/frame.ts";
import type { Action, Bot } from "../flow/bot.ts";
import { swipePath } from "../flow/chore/steps.ts";
import { describeAs } from "../flow/outline.ts";
import { scopeOf } from "../flow/scope.ts";
import type { State } from "../flow/state.ts";
import { guarded } from "../screen/guard/guarded.ts";
import { gone, together } from "../screen/locator.ts";
import { hasChanged } from "../vision/changes.ts";
import { locatorFrom } from "./locators.ts";
import type { RuleData } from "./schema.ts";
import type { ProfileSource } from "./source.ts";
import type { Path } from "./yaml.ts";

const LEAVE_MS = 5000;

/** Steps such as swipes through a list leave their state showing. They are progress, unless they go round in a circle. */
async function progressIfSomewhereNew(bot: Bot, before: Frame): Promise<void> {
  const after = await bot.screen.waitUntilStill();
  if (hasChanged(before, after, "clear")) scopeOf(bot).run.progress.reach(after);
}

/** A state that a profile declares. `machineNamed` finds what `run` names. */
export function stateFrom(
  source: ProfileSource,
  rule: RuleData,
  path: Path,
  machineNamed: (name: string, path: Path) => Action,
): State {
  const seen = locatorFrom(source, rule.when, [...path, "when"]);
  const named = typeof rule.tap === "object" ? locatorFrom(source, rule.tap, [...path, "tap"]) : undefined;
  const other = rule.guard && named ? guarded(named) : named;
  const when = rule.guard ? together(other ?? guarded(seen), seen) : seen;
  const nested = rule.run === undefined ? undefined : machineNamed(rule.run, [...path, "run"]);
  const key = rule.key?.toString();
  const acts = rule.tap || rule.swipe || key;
  const made: State = {
    when,
    final: rule.finish,
    async do(bot) {
      const { screen, input, match } = bot;
      if (rule.tap) await (other ? await screen.waitFor(other, { timeoutMs: 3000 }) : match).tap(rule);
      if (rule.swipe) await input.drag(swipePath(rule.swipe, match.frame));
      if (key) await input.press(key);
      await nested?.(bot);
      // A win counts once: when its screen has been left, unless the machine ends here anyway.
      if (rule.complete && (acts || !rule.finish)) await screen.waitFor(gone(seen), { timeoutMs: LEAVE_MS });
      if (rule.complete) bot.complete();
      else if (rule.swipe || key) await progressIfSomewhereNew(bot, match.frame);
    },
  };
  return nested ? { ...made, do: describeAs(made.do as Action, { kind: "wrapper", inner: nested }) } : made;
}
