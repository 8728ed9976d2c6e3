import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { abortable } from "../base/clock.ts";
import { BotError, messageOf, UsageError } from "../base/errors.ts";
import { packagePath } from "../base/files.ts";
import type { Result, Runner, ToolRequest } from "../plugin/tool-request.ts";
import { HANG_MS } from "./protocol.ts";
import type { FromThread } from "./tool-thread.ts";

/** A solver that minds its time limit is given this long to say so itself. */
const GRACE_MS = 500;

/** A user's plugin in a thread of its own, where it can loop, exit or print and the command still keeps its contract. */
export class ThreadedTools implements Runner {
  #thread: { worker: Worker; messages: AsyncIterator<FromThread[]> } | undefined;

  constructor(private readonly request: ToolRequest) {}

  /** Loads the plugin. */
  async open(): Promise<Worker> {
    if (this.#thread) return this.#thread.worker;
    const worker = new Worker(packagePath("dist/core/process/tool-thread.js"), {
      workerData: this.request,
      stdout: true,
    });
    worker.stdout.pipe(process.stderr);
    this.#thread = { worker, messages: on(worker, "message", { close: ["exit"] }) };
    const loaded = await this.#next(HANG_MS, "The plugin");
    if (loaded === "end" || !("error" in loaded)) return worker;
    await this.close();
    throw loaded.error.code === "usage"
      ? new UsageError(loaded.error.message)
      : new BotError(loaded.error.code, loaded.error.message);
  }

  async *resultsOf(file: string): AsyncIterable<Result> {
    const { timeoutMs, verb } = this.request;
    // A solver with no time limit may take as long as it likes.
    const usualMs = verb === "read" ? HANG_MS : undefined;
    const withinMs = Number.isFinite(timeoutMs) ? timeoutMs + GRACE_MS : usualMs;
    (await this.open()).postMessage(file);
    for (;;) {
      const message = await this.#next(withinMs, `The plugin's ${verb}`);
      if (message === "end") return;
      yield message;
    }
  }

  async close(): Promise<void> {
    const thread = this.#thread;
    this.#thread = undefined;
    await thread?.worker.terminate();
  }

  async #next(withinMs: number | undefined, what: string): Promise<FromThread> {
    const deadline = withinMs ? AbortSignal.timeout(Math.ceil(withinMs)) : new AbortController().signal;
    try {
      const { value } = await abortable(
        (this.#thread as { messages: AsyncIterator<FromThread[]> }).messages.next(),
        deadline,
      );
      if (value) return value[0];
      throw new Error("it exited, or waits on a promise that never settles");
    } catch (error) {
      await this.close();
      if (!deadline.aborted)
        throw new BotError("crashed", `${what} ended with no answer: ${messageOf(error)}. Mend the plugin.`);
      throw new BotError(
        "timeout",
        `${what} gave no answer in ${(Number(withinMs) / 1000).toFixed(1)} s. Allow more with --timeout, or look for an endless loop.`,
      );
    }
  }
}
