// The action of each kind of step, and what `if`, `repeat` and `until` make of it.
import { join } from "node:path";
import { BotError } from "../base/errors.ts";
import { timestamp } from "../base/files.ts";
import type { Action, Bot } from "../flow/bot.ts";
import {
  COMPARISON_NAMES,
  type Comparison,
  type Condition,
  type Limit,
  onceAPeriod,
  whileAbsent,
  whileNumber,
  whileShowing,
} from "../flow/chore/condition.ts";
import type { StepOptions } from "../flow/chore/gesture-step.ts";
import { adviceOnPopUp } from "../flow/chore/pop-ups.ts";
import { StepFailure } from "../flow/chore/step-failure.ts";
import { step as plain } from "../flow/chore/steps.ts";
import { describeAs } from "../flow/outline.ts";
import { rounds } from "../flow/repeat.ts";
import { scopeOf, within } from "../flow/scope.ts";
import { sequence } from "../flow/sequence.ts";
import type { ScrollOptions } from "../screen/scroll.ts";
import { locatorFrom, numberFrom, targetFrom } from "./locators.ts";
import type { ProfileSource } from "./source.ts";
import { type StepData, verbOf } from "./step-schema.ts";
import type { Path } from "./yaml.ts";

/** A checked step, where it is written, and its ties to the numbers that its chore reads. */
export interface PlacedStep {
  source: ProfileSource;
  path: Path;
  step: StepData;
  remember(name: string, value: number): void;
  /** A plain number that its `if` compares with, as it is now. */
  limitNow(comparison: Comparison): number;
}

function optionsOf({ source, path, step }: PlacedStep): StepOptions & ScrollOptions {
  const { expect, answer, seconds, optional, retry, repeatable, greyed, spendRealMoney, watchAdvert, direction, by } =
    step;
  const list =
    step.in && ("width" in step.in ? { region: step.in } : { in: locatorFrom(source, step.in, [...path, "in"]) });
  return {
    expect: expect === undefined || expect === false ? expect : locatorFrom(source, expect, [...path, "expect"]),
    timeoutMs: seconds && seconds * 1000,
    ...{ answer, optional, retry, repeatable, greyed, spendRealMoney, watchAdvert, direction, by, ...list },
  };
}

/** The one thing that a plain step does. */
export function actionOfVerb(placed: PlacedStep): Action {
  const { source, path, step, remember } = placed;
  const options = optionsOf(placed);
  const wordsOf = (key: "type" | "log" | "screenshot"): string =>
    source.phrases(step[key] as string, [...path, key])[0];
  for (const verb of ["tap", "longPress", "rightClick", "waitFor", "scrollUntil"] as const)
    if (step[verb] !== undefined) return plain[verb](targetFrom(source, step[verb], [...path, verb]), options);
  const { drag, read } = step;
  if (drag) {
    const [from, to] = (["from", "to"] as const).map((end) => targetFrom(source, drag[end], [...path, "drag", end]));
    return plain.drag(from, to, options);
  }
  if (read) {
    const readings = Object.entries(read).map(([name, data]) =>
      plain.read(numberFrom(source, data, [...path, "read", name]), (value) => remember(name, value), options),
    );
    return sequence(...readings);
  }
  if (step.tapEach !== undefined)
    return plain.tapEach(locatorFrom(source, step.tapEach, [...path, "tapEach"]), options);
  if (step.swipe) return plain.swipe(step.swipe, options);
  if (step.key !== undefined) return plain.key(String(step.key), options);
  if (step.type !== undefined) return plain.type(wordsOf("type"), options);
  if (step.log !== undefined) return plain.log(wordsOf("log"));
  if (step.wait !== undefined) return plain.wait(step.wait);
  if (step.startApp) return plain.startApp();
  const name = wordsOf("screenshot")
    .replace(/\.png$/i, "")
    .replace(/[^\p{L}\p{N}_-]+/gu, "-");
  return (bot) => plain.screenshot(join(source.folder, "screenshots", `${name}-${timestamp()}.png`))(bot);
}

function conditionOf(placed: PlacedStep): Condition | undefined {
  const { source, step, limitNow } = placed;
  const [data, path, options] = [step.if, [...placed.path, "if"], optionsOf(placed)];
  if (data === undefined) return undefined;
  if (typeof data !== "object") return whileShowing(locatorFrom(source, data, path), options);
  if (data.not !== undefined) return whileAbsent(targetFrom(source, data.not, [...path, "not"]), options);
  if (!data.number) return whileShowing(targetFrom(source, data, path), options);
  const limits: Limit[] = [];
  for (const name of COMPARISON_NAMES) {
    const limit = data[name];
    if (typeof limit === "object") limits.push([name, numberFrom(source, limit.number, [...path, name, "number"])]);
    else if (limit !== undefined) limits.push([name, () => limitNow(name)]);
  }
  return whileNumber(numberFrom(source, data.number, [...path, "number"]), limits, options);
}

/** A step's action under its `if`, `repeat` and `until`. The condition is asked before each round. */
export function inRounds(placed: PlacedStep, action: Action, otherwise?: Action): Action {
  const { source, path, step } = placed;
  const condition = conditionOf(placed);
  const until = step.until === undefined ? undefined : locatorFrom(source, step.until, [...path, "until"]);
  const inOrder = (round: Action): Action => {
    if (!step.repeat && !until) return round;
    // Once an optional step finds nothing, more rounds would find nothing either.
    const untilAbsent: Action = async (bot) => ((await isMade(bot, round)) ? undefined : "done");
    const times = typeof step.repeat === "number" ? step.repeat : undefined;
    return rounds(step.optional ? untilAbsent : round, { times, until }, "at once");
  };
  if (!condition) return inOrder(action);
  const holds = onceAPeriod(condition);
  const conditional: Action = async (bot) => {
    let [hasHeld, isAgain] = [false, false];
    const round: Action = async (inner) => {
      if (!(await holds(inner, isAgain))) {
        if (!hasHeld) await otherwise?.(inner);
        return "done";
      }
      const { journal } = scopeOf(inner);
      const leftOut = journal?.leftOut;
      const result = await action(inner);
      // A round that an earlier run made has long had its effect.
      [hasHeld, isAgain] = [true, journal?.leftOut === leftOut];
      return result;
    };
    await inOrder(round)(bot);
  };
  return describeAs(conditional, { kind: "wrapper", inner: otherwise ? sequence(action, otherwise) : action });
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

/** A plain step's failure names the step and its line. `stepKey` is what the journal knows it by. */
export function namedOnFailure({ source, path, step }: PlacedStep, stepKey: string, action: Action): Action {
  const number = path.flatMap((key) => (typeof key === "number" ? key + 1 : [])).join(".");
  const verb = verbOf(step);
  const name = `${source.placeOf(path)}: step ${number} (${verb ?? "machine"})`;
  const named: Action = async (bot) => {
    try {
      await action(within(bot, { step: verb && name, stepKey }));
    } catch (error) {
      if (!verb || !(error instanceof BotError) || error instanceof StepFailure || bot.signal.aborted) throw error;
      throw new StepFailure(name, error.code, error.message + (await adviceOnPopUp(bot)));
    }
  };
  return describeAs(named, { kind: "wrapper", inner: action });
}
