import { phrases } from "tapwright/options";
import { z } from "zod";
import { ENGLISH, type Labels } from "./reader/labels.ts";

const labelShape = Object.fromEntries(Object.entries(ENGLISH).map(([key, words]) => [key, phrases(words)])) as Record<
  keyof Labels,
  ReturnType<typeof phrases>
>;
const month = z.string().regex(/^\d{4}-(0[1-9]|1[0-2])$/, "Expected a month such as 2026-08");

export const nonogramOptions = z
  .strictObject({
    labels: z
      .strictObject({ ...labelShape, months: z.array(z.string().min(1)).length(12).default(ENGLISH.months) })
      .prefault({})
      .describe("The app's words, each a phrase or a list"),
    controls: z
      .enum(["switch", "touch", "buttons"])
      .optional()
      .describe(
        "In place of finding out. switch: a fill/cross switch; touch: a touch always fills; buttons: left fills and right marks empty",
      ),
    guess: z.boolean().default(false).describe("Play one solution when the clues allow several"),
    stepMs: z.number().min(1).max(1000).default(5).describe("The time that a swipe spends on each cell, at first"),
    from: month.optional().describe("The oldest month to play"),
    to: month.optional().describe("The newest month to play"),
    event: z.string().min(1).optional().describe("The one event to play, by the name on its card"),
  })
  .refine(({ from, to }) => !from || !to || from <= to, { path: ["from"], message: 'It is after "to"; swap them' });

export type NonogramOptions = z.output<typeof nonogramOptions>;
