import { type Bot, centreOf, type Frame, type Rect, type State, state } from "tapwright";
import { changedShare } from "tapwright/vision";
import { gridBox } from "../reader/mesh.ts";
import { findWholePicker } from "../reader/pad.ts";
import type { Conventions } from "./conventions.ts";
import { isInPlace } from "./moves.ts";
import { anyScreen, isKeyShaded } from "./sights.ts";

const LEAST_NEW_SHARE = 0.02;

/** A lost tap or a pop-up can leave a picker open, which hides the grid. It still wants the digit that it was opened for. */
export function openPicker(conventionsOf: (bot: Bot) => Conventions): State<object, never> {
  const keyOn = (bot: Bot & { match: { frame: Frame } }): Rect | undefined => {
    const { frame } = bot.match;
    const { wanted } = conventionsOf(bot).picker;
    // If the grid moved under the tap, the picker may be another cell's.
    if (!wanted || !(wanted.wasSeenOpen || isInPlace(wanted.grid, frame))) return undefined;
    const key = findWholePicker(frame, gridBox(wanted.grid.mesh).width / 9, bot.eyes.digits).get(wanted.digit);
    if (!key || isKeyShaded(frame, key)) return undefined;
    // A key that was there before the tap is a pad's.
    return changedShare(wanted.grid.frame, frame, key) > LEAST_NEW_SHARE ? key : undefined;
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
