import { z } from "zod";
import { faultInKey } from "../../base/keys.ts";
import { deviceSettings } from "../../device/settings.ts";
import { HEX_COLOUR } from "../../vision/colour.ts";
import { SERVICE_NAMES } from "../tokens.ts";

const PROFILE_VERSION = 1;

const share = z.number().min(0).max(1);
const phrase = z.union([z.string().min(1), z.number()]);
const exactlyOne = (keys: string[]) => (value: Record<string, unknown>) =>
  keys.filter((key) => value[key] !== undefined).length === 1;

const locatorSchema = z
  .strictObject({
    text: z
      .union([phrase, z.array(phrase).min(1)])
      .optional()
      .describe("A whole line of text, or any of several; # stands for a number"),
    image: z.string().optional().describe("A picture file, relative to the profile"),
    colour: z.string().regex(HEX_COLOUR, 'Expected a colour in quotes, such as "#3a78dc"').optional(),
    region: z
      .strictObject({ x: share, y: share, width: share, height: share })
      .refine(
        ({ x, y, width, height }) => x + width <= 1.001 && y + height <= 1.001,
        "The region goes past the screen's edge",
      )
      .optional()
      .describe("Where to look, in shares of the screen"),
    threshold: share.optional().describe("An image's least score"),
    scale: z
      .union([z.number().min(0.05).max(20), z.literal("any")])
      .optional()
      .describe("An image's size on screen over its size in the file"),
  })
  .refine(exactlyOne(["text", "image", "colour"]), "Give exactly one of text, image and colour");

const position = z.tuple([share, share]);

const ruleSchema = z.strictObject({
  when: locatorSchema,
  tap: z
    .union([z.literal(true), locatorSchema])
    .optional()
    .describe("true taps what was seen; or name something else to tap"),
  guard: z.boolean().optional().describe("Tap only where the guard finds it safe"),
  swipe: z.strictObject({ from: position, to: position }).optional().describe("In shares of the screen"),
  key: z
    .string()
    .refine((key) => !faultInKey(key), { error: ({ input }) => faultInKey(String(input)) })
    .optional(),
  run: z.string().optional().describe("A machine to run, from this profile or its plugin"),
  complete: z.boolean().optional().describe("Count a win"),
  finish: z.boolean().optional().describe("End this machine"),
});

const stepSchema = z.strictObject({
  plugin: z.string().optional().describe("Default: the profile's own"),
  machine: z.string().optional(),
  options: z.record(z.string(), z.unknown()).optional(),
  count: z.int().min(1).optional().describe("Move on after this many wins"),
  repeat: z
    .union([z.int().min(1), z.literal(true)])
    .optional()
    .describe("A number of rounds, or true for no limit"),
  until: locatorSchema.optional().describe("Repeat until this shows"),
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
  language: z
    .union([z.string().min(1), z.array(z.string().min(1))])
    .optional()
    .describe("The game's language, such as ja, ko or ru. English and Chinese need no setting"),
  options: z.record(z.string(), z.unknown()).nullish().describe("The plugin's own options"),
  interrupts: z.array(ruleSchema).nullish().describe("Checked before every state"),
  states: states.optional().describe("A machine with no code"),
  machines: z.record(z.string(), states).optional().describe("Named machines with no code"),
  steps: z.array(stepSchema).min(1).optional().describe("Machines to run one after another"),
  services: z
    .partialRecord(z.enum(SERVICE_NAMES), z.string())
    .optional()
    .describe("Modules whose default exports replace services"),
  device: deviceSettings.prefault({}),
});

/** Keys that came after the first release. A plugin may have an option of the same name, which `--set` goes on setting. */
export const LATER_KEYS = ["language"];

export type ProfileData = z.output<typeof profileSchema>;
export type LocatorData = z.output<typeof locatorSchema>;
export type RuleData = z.output<typeof ruleSchema>;
export type StepData = z.output<typeof stepSchema>;
