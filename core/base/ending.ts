// The one way for a run, a machine, a repeat or a step to end early and well, from any depth.
import { AsyncLocalStorage } from "node:async_hooks";
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { abortable } from "./clock.ts";

/** Unwinds to the work that is to end. It is no failure, so a `catch` must throw it on. */
export class Ended extends Error {}

export type End = (why?: string) => never;

/** Runs `work` until it returns or `end` is called, and gives that ending. */
export async function endable(work: (end: End) => unknown): Promise<Ended | undefined> {
  let ending: Ended | undefined;
  try {
    await work((why) => {
      ending ??= new Ended(why);
      throw ending;
    });
  } catch (error) {
    if (!ending || error !== ending) throw error;
  }
  return ending;
}

/** Code that catches its own end may loop on it, and must not starve the process. */
const PAUSE_AFTER_END_MS = 20;

const currentScope = new AsyncLocalStorage<{ lifetime: Lifetime; signal: AbortSignal }>();

/** A controller that aborts with `parent` too. Aborting it lets go of the parent. */
function childOf(parent: AbortSignal): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  if (parent.aborted) controller.abort(parent.reason);
  else parent.addEventListener("abort", () => controller.abort(parent.reason), { signal: controller.signal });
  return controller;
}

/** A run's limits, such as its count and its minutes. They end it by a signal too, so that no `catch` can play on. */
export class Lifetime {
  readonly #whole: AbortController;

  constructor(cancel: AbortSignal) {
    this.#whole = childOf(cancel);
  }

  /** Aborts when the cancel scope that the caller runs in ends, or else the run. */
  get signal(): AbortSignal {
    const scope = currentScope.getStore();
    return scope?.lifetime === this ? scope.signal : this.#whole.signal;
  }

  end(reason: Error): void {
    this.#whole.abort(reason);
  }

  /** Comes before each look, gesture and sleep. */
  async requireAlive(): Promise<void> {
    const { signal } = this;
    if (signal.aborted && signal !== this.#whole.signal) await sleep(PAUSE_AFTER_END_MS, undefined, { ref: false });
    signal.throwIfAborted();
  }

  /** As `endable`, but whatever `work` left running ends with it. */
  cancelScope(work: (end: End) => unknown): Promise<Ended | undefined> {
    const controller = childOf(this.signal);
    const { signal } = controller;
    const run = async (end: End): Promise<void> => {
      const cancel: End = (why) => {
        try {
          return end(why);
        } catch (ending) {
          controller.abort(ending);
          throw ending;
        }
      };
      signal.throwIfAborted();
      await abortable(
        currentScope.run({ lifetime: this, signal }, async () => work(cancel)),
        signal,
      );
    };
    return endable(run).finally(() => controller.abort(new Ended()));
  }
}
