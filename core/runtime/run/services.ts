import { Subject } from "rxjs";
import type { DependencyContainer } from "tsyringe";
import { realClock } from "../../base/clock.ts";
import type { BotEvent, Emit } from "../../base/events.ts";
import type { Lifetime } from "../../base/lifetime.ts";
import type { Device } from "../../device/device.ts";
import type { Eyes } from "../../recognition/eyes.ts";
import type { History, Look } from "../../screen/history.ts";
import type { Pace } from "../../screen/pace.ts";
import { buildContainer, recipesFor } from "../container.ts";
import { type Replacements, tokens } from "../tokens.ts";
import { ReplayDevice } from "../trace/replay.ts";
import { RunCapture } from "./run-capture.ts";
import { type Gate, RunClock } from "./run-clock.ts";
import { RunInput } from "./run-input.ts";

/** What a run's services are made from. */
export interface Makings {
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
  onRehearsed(): void;
  isHeldUp(): boolean;
}

/** The run's rules go round each service last, so a plugin that resolves one gets just what the bot uses. */
export function runServices(makings: Makings): DependencyContainer {
  const { device, lifetime, limitMs, gate } = makings;
  const clockIn = (services: DependencyContainer): RunClock => services.resolve(tokens.clock) as RunClock;
  const isReplay = device instanceof ReplayDevice;
  const recordedCostMs = isReplay ? () => device.lookCostMs : undefined;
  // A trace holds what the plugin saw and asked for, so its own capture and input have had their say already.
  const layers = makings.replacements.map((layer) =>
    isReplay ? { ...layer, capture: undefined, input: undefined } : layer,
  );
  return buildContainer(
    {
      ...recipesFor(makings.standardEyes),
      events: { standard: () => new Subject<BotEvent>() },
      clock: {
        standard: () => device.clock ?? realClock,
        finish: (source) => new RunClock(source, lifetime, limitMs, gate),
      },
      capture: {
        standard: () => device,
        finish: (inner, services) => new RunCapture(inner, { ...makings, recordedCostMs, clock: clockIn(services) }),
      },
      input: {
        standard: () => device,
        finish: (inner, services) => new RunInput(inner, { ...makings, clock: clockIn(services) }),
      },
    },
    layers,
  );
}
