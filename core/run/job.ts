import { BotError, codeOf, messageOf } from "../base/errors.ts";
import type { BotEvent, Emit } from "../base/events.ts";
import { loadProfile } from "../profile/load.ts";
import { type JobLock, lockJob } from "../routine/job-lock.ts";
import { RunStore } from "../routine/run-store.ts";
import type { Look } from "../screen/history.ts";
import { FailureRecorder } from "../trace/failure-recorder.ts";
import { TraceWriter } from "../trace/writer.ts";
import { assemble } from "./assemble.ts";
import type { Session, SessionOptions } from "./session.ts";

/** One profile on one target, as plain data that a worker can be sent. */
export interface Job {
  profile: string;
  target: string;
  set?: string[];
  count?: number;
  dryRun?: boolean;
  trace?: string;
}

export type Outcome = "done" | "failed" | "cancelled";

export interface JobHooks extends Pick<SessionOptions, "gate"> {
  signal: AbortSignal;
  /** Aborting this fails the job with its reason. */
  fault?: AbortController;
  onEvent(event: BotEvent): void;
  onLook?(look: Look): void;
}

/** A plugin's own exception is told with the place that it came from. */
function explain(error: unknown): string {
  const where =
    error instanceof Error && !(error instanceof BotError) ? error.stack?.match(/^\s+at (.+)$/m)?.[1] : undefined;
  return where ? `${messageOf(error)} (thrown at ${where})` : messageOf(error);
}

/** Runs a job to its end. It never throws: a failure is an `error` event, and a `summary` always comes last. */
export async function runJob(
  job: Job,
  { signal: cancel, fault = new AbortController(), onEvent, onLook, gate }: JobHooks,
): Promise<Outcome> {
  const began = performance.now();
  const signal = AbortSignal.any([cancel, fault.signal]);
  const failureRecorder = new FailureRecorder();
  let session: Session | undefined;
  let trace: TraceWriter | undefined;
  const emit: Emit = (event) => (session ? session.emit(event) : onEvent({ ...event, time: 0 }));
  const record = (entry: Look | BotEvent): void => {
    failureRecorder.add(entry);
    if ("type" in entry) onEvent(entry);
    else onLook?.(entry);
    try {
      if (!fault.signal.aborted) trace?.add(entry);
    } catch (error) {
      fault.abort(error);
    }
  };
  let outcome: Outcome = "done";
  let jobLock: JobLock | undefined;
  try {
    const profile = await loadProfile(job.profile, job.set);
    const { interrupts, data } = profile;
    const limits = { count: job.count ?? data.count, minutes: data.minutes, dryRun: job.dryRun };
    const hooks = { signal, gate, onEvent: record, onLook: record };
    // A replay neither remembers nor is due.
    const store = job.target.startsWith("replay:")
      ? new RunStore()
      : new RunStore({ profile: profile.source.file, target: job.target }, job.dryRun);
    jobLock = data.every && store.file && !job.dryRun ? await lockJob(data.every, store, signal) : undefined;
    if (jobLock?.notDue) emit({ type: "log", message: jobLock.notDue });
    else {
      session = await assemble(job.target, profile, { ...limits, ...hooks, interrupts, store });
      trace = job.trace ? new TraceWriter(job.trace) : undefined;
      emit({ type: "started", plugin: profile.plugin?.name ?? "", machine: profile.machineName });
      await session.playWhole(profile.action);
      if (!session.isTimeUp) await jobLock?.markDone();
    }
  } catch (error) {
    outcome = cancel.aborted ? "cancelled" : "failed";
    if (outcome === "failed") {
      const failure = { type: "error", code: codeOf(error), message: explain(error) } as const;
      const files = await failureRecorder.save(failure).catch((cause: unknown) => {
        emit({ type: "log", message: `The last frame could not be saved: ${messageOf(cause)}` });
      });
      emit({ ...failure, ...files });
    }
  }
  const seconds = Math.round(performance.now() - began) / 1000;
  emit({ type: "summary", completed: 0, gestures: 0, seconds, ...session?.totals });
  trace?.close();
  await session?.close();
  jobLock?.release();
  return outcome;
}
