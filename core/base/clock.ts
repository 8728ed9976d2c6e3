import { once } from "node:events";
import { setImmediate, setTimeout } from "node:timers/promises";

/** A run's time. On a practice game, sleeping jumps ahead at once. */
export interface Clock {
  /** Milliseconds from an arbitrary start. */
  now(): number;
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

export const realClock: Clock = {
  now: () => performance.now(),
  async sleep(ms, signal) {
    // Throws the signal's own reason, not the timer's wrapper round it.
    await setTimeout(ms, undefined, { signal }).catch(() => undefined);
    signal?.throwIfAborted();
  },
};

/** Jumps ahead instead of waiting. */
export function virtualClock(): Clock {
  let time = 0;
  return {
    now: () => time,
    async sleep(ms, signal) {
      time += ms;
      // Lets signals and output through.
      await setImmediate();
      signal?.throwIfAborted();
    },
  };
}

/** Ends with the signal even if the work never does. */
export function abortable<T>(work: PromiseLike<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}

export async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, "abort");
}
