import { z } from "zod";
import { deviceSettings } from "../device/settings.ts";
import { SERVICE_NAMES } from "../plugin/tokens.ts";
import { everySchema } from "./every-schema.ts";
import { locatorSchema, unitsSchema } from "./locator-schema.ts";
import { keySchema, permissionsShape, scalars, stepSchema, swipeSchema } from "./step-schema.ts";

const PROFILE_VERSION = 1;

export const ruleSchema = z.strictObject({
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

const WEBHOOK_FORMATS = ["json", "discord", "slack", "telegram", "ntfy"] as const;
const address = z.url({ protocol: /^https?$/, error: "Expected an address that starts with http:// or https://" });
const secret = z.string().regex(/\$\{env\.\w+\}/, "Expected an address that starts with http:// or https://");
const webhookAddress = z.union([address, secret]);

/** The keys that hold steps, which are checked by `step`. */
function stepsShape<Step extends z.ZodType>(step: Step) {
  const steps = z.array(step).min(1);
  return {
    steps: steps.optional().describe("What a person does, and machines to run, one after another"),
    flows: z.record(z.string(), steps).optional().describe("Named steps that other steps can play"),
    chores: z
      .record(z.string(), z.strictObject({ every: everySchema.optional(), steps }))
      .refine((chores) => Object.keys(chores).length > 0, "Expected at least one chore")
      .optional()
      .describe("Named chores, each played when it is due"),
  };
}

const sharingShape = {
  include: z
    .union([z.string().min(1), z.array(z.string().min(1))])
    .optional()
    .describe("Files whose flows, interrupts and vars this one uses"),
  vars: scalars.nullish().describe("Values that steps and rules can name"),
};

/** For an editor. */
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
  every: everySchema.optional().describe("How often the job is due: day, week, hour, 6 hours or 30 minutes"),
  webhook: z
    .union([webhookAddress, z.strictObject({ url: webhookAddress, format: z.enum(WEBHOOK_FORMATS).optional() })])
    .optional()
    .describe("An address that is told of a failure, and of how a routine went"),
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
  ...stepsShape(stepSchema),
  ...sharingShape,
  home: z.string().optional().describe("The flow that leads back to the start after a failure"),
  services: z
    .partialRecord(z.enum(SERVICE_NAMES), z.string())
    .optional()
    .describe("Modules whose default exports replace services"),
  device: deviceSettings.prefault({}),
});

/** A profile with its variables expanded, but for those in its steps. */
export const settingsSchema = profileSchema.extend(stepsShape(z.unknown()));

/** What must be known of a file before any variable can be expanded. */
export const outlineSchema = z.object({
  version: profileSchema.shape.version,
  flows: stepsShape(z.unknown()).flows,
  interrupts: z.array(z.unknown()).nullish(),
  ...sharingShape,
});

export type ProfileData = z.output<typeof settingsSchema>;
export type ProfileOutline = z.output<typeof outlineSchema>;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];
export type RuleData = z.output<typeof ruleSchema>;
