import type { Subject } from "rxjs";
import type { DependencyContainer, InjectionToken } from "tsyringe";
import type { Clock } from "../base/clock.ts";
import type { BotEvent } from "../base/events.ts";
import type { Capture, Input } from "../device/device.ts";
import type { Eyes } from "../recognition/eyes.ts";

/** All that a plugin, a profile or a test can replace. */
export interface Services extends Eyes {
  readonly capture: Capture;
  readonly input: Input;
  readonly clock: Clock;
  readonly events: Subject<BotEvent>;
}

export const SERVICE_NAMES = ["capture", "input", "clock", "events", "ocr", "digits", "matcher"] as const;

/** For `@inject` and `bot.services.resolve`. */
export const tokens = Object.fromEntries(SERVICE_NAMES.map((name) => [name, Symbol.for(`tapwright.${name}`)])) as {
  readonly [Name in keyof Services]: InjectionToken<Services[Name]>;
};

/** A service itself, a class that tsyringe constructs, or a function that is handed the service that it replaces. */
export type Replacement<T> =
  T | (new (...dependencies: never[]) => T) | ((replaced: T, container: DependencyContainer) => T);

export type Replacements = { [Name in keyof Services]?: Replacement<Services[Name]> };
