import { BotError, codeOf, messageOf, OUT_OF_MEMORY, OUT_OF_MEMORY_FAILURE } from "../base/errors.ts";
import type { BotEvent, Emit } from "../base/events.ts";
import { queueForLock } from "../base/lock.ts";
import { loadProfile, loadProfileText, type Profile } from "../profile/load.ts";
import { jobLockOf, RunStore } from "../routine/run-store.ts";
import type { Look } from "../screen/history.ts";
import { FailureRecorder } from "../trace/failure-recorder.ts";
import { TraceWriter } from "../trace/writer.ts";
import { assemble } from "./assemble.ts";
import { type Failure, type Outcome, Routine, type RoutineOptions } from "./routine.ts";
import type { Session, SessionOptions } from "./session.ts";

/** One profile on one target, as plain data that a worker can be sent. */
export interface Job extends RoutineOptions {
  profile: string;
  /** The profile itself, where it is in no file. `profile` then only names it. */
  text?: string;
  set?: string[];
  count?: number;
  dryRun?: boolean;
  trace?: string;
}

export interface JobHooks extends Pick<SessionOptions, "gate"> {
  signal: AbortSignal;
  /** Aborting this fails the job with its reason. */
  fault?: AbortController;
  onEvent(event: BotEvent): void;
  onLook?(look: Look): void;
}

export function profileOf({ profile, text, set }: Pick<Job, "profile" | "text" | "set">): Promise<Profile> {
  return text === undefined ? loadProfile(profile, set) : loadProfileText(text, profile, set);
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
  let routine: Routine | undefined;
  let trace: TraceWriter | undefined;
  const record = (entry: Look | BotEvent): void => {
    failureRecorder.add(entry);
    if ("type" in entry) onEvent(entry);
    else onLook?.(entry);
    if ("type" in entry && entry.type === "log") routine?.log(entry.message);
    try {
      if (!fault.signal.aborted) trace?.add(entry);
    } catch (error) {
      fault.abort(error);
    }
  };
  const emit: Emit = (event) => (session ? session.emit(event) : record({ ...event, time: 0 }));
  const report = async (error: unknown, chore?: string): Promise<Failure> => {
    const isOutOfMemory = !(error instanceof BotError) && OUT_OF_MEMORY.test(messageOf(error));
    const cause = isOutOfMemory ? OUT_OF_MEMORY_FAILURE : { code: codeOf(error), message: explain(error) };
    const failure = { type: "error", ...cause, chore } as const;
    const files = await failureRecorder.save(failure).catch((cause: unknown) => {
      emit({ type: "log", message: `The last frame could not be saved: ${messageOf(cause)}` });
    });
    emit({ ...failure, ...files });
    return { ...failure, ...files };
  };
  let outcome: Outcome;
  let release: (() => void) | undefined;
  try {
    const profile = await profileOf(job);
    const { interrupts, data } = profile;
    const owner = { profile: profile.source.file, target: job.target };
    // A replay neither remembers nor is due.
    const isReplay = job.target.startsWith("replay:");
    const isKept = !isReplay && !job.dryRun;
    const store = isReplay ? new RunStore() : new RunStore(owner, job.dryRun);
    if (isKept) release = await queueForLock(jobLockOf(owner), "this job", { signal, emit });
    let opening: Promise<Session> | undefined;
    const openOnce = async (): Promise<Session> => {
      const limits = { count: job.count ?? data.count, minutes: data.minutes, dryRun: job.dryRun };
      const hooks = { signal, gate, onEvent: record, onLook: record };
      session = await assemble(job.target, profile, { ...limits, ...hooks, interrupts, store, queues: isKept });
      trace = job.trace ? new TraceWriter(job.trace) : undefined;
      emit({ type: "started", plugin: profile.plugin?.name ?? "", machine: profile.machineName });
      return session;
    };
    const open = (): Promise<Session> => {
      opening ??= openOnce();
      return opening;
    };
    routine = new Routine(profile, job, { store: isKept ? store : undefined, cancel, emit, open, report });
    outcome = await routine.play();
    if (cancel.aborted && outcome === "failed") outcome = "cancelled";
  } catch (error) {
    outcome = cancel.aborted ? "cancelled" : "failed";
    if (outcome === "failed") await report(error);
  }
  const seconds = Math.round(performance.now() - began) / 1000;
  emit({ type: "summary", completed: 0, gestures: 0, seconds, ...session?.totals });
  trace?.close();
  await session?.close();
  release?.();
  return outcome;
}
