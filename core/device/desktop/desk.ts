import { createRequire } from "node:module";
import type { Frame } from "../../base/frame.ts";
import type { Point, Rect } from "../../base/geometry.ts";
import type { Button } from "../../base/gestures.ts";
import { frameFromBgra, type WindowSystem } from "./window-system.ts";

/** The real screen, mouse and keyboard. */
export interface DesktopIo {
  /** May hold more pixels than `area` has units, as on a Retina display. */
  grab(area: Rect): Promise<Frame>;
  pointer(): Promise<Point>;
  moveTo(point: Point): Promise<void>;
  setButton(button: Button, down: boolean): Promise<void>;
  scroll(steps: number, sideways?: boolean): Promise<void>;
  setKey(key: string, isDown: boolean): Promise<void>;
  type(character: string): Promise<void>;
}

/** nut.js's native core, which has a package for each system and one interface. */
type Libnut = typeof import("@nut-tree-fork/libnut-linux");

/** libnut passes each system its own unit: notches, 120ths of a notch, or pixels. */
const SCROLL_UNIT: Partial<Record<NodeJS.Platform, number>> = { win32: 120, darwin: 40 };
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
    setButton: async (button, down) => nut.mouseToggle(down ? "down" : "up", button),
    async scroll(steps, sideways) {
      const amount = Math.sign(steps) * Math.ceil(Math.abs(steps) * (SCROLL_UNIT[process.platform] ?? 1));
      if (sideways) nut.scrollMouse(amount, 0);
      else nut.scrollMouse(0, -amount);
    },
    setKey: async (key, isDown) => nut.keyToggle(KEY_NAMES[key] ?? key, isDown ? "down" : "up"),
    type: async (character) => nut.typeString(character),
  };
}
