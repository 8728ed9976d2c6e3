import { realClock, untilAborted } from "../base/clock.ts";
import { describeEvent } from "../base/describe.ts";
import { UsageError } from "../base/errors.ts";
import { planRun } from "../process/run-plan.ts";
import { WorkerPool } from "../process/worker-pool.ts";
import type { Every } from "../profile/every-schema.ts";
import type { Outcome } from "../run/job.ts";
import { openInBrowser } from "../web/open-in-browser.ts";
import { cancellation, EXIT, sayCancelled, withStdoutOnStderr } from "./exit.ts";
import { showInTerminal } from "./terminal.ts";

interface Options {
  target?: string[];
  count?: number;
  set?: string[];
  dryRun?: boolean;
  trace?: string;
  every?: boolean;
  ui?: boolean;
  json?: boolean;
}

/** A timer stands still while the computer sleeps, so the date is looked at this often. */
const WAKE_MS = 30_000;

async function follow(pool: WorkerPool, json: boolean | undefined, signal: AbortSignal): Promise<Outcome> {
  void untilAborted(signal).then(() => pool.cancel());
  if (json)
    pool.events.subscribe((event) => {
      if (event.type !== "miss") process.stdout.write(`${JSON.stringify(event)}\n`);
    });
  else showInTerminal(pool.events, [...pool.workers.keys()]);
  return pool.outcome;
}

/** A plugin that is still loading may never finish, so the process does not wait for it. */
function leaveUnstarted(json: boolean | undefined): never {
  const summary = { type: "summary", completed: 0, gestures: 0, seconds: 0, time: 0 } as const;
  console.log(json ? JSON.stringify(summary) : describeEvent(summary));
  sayCancelled();
  process.exit(EXIT.cancelled);
}

/** A run that failed may have bought something, so it too is not made again until the next period. */
async function untilDue(every: Every, lastBegan: Date, signal: AbortSignal): Promise<void> {
  const { end } = (await import("../routine/period.ts")).periodAt(every, lastBegan);
  console.error(`The next run is at ${end.toLocaleString()}. Ctrl+C stops waiting.`);
  while (Date.now() < end.getTime() && !signal.aborted)
    await realClock.sleep(Math.min(WAKE_MS, end.getTime() - Date.now()), signal).catch(() => undefined);
}

export default async function run(profile: string, { target, json, ui, every, ...rest }: Options): Promise<number> {
  const signal = cancellation();
  const dashboard = ui ? await (await import("../web/dashboard/routes.ts")).serveDashboard() : undefined;
  try {
    const plan = await withStdoutOnStderr(() => planRun({ profile, targets: target, ...rest }, signal)).catch(
      (error: unknown) => {
        if (!signal.aborted) throw error;
        return leaveUnstarted(json);
      },
    );
    const schedule = every ? plan.profile.data.every : undefined;
    if (every && !schedule)
      throw new UsageError(`${profile} has no schedule. Add "every: day" to it, or run without --every.`);
    if (dashboard) {
      console.error(`The dashboard is at ${dashboard.url}`);
      openInBrowser(dashboard.url);
    }
    let outcome: Outcome;
    do {
      const began = new Date();
      outcome = await follow(dashboard ? dashboard.runs.start(plan) : new WorkerPool(plan), json, signal);
      if (schedule && !signal.aborted) await untilDue(schedule, began, signal);
    } while (schedule && !signal.aborted);
    if (schedule) outcome = "cancelled";
    if (outcome === "cancelled") sayCancelled();
    if (dashboard && process.stdout.isTTY && !signal.aborted) {
      console.error("The dashboard stays open. Ctrl+C stops it.");
      await untilAborted(signal);
    }
    return EXIT[outcome];
  } finally {
    await dashboard?.close();
  }
}
