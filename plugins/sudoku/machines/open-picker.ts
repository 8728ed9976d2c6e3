import { type Bot, centreOf, type Frame, type Rect, type State, state } from "tapwright";
import { findWholePicker } from "../reader/pad.ts";
import type { Conventions } from "./conventions.ts";
import { anyScreen } from "./sights.ts";

/** A lost tap or a pop-up can leave a picker open, which hides the grid. It still wants the digit that it was opened for. */
export function openPicker(conventionsOf: (bot: Bot) => Conventions): State<object, never> {
  const keyOn = (bot: Bot & { match: { frame: Frame } }): Rect | undefined => {
    const { digit, pitch } = conventionsOf(bot).picker;
    return digit ? findWholePicker(bot.match.frame, pitch, bot.eyes.digits).get(digit) : undefined;
  };
  return state({
    when: anyScreen,
    onlyIf: (bot) => keyOn(bot) !== undefined,
    afterMs: 600,
    verifies: true,
    async do(bot) {
      await bot.act({ kind: "tap", at: centreOf(keyOn(bot) as Rect) }, { retry: false });
    },
  });
}
