import { type ChildProcess, fork } from "node:child_process";
import { existsSync } from "node:fs";
import { OUT_OF_MEMORY, OUT_OF_MEMORY_FAILURE } from "../base/errors.ts";
import type { BotEvent } from "../base/events.ts";
import { packagePath } from "../base/files.ts";
import type { Frame } from "../base/frame.ts";
import type { Job } from "../run/job.ts";
import type { Outcome } from "../run/routine.ts";
import { failureStem } from "../trace/failure-recorder.ts";
import { type FromWorker, HANG_MS, HEARTBEAT_MS, type ToWorker } from "./protocol.ts";
import { releaseHeldInput } from "./release-held.ts";
import { RunTotals } from "./run-totals.ts";

/** Time enough to let go of the mouse, and still stop within a second. */
const CANCEL_GRACE_MS = 700;

/** A job running in a process of its own. Its events end with a summary however it ends. */
export class Worker {
  readonly outcome: Promise<Outcome>;
  readonly #child: ChildProcess;
  readonly #totals = new RunTotals();
  #cancelled = false;
  /** Node says so as it ends, where no handler can run. */
  #ranOutOfMemory = false;
  /** Counted in our own ticks, so that a computer waking from sleep does not look like a hang. */
  #missedBeats = 0;
  /** Known only if the process ended its job by itself. */
  #ownOutcome: Outcome | undefined;
  #look: { id: number; frame: Frame } | undefined;
  #awaitingFrame: (() => void)[] = [];

  constructor(
    job: Job,
    private readonly onEvent: (event: BotEvent) => void,
  ) {
    // A plugin's own printing goes to stderr, so that stdout holds only ours.
    this.#child = fork(packagePath("dist/core/process/worker-main.js"), {
      serialization: "advanced",
      execArgv: [],
      stdio: ["ignore", 2, "pipe", "ipc"],
    });
    this.#child.stderr?.on("data", (text: Buffer) => {
      this.#ranOutOfMemory ||= OUT_OF_MEMORY.test(String(text));
      process.stderr.write(text);
    });
    const frameFile = `${failureStem(this.#child.pid)}.png`;
    const pulse = setInterval(() => this.#missBeat(), HEARTBEAT_MS);
    this.#child.on("message", (message: FromWorker) => this.#receive(message));
    this.#child.on("error", () => undefined);
    this.outcome = new Promise((resolve) => {
      this.#child.on("close", (code, signal) => {
        clearInterval(pulse);
        resolve(this.#cleanUp(job, frameFile, signal ?? `status ${code}`));
      });
    });
    this.#send({ kind: "start", job, frameFile });
  }

  cancel(): void {
    this.#cancelled = true;
    this.#send({ kind: "cancel" });
    setTimeout(() => this.#child.kill("SIGKILL"), CANCEL_GRACE_MS).unref();
  }

  pause(paused: boolean): void {
    this.#send({ kind: "pause", paused });
  }

  /** What the bot saw last. Frames cross only when asked for, so a run that nobody watches pays nothing. */
  async latestFrame(): Promise<{ id: number; frame: Frame } | undefined> {
    if (!this.#child.connected) return this.#look;
    await new Promise<void>((resolve) => {
      if (!this.#awaitingFrame.length) this.#send({ kind: "send-frame", unless: this.#look?.id ?? 0 });
      this.#awaitingFrame.push(resolve);
    });
    return this.#look;
  }

  #missBeat(): void {
    this.#missedBeats++;
    if (this.#missedBeats * HEARTBEAT_MS > HANG_MS + 2 * HEARTBEAT_MS) this.#child.kill("SIGKILL");
  }

  #receive(message: FromWorker): void {
    this.#missedBeats = 0;
    if (message.kind === "end") this.#ownOutcome = message.outcome;
    if (message.kind === "frame") this.#gotFrame(message.look);
    if (message.kind !== "event") return;
    this.#totals.follow(message.event);
    this.onEvent(message.event);
  }

  /** Does and says what a process that has gone could not. */
  async #cleanUp(job: Job, frameFile: string, ending: string): Promise<Outcome> {
    const totals = this.#totals;
    // A target that has gone holds nothing.
    if (!this.#ownOutcome) await releaseHeldInput(job, totals.held.releases).catch(() => undefined);
    this.#gotFrame();
    if (!this.#ownOutcome && !this.#cancelled) {
      const saved = existsSync(frameFile) ? frameFile : undefined;
      this.onEvent({ type: "error", ...this.#failure(ending), time: totals.time, frameFile: saved });
    }
    if (!totals.hasSummary) this.onEvent(totals.summary);
    return this.#ownOutcome ?? (this.#cancelled ? "cancelled" : "failed");
  }

  #failure(ending: string): { code: string; message: string } {
    if (this.#missedBeats * HEARTBEAT_MS > HANG_MS)
      return {
        code: "hung",
        message: `The plugin ran for ${HANG_MS / 1000} s without yielding. Look for an endless loop.`,
      };
    if (this.#ranOutOfMemory) return OUT_OF_MEMORY_FAILURE;
    const advice =
      ending === "SIGKILL" ? "If nobody killed it, the system was out of memory." : 'Run "bot doctor" on this target.';
    return {
      code: "crashed",
      message: `The run's process ended unexpectedly (${ending}). ${advice}`,
    };
  }

  #gotFrame(look?: { id: number; frame: Frame }): void {
    this.#look = look ?? this.#look;
    for (const resolve of this.#awaitingFrame.splice(0)) resolve();
  }

  #send(message: ToWorker): void {
    if (this.#child.connected) this.#child.send(message, () => undefined);
  }
}
