import { Subject } from "rxjs";
import type { DependencyContainer } from "tsyringe";
import { realClock } from "../base/clock.ts";
import type { Lifetime } from "../base/ending.ts";
import type { BotEvent, Emit } from "../base/events.ts";
import type { Device } from "../device/device.ts";
import { buildContainer, recipesFor } from "../plugin/container.ts";
import { type Replacements, tokens } from "../plugin/tokens.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { History, Look } from "../screen/history.ts";
import type { Pace } from "../screen/pace.ts";
import { ReplayDevice } from "../trace/replay.ts";
import { RunCapture } from "./run-capture.ts";
import { type Gate, RunClock } from "./run-clock.ts";
import { RunInput } from "./run-input.ts";

/** What a run's services are made from. */
export interface Dependencies {
  device: Device;
  standardEyes: Eyes;
  replacements: readonly Replacements[];
  lifetime: Lifetime;
  history: History;
  pace: Pace;
  dryRun: boolean;
  limitMs?: number;
  gate?: Gate;
  emit: Emit;
  onLook(look: Look): void;
  onDryRunGesture(): void;
  isPaused(): boolean;
}

/** The run's rules go round each service last, so a plugin that resolves one gets just what the bot uses. */
export function runServices(dependencies: Dependencies): DependencyContainer {
  const { device, lifetime, limitMs, gate } = dependencies;
  const clockIn = (services: DependencyContainer): RunClock => services.resolve(tokens.clock) as RunClock;
  const isReplay = device instanceof ReplayDevice;
  const recordedCostMs = isReplay ? () => device.lookCostMs : undefined;
  // A trace holds what the plugin saw and asked for, so its own capture and input have had their say already.
  const layers = dependencies.replacements.map((layer) =>
    isReplay ? { ...layer, capture: undefined, input: undefined } : layer,
  );
  return buildContainer(
    {
      ...recipesFor(dependencies.standardEyes),
      events: { standard: () => new Subject<BotEvent>() },
      clock: {
        standard: () => device.clock ?? realClock,
        finish: (source) => new RunClock(source, lifetime, limitMs, gate),
      },
      capture: {
        standard: () => device,
        finish: (inner, services) =>
          new RunCapture(inner, { ...dependencies, recordedCostMs, clock: clockIn(services) }),
      },
      input: {
        standard: () => device,
        finish: (inner, services) => new RunInput(inner, { ...dependencies, clock: clockIn(services) }),
      },
    },
    layers,
  );
}
