import { resolve } from "node:path";
import { merge } from "rxjs";
import type { Device } from "../device/device.ts";
import { openDevice } from "../device/open.ts";
import { parseTarget } from "../device/target.ts";
import { BotError, codeOf, messageOf } from "../errors.ts";
import type { BotEvent, Emit } from "../events.ts";
import type { Look } from "../screen/screen.ts";
import { loadProfile, type Profile } from "./profile/load.ts";
import { Session, type SessionOptions } from "./session.ts";
import { LastMoments } from "./trace/last-moments.ts";
import { readTrace } from "./trace/reader.ts";
import { ReplayDevice } from "./trace/replay.ts";
import { TraceWriter } from "./trace/writer.ts";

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

async function deviceFor(
  job: Job,
  { device, plugin, source }: Profile,
  emit: Emit,
  signal: AbortSignal,
): Promise<Device> {
  const target = parseTarget(job.target);
  if (target.kind === "replay") return new ReplayDevice(await readTrace(target.file));
  const browser = {
    ...device.browser,
    userData: device.browser.userData && resolve(source.folder, device.browser.userData),
  };
  return openDevice(target, {
    settings: { ...device, browser },
    practice: plugin?.practice,
    startApp: !job.dryRun,
    emit,
    signal,
  });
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
  const moments = new LastMoments();
  let [session, device, trace]: [Session?, Device?, TraceWriter?] = [];
  const emit: Emit = (event) => (session ? session.emit(event) : onEvent({ ...event, time: 0 }));
  const record = (entry: Look | BotEvent): void => {
    moments.add(entry);
    if ("type" in entry) onEvent(entry);
    else onLook?.(entry);
    try {
      if (!fault.signal.aborted) trace?.add(entry);
    } catch (error) {
      fault.abort(error);
    }
  };
  let outcome: Outcome = "done";
  try {
    const profile = await loadProfile(job.profile, job.set);
    device = await deviceFor(job, profile, emit, signal);
    trace = job.trace ? new TraceWriter(job.trace) : undefined;
    const { interrupts, services, data } = profile;
    session = new Session(device, {
      signal,
      count: job.count ?? data.count,
      minutes: data.minutes,
      dryRun: job.dryRun,
      interrupts,
      services,
      gate,
    });
    merge(session.events, session.looks).subscribe(record);
    emit({ type: "started", plugin: profile.plugin?.name ?? "", machine: profile.machineName });
    await session.play(profile.action);
    if (device instanceof ReplayDevice && !job.count && !job.dryRun) device.requireAllMade();
  } catch (error) {
    outcome = cancel.aborted ? "cancelled" : "failed";
    if (outcome === "failed") {
      const failure = { type: "error", code: codeOf(error), message: explain(error) } as const;
      const files = await moments.save(failure).catch((cause: unknown) => {
        emit({ type: "log", message: `The last frame could not be saved: ${messageOf(cause)}` });
      });
      emit({ ...failure, ...files });
    }
  }
  const seconds = Math.round(performance.now() - began) / 1000;
  emit({
    type: "summary",
    completed: session?.completed ?? 0,
    gestures: session?.gestures ?? 0,
    seconds,
    practice: device?.score && { ...device.score },
  });
  trace?.close();
  await Promise.allSettled([device?.close(), session?.close()]);
  return outcome;
}
