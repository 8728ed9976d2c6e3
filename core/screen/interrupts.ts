// Lets a gesture or a wait deal with the interrupts of whichever machine or profile it is made under.
import { AsyncLocalStorage } from "node:async_hooks";
import type { Frame } from "../base/frame.ts";

/** Deals with an interrupt, if one shows on the frame. Gives whether one did. */
export type Interrupts = (frame: Frame) => Promise<boolean>;

const inForce = new AsyncLocalStorage<() => Interrupts>();

export function withInterrupts<T>(make: () => Interrupts, work: () => T): T {
  return inForce.run(make, work);
}

/** For one wait, in which it notices an interrupt that keeps coming back. */
export function currentInterrupts(): Interrupts {
  return inForce.getStore()?.() ?? (async () => false);
}
