import { BotError } from "../../base/errors.ts";
import { keysOf } from "../../base/keys.ts";

const counted = (names: string[], first: number): [string, number][] => names.map((name, i) => [name, first + i]);

/** The numbers of Android's KeyEvent. */
const KEY_CODES = new Map([
  ...Object.entries({
    back: 4,
    alt: 57,
    shift: 59,
    tab: 61,
    space: 62,
    enter: 66,
    backspace: 67,
    pageup: 92,
    pagedown: 93,
  }),
  ...Object.entries({ escape: 111, delete: 112, control: 113, meta: 117, home: 122, end: 123, insert: 124, "+": 81 }),
  ...counted([..."0123456789*#"], 7),
  ...counted(["up", "down", "left", "right"], 19),
  ...counted([..."abcdefghijklmnopqrstuvwxyz,."], 29),
  ...counted([..."`-=[]\\;'/@"], 68),
  ...counted(
    Array.from({ length: 12 }, (_, i) => `f${i + 1}`),
    131,
  ),
]);

/** What `input` is called with for a key, or for a chord, which needs Android 13. */
export function keyArguments(chord: string): string {
  const codes = keysOf(chord).map((key) => {
    const code = KEY_CODES.get(key);
    if (code === undefined) throw new BotError("unsupported", `Android has no key "${key}". Type it as text.`);
    return code;
  });
  return `${codes.length > 1 ? "keycombination" : "keyevent"} ${codes.join(" ")}`;
}
