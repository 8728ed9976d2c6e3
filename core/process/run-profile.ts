import { BotError, UsageError } from "../base/errors.ts";
import type { BotEvent, Summary } from "../base/events.ts";
import { planRun } from "./run-plan.ts";
import { WorkerPool } from "./worker-pool.ts";

/** What `bot run` takes as flags. */
export interface RunOptions {
  /** Default: the profile's own. */
  target?: string | readonly string[];
  /** Stop after this many wins. */
  count?: number;
  /** Keys of the profile or options of its plugin: `["minutes=5"]`, or `{ minutes: 5 }`. */
  set?: readonly string[] | Readonly<Record<string, unknown>>;
  /** Only these chores of a routine. */
  chores?: readonly string[];
  /** Play an unfinished chore from its first step. */
  fromStart?: boolean;
  dryRun?: boolean;
  /** A file to record the run in. */
  trace?: string;
  signal?: AbortSignal;
  /** Is handed each event that `--json` would print. */
  onEvent?(event: BotEvent): void;
}

function assignmentsIn(set: RunOptions["set"] = []): string[] {
  if (Array.isArray(set) || typeof set === "string") return [set].flat();
  const given = Object.entries(set).filter(([, value]) => value !== undefined);
  return given.map(([key, value]) => `${key}=${JSON.stringify(value)}`);
}

/**
 * Runs a profile, by its path or its shipped name, as `bot run` does: each target in a process of its own. It resolves
 * to the summary. It rejects with the first target's failure as a `BotError`, or with the signal's reason.
 */
export async function run(profile: string, options: RunOptions = {}): Promise<Summary> {
  const { target = [], count, set, dryRun, trace, signal = new AbortController().signal, onEvent } = options;
  if (count !== undefined && !(Number.isSafeInteger(count) && count > 0))
    throw new UsageError(`The count is ${count}. Give a whole number above 0.`);
  signal.throwIfAborted();
  const request = { profile, targets: [target].flat(), count, set: assignmentsIn(set), dryRun, trace };
  const plan = await planRun({ ...request, chores: options.chores?.slice(), fromStart: options.fromStart }, signal);
  signal.throwIfAborted();
  const pool = new WorkerPool(plan);
  const cancel = (): void => pool.cancel();
  const failures: unknown[] = [];
  let summary: Summary | undefined;
  pool.events.subscribe((event) => {
    if (event.type === "error") failures.push(new BotError(event.code, event.message, { cause: event }));
    if (event.type === "summary") summary = event;
    try {
      if (event.type !== "miss") onEvent?.(event);
    } catch (error) {
      failures.push(error);
      cancel();
    }
  });
  signal.addEventListener("abort", cancel);
  const outcome = await pool.outcome;
  signal.removeEventListener("abort", cancel);
  signal.throwIfAborted();
  if (failures.length) throw failures[0];
  if (outcome !== "done" || !summary) throw new BotError("cancelled", "The run's process was told to stop.");
  return summary;
}
