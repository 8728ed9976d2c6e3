import { BotError } from "../base/errors.ts";
import type { Action, Bot } from "../flow/bot.ts";
import {
  COMPARISON_NAMES,
  type Condition,
  type Limit,
  whileAbsent,
  whileNumber,
  whileShowing,
} from "../flow/chore/condition.ts";
import { adviceOnPopUp } from "../flow/chore/pop-ups.ts";
import { StepFailure } from "../flow/chore/step-failure.ts";
import { step as plain, type StepOptions } from "../flow/chore/steps.ts";
import { describeAs } from "../flow/outline.ts";
import { rounds } from "../flow/repeat.ts";
import { scopeOf, within } from "../flow/scope.ts";
import { sequence } from "../flow/sequence.ts";
import { type LocatorSource, locatorFrom, numberFrom, targetFrom } from "./locators.ts";
import { type ConditionData, type StepData, verbOf } from "./step-schema.ts";
import type { Path } from "./yaml.ts";

function optionsOf(source: LocatorSource, step: StepData, path: Path): StepOptions {
  const { expect, seconds, optional, retry, greyed, spendRealMoney, watchAdvert } = step;
  return {
    expect: expect === undefined || expect === false ? expect : locatorFrom(source, expect, [...path, "expect"]),
    timeoutMs: seconds && seconds * 1000,
    optional,
    retry,
    greyed,
    spendRealMoney,
    watchAdvert,
  };
}

/** The one thing that a plain step does. */
export function gestureFrom(source: LocatorSource, step: StepData, path: Path): Action {
  const options = optionsOf(source, step, path);
  const located = (key: keyof StepData) => targetFrom(source, step[key] as string, [...path, key]);
  for (const verb of ["tap", "longPress", "rightClick", "waitFor"] as const)
    if (step[verb] !== undefined) return plain[verb](located(verb), options);
  const { drag } = step;
  if (drag) {
    const [from, to] = (["from", "to"] as const).map((end) => targetFrom(source, drag[end], [...path, "drag", end]));
    return plain.drag(from, to, options);
  }
  if (step.swipe) return plain.swipe(step.swipe, options);
  if (step.key !== undefined) return plain.key(String(step.key), options);
  if (step.type !== undefined) return plain.type(source.phrases(step.type, [...path, "type"])[0], options);
  const list =
    step.in && ("width" in step.in ? { region: step.in } : { in: locatorFrom(source, step.in, [...path, "in"]) });
  return plain.scrollUntil(located("scrollUntil"), { ...options, ...list, direction: step.direction, by: step.by });
}

function conditionFrom(
  source: LocatorSource,
  data: ConditionData | string | number,
  path: Path,
  options: StepOptions,
): Condition {
  if (typeof data !== "object") return whileShowing(locatorFrom(source, data, path), options);
  if (data.not !== undefined) return whileAbsent(targetFrom(source, data.not, [...path, "not"]), options);
  if (!data.number) return whileShowing(targetFrom(source, data, path), options);
  const limits: Limit[] = [];
  for (const name of COMPARISON_NAMES) {
    const limit = data[name];
    if (typeof limit === "number") limits.push([name, limit]);
    else if (limit) limits.push([name, numberFrom(source, limit.number, [...path, name, "number"])]);
  }
  return whileNumber(numberFrom(source, data.number, [...path, "number"]), limits, options);
}

/** A step's action under its `if`, `repeat` and `until`. The condition is asked before each round. */
export function inRounds(source: LocatorSource, step: StepData, path: Path, action: Action): Action {
  const holds =
    step.if === undefined ? undefined : conditionFrom(source, step.if, [...path, "if"], optionsOf(source, step, path));
  const until = step.until === undefined ? undefined : locatorFrom(source, step.until, [...path, "until"]);
  const inOrder = (round: Action): Action => {
    if (!step.repeat && !until) return round;
    // Once an optional step finds nothing, more rounds would find nothing either.
    const untilAbsent: Action = async (bot) => ((await isMade(bot, round)) ? undefined : "done");
    return rounds(
      step.optional ? untilAbsent : round,
      { times: step.repeat === true ? undefined : step.repeat, until },
      "at once",
    );
  };
  if (!holds) return inOrder(action);
  const conditional: Action = async (bot) => {
    let isAgain = false;
    const round: Action = async (inner) => {
      if (!(await holds(inner, isAgain))) return "done";
      isAgain = true;
      return action(inner);
    };
    await inOrder(round)(bot);
  };
  return describeAs(conditional, { kind: "wrapper", inner: action });
}

/** Whether a step was made, and not passed over. */
export async function isMade(bot: Bot, step: Action): Promise<boolean> {
  const { progress } = scopeOf(bot).run;
  const before = progress.count;
  await step(bot);
  return progress.count !== before;
}

/** A group that is passed over if its first step is. Once that is made, the rest must be. */
export function optionalGroup([first, ...rest]: Action[]): Action {
  const group: Action = async (bot) => {
    if (await isMade(bot, first)) await sequence(...rest)(bot);
  };
  return describeAs(group, { kind: "wrapper", inner: sequence(first, ...rest) });
}

/** A plain step's failure names the step and its line. */
export function namedOnFailure(source: LocatorSource, step: StepData, path: Path, action: Action): Action {
  const number = path.flatMap((key) => (typeof key === "number" ? key + 1 : [])).join(".");
  const name = `${source.placeOf(path)}: step ${number} (${verbOf(step)})`;
  const named: Action = async (bot) => {
    try {
      await action(within(bot, { step: name }));
    } catch (error) {
      if (!(error instanceof BotError) || error instanceof StepFailure || bot.signal.aborted) throw error;
      throw new StepFailure(name, error.code, error.message + (await adviceOnPopUp(bot)));
    }
  };
  return describeAs(named, { kind: "wrapper", inner: action });
}
