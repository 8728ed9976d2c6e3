import { type Frame, sameSize } from "../../base/frame.ts";
import { centreOf, distance, type Rect } from "../../base/geometry.ts";
import type { FrontApp } from "../../device/device.ts";
import { hasChanged } from "../../vision/changes.ts";
import { findIcons } from "../../vision/icons.ts";
import { gameArea } from "../../vision/panels.ts";
import { withFields } from "../match.ts";

/** What the guard cannot settle from one frame, each as the reason to refuse unless the run has seen otherwise. */
export interface DeferredChecks {
  /** Harm in a bar above or below. It does not count if the game's own screen had that banner too. */
  inBanner?: string;
  /** A cross in a corner. It is the window's own if the game's screen had it too. */
  corner?: { box: Rect; needsGameSeen: boolean };
  /** Words that are not understood. They do not count if they stood there, just so, on the game's own screen. */
  doubts?: { box: Rect; reason: string }[];
}

const DEFERRED_CHECKS = Symbol("checks");
/** In pixels, between two views of one bar's edge. */
const SAME_EDGE = 4;

/** Marks a find as one that the guard has passed, so that a run checks it against its game bounds. */
export function approved<T extends object>(found: T, checks: DeferredChecks = {}): T {
  return withFields(found, { [DEFERRED_CHECKS]: checks });
}

/** Where our game is, as far as a run has learned: which app it is, and what its own screens have round them. */
export class GameBounds {
  #gameApp: string | undefined;
  #gameFrame: Frame | undefined;

  constructor(private readonly device: { readonly front?: FrontApp }) {}

  /** The app in front, if it is known not to be our game. */
  get otherApp(): string | undefined {
    const { front } = this.device;
    const isOther =
      front?.isGame === undefined ? this.#gameApp !== undefined && front?.name !== this.#gameApp : !front.isGame;
    return isOther ? front?.name : undefined;
  }

  /** A screen that is the game's beyond doubt. */
  sawGame(frame: Frame): void {
    this.#gameFrame = frame;
  }

  /** A board was played there, so this app is the game. */
  playedHere(): void {
    this.#gameApp ??= this.device.front?.name;
  }

  /** Why not to tap what the guard has passed. Other finds are their author's affair. */
  objectionTo(found: object, frame: Frame): string | undefined {
    const checks = (found as { [DEFERRED_CHECKS]?: DeferredChecks })[DEFERRED_CHECKS];
    if (!checks) return undefined;
    if (this.otherApp) return `another app is in front (${this.otherApp})`;
    const game = this.#gameFrame && sameSize(this.#gameFrame, frame) ? this.#gameFrame : undefined;
    const { inBanner, corner, doubts = [] } = checks;
    const doubt = doubts.find(({ box }) => !game || hasChanged(game, frame, "clear", box));
    if (doubt) return doubt.reason;
    if (inBanner && !(game && hasSameBars(game, frame))) return inBanner;
    if (!corner) return undefined;
    const isWindows = game ? hasCrossAt(game, corner.box) : corner.needsGameSeen;
    return isWindows ? "the cross in the corner may close the window" : undefined;
  }
}

function hasSameBars(game: Frame, frame: Frame): boolean {
  const [then, now] = [gameArea(game), gameArea(frame)];
  const [bottomThen, bottomNow] = [then.y + then.height, now.y + now.height];
  const isTopKnown = now.y === 0 || Math.abs(now.y - then.y) <= SAME_EDGE;
  return isTopKnown && (bottomNow === frame.height || Math.abs(bottomNow - bottomThen) <= SAME_EDGE);
}

function hasCrossAt(frame: Frame, box: Rect): boolean {
  return findIcons(frame).some(
    (icon) => icon.shape === "cross" && distance(centreOf(icon.box), centreOf(box)) < box.width,
  );
}

export function isApproved(found: object): boolean {
  return DEFERRED_CHECKS in found;
}
