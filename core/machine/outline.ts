import type { Action } from "./bot.ts";
import type { State } from "./machine.ts";

/** What an action is made of, for diagrams and checks. */
export type Outline =
  | { kind: "machine"; name: string; states: [string, State][]; interrupts: [string, State][] }
  | { kind: "sequence"; steps: Action[] }
  | { kind: "repeat"; step: Action; note: string };

const OUTLINE = Symbol.for("tapwright.outline");

export function describeAs(action: Action, outline: Outline): Action {
  return Object.assign(action, { [OUTLINE]: outline });
}

/** Undefined for a plain function. */
export function outlineOf(action: unknown): Outline | undefined {
  return (action as { [OUTLINE]?: Outline } | undefined)?.[OUTLINE];
}
