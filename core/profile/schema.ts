import { z } from "zod";
import { deviceSettings } from "../device/settings.ts";
import { SERVICE_NAMES } from "../plugin/tokens.ts";
import { everySchema } from "./every-schema.ts";
import { locatorSchema, unitsSchema } from "./locator-schema.ts";
import { keySchema, permissionsShape, stepSchema, swipeSchema } from "./step-schema.ts";

const PROFILE_VERSION = 1;

const ruleSchema = z.strictObject({
  when: locatorSchema,
  tap: z
    .union([z.literal(true), locatorSchema])
    .optional()
    .describe("true taps what was seen; or name something else to tap"),
  guard: z.boolean().optional().describe("Tap only where the guard finds it safe"),
  ...permissionsShape,
  swipe: swipeSchema.optional().describe("In shares of the screen"),
  key: keySchema.optional(),
  run: z.string().optional().describe("A machine to run, from this profile or its plugin"),
  complete: z.boolean().optional().describe("Count a win"),
  finish: z.boolean().optional().describe("End this machine"),
});

const states = z.record(z.string(), ruleSchema);

export const profileSchema = z.strictObject({
  version: z
    .literal(
      [PROFILE_VERSION, `${PROFILE_VERSION}`],
      `This Tapwright reads version ${PROFILE_VERSION}; a later one needs a later Tapwright`,
    )
    .default(PROFILE_VERSION),
  plugin: z
    .string()
    .min(1)
    .optional()
    .describe("A built-in, an npm package, or a .ts or .js file relative to the profile"),
  machine: z.string().optional().describe("Which machine to run"),
  target: z
    .union([z.string(), z.array(z.string()).min(1)])
    .optional()
    .describe("window:<title>, adb[:<serial>], browser:<url> or practice[:<seed>]"),
  count: z.int().min(1).optional().describe("Stop after this many wins"),
  minutes: z.number().positive().optional().describe("Stop after this long"),
  every: everySchema.optional().describe("How often the job is due: day, week, hour or 6 hours"),
  webhook: z
    .url({ protocol: /^https?$/, error: "Expected an address that starts with http:// or https://" })
    .optional()
    .describe("An address that is told of a failure"),
  language: z
    .union([z.string().min(1), z.array(z.string().min(1))])
    .optional()
    .describe("The game's language, such as ja, ko or ru. Chinese and those in Latin letters need no setting"),
  units: unitsSchema,
  gameMoney: z.string().min(1).optional().describe("The currency sign that is the game's own money, such as $"),
  options: z.record(z.string(), z.unknown()).nullish().describe("The plugin's own options"),
  interrupts: z.array(ruleSchema).nullish().describe("Checked before every state"),
  states: states.optional().describe("A machine with no code"),
  machines: z.record(z.string(), states).optional().describe("Named machines with no code"),
  steps: z.array(stepSchema).min(1).optional().describe("What a person does, and machines to run, one after another"),
  services: z
    .partialRecord(z.enum(SERVICE_NAMES), z.string())
    .optional()
    .describe("Modules whose default exports replace services"),
  device: deviceSettings.prefault({}),
});

export type ProfileData = z.output<typeof profileSchema>;
export type RuleData = z.output<typeof ruleSchema>;
