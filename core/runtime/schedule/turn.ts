import { claimInTurn } from "../../device/claim.ts";
import type { Every } from "./every.ts";
import type { Memory } from "./memory.ts";

/** A run's claim on a job that has a schedule. */
export interface Turn {
  /** Why there is nothing to do, if there is not. */
  notDue?: string;
  markDone(): Promise<void>;
  release(): void;
}

/** Waits for any other run of the same job, so that two which start together do it once. */
export async function takeTurn(every: Every, memory: Memory, signal: AbortSignal): Promise<Turn> {
  const { periodAt } = await import("./period.ts");
  const release = await claimInTurn(`the job of ${memory.file}`, signal);
  try {
    const began = new Date();
    const { start, end } = periodAt(every, began);
    const doneAt = await memory.doneAt();
    const isDone = doneAt && doneAt >= start && doneAt < end;
    const notDue = isDone
      ? `Done already, at ${doneAt.toLocaleString()}. It is due again at ${end.toLocaleString()}.`
      : undefined;
    return { notDue, markDone: () => memory.markDone(began), release };
  } catch (error) {
    release();
    throw error;
  }
}
