import { z } from "zod";

export const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] as const;

/** Such as UTC+8, GMT-03:30 or +08:00. */
export const FIXED_OFFSET = /^(?:UTC|GMT)? ?([+-](?:0?\d|1[0-4])(?::[0-5]\d)?)$/i;

function isZone(timeZone: string): boolean {
  if (FIXED_OFFSET.test(timeZone)) return true;
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

const period = z
  .string()
  .regex(
    /^(day|week|hour|([1-9]|1\d|2[0-4]) ?(h|hours?)|[1-9]\d{0,2} ?(min|minutes?))$/,
    'Expected day, week, hour, or up to 24 hours, such as "6 hours" or "30 minutes"',
  );

export const everySchema = z.union([
  period,
  z.strictObject({
    period,
    resetAt: z
      .string()
      .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, "Expected a time such as 04:00")
      .optional()
      .describe("When the game's day begins. Default 00:00"),
    zone: z
      .string()
      .refine(isZone, "Expected a time zone such as UTC+8 or Asia/Tokyo")
      .optional()
      .describe("Default: this computer's"),
    weekday: z.enum(WEEKDAYS).optional().describe("When its week begins. Default monday"),
  }),
]);

/** How often a job is due. */
export type Every = z.output<typeof everySchema>;
