import type { Clock } from "../base/clock.ts";
import { BotError } from "../base/errors.ts";

/** Longer than any built-in target's own limits, which can say more of the cause. */
const LONGEST_CALL_MS = 90_000;
const CHECK_MS = 1000;

/** A call to any device ends. It is timed on the run's clock, which stands still while the device waits for a person. */
export function withDeadline<T>(call: Promise<T>, clock: Clock, extraMs = 0): Promise<T> {
  const deadline = clock.now() + LONGEST_CALL_MS + extraMs;
  return new Promise((resolve, reject) => {
    const timer = setInterval(() => {
      if (clock.now() < deadline) return;
      clearInterval(timer);
      reject(new BotError("unresponsive", `The target has not answered for ${LONGEST_CALL_MS / 1000} s. Restart it.`));
    }, CHECK_MS).unref();
    Promise.resolve(call)
      .then(resolve, reject)
      .finally(() => clearInterval(timer));
  });
}
