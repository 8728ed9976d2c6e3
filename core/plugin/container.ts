import "reflect-metadata";
import { container, type DependencyContainer, type InjectionToken, instanceCachingFactory } from "tsyringe";
import { UsageError } from "../base/errors.ts";
import type { Eyes } from "../recognition/eyes.ts";
import { type Replacement, type Replacements, SERVICE_NAMES, type Services, tokens } from "./tokens.ts";

/** How one service is made. Both functions take what they depend on from the container. */
export interface Recipe<T> {
  standard(services: DependencyContainer): T;
  /** Puts the run's own rules round the service, whether it is the standard one or a replacement. */
  finish?(service: T, services: DependencyContainer): T;
}

export type Recipes = { [Name in keyof Services]?: Recipe<Services[Name]> };

/** The last replacement wins. Those before it, and the standard service, are built only if it wraps them. */
function build<T>(recipe: Recipe<T>, replacements: Replacement<T>[], services: DependencyContainer): T {
  const replacement = replacements.at(-1);
  if (replacement === undefined) return recipe.standard(services);
  if (typeof replacement !== "function") return replacement;
  if (/^class\b/.test(Function.prototype.toString.call(replacement)))
    return services.resolve(replacement as InjectionToken<T>);
  const wrap = replacement as (replaced: T, container: DependencyContainer) => T;
  return wrap(build(recipe, replacements.slice(0, -1), services), services);
}

/** A container that builds each service once, when it is first asked for. */
export function buildContainer(recipes: Recipes, layers: readonly Replacements[]): DependencyContainer {
  const services = container.createChildContainer();
  const underWay: string[] = [];
  for (const name of SERVICE_NAMES) {
    const recipe = recipes[name] as Recipe<unknown> | undefined;
    if (!recipe) continue;
    const make = (): unknown => {
      if (underWay.includes(name))
        throw new UsageError(
          `The services ${[...underWay, name].join(" > ")} depend on each other. To wrap a service, replace it with a function.`,
        );
      underWay.push(name);
      try {
        const replacements = layers.map((layer) => layer[name]).filter(Boolean);
        const service = build<unknown>(recipe, replacements, services);
        return recipe.finish ? recipe.finish(service, services) : service;
      } finally {
        underWay.pop();
      }
    };
    services.register<unknown>(tokens[name], { useFactory: instanceCachingFactory(make) });
  }
  return services;
}

export function recipesFor({ ocr, digits, matcher }: Eyes): Recipes {
  return { ocr: { standard: () => ocr }, digits: { standard: () => digits }, matcher: { standard: () => matcher } };
}

export function eyesIn(services: DependencyContainer): Eyes {
  return {
    ocr: services.resolve(tokens.ocr),
    digits: services.resolve(tokens.digits),
    matcher: services.resolve(tokens.matcher),
  };
}
