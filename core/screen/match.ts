import type { Frame } from "../base/frame.ts";
import type { Rect } from "../base/geometry.ts";

/** What a tap may do that it would otherwise refuse to. */
export interface AimOptions {
  /** Tap even in a card or dialog that shows a price in real money. */
  spendRealMoney?: boolean;
  /** Tap even in a card or dialog that is an advert, or offers one. */
  watchAdvert?: boolean;
  /** Tap the button even though it looks greyed out. */
  greyed?: boolean;
}

/** What a locator found, and the frame that it was found on. */
export type Match<T> = T & { frame: Frame } & (T extends { box: Rect }
    ? { tap(options?: AimOptions): Promise<void> }
    : unknown);

/** A find with more fields. The find itself is left alone, since a locator keeps it for the next to ask. */
export function withFields<T extends object, Fields extends object>(found: T, fields: Fields): T & Fields {
  if (Object.getPrototypeOf(found) === Object.prototype) return { ...found, ...fields };
  if (Array.isArray(found) && found.constructor === Array) return Object.assign([], found, fields);
  // No copy could keep an instance's private fields or a Map's entries.
  return new Proxy(found, {
    has: (target, key) => key in fields || key in target,
    get(target, key) {
      if (Object.hasOwn(fields, key)) return Reflect.get(fields, key);
      const value = Reflect.get(target, key);
      const isMethod = typeof value === "function" && key !== "constructor" && !Object.hasOwn(target, key);
      return isMethod ? value.bind(target) : value;
    },
    set: (target, key, value) => Reflect.set(target, key, value),
  }) as T & Fields;
}
