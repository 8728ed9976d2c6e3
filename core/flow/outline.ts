import type { Action } from "./bot.ts";
import type { NamedState } from "./state.ts";

/** What an action is made of, for diagrams and checks. */
export type Outline =
  | { kind: "machine"; name: string; states: NamedState[]; interrupts: NamedState[] }
  | { kind: "sequence"; steps: Action[] }
  | { kind: "repeat"; step: Action; note: string }
  /** A function that runs `inner` among other things. */
  | { kind: "wrapper"; inner: Action };

const OUTLINE = Symbol.for("tapwright.outline");

export function describeAs(action: Action, outline: Outline): Action {
  return Object.assign(action, { [OUTLINE]: outline });
}

/** Undefined for a plain function. */
export function outlineOf(action: unknown): Outline | undefined {
  return (action as { [OUTLINE]?: Outline } | undefined)?.[OUTLINE];
}
