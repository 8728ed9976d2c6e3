// Types a character on X11 whatever the layout and Caps Lock are.
import koffi from "koffi";
import { realClock } from "../../base/clock.ts";
import { BotError } from "../../base/errors.ts";
import { keysymOf } from "../keyboard.ts";

const [CORE_KEYBOARD, SHIFT_MASK, LOCK_MASK, SHIFT_KEYSYM] = [0x100, 1, 2, 0xffe1];
/** A program reads the new layout a moment after it is told of it. */
const REMAP_MS = 120;

const xlib = koffi.load("libX11.so.6");
const XSync = xlib.func("int XSync(void *, int)");
const XFree = xlib.func("int XFree(void *)");
const XDisplayKeycodes = xlib.func("int XDisplayKeycodes(void *, _Out_ int *, _Out_ int *)");
const XKeysymToKeycode = xlib.func("uint8 XKeysymToKeycode(void *, ulong)");
const XkbGetState = xlib.func("int XkbGetState(void *, uint, void *)");
const XkbLockModifiers = xlib.func("int XkbLockModifiers(void *, uint, uint, uint)");
const XkbLookupKeySym = xlib.func("int XkbLookupKeySym(void *, uint8, uint, _Out_ uint *, _Out_ ulong *)");
const XGetKeyboardMapping = xlib.func("void *XGetKeyboardMapping(void *, uint8, int, _Out_ int *)");
const XChangeKeyboardMapping = xlib.func("int XChangeKeyboardMapping(void *, int, int, void *, int)");
const XTestFakeKeyEvent = koffi.load("libXtst.so.6").func("int XTestFakeKeyEvent(void *, uint, int, ulong)");

export class X11Keyboard {
  /** The keys that have no meaning of their own, the one lent longest ago first. */
  #spare: number[] | undefined;
  /** By key code. */
  readonly #lent = new Map<number, number>();
  /** The keys that each character has down. */
  readonly #down = new Map<string, number[]>();

  constructor(private readonly display: unknown) {}

  async setCharacter(character: string, isDown: boolean): Promise<void> {
    const { display } = this;
    if (!isDown) {
      for (const code of this.#down.get(character)?.toReversed() ?? []) XTestFakeKeyEvent(display, code, 0, 0);
      this.#down.delete(character);
      return void XSync(display, 0);
    }
    const keysym = keysymOf(character);
    const codes = this.#keysFor(keysym) ?? [await this.#lend(keysym)];
    const locked = this.#state().mods & LOCK_MASK;
    // Caps Lock would turn a small letter into a capital.
    if (locked) XkbLockModifiers(display, CORE_KEYBOARD, LOCK_MASK, 0);
    for (const code of codes) XTestFakeKeyEvent(display, code, 1, 0);
    if (locked) XkbLockModifiers(display, CORE_KEYBOARD, LOCK_MASK, LOCK_MASK);
    this.#down.set(character, codes);
    XSync(display, 0);
  }

  /** Gives the lent keys back. */
  close(): void {
    for (const code of this.#lent.keys()) this.#map(code, 0);
  }

  /** The start of an XkbStateRec. */
  #state(): { group: number; mods: number } {
    const state = new Uint8Array(32);
    XkbGetState(this.display, CORE_KEYBOARD, state);
    return { group: state[0], mods: state[6] };
  }

  #codes(): number[] {
    const [first, last] = [[0], [0]];
    XDisplayKeycodes(this.display, first, last);
    return Array.from({ length: last[0] - first[0] + 1 }, (_, i) => first[0] + i);
  }

  /** The key of the present layout that gives it, after Shift if it needs that. */
  #keysFor(keysym: number): number[] | undefined {
    const { group } = this.#state();
    // The keys of the numeric pad and of other keyboards come later, and games do not know them.
    for (const code of this.#codes().filter((one) => !this.#spare?.includes(one))) {
      for (const shift of [0, SHIFT_MASK]) {
        const found = [0];
        XkbLookupKeySym(this.display, code, (group << 13) | shift, [0], found);
        if (Number(found[0]) === keysym) return shift ? [XKeysymToKeycode(this.display, SHIFT_KEYSYM), code] : [code];
      }
    }
    return undefined;
  }

  async #lend(keysym: number): Promise<number> {
    this.#spare ??= this.#codes().filter((code) => code > 8 && this.#isBlank(code));
    const code = this.#spare.find((one) => this.#lent.get(one) === keysym) ?? this.#spare[0];
    if (code === undefined)
      throw new BotError(
        "unsupported",
        "The keyboard's layout lacks a character and has no spare key. Switch layouts.",
      );
    this.#spare = [...this.#spare.filter((one) => one !== code), code];
    if (this.#lent.get(code) === keysym) return code;
    this.#lent.set(code, keysym);
    this.#map(code, keysym);
    await realClock.sleep(REMAP_MS);
    return code;
  }

  #isBlank(code: number): boolean {
    const count = [0];
    const pointer = XGetKeyboardMapping(this.display, code, 1, count);
    const keysyms: ArrayLike<bigint> = koffi.decode(pointer, "ulong", count[0]);
    const isBlank = Array.from(keysyms).every((keysym) => !keysym);
    XFree(pointer);
    return isBlank;
  }

  #map(code: number, keysym: number): void {
    XChangeKeyboardMapping(this.display, code, 2, BigUint64Array.of(BigInt(keysym), BigInt(keysym)), 1);
    XSync(this.display, 0);
  }
}
