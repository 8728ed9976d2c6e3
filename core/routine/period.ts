import { DateTime } from "luxon";
import { type Every, WEEKDAYS } from "../profile/every-schema.ts";

/** The period that holds a moment. Hours are counted from the day's reset. */
export function periodAt(every: Every, moment: Date): { start: Date; end: Date } {
  const { period, resetAt = "00:00", zone, weekday = "monday" } = typeof every === "string" ? { period: every } : every;
  const [hour, minute] = resetAt.split(":").map(Number);
  const now = DateTime.fromJSDate(moment, { zone });
  const resetAfter = (day: DateTime, days: number): DateTime =>
    day.plus({ days }).set({ hour, minute }).startOf("minute");
  const today = resetAfter(now, 0) <= now ? resetAfter(now, 0) : resetAfter(now, -1);
  const between = (start: DateTime, end: DateTime) => ({ start: start.toJSDate(), end: end.toJSDate() });
  if (period === "day") return between(today, resetAfter(today, 1));
  if (period === "week") {
    const daysIn = (today.weekday - 1 - WEEKDAYS.indexOf(weekday) + 7) % 7;
    return between(resetAfter(today, -daysIn), resetAfter(today, 7 - daysIn));
  }
  const hours = Number.parseInt(period, 10) || 1;
  const start = today.plus({ hours: Math.floor(now.diff(today).as("hours") / hours) * hours });
  return between(start, DateTime.min(start.plus({ hours }), resetAfter(today, 1)));
}
