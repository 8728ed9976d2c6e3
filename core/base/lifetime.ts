import { AsyncLocalStorage } from "node:async_hooks";
import { setMaxListeners } from "node:events";
import { abortable } from "./clock.ts";
import { Finished } from "./errors.ts";

interface Stretch {
  lifetime: Lifetime;
  signal: AbortSignal;
  refusals: number;
}

/** Code that has caught its own end this often is looping on it, and would starve the process. */
const MOST_REFUSALS = 100;

const present = new AsyncLocalStorage<Stretch>();

/** A controller that aborts with `parent` too. Aborting it lets go of the parent. */
function following(parent: AbortSignal): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  if (parent.aborted) controller.abort(parent.reason);
  else parent.addEventListener("abort", () => controller.abort(parent.reason), { signal: controller.signal });
  return controller;
}

/**
 * How long a run lives, and each stretch of it that can end by itself, such as a step with a count. An end is a
 * signal as well as an exception, so that no `catch` in a plugin can play on past it.
 */
export class Lifetime {
  readonly #whole: AbortController;

  constructor(cancel: AbortSignal) {
    this.#whole = following(cancel);
  }

  /** Aborts when the stretch that the caller runs in ends, or else the run. */
  get signal(): AbortSignal {
    return this.#stretch?.signal ?? this.#whole.signal;
  }

  get #stretch(): Stretch | undefined {
    const stretch = present.getStore();
    return stretch?.lifetime === this ? stretch : undefined;
  }

  end(reason: Error): void {
    this.#whole.abort(reason);
  }

  /** Comes before each look, gesture and sleep. */
  async requireAlive(): Promise<void> {
    const stretch = this.#stretch;
    if (stretch?.signal.aborted && ++stretch.refusals > MOST_REFUSALS) await new Promise(() => undefined);
    this.signal.throwIfAborted();
  }

  /** Runs `work` until it returns or calls `finish`, and gives that ending. What it left running ends with it. */
  async stretch(work: (finish: (why?: string) => never) => unknown): Promise<Finished | undefined> {
    const controller = following(this.signal);
    const { signal } = controller;
    let ending: Finished | undefined;
    const finish = (why?: string): never => {
      ending ??= new Finished(why);
      controller.abort(ending);
      throw ending;
    };
    try {
      signal.throwIfAborted();
      await abortable(
        present.run({ lifetime: this, signal, refusals: 0 }, async () => work(finish)),
        signal,
      );
    } catch (error) {
      if (!ending || error !== ending) throw error;
    } finally {
      controller.abort(new Finished());
    }
    return ending;
  }
}
