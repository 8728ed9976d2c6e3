import { createHash } from "node:crypto";
import { realClock, untilAborted } from "../base/clock.ts";
import { describeEvent } from "../base/describe.ts";
import { UsageError } from "../base/errors.ts";
import { decodeText, MEGABYTE } from "../base/files.ts";
import { planRun, type RunPlan } from "../process/run-plan.ts";
import { WorkerPool } from "../process/worker-pool.ts";
import { RunStore } from "../routine/run-store.ts";
import { standingOf } from "../routine/schedule.ts";
import type { Outcome } from "../run/routine.ts";
import { openInBrowser } from "../web/open-in-browser.ts";
import { cancellation, EXIT, sayCancelled, withStdoutOnStderr } from "./exit.ts";
import { showInTerminal } from "./terminal.ts";

export interface RunFlags {
  /** The profile itself, where it is in no file. */
  text?: string;
  target?: string[];
  count?: number;
  set?: string[];
  dryRun?: boolean;
  trace?: string;
  chore?: string[];
  fromStart?: boolean;
  every?: boolean;
  ui?: boolean;
  json?: boolean;
}

/** A timer stands still while the computer sleeps, so the date is looked at this often. */
const WAKE_MS = 30_000;
const SHORTEST_PAUSE_MS = 60_000;

async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > MEGABYTE)
      throw new UsageError("The profile on stdin is past the limit of 1 MB. Check what is piped in.");
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}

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

/** When the first of the plan's chores is next due, on any of its targets. */
async function nextDue({ profile, jobs, request }: RunPlan): Promise<number> {
  const times: number[] = [];
  for (const { target } of jobs) {
    const store = new RunStore({ profile: profile.source.file, target });
    for (const { name, every } of profile.chores.filter((chore) => request.chores?.includes(chore.name) ?? true)) {
      const state = await store.choreState(profile.data.chores && name).catch(() => undefined);
      if (every) times.push((await standingOf(every, state, new Date())).dueAt.getTime());
    }
  }
  return Math.min(...times);
}

async function untilDue(plan: RunPlan, outcome: Outcome, signal: AbortSignal): Promise<void> {
  // A run that could not even note its try would otherwise be made again at once.
  const earliest = Date.now() + (outcome === "done" && !plan.request.dryRun ? 0 : SHORTEST_PAUSE_MS);
  const end = Math.max(await nextDue(plan), earliest);
  console.error(`The next run is at ${new Date(end).toLocaleString()}. Ctrl+C stops waiting.`);
  while (Date.now() < end && !signal.aborted)
    await realClock.sleep(Math.min(WAKE_MS, end - Date.now()), signal).catch(() => undefined);
}

export default async function run(
  name: string,
  { target, json, ui, every, chore, ...flags }: RunFlags,
): Promise<number> {
  const text = name === "-" ? await readStdin() : flags.text;
  // Each text has a store of its own, as each file has.
  const profile =
    text === undefined
      ? name
      : `${name === "-" ? "stdin" : name}-${createHash("sha1").update(text).digest("hex").slice(0, 6)}.yaml`;
  const rest = { ...flags, text };
  if (every && rest.fromStart)
    throw new UsageError("With --every, --from-start would buy again at each retry. Use one of them.");
  const signal = cancellation();
  const dashboard = ui ? await (await import("../web/dashboard/routes.ts")).serveDashboard() : undefined;
  try {
    const plan = await withStdoutOnStderr(() =>
      planRun({ profile, targets: target, chores: chore, pacesRetries: every, ...rest }, signal),
    ).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      return leaveUnstarted(json);
    });
    const schedule = every && plan.profile.chores.some((one) => one.every && (chore?.includes(one.name) ?? true));
    if (every && !schedule)
      throw new UsageError(`${profile} has no schedule. Add "every: day" to it, or run without --every.`);
    if (dashboard) {
      console.error(`The dashboard is at ${dashboard.url}#run`);
      openInBrowser(`${dashboard.url}#run`);
    }
    let outcome: Outcome;
    do {
      outcome = await follow(dashboard ? dashboard.runs.start(plan) : new WorkerPool(plan), json, signal);
      if (schedule && !signal.aborted) await untilDue(plan, outcome, signal);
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
