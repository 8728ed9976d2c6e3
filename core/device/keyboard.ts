import type { Gesture } from "../base/gestures.ts";
import { keysOf } from "../base/keys.ts";

export type KeyGesture = Extract<Gesture, { key: string }>;

/** Presses, holds or releases a key or chord. Its keys come up in the opposite order to going down. */
export async function strike(
  setKey: (key: string, isDown: boolean) => Promise<void> | void,
  { kind, key: chord }: KeyGesture,
): Promise<void> {
  const keys = keysOf(chord);
  if (kind !== "release") for (const key of keys) await setKey(key, true);
  if (kind !== "hold") for (const key of keys.toReversed()) await setKey(key, false);
}
