import type { Frame } from "../../base/frame.ts";
import type { Point, Rect } from "../../base/geometry.ts";
import type { Button, Key } from "../../base/gestures.ts";
import { frameFromBgra, type WindowSystem } from "./window-system.ts";

/** The real screen, mouse and keyboard. */
export interface Desk {
  /** May hold more pixels than `area` has units, as on a Retina display. */
  grab(area: Rect): Promise<Frame>;
  pointer(): Promise<Point>;
  moveTo(point: Point): Promise<void>;
  setButton(button: Button, down: boolean): Promise<void>;
  scroll(steps: number): Promise<void>;
  press(key: Key): Promise<void>;
  type(character: string): Promise<void>;
}

/** nut.js passes each system its own unit: notches, 120ths of a notch, or pixels. */
const SCROLL_UNIT: Partial<Record<NodeJS.Platform, number>> = { win32: 120, darwin: 40 };

export async function openDesk(system: WindowSystem): Promise<Desk> {
  const nut = await import("@nut-tree-fork/nut-js");
  const mouse = nut.providerRegistry.getMouse();
  const keyboard = nut.providerRegistry.getKeyboard();
  mouse.setMouseDelay(0);
  keyboard.setKeyboardDelay(0);
  const buttons = { left: nut.Button.LEFT, right: nut.Button.RIGHT };
  const { Escape, Return, Backspace, Delete, Tab, Space, Up, Down, Left, Right } = nut.Key;
  const keys = {
    back: Escape,
    escape: Escape,
    enter: Return,
    backspace: Backspace,
    delete: Delete,
    tab: Tab,
    space: Space,
    up: Up,
    down: Down,
    left: Left,
    right: Right,
  };
  return {
    async grab(area) {
      if (system.grab) return system.grab(area);
      const image = await nut.providerRegistry
        .getScreen()
        .grabScreenRegion(new nut.Region(area.x, area.y, area.width, area.height));
      return frameFromBgra(image.data, image.width, image.height, image.byteWidth);
    },
    pointer: () => mouse.currentMousePosition(),
    moveTo: async (point) => (system.movePointer ? system.movePointer(point) : mouse.setMousePosition(point)),
    setButton: (button, down) => (down ? mouse.pressButton(buttons[button]) : mouse.releaseButton(buttons[button])),
    scroll: (steps) => mouse.scrollDown(steps * (SCROLL_UNIT[process.platform] ?? 1)),
    press: (key) => keyboard.click(keys[key]),
    type: (character) => keyboard.type(character),
  };
}
