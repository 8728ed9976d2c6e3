import { waitForLock } from "../base/lock.ts";
import type { Every } from "../profile/every-schema.ts";
import type { RunStore } from "./run-store.ts";

/** A run's lock on a job that has a schedule. */
export interface JobLock {
  /** Why there is nothing to do, if there is not. */
  notDue?: string;
  markDone(): Promise<void>;
  release(): void;
}

/** Waits for any other run of the same job, so that two which start together do it once. */
export async function lockJob(every: Every, store: RunStore, signal: AbortSignal): Promise<JobLock> {
  const { periodAt } = await import("./period.ts");
  const release = await waitForLock(`the job of ${store.file}`, signal);
  try {
    const began = new Date();
    const { start, end } = periodAt(every, began);
    const doneAt = await store.doneAt();
    const isDone = doneAt && doneAt >= start && doneAt < end;
    const notDue = isDone
      ? `Done already, at ${doneAt.toLocaleString()}. It is due again at ${end.toLocaleString()}.`
      : undefined;
    return { notDue, markDone: () => store.markDone(began), release };
  } catch (error) {
    release();
    throw error;
  }
}
