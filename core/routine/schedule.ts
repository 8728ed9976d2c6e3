// When a chore is due, from what the store has of its last try.
import { z } from "zod";
import { JOURNAL_OUTCOMES } from "../flow/chore/journal.ts";
import type { Every } from "../profile/every-schema.ts";

export const choreStateSchema = z.object({
  /** The moment that ties the rest to its period: the first gesture that cannot be undone, or else the first try. */
  at: z.iso.datetime(),
  isDone: z.boolean().optional(),
  /** It played to its end, but for a step whose outcome nobody saw. This is the message. */
  doubt: z.string().optional(),
  tries: z.int().default(0),
  lastTryAt: z.iso.datetime().optional(),
  journal: z.array(z.object({ key: z.string(), step: z.string(), outcome: z.enum(JOURNAL_OUTCOMES) })).default([]),
});

/** One chore in one period. */
export type ChoreState = z.output<typeof choreStateSchema>;

/** Before each try after the first. There is no further one. */
const RETRY_MINUTES = [1, 5, 15, 60];

export interface Standing {
  /** Undefined if the chore has not been tried in this period. */
  state?: ChoreState;
  /** When `--every` should next play it. */
  dueAt: Date;
}

export async function standingOf(every: Every, stored: ChoreState | undefined, now: Date): Promise<Standing> {
  const { start, end } = (await import("./period.ts")).periodAt(every, now);
  const state = stored && new Date(stored.at) >= start && new Date(stored.at) < end ? stored : undefined;
  if (!state) return { dueAt: start };
  const minutes = state.isDone || state.doubt ? undefined : RETRY_MINUTES[state.tries - 1];
  const retryAt = minutes && Date.parse(state.lastTryAt ?? state.at) + minutes * 60_000;
  return { state, dueAt: retryAt && retryAt < end.getTime() ? new Date(retryAt) : end };
}
