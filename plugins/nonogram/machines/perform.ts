import {
  type Bot,
  BotError,
  type Button,
  centreOf,
  type Frame,
  type Gesture,
  locator,
  type Match,
  type Rect,
} from "tapwright";
import { changedShare, grown, type Lattice } from "tapwright/vision";

import { type Board, cellBox, gridBox, pitchOf } from "../reader/board.ts";
import { type Mode, readSwitch } from "../reader/switch.ts";
import type { Cell } from "./strokes.ts";

interface Manner {
  stepMs: number;
  button?: Button;
  onLanded(stroke: Cell[]): void;
}

/** A stroke that shows no effect in this time was lost. */
const EFFECT_MS = 1500;
const SWITCH_MS = 3000;
const CHANGED_SHARE = 0.05;

function middleOf(lattice: Lattice, { x, y }: Cell): Rect {
  return grown(cellBox(lattice, x, y), -pitchOf(lattice) * 0.22);
}

/** The outer half of the border, which no mark touches and any shift of the board changes. */
function rimsOf(lattice: Lattice): Rect[] {
  const { x, y, width, height } = gridBox(lattice);
  const depth = Math.max(2, pitchOf(lattice) * 0.08);
  return [
    { x, y: y - depth, width, height: depth },
    { x, y: y + height, width, height: depth },
    { x: x - depth, y, width: depth, height },
    { x: x + width, y, width: depth, height },
  ];
}

/** Returns whether the game was in that mode already; if not, it has been switched and the board must be read again. */
export async function ensureMode({ screen, input }: Bot, board: Match<Board>, mode: Mode): Promise<boolean> {
  const found = readSwitch(board.frame, board);
  if (found?.mode === mode) return true;
  if (found?.mode) await input.perform([{ kind: "tap", at: found[mode] }], { frame: board.frame });
  const switchOn = locator(
    `the fill/cross switch on ${mode} (a game without one needs the option controls: touch)`,
    (frame) => {
      const now = readSwitch(frame, board)?.mode;
      return (found?.mode ? now === mode : now) ? {} : undefined;
    },
  );
  await screen.waitFor(switchOn, { timeoutMs: SWITCH_MS });
  return false;
}

/**
 * Makes strokes for as long as the screen bears out the plan: before each, the board has not moved and its cells look
 * as they did; after each, its last cell has changed. Returns how many were made.
 */
export async function makeStrokes(
  { screen, input }: Bot,
  board: Match<Board>,
  strokes: Cell[][],
  { stepMs, button, onLanded }: Manner,
): Promise<number> {
  const { lattice, frame: plannedOn } = board;
  const hasChanged = (frame: Frame, region: Rect): boolean => changedShare(plannedOn, frame, region) > CHANGED_SHARE;
  const isReadyFor = (frame: Frame, stroke: Cell[]): boolean =>
    ![...rimsOf(lattice), middleOf(lattice, stroke[0]), middleOf(lattice, stroke[stroke.length - 1])].some((region) =>
      hasChanged(frame, region),
    );
  if (!isReadyFor(await screen.look(), strokes[0])) throw new BotError("stale-frame", "The board is still moving.");

  const gestures = strokes.map((stroke): Gesture => {
    const path = stroke.map(({ x, y }) => centreOf(cellBox(lattice, x, y)));
    return path.length > 1 ? { kind: "drag", path, stepMs, button } : { kind: "tap", at: path[0], button };
  });
  let made = 0;
  await input.perform(gestures, {
    frame: plannedOn,
    async verify(_, index) {
      const stroke = strokes[made++];
      const effect = locator("the stroke to show", (frame) =>
        hasChanged(frame, middleOf(lattice, stroke[stroke.length - 1])) ? {} : undefined,
      );
      const seen = await screen.watchFor(effect, { timeoutMs: EFFECT_MS });
      if (!seen) return false;

      onLanded(stroke);
      return index + 1 < strokes.length && isReadyFor(seen.frame, strokes[index + 1]);
    },
  });
  return made;
}
