import { join, parse } from "node:path";
import { type Observable, Subject } from "rxjs";
import { abortable } from "../../base/clock.ts";
import { UsageError } from "../../base/errors.ts";
import type { BotEvent, Summary } from "../../base/events.ts";
import { refuseIfInput, refuseIfOtherKind } from "../../base/outputs.ts";
import { chooseDevice } from "../../device/adb/choice.ts";
import { parseTarget } from "../../device/target.ts";
import type { Job, Outcome } from "../job.ts";
import { loadProfile, type Profile } from "../profile/load.ts";
import { practiceOf } from "../run/practice.ts";
import { TRACE_FORMAT } from "../trace/format.ts";
import { tellOfFailure } from "./webhook.ts";
import { Worker } from "./worker.ts";

export interface RunRequest extends Omit<Job, "target"> {
  /** Default: the profile's own. */
  targets?: string[];
}

export interface RunPlan {
  request: RunRequest & { targets: string[] };
  profile: Profile;
  /** One for each target. */
  jobs: Job[];
}

async function expand(targets: string[], profile: Profile, signal: AbortSignal): Promise<string[]> {
  if (!targets.includes("adb:all")) return targets;
  const { AdbServer } = await import("../../device/adb/server.ts");
  const devices = await new AdbServer(profile.device.adb).devices(signal);
  if (!devices.length) chooseDevice(devices);
  return targets.flatMap((target) => (target === "adb:all" ? devices.map(({ serial }) => `adb:${serial}`) : target));
}

/** Checks all that can be checked before anything starts. */
export async function planRun({ targets: asked, ...request }: RunRequest, signal: AbortSignal): Promise<RunPlan> {
  const profile = await abortable(loadProfile(request.profile, request.set), signal);
  const named = asked?.length ? asked : profile.targets;
  if (!named.length)
    throw new UsageError(
      `${profile.source.file} names no target. Add "target:" to it, or run with --target; "bot targets" lists them.`,
    );
  const kinds = named.map((target) => parseTarget(target, profile.targetKinds).kind.name);
  if (kinds.filter((kind) => kind === "window").length > 1)
    throw new UsageError("Two windows would share one mouse. Reach the emulators by adb instead: --target adb:all.");
  if (kinds.includes("practice") && !practiceOf(profile))
    throw new UsageError(`${profile.source.file} has no plugin with a practice game. Choose another target.`);
  const targets = await expand(named, profile, signal);
  const twice = targets.find((target, index) => targets.indexOf(target) !== index);
  if (twice) throw new UsageError(`The target ${twice} is named twice, and two runs cannot share it. Name it once.`);
  const { dir, name, ext } = parse(request.trace ?? "");
  const jobs = targets.map((target, index) => ({
    ...request,
    target,
    trace: request.trace && targets.length > 1 ? join(dir, `${name}-${index + 1}${ext}`) : request.trace,
  }));
  const replayed = targets.flatMap((target) => target.match(/^replay:(.+)/)?.[1] ?? []);
  for (const trace of jobs.flatMap((job) => job.trace ?? [])) {
    refuseIfInput(trace, [profile.source.file, ...replayed]);
    refuseIfOtherKind(trace, "a trace", (head) => head.includes(TRACE_FORMAT));
  }
  return { request: { ...request, targets }, profile, jobs };
}

function addUp(summaries: Summary[], seconds: number): Summary {
  const total = (count: (summary: Summary) => number | undefined): number =>
    summaries.reduce((sum, summary) => sum + (count(summary) ?? 0), 0);
  const practice = summaries.some((summary) => summary.practice)
    ? { solved: total(({ practice }) => practice?.solved), mistakes: total(({ practice }) => practice?.mistakes) }
    : undefined;
  const overtaken = summaries.some(({ practice }) => practice?.overtaken !== undefined)
    ? { overtaken: total(({ practice }) => practice?.overtaken) }
    : {};
  return {
    type: "summary",
    completed: total(({ completed }) => completed),
    gestures: total(({ gestures }) => gestures),
    seconds,
    practice: practice && { ...practice, ...overtaken },
  };
}

/** Jobs running side by side, with one stream of events that ends in one summary. A failure leaves the rest running. */
export class Fleet {
  readonly events: Observable<BotEvent>;
  readonly outcome: Promise<Outcome>;
  readonly workers: ReadonlyMap<string, Worker>;

  constructor({ jobs, profile }: RunPlan) {
    const began = performance.now();
    const events = new Subject<BotEvent>();
    const summaries: Summary[] = [];
    let latest = 0;
    const { webhook } = profile.data;
    const notices: Promise<string | undefined>[] = [];
    const relay = (job: Job) => (event: BotEvent) => {
      const { target } = job;
      if (event.type === "error" && webhook && !job.dryRun)
        notices.push(tellOfFailure(webhook, job, event.code, event.message));
      latest = Math.max(latest, event.time);
      if (event.type === "summary") summaries.push(event);
      if (jobs.length > 1)
        events.next(event.type === "summary" ? { ...event, type: "ended", target } : { ...event, target });
      else if (event.type !== "summary") events.next(event);
    };
    this.events = events;
    this.workers = new Map(jobs.map((job) => [job.target, new Worker(job, relay(job))]));
    this.outcome = Promise.all([...this.workers.values()].map((worker) => worker.outcome)).then(async (outcomes) => {
      for (const why of await Promise.all(notices))
        if (why) events.next({ type: "log", message: `The webhook was not told: ${why}.`, time: latest });
      events.next({ ...addUp(summaries, Math.round(performance.now() - began) / 1000), time: latest });
      events.complete();
      return (["cancelled", "failed"] as const).find((outcome) => outcomes.includes(outcome)) ?? "done";
    });
  }

  cancel(): void {
    for (const worker of this.workers.values()) worker.cancel();
  }
}
