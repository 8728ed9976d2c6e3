import { type ChildProcess, fork } from "node:child_process";
import { existsSync } from "node:fs";
import type { BotEvent, Summary } from "../../base/events.ts";
import { packagePath } from "../../base/files.ts";
import type { Frame } from "../../base/frame.ts";
import { Held } from "../../base/held.ts";
import type { Job, Outcome } from "../job.ts";
import { failureStem } from "../trace/last-moments.ts";
import { letGoFor } from "./let-go.ts";
import { type FromWorker, HANG_MS, HEARTBEAT_MS, type ToWorker } from "./protocol.ts";

/** Time enough to let go of the mouse, and still stop within a second. */
const CANCEL_GRACE_MS = 700;

/** A job running in a process of its own. Its events end with a summary however it ends. */
export class Worker {
  readonly outcome: Promise<Outcome>;
  readonly #child: ChildProcess;
  #cancelled = false;
  #look: { id: number; frame: Frame } | undefined;
  #awaitingFrame: (() => void)[] = [];

  constructor(job: Job, onEvent: (event: BotEvent) => void) {
    const began = performance.now();
    // A plugin's own printing goes to stderr, so that stdout holds only ours.
    this.#child = fork(packagePath("dist/core/runtime/worker/main.js"), {
      serialization: "advanced",
      execArgv: [],
      stdio: ["ignore", 2, 2, "ipc"],
    });
    const tally: Summary = { type: "summary", completed: 0, gestures: 0, seconds: 0 };
    let [time, missedBeats, summarised] = [0, 0, false];
    let outcome: Outcome | undefined;
    const held = new Held();
    const frameFile = `${failureStem(this.#child.pid)}.png`;
    // Counted in our own ticks, so that a computer waking from sleep does not look like a hang.
    const pulse = setInterval(
      () => ++missedBeats * HEARTBEAT_MS > HANG_MS + 2 * HEARTBEAT_MS && this.#child.kill("SIGKILL"),
      HEARTBEAT_MS,
    );
    this.#child.on("message", (message: FromWorker) => {
      missedBeats = 0;
      if (message.kind === "end") outcome = message.outcome;
      if (message.kind === "frame") this.#gotFrame(message.look);
      if (message.kind !== "event") return;
      const { event } = message;
      time = event.time;
      summarised ||= event.type === "summary";
      if (event.type === "completed") tally.completed = event.completed;
      if (event.type === "gesture" && !event.dryRun) {
        held.follow(event.gesture);
        if (event.gesture.kind !== "hover") tally.gestures++;
      }
      onEvent(event);
    });
    this.#child.on("error", () => undefined);
    this.outcome = new Promise((resolve) => {
      this.#child.on("close", async (code, signal) => {
        clearInterval(pulse);
        // A target that has gone holds nothing.
        if (!outcome) await letGoFor(job, held.releases).catch(() => undefined);
        this.#gotFrame();
        const isHung = missedBeats * HEARTBEAT_MS > HANG_MS;
        const message = isHung
          ? `The plugin ran for ${HANG_MS / 1000} s without yielding. Look for an endless loop.`
          : `The run's process ended unexpectedly (${signal ?? `status ${code}`}). Run "bot doctor" on this target.`;
        if (!outcome && !this.#cancelled)
          onEvent({
            type: "error",
            code: isHung ? "hung" : "crashed",
            message,
            time,
            frameFile: existsSync(frameFile) ? frameFile : undefined,
          });
        if (!summarised) onEvent({ ...tally, seconds: Math.round(performance.now() - began) / 1000, time });
        resolve(outcome ?? (this.#cancelled ? "cancelled" : "failed"));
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
      if (this.#awaitingFrame.push(resolve) === 1) this.#send({ kind: "send-frame", unless: this.#look?.id ?? 0 });
    });
    return this.#look;
  }

  #gotFrame(look?: { id: number; frame: Frame }): void {
    this.#look = look ?? this.#look;
    for (const resolve of this.#awaitingFrame.splice(0)) resolve();
  }

  #send(message: ToWorker): void {
    if (this.#child.connected) this.#child.send(message, () => undefined);
  }
}
