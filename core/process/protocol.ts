import type { BotEvent } from "../base/events.ts";
import type { Frame } from "../base/frame.ts";
import type { Job } from "../run/job.ts";
import type { Outcome } from "../run/routine.ts";

export type ToWorker =
  /** `frameFile` is where the last frame goes if the run cannot end by itself. */
  | { kind: "start"; job: Job; frameFile: string }
  | { kind: "cancel" }
  | { kind: "pause"; paused: boolean }
  | { kind: "send-frame"; unless: number };

export type FromWorker =
  | { kind: "event"; event: BotEvent }
  | { kind: "frame"; look?: { id: number; frame: Frame } }
  | { kind: "alive" }
  | { kind: "end"; outcome: Outcome };

export const HEARTBEAT_MS = 500;
/** A run that neither looks nor acts nor is paused for this long has a plugin that will never return. */
export const HANG_MS: number = (Number(process.env.TAPWRIGHT_HANG_SECONDS) || 600) * 1000;
