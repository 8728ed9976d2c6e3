import { type Bot, centreOf, type Frame, type Locator, type Move, type State, state, tap } from "tapwright";
import { changedShare, distance, gridBox } from "tapwright/vision";
import { findWholePicker } from "../reader/pad.ts";
import { boxOf } from "../reader/places.ts";
import type { Conventions } from "./conventions.ts";
import { anyScreen, isKeyShaded } from "./locators.ts";
import { closingPicker, showing } from "./moves.ts";
import { isInPlace, movedGrid } from "./place.ts";

const LEAST_NEW_SHARE = 0.02;
/** In cells: a tap this near a key could land on it. */
const KEY_REACH = 0.8;

/** A lost tap or a pop-up can leave a picker open, which hides the grid. It still wants the digit that it was opened for. */
export function openPicker(conventionsOf: (bot: Bot) => Conventions): State<object, never> {
  const moveOn = (bot: Bot & { match: { frame: Frame } }): Move | undefined => {
    const { frame } = bot.match;
    const { wanted } = conventionsOf(bot).picker;
    if (!wanted) return undefined;
    const moved = movedGrid(wanted.grid, frame, bot.eyes.digits);
    const pitch = gridBox((moved ?? wanted.grid).lattice).width / 9;
    const keys = findWholePicker(frame, pitch, bot.eyes.digits);
    const key = keys.get(wanted.digit);
    // A key that was there before the tap is a pad's.
    if (!key || isKeyShaded(frame, key) || changedShare(wanted.grid.frame, frame, key) < LEAST_NEW_SHARE)
      return undefined;
    // A second tap on its key could take the digit off again.
    if (wanted.wasPicked) return moved ? undefined : closingPicker(wanted.grid, wanted.cell, wanted.digit);
    const notePicked = (): Locator => {
      wanted.wasPicked = true;
      return showing(wanted.grid, wanted.cell, wanted.digit);
    };
    if (wanted.wasSeenOpen || isInPlace(wanted.grid, frame))
      return { gestures: [tap(centreOf(key))], until: notePicked, retry: false };
    // The grid moved under the tap, so the picker may be another cell's. A tap on ours opens its own, or closes that one.
    const at = moved && centreOf(boxOf(moved.lattice, wanted.cell));
    if (!at || [...keys.values()].some((other) => distance(centreOf(other), at) < pitch * KEY_REACH)) return undefined;
    const onSeen = (): void => {
      wanted.wasSeenOpen = true;
    };
    return { gestures: [tap(at)], until: anyScreen, onSeen };
  };
  return state({
    when: anyScreen,
    onlyIf: (bot) => moveOn(bot) !== undefined,
    afterMs: 600,
    verifies: true,
    async do(bot) {
      await bot.act([moveOn(bot) as Move]);
    },
  });
}
