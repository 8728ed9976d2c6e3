import "reflect-metadata";
import { container, type DependencyContainer, type InjectionToken, instanceCachingFactory } from "tsyringe";
import type { Eyes } from "../screen/locator.ts";
import { type Replacement, type Replacements, SERVICE_NAMES, type Services, tokens } from "./tokens.ts";

function build<T>(replacement: Replacement<T>, replaced: () => T, services: DependencyContainer): T {
  if (typeof replacement !== "function") return replacement;
  if (/^class\b/.test(Function.prototype.toString.call(replacement)))
    return services.resolve(replacement as InjectionToken<T>);
  return (replacement as (replaced: T, container: DependencyContainer) => T)(replaced(), services);
}

export function eyesIn(services: DependencyContainer): Eyes {
  return {
    ocr: services.resolve(tokens.ocr),
    digits: services.resolve(tokens.digits),
    matcher: services.resolve(tokens.matcher),
  };
}

/** A run's own container. Each layer of replacements wins over those before it. */
export function runContainer(standard: Services, layers: readonly Replacements[]): DependencyContainer {
  const services = container.createChildContainer();
  for (const name of SERVICE_NAMES) {
    const make = layers.reduce<() => unknown>(
      (replaced, layer) => (layer[name] ? () => build<unknown>(layer[name], replaced, services) : replaced),
      () => standard[name],
    );
    services.register<unknown>(tokens[name], { useFactory: instanceCachingFactory(make) });
  }
  return services;
}
