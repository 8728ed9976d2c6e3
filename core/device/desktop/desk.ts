import { createRequire } from "node:module";
import { BotError } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import type { Point, Rect } from "../../base/geometry.ts";
import type { Button } from "../../base/gestures.ts";
import { SHIFTED, type Typist } from "../keyboard.ts";
import { frameFromBgra, type WindowSystem } from "./window-system.ts";

/** The real screen, mouse and keyboard. */
export interface DesktopIo extends Typist {
  /** May hold more pixels than `area` has units, as on a Retina display. */
  grab(area: Rect): Promise<Frame>;
  pointer(): Promise<Point>;
  moveTo(point: Point): Promise<void>;
  setButton(button: Button, down: boolean): Promise<void>;
  scroll(steps: number, sideways?: boolean): Promise<void>;
}

/** nut.js's native core, which has a package for each system and one interface. */
type Libnut = typeof import("@nut-tree-fork/libnut-linux");

/** libnut passes each system its own unit: notches, 120ths of a notch, or pixels. */
const SCROLL_UNIT: Partial<Record<NodeJS.Platform, number>> = { win32: 120, darwin: 40 };
const OTHER_BUTTON = { left: "right", right: "left" } as const;
const KEY_NAMES: Record<string, string> = { back: "escape", enter: "return" };

export async function openDesktopIo(system: WindowSystem): Promise<DesktopIo> {
  const nut: Libnut = createRequire(import.meta.url)(`@nut-tree-fork/libnut-${process.platform}`);
  nut.setMouseDelay(0);
  nut.setKeyboardDelay(0);
  return {
    async grab(area) {
      if (system.grab) return system.grab(area);
      const { image, width, height, byteWidth } = nut.screen.capture(area.x, area.y, area.width, area.height);
      return frameFromBgra(image, width, height, byteWidth);
    },
    pointer: async () => nut.getMousePos(),
    moveTo: async (point) => (system.movePointer ? system.movePointer(point) : nut.moveMouse(point.x, point.y)),
    setButton: async (button, down) =>
      nut.mouseToggle(down ? "down" : "up", system.areButtonsSwapped?.() ? OTHER_BUTTON[button] : button),
    async scroll(steps, sideways) {
      const amount = Math.sign(steps) * Math.ceil(Math.abs(steps) * (SCROLL_UNIT[process.platform] ?? 1));
      if (sideways) nut.scrollMouse(amount, 0);
      else nut.scrollMouse(0, -amount);
    },
    async setKey(key, isDown) {
      // libnut presses the key that a sign is on, and leaves out the Shift that it needs.
      if (/^[^a-z\d]$/.test(key) && system.setCharacter) return system.setCharacter(key, isDown);
      if (SHIFTED.test(key) && isDown)
        throw new BotError(
          "unsupported",
          `"${key}" cannot be pressed as a key here. Type it, or press a chord with shift.`,
        );
      if (!SHIFTED.test(key)) nut.keyToggle(KEY_NAMES[key] ?? key, isDown ? "down" : "up");
    },
    // On macOS libnut sends a character as Unicode, in one piece, and only one of 16 bits.
    setCharacter: system.setCharacter ?? ((character, isDown) => void (isDown && nut.typeString(character))),
    only: system.setCharacter
      ? undefined
      : { pattern: /^[^\p{Cc}\u{10000}-\u{10ffff}]$|[\n\t]/u, words: "text with no emoji" },
  };
}
