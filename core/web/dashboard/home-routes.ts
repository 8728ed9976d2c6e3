// What ran, what is due and what failed, for each profile and target in the history.
import { z } from "zod";
import { BotError, messageOf } from "../../base/errors.ts";
import { loadProfile } from "../../profile/load.ts";
import { type HistoryEntry, readHistory } from "../../routine/history.ts";
import { RunStore } from "../../routine/run-store.ts";
import { standingOf } from "../../routine/schedule.ts";
import { readTrace } from "../../trace/reader.ts";
import { type Api, bodyAs } from "./api.ts";
import type { RecorderSlot } from "./recorder-slot.ts";
import type { Traces } from "./traces.ts";

export interface ChoreView {
  name: string;
  /** There is none without a schedule. */
  dueAt?: string;
  /** The latest first. */
  runs: HistoryEntry[];
}

export interface RoutineView {
  profile: string;
  target: string;
  chores: ChoreView[];
  /** It has steps that the recorder can edit. */
  hasSteps?: boolean;
  /** Why its profile or its store cannot be read now. */
  problem?: string;
}

const RUNS_SHOWN = 10;
const RUN = { profile: z.string(), target: z.string(), chore: z.string(), startedAt: z.string() };

async function routineOf(entries: HistoryEntry[]): Promise<RoutineView> {
  const [{ profile, target }] = entries;
  const viewOf = (name: string): ChoreView => ({
    name,
    runs: entries.filter(({ chore }) => chore === name).slice(0, RUNS_SHOWN),
  });
  const played = new Set(entries.map(({ chore }) => chore));
  try {
    const { chores, data, isChore } = await loadProfile(profile);
    const store = new RunStore({ profile, target }, true);
    const views = new Map([...chores.map(({ name }) => name), ...played].map((name) => [name, viewOf(name)]));
    for (const { name, every } of chores) {
      const standing = every
        ? await standingOf(every, await store.choreState(data.chores && name), new Date())
        : undefined;
      Object.assign(views.get(name) as ChoreView, { dueAt: standing?.dueAt.toISOString() });
    }
    return { profile, target, chores: [...views.values()], hasSteps: isChore };
  } catch (error) {
    return { profile, target, chores: [...played].map(viewOf), problem: messageOf(error) };
  }
}

/** The latest to have run comes first. */
async function routines(): Promise<RoutineView[]> {
  const byJob = new Map<string, HistoryEntry[]>();
  for (const entry of (await readHistory()).entries.toReversed()) {
    const key = JSON.stringify([entry.profile, entry.target]);
    byJob.set(key, [...(byJob.get(key) ?? []), entry]);
  }
  return Promise.all([...byJob.values()].map(routineOf));
}

/** The page names a run and never a file, so it can open only what the history names. */
async function entryOf(run: z.output<z.ZodObject<typeof RUN>>): Promise<HistoryEntry> {
  const { entries } = await readHistory(run.profile);
  const entry = entries.find(
    ({ target, chore, startedAt }) => target === run.target && chore === run.chore && startedAt === run.startedAt,
  );
  if (entry) return entry;
  throw new BotError("no-run", "That run is no longer in the history. Reload the page.");
}

export function addHomeRoutes(api: Api, traces: Traces, slot: RecorderSlot): void {
  api.get("/home", routines);
  api.post("/home/trace", async (request) => {
    const entry = await entryOf(await bodyAs(request, RUN));
    const { traceFile, chore, startedAt } = entry;
    if (!traceFile) throw new BotError("no-trace", "That run saw no screen, so it left no trace.");
    return traces.add(await readTrace(traceFile), { name: chore, date: startedAt, run: entry });
  });
  api.post("/home/mend", async (request) => {
    const { profile, target, chore } = await entryOf(await bodyAs(request, RUN));
    await slot.open({ profile, target, chore });
  });
}
