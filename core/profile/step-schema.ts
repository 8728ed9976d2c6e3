import { z } from "zod";
import { faultInKey } from "../base/keys.ts";
import type { Comparison } from "../flow/chore/condition.ts";
import { COMPARISON_NAMES } from "../flow/chore/condition.ts";
import {
  hasOneKind,
  type LocatorData,
  locatorSchema,
  locatorShape,
  type NumberData,
  numberSchema,
  ONE_KIND,
  phrase,
  regionSchema,
  share,
} from "./locator-schema.ts";

const GESTURE_VERBS = ["tap", "longPress", "rightClick", "drag", "tapEach", "swipe", "key", "type"] as const;
const GROUP_VERBS = ["steps", "flow"] as const;
export const VERBS = [
  ...GESTURE_VERBS,
  "waitFor",
  "scrollUntil",
  "read",
  "log",
  "wait",
  "startApp",
  "screenshot",
  ...GROUP_VERBS,
] as const;
const MACHINE_KEYS = ["plugin", "machine", "options", "count"] as const;
const GESTURE_KEYS = ["expect", "retry", "repeatable", "answer", "greyed", "spendRealMoney", "watchAdvert"] as const;
const SCROLL_KEYS = ["in", "direction", "by"] as const;

const position = z.tuple([share, share]);
export const swipeSchema = z.strictObject({ from: position, to: position });
export const keySchema = z
  .union([z.string(), z.int().min(0).max(9)])
  .refine((key) => !faultInKey(String(key)), { error: ({ input }) => faultInKey(String(input))?.replace(/\.$/, "") });

export type ConditionData = LocatorData & { not?: LocatorData | string | number } & {
  [Name in Comparison]?: number | string | { number: NumberData };
};

const target = z.union([phrase, locatorSchema]);
/** A variable, as an editor sees it. By the time that a step is checked, it has its value. */
const variable = z.string().regex(/^\$\{.+\}$/, "Expected a number");
export const scalars = z.record(
  z.string().regex(/^[\p{L}_][\p{L}\p{N}_-]*$/u),
  z.union([z.string(), z.number(), z.boolean()]),
);
const limit = z.union([z.number(), variable, z.strictObject({ number: numberSchema })]).optional();
const isCompared = (data: ConditionData): boolean => COMPARISON_NAMES.some((name) => data[name] !== undefined);

const conditionSchema: z.ZodType<ConditionData> = z
  .strictObject({
    ...locatorShape,
    not: target.optional().describe("This does not show"),
    atLeast: limit,
    atMost: limit,
    moreThan: limit,
    lessThan: limit,
    equals: limit,
  })
  .refine(
    (data) => (data.not !== undefined ? Object.keys(data).length === 1 : hasOneKind(data)),
    `${ONE_KIND}, or else "not" alone`,
  )
  .refine(
    (data) => isCompared(data) === (data.number !== undefined),
    `A number needs one of ${COMPARISON_NAMES.join(", ")}, and they need a number`,
  );

export const permissionsShape = {
  greyed: z.boolean().optional().describe("Tap the button even though it looks greyed out"),
  spendRealMoney: z.boolean().optional().describe("Tap even in a card or dialog that shows a price in real money"),
  watchAdvert: z.boolean().optional().describe("Tap even in a card or dialog that is an advert, or offers one"),
};

const shape = {
  plugin: z.string().optional().describe("Default: the profile's own"),
  machine: z.string().optional(),
  options: z.record(z.string(), z.unknown()).optional(),
  count: z.int().min(1).optional().describe("Move on after this many wins"),
  tap: target.optional().describe("Wait for this text or locator, and tap it once"),
  longPress: target.optional(),
  rightClick: target.optional(),
  drag: z.strictObject({ from: target, to: target }).optional().describe("Drag one thing to another"),
  tapEach: target.optional().describe("Tap each live one, once, to the end of its list"),
  waitFor: target.optional(),
  scrollUntil: target.optional(),
  swipe: swipeSchema.optional().describe("In shares of the screen"),
  key: keySchema.optional().describe("A key, or a chord such as control+s"),
  type: phrase.optional().describe("Text to type"),
  read: z.record(z.string(), numberSchema).optional().describe("Numbers to keep as variables, each by its place"),
  log: phrase.optional().describe("A message for the history"),
  wait: z.number().positive().max(3600).optional().describe("Seconds to do nothing for"),
  startApp: z.literal(true).optional().describe("Start the app afresh, or load the page again"),
  screenshot: phrase.optional().describe("Save the screen under this name, in the folder screenshots"),
  flow: z.string().optional().describe("Play the steps of this flow"),
  with: scalars.optional().describe("The flow's arguments"),
  in: z.union([regionSchema, locatorSchema]).optional().describe("The list to scroll: its region, or something on it"),
  direction: z.enum(["down", "up", "left", "right"]).optional(),
  by: z.enum(["wheel", "finger"]).optional(),
  if: z
    .union([phrase, conditionSchema])
    .optional()
    .describe("Make the step only if this shows, or this number compares so"),
  optional: z
    .boolean()
    .optional()
    .describe("Pass over the step if its locator does not show, or a group if that of its first step does not"),
  expect: z
    .union([z.literal(false), phrase, locatorSchema])
    .optional()
    .describe("What shows afterwards, or false if nothing need change"),
  retry: z.boolean().optional().describe("Make the gesture again if nothing changed. Never for a purchase"),
  answer: z
    .union([z.boolean(), z.string()])
    .optional()
    .describe("For a browser's own question: true for OK, false for Cancel, or the text to give"),
  repeatable: z.boolean().optional().describe("Whether a later run in the same period may make it again"),
  ...permissionsShape,
  seconds: z.number().positive().max(3600).optional().describe("How long the step may wait"),
  repeat: z
    .union([z.int().min(1), z.literal(true)])
    .optional()
    .describe("A number of rounds, or true for no limit"),
  until: target.optional().describe("Repeat until this shows"),
};

export type StepData = z.output<z.ZodObject<typeof shape>> & { steps?: unknown[]; else?: unknown[] };

export function verbOf(step: StepData): (typeof VERBS)[number] | undefined {
  return VERBS.find((verb) => step[verb] !== undefined);
}

/** Why these keys do not make one step, if they do not. */
function faultIn(step: StepData): string | undefined {
  const among = (keys: readonly (keyof StepData)[]): string[] => keys.filter((key) => step[key] !== undefined);
  const [verb, second] = among(VERBS);
  if (second) return `A step does one thing, and this has ${verb} and ${second}. Start the second with "- "`;
  const takesGesture = GESTURE_VERBS.some((other) => other === verb);
  if (step.else && step.if === undefined) return '"else" needs an "if" in the same step';
  const [stray] = among([
    ...(verb ? MACHINE_KEYS : []),
    ...(takesGesture ? [] : GESTURE_KEYS),
    ...(verb === "scrollUntil" || verb === "tapEach" ? [] : SCROLL_KEYS),
    ...(verb === "flow" ? [] : (["with"] as const)),
  ]);
  return stray && `"${stray}" means nothing in a step ${verb ? `with ${verb}` : "that runs a machine"}. Remove it`;
}

function schemaWith(nested: z.ZodType): z.ZodType<StepData> {
  const list = z.array(nested).min(1).optional();
  return z
    .strictObject({
      ...shape,
      steps: list.describe("Steps that are repeated, or made only if, together"),
      else: list.describe("Steps to make if the condition does not hold"),
    })
    .refine((step) => !faultIn(step), { error: ({ input }) => faultIn(input as StepData) });
}

/** For an editor. */
export const stepSchema: z.ZodType<StepData> = schemaWith(z.lazy(() => stepSchema));
/** The steps in it are checked one by one, as their variables are expanded. */
export const ownKeysSchema: z.ZodType<StepData> = schemaWith(z.unknown());

/** It is what a person does, and no machine or group. */
export function isPlain(step: StepData): boolean {
  const verb = verbOf(step);
  return verb !== undefined && !GROUP_VERBS.some((other) => other === verb);
}
