import type { Frame } from "../../base/frame.ts";
import { changedShare } from "../../base/frame.ts";
import type { Action, Bot } from "../../machine/bot.ts";
import { swipePath } from "../../machine/chore/steps.ts";
import { describeAs } from "../../machine/outline.ts";
import { perRun } from "../../machine/per-run.ts";
import { Ruts } from "../../machine/ruts.ts";
import { scopeOf } from "../../machine/scope.ts";
import type { State } from "../../machine/state.ts";
import { guarded } from "../../screen/guard/guarded.ts";
import { gone, together } from "../../screen/locator.ts";
import type { Path } from "../yaml.ts";
import { locatorFrom } from "./locators.ts";
import type { RuleData } from "./schema.ts";
import type { ProfileSource } from "./source.ts";

const LEAVE_MS = 5000;
const MOVED_SHARE = 0.01;

/** The screens that swipes and keys have led to since the last win. */
const rutsOf = perRun(() => ({ ruts: new Ruts(), wins: 0 }));

/** Steps such as swipes through a list leave their state showing. They are progress, unless they go round in a circle. */
async function progressIfSomewhereNew(bot: Bot, before: Frame): Promise<void> {
  const after = await bot.screen.waitUntilStill();
  if (changedShare(before, after) <= MOVED_SHARE) return;
  const seen = rutsOf(bot);
  const { wins } = scopeOf(bot).run;
  if (seen.wins !== wins) seen.ruts.clear();
  seen.wins = wins;
  if (seen.ruts.visit("", after) === 1) bot.progress();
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
      if (rule.tap) await (other ? await screen.waitFor(other, { timeoutMs: 3000 }) : match).tap();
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
