// Plays written steps, as an agent gives them, and records each that works.
import { BotError, codeOf, messageOf } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import { centreOf } from "../base/geometry.ts";
import type { Action } from "../flow/bot.ts";
import { type MadeGesture, within } from "../flow/scope.ts";
import { type StepData, verbOf } from "../profile/step-schema.ts";
import type { Demonstration } from "./demonstration.ts";
import { type Draft, withoutPlace } from "./draft.ts";
import { stepText } from "./step-text.ts";

export interface PerformOptions {
  /** With false, nothing is recorded. */
  record?: boolean;
  /** The number of the step that these take the place of. */
  replace?: number;
  beforeStep?(index: number): void;
  /** May refuse a step's gesture, by the screen that it would land on. */
  beforeGesture?(index: number, frame: Frame): void;
}

const ROUND_KEYS = ["if", "optional", "repeat", "until"] as const;

/** A tap that is made just once can be described as a person's is. Any other step says more than one tap could show. */
async function writeDown(
  demonstration: Demonstration,
  draft: Draft,
  step: StepData,
  made: MadeGesture[],
): Promise<void> {
  const verb = verbOf(step);
  const [only] = made;
  const isOneTap = verb === "tap" || verb === "longPress" || verb === "rightClick";
  if (!isOneTap || !only?.box || ROUND_KEYS.some((key) => step[key] !== undefined)) {
    demonstration.startAfresh();
    draft.add([step]);
    return;
  }
  const { [verb]: _, ...keys } = step;
  await demonstration.addTap(verb, centreOf(only.box), only, keys);
}

export async function recordingOfSteps(
  demonstration: Demonstration,
  draft: Draft,
  written: readonly unknown[],
  { record = true, replace, beforeStep, beforeGesture }: PerformOptions,
): Promise<Action> {
  const steps = written as StepData[];
  const replaced = replace === undefined ? undefined : draft.rows[replace - 1];
  if (replace !== undefined && !replaced) throw new BotError("usage", `There is no step ${replace} to replace.`);
  const actions = await draft.load(steps.map(stepText));
  return async (bot) => {
    draft.insertBefore = replaced?.id;
    for (const [index, step] of steps.entries()) {
      beforeStep?.(index);
      const made: MadeGesture[] = [];
      const witness = {
        beforeGesture: (frame: Frame) => beforeGesture?.(index, frame),
        afterGesture: made.push.bind(made),
      };
      try {
        await actions[index](within(bot, { witness }));
      } catch (error) {
        if (bot.signal.aborted) throw error;
        throw new BotError(codeOf(error), `Step ${index + 1} of this call ${withoutPlace(messageOf(error))}`);
      }
      if (record) await writeDown(demonstration, draft, step, made);
    }
    if (replaced && record) draft.remove(replaced.id);
  };
}
