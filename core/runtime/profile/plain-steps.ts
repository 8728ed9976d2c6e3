import { BotError, codeOf, Finished } from "../../base/errors.ts";
import type { Action } from "../../machine/bot.ts";
import {
  COMPARISON_NAMES,
  type Condition,
  type Limit,
  whileNumber,
  whileShowing,
} from "../../machine/chore/condition.ts";
import { step as plain, type StepOptions } from "../../machine/chore/steps.ts";
import { describeAs } from "../../machine/outline.ts";
import { repeat } from "../../machine/repeat.ts";
import { gone } from "../../screen/locator.ts";
import type { Path } from "../yaml.ts";
import { type LocatorSource, locatorFrom, numberFrom } from "./locators.ts";
import { untilShown } from "./step-limits.ts";
import { type ConditionData, type StepData, verbOf } from "./step-schema.ts";

function optionsOf(source: LocatorSource, { expect, seconds, optional, retry }: StepData, path: Path): StepOptions {
  return {
    expect: expect && locatorFrom(source, expect, [...path, "expect"]),
    timeoutMs: seconds && seconds * 1000,
    optional,
    retry,
  };
}

/** The one thing that a plain step does. */
export function gestureFrom(source: LocatorSource, step: StepData, path: Path): Action {
  const options = optionsOf(source, step, path);
  const located = (key: "tap" | "waitFor" | "scrollUntil") => locatorFrom(source, step[key] as string, [...path, key]);
  if (step.tap !== undefined) return plain.tap(located("tap"), options);
  if (step.waitFor !== undefined) return plain.waitFor(located("waitFor"), options);
  if (step.swipe) return plain.swipe(step.swipe, options);
  if (step.key !== undefined) return plain.key(String(step.key), options);
  if (step.type !== undefined) return plain.type(source.phrases(step.type, [...path, "type"])[0], options);
  const list =
    step.in && ("width" in step.in ? { region: step.in } : { in: locatorFrom(source, step.in, [...path, "in"]) });
  return plain.scrollUntil(located("scrollUntil"), { ...options, ...list, direction: step.direction, by: step.by });
}

function conditionFrom(source: LocatorSource, data: ConditionData, path: Path, options: StepOptions): Condition {
  if (data.not) return whileShowing(gone(locatorFrom(source, data.not, [...path, "not"])), options);
  if (!data.number) return whileShowing(locatorFrom(source, data, path), options);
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
  const holds = step.if && conditionFrom(source, step.if, [...path, "if"], optionsOf(source, step, path));
  const until = step.until && locatorFrom(source, step.until, [...path, "until"]);
  const inTurn = (round: Action): Action => {
    if (!step.repeat && !until) return round;
    const rounds = repeat(round, { times: step.repeat === true ? undefined : step.repeat, until });
    return until ? untilShown(rounds, until) : rounds;
  };
  if (!holds) return inTurn(action);
  const conditional: Action = async (bot) => {
    let isAgain = false;
    const round: Action = async (inner) => {
      if (!(await holds(inner, isAgain))) return "done";
      isAgain = true;
      return action(inner);
    };
    await inTurn(round)(bot);
  };
  return describeAs(conditional, { kind: "wrapper", inner: action });
}

/** A plain step's failure names the step and its line. */
export function namedOnFailure(source: LocatorSource, step: StepData, path: Path, action: Action): Action {
  const named: Action = async (bot) => {
    try {
      await action(bot);
    } catch (error) {
      if (!(error instanceof BotError) || error instanceof Finished || bot.signal.aborted) throw error;
      const number = path.flatMap((key) => (typeof key === "number" ? key + 1 : [])).join(".");

      throw new BotError(
        codeOf(error),
        `${source.placeOf(path)}: step ${number} (${verbOf(step)}) failed. ${error.message}`,
      );
    }
  };
  return describeAs(named, { kind: "wrapper", inner: action });
}
