import type { Clock } from "../base/clock.ts";
import type { Emit } from "../base/events.ts";
import type { Lifetime } from "../base/lifetime.ts";
import type { Capture, Input } from "../device/device.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { Territory } from "./guard/territory.ts";
import type { History } from "./history.ts";
import type { Pace } from "./pace.ts";

/** One run's services and records, on which looking and acting are built. */
export interface Rig {
  readonly capture: Capture;
  readonly input: Input;
  readonly eyes: Eyes;
  /** It starts at 0. */
  readonly clock: Clock;
  readonly emit: Emit;
  readonly lifetime: Lifetime;
  readonly history: History;
  readonly pace: Pace;
  readonly territory: Territory;
  readonly dryRun: boolean;
}
