import { BotError } from "../base/errors.ts";
import { changedShare, type Frame } from "../base/frame.ts";
import { centreOf, clamp, type Point, type Rect } from "../base/geometry.ts";
import type { Gesture } from "../base/gestures.ts";
import { isMiss, type Locator, type Miss } from "./locator.ts";
import type { Match } from "./match.ts";
import { inPixels } from "./region.ts";
import type { Rig } from "./rig.ts";

interface Looker {
  look(): Promise<Frame>;
  locate<T extends object>(locator: Locator<T>, frame: Frame): Promise<Match<T> | Miss>;
  watchForRest(options: { region?: Rect; stillMs?: number; timeoutMs?: number }): Promise<Frame | undefined>;
}

/** Where and how a list is scrolled. */
export interface ScrollOptions {
  /** The list, in shares of the screen. Default: all of it. */
  region?: Rect;
  /** Where the hidden part lies. Default "down". */
  direction?: "down" | "up" | "left" | "right";
  /** Default: the wheel where there is one and it moves the list, or else a finger. */
  by?: "wheel" | "finger";
}

/** Of the list's length, so that whatever is half as long as the list shows whole at some step. */
const STEP_SHARE = 0.45;
/** The most that a notch of the wheel usually moves. */
const PIXELS_A_NOTCH = 120;
const SLIDES = 4;
const SLIDE_MS = 30;
/** A finger that rests for this long before it lifts leaves no speed to fling with. */
const REST_BEFORE_LIFT_MS = 200;
const SETTLING = { stillMs: 250, timeoutMs: 1500 };
const LEAST_MOVED_SHARE = 0.003;
/** One scroll may be lost, or the list may be loading more. */
const TRIES_AT_END = 2;
const MOST_SCROLLS = 200;
const AXES = { down: ["y", 1], up: ["y", -1], right: ["x", 1], left: ["x", -1] } as const;

async function scrollOnce(
  { input, clock, lifetime }: Rig,
  frame: Frame,
  list: Rect,
  { direction = "down", by }: ScrollOptions,
): Promise<void> {
  const make = (gesture: Gesture): Promise<void> => input.perform([gesture], frame, lifetime.signal);
  const [axis, sign] = AXES[direction];
  const length = (axis === "y" ? list.height : list.width) * STEP_SHARE;
  const centre = centreOf(list);
  if (by === "wheel")
    return make({ kind: "scroll", at: centre, steps: sign * clamp(Math.floor(length / PIXELS_A_NOTCH), 1, 5) });
  const at = (share: number): Point => ({ ...centre, [axis]: centre[axis] + sign * length * (0.5 - share) });
  await make({ kind: "touch", at: at(0) });
  for (let slide = 1; slide <= SLIDES; slide++) {
    await clock.sleep(SLIDE_MS);
    await make({ kind: "slide", at: at(slide / SLIDES) });
  }
  await clock.sleep(REST_BEFORE_LIFT_MS);
  await make({ kind: "lift", at: at(1) });
}

export async function scrollUntil<T extends object>(
  rig: Rig,
  screen: Looker,
  goal: Locator<T>,
  options: ScrollOptions,
): Promise<Match<T>> {
  const { region = { x: 0, y: 0, width: 1, height: 1 }, direction = "down" } = options;
  const hasWheel = Boolean(rig.input.hasMouse) && AXES[direction][0] === "y";
  if (options.by === "wheel" && AXES[direction][0] === "x")
    throw new BotError("unsupported", "A wheel scrolls only up and down. Scroll sideways by finger.");
  let by = options.by ?? (hasWheel ? "wheel" : "finger");
  let frame = await screen.look();
  const list = inPixels(region, frame);
  /** With how much changes there by itself, as a timer does. */
  const settled = async (): Promise<{ frame: Frame; restlessness: number }> => {
    const still = await screen.watchForRest({ region: list, ...SETTLING });
    if (still) return { frame: still, restlessness: 0 };
    const earlier = await screen.look();
    await rig.clock.sleep(SETTLING.stillMs);
    const later = await screen.look();
    return { frame: later, restlessness: changedShare(earlier, later, list) };
  };
  let hasMoved = false;
  let idleTries = 0;
  for (let scrolls = 0; ; scrolls++) {
    const found = await screen.locate(goal, frame);
    if (!isMiss(found)) return found;
    const isWheelIgnored = by === "wheel" && idleTries === TRIES_AT_END && !hasMoved;
    if (isWheelIgnored && !options.by) {
      by = "finger";
      idleTries = 0;
    }
    if (idleTries === TRIES_AT_END || scrolls === MOST_SCROLLS) {
      const atRest = hasMoved ? "to the end of the list" : "and nothing moved";
      const end = idleTries ? atRest : `${scrolls} times`;
      throw new BotError(
        "end-of-list",
        `Scrolled ${direction} ${end}, without finding ${goal.description}: ${found.why}.`,
      );
    }
    await scrollOnce(rig, frame, list, { direction, by });
    const after = await settled();
    const moved = changedShare(frame, after.frame, list) > LEAST_MOVED_SHARE + 2 * after.restlessness;
    idleTries = moved ? 0 : idleTries + 1;
    hasMoved ||= moved;
    frame = after.frame;
  }
}
