import { DateTime } from "luxon";
import { type Every, FIXED_OFFSET, WEEKDAYS } from "../profile/every-schema.ts";

const MINUTE_MS = 60_000;

/** The period that holds a moment. Hours and minutes are counted from the day's reset. */
export function periodAt(every: Every, moment: Date): { start: Date; end: Date } {
  const {
    period,
    resetAt = "00:00",
    zone: named,
    weekday = "monday",
  } = typeof every === "string" ? { period: every } : every;
  const zone = named?.replace(FIXED_OFFSET, "UTC$1");
  const [hour, minute] = resetAt.split(":").map(Number);
  const now = moment.getTime();
  /** When the clocks go back, a time of day comes twice. The reset is the first. */
  const resetOn = ({ year, month, day }: DateTime): number =>
    Math.min(...DateTime.fromObject({ year, month, day, hour, minute }, { zone }).getPossibleOffsets().map(Number));
  const local = DateTime.fromJSDate(moment, { zone });
  let date = DateTime.utc(local.year, local.month, local.day).plus({ days: 1 });
  while (resetOn(date) > now) date = date.minus({ days: 1 });
  const resetAfter = (days: number): number => resetOn(date.plus({ days }));
  const between = (start: number, end: number) => ({ start: new Date(start), end: new Date(end) });
  if (period === "day") return between(resetAfter(0), resetAfter(1));
  if (period === "week") {
    const daysIn = (date.weekday - 1 - WEEKDAYS.indexOf(weekday) + 7) % 7;
    return between(resetAfter(-daysIn), resetAfter(7 - daysIn));
  }
  const length = (Number.parseInt(period, 10) || 1) * (period.includes("min") ? MINUTE_MS : 60 * MINUTE_MS);
  const start = now - ((now - resetAfter(0)) % length);
  return between(start, Math.min(start + length, resetAfter(1)));
}
