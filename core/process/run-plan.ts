import { join, parse } from "node:path";
import { abortable } from "../base/clock.ts";
import { UsageError } from "../base/errors.ts";
import { refuseIfInput, refuseIfOtherKind } from "../base/outputs.ts";
import { suggest } from "../base/suggest.ts";
import { chooseDevice } from "../device/adb/choice.ts";
import type { Profile } from "../profile/load.ts";
import { secretNamed } from "../profile/step-builder.ts";
import { type Job, profileOf } from "../run/job.ts";
import { practiceOf } from "../run/practice.ts";
import { checkTargets, targetNamed } from "../run/targets.ts";
import { TRACE_FORMAT } from "../trace/format.ts";
import { addressOf } from "./webhook.ts";

export interface RunRequest extends Omit<Job, "target"> {
  /** Default: the profile's own. */
  targets?: string[];
}

export interface RunPlan {
  request: RunRequest & { targets: string[] };
  /** None, if the profile's own are used. */
  askedTargets: string[];
  profile: Profile;
  /** One for each target. */
  jobs: Job[];
}

async function expand(targets: string[], profile: Profile, signal: AbortSignal): Promise<string[]> {
  if (!targets.includes("adb:all")) return targets;
  const { AdbServer } = await import("../device/adb/server.ts");
  const devices = await new AdbServer(profile.device.adb).devices(signal);
  if (!devices.length) chooseDevice(devices);
  return targets.flatMap((target) => (target === "adb:all" ? devices.map(({ serial }) => `adb:${serial}`) : target));
}

/** Checks all that can be checked before anything starts. */
export async function planRun({ targets: asked, ...request }: RunRequest, signal: AbortSignal): Promise<RunPlan> {
  const profile = await abortable(profileOf(request), signal);
  checkTargets(profile);
  const names = profile.chores.map(({ name }) => name);
  const unknown = request.chores?.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`${profile.source.file} has no chore "${unknown}". ${suggest(unknown, names)}`);
  for (const name of profile.secrets) secretNamed(name);
  if (profile.data.webhook) addressOf(profile.data.webhook);
  const named = asked?.length ? asked : profile.targets;
  if (!named.length)
    throw new UsageError(
      `${profile.source.file} names no target. Add "target:" to it, or run with --target; "bot targets" lists them.`,
    );
  const kinds = named.map((target) => targetNamed(target, profile.targetKinds).kind.name);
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
  return { request: { ...request, targets }, askedTargets: asked ?? [], profile, jobs };
}
