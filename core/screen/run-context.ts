import type { Clock } from "../base/clock.ts";
import type { Lifetime } from "../base/ending.ts";
import type { Emit } from "../base/events.ts";
import type { Frame } from "../base/frame.ts";
import type { Capture, Input } from "../device/device.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { GameBounds } from "./guard/game-bounds.ts";
import type { History } from "./history.ts";
import type { Locator, Miss } from "./locator.ts";
import type { Match } from "./match.ts";
import type { Pace } from "./pace.ts";

/** One run's services and records, on which looking and acting are built. */
export interface RunContext {
  readonly capture: Capture & {
    /** A frame from after a gesture has touched the screen, though perhaps before it has ended. */
    captureDuring(gesture: Promise<void>): Promise<Frame>;
  };
  readonly input: Input;
  readonly eyes: Eyes;
  /** It starts at 0. */
  readonly clock: Clock;
  readonly emit: Emit;
  readonly lifetime: Lifetime;
  readonly history: History;
  readonly pace: Pace;
  readonly gameBounds: GameBounds;
  /** The currency sign that is the game's own money. */
  readonly gameMoney?: string;
  readonly dryRun: boolean;
}

/** How long to wait. */
export interface WaitOptions {
  /** Default 10,000. */
  timeoutMs?: number;
}

export interface PollOptions extends WaitOptions {
  /** The frame to start with. */
  from?: Frame;
  /** Is offered each frame first. Once it has dealt with one, the wait starts afresh. */
  interrupt?(frame: Frame): Promise<boolean>;
}

/**
 * What a capture must be. "settled": after any transition. Where a capture is slow, "single" takes just one, and "recent"
 * takes none if the latest is still fresh. Elsewhere they are as "settled".
 */
export type Freshness = "settled" | "single" | "recent";

/** A run, with its ways to look and wait. */
export interface Seeing extends RunContext {
  readonly screen: {
    capture(freshness: Freshness): Promise<Frame>;
    poll<T extends object>(locator: Locator<T>, options?: PollOptions): Promise<Match<T> | Miss>;
    locate<T extends object>(locator: Locator<T>, frame: Frame): Promise<Match<T> | Miss>;
  };
}
