import type { Gesture } from "../base/gestures.ts";
import { type Job, profileOf } from "../run/job.ts";

const WITHIN_MS = 5000;

/** A run whose process was killed could not let go of what it held, and a desktop or a phone outlives it. */
export async function releaseHeldInput(job: Job, releases: Gesture[]): Promise<void> {
  const { target } = job;
  if (!releases.length || !/^(window|adb|tab)\b/.test(target)) return;
  const { assemble } = await import("../run/assemble.ts");
  const { device } = await profileOf(job);
  const signal = AbortSignal.timeout(WITHIN_MS);
  const session = await assemble(target, { device }, { signal, onlyLooks: true });
  await session.device.perform(releases, { width: 0, height: 0 }, signal).finally(() => session.close());
}
