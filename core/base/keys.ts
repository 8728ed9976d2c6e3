import { BotError } from "./errors.ts";
import { suggest } from "./suggest.ts";

const NAMED_KEYS = [
  ...["back", "enter", "escape", "backspace", "delete", "tab", "space", "up", "down", "left", "right"],
  ...["control", "shift", "alt", "meta", "home", "end", "pageup", "pagedown", "insert"],
];
const FUNCTION_KEYS = Array.from({ length: 12 }, (_, i) => `f${i + 1}`);
const NAMES: string[] = [...NAMED_KEYS, ...FUNCTION_KEYS];
const CHARACTER = /^[!-~]$/;

/**
 * A key's name, a character such as "w", or a chord such as "control+s". Case does not matter. "back" is Android's
 * Back, and Escape on a keyboard.
 */
export type Key = string;

function partsOf(chord: string): string[] {
  return chord.toLowerCase().split(/(?<=.)\+(?=.)/);
}

/** Why a key or chord cannot be pressed, if it cannot. */
export function faultInKey(chord: string): string | undefined {
  const unknown = partsOf(chord).find((key) => !NAMES.includes(key) && !CHARACTER.test(key));
  return unknown === undefined ? undefined : `"${unknown}" is not a key. ${suggest(unknown, NAMES)}`;
}

/** The keys of a chord, in the order that they go down. */
export function keysOf(chord: Key): string[] {
  const fault = faultInKey(chord);
  if (fault) throw new BotError("unknown-key", fault);
  return partsOf(chord);
}
