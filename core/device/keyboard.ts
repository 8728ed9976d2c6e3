import { realClock } from "../base/clock.ts";
import { BotError } from "../base/errors.ts";
import { type Gesture, STEP_MS } from "../base/gestures.ts";
import { keysOf } from "../base/keys.ts";

export type KeyGesture = Extract<Gesture, { key: string }>;
type SetKey = (key: string, isDown: boolean) => Promise<void> | void;

/** Two frames at 60 Hz and a little more, so that a game which asks once a frame sees the key down. */
const PRESS_MS = 2 * STEP_MS;
const KEYS_IN_TEXT: Record<string, string> = { "\n": "enter", "\t": "tab" };
/** On a US keyboard. */
export const SHIFTED = /^[A-Z~!@#$%^&*()_+{}|:"<>?]$/;

/** Presses, holds or releases a key or chord. Its keys come up in the opposite order to going down. */
export async function strike(setKey: SetKey, { kind, key: chord }: KeyGesture): Promise<void> {
  const keys = keysOf(chord);
  try {
    if (kind !== "release") for (const key of keys) await setKey(key, true);
    if (kind === "key") await realClock.sleep(PRESS_MS);
  } finally {
    if (kind !== "hold") for (const key of keys.toReversed()) await setKey(key, false);
  }
}

/** A keyboard that can type. */
export interface Typist {
  setKey: SetKey;
  /** Presses or lets go of whatever gives exactly this character. */
  setCharacter: SetKey;
  /** The characters that it can give, if not all, and those in words. */
  only?: { pattern: RegExp; words: string };
}

/** The text may be a password, so the error gives a place in it and no character. */
export function requireTypable(text: string, only?: Typist["only"]): void {
  const cannot = (character: string): boolean =>
    only ? !only.pattern.test(character) : /\p{Cc}/u.test(character) && !KEYS_IN_TEXT[character];
  const index = [...text].findIndex(cannot);
  if (index < 0) return;
  throw new BotError(
    "unsupported",
    `This target can type only ${only?.words ?? "printable text"}, and character ${index + 1} is another. Nothing was typed. Leave it out, or use another target.`,
  );
}

/** Types all of a text exactly, or refuses before the first key. */
export async function typeText(typist: Typist, text: string, signal: AbortSignal): Promise<void> {
  requireTypable(text, typist.only);
  for (const character of text) {
    const key = KEYS_IN_TEXT[character];
    const set = (isDown: boolean) => (key ? typist.setKey(key, isDown) : typist.setCharacter(character, isDown));
    await set(true);
    await realClock.sleep(PRESS_MS);
    await set(false);
    await realClock.sleep(STEP_MS, signal);
  }
}

/** As X11 and VNC number a character. */
export function keysymOf(character: string): number {
  const point = character.codePointAt(0) as number;
  return point < 0x100 ? point : 0x1000000 + point;
}
