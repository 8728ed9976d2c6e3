import { type Button, type Gesture, type Input, type Key, pointsOf } from "../device/device.ts";
import { BotError } from "../errors.ts";
import type { Frame } from "../vision/frame.ts";
import { contains, type Point } from "../vision/geometry.ts";

export interface PerformOptions {
  /** The frame that the gestures were planned on. Default: the latest. */
  frame?: Frame;
  /** Called after each gesture, to check its effect. False drops the rest. Without it, they go as one batch. */
  verify?(gesture: Gesture, index: number): Promise<boolean>;
}

/** Positions are pixels of the frame. */
export interface Hands {
  /** Returns false if `verify` stopped it. */
  perform(gestures: readonly Gesture[], options?: PerformOptions): Promise<boolean>;
  tap(at: Point, options?: { button?: Button }): Promise<void>;
  longPress(at: Point, holdMs?: number): Promise<void>;
  drag(path: Point[], options?: { button?: Button; stepMs?: number }): Promise<void>;
  scroll(at: Point, steps: number): Promise<void>;
  press(key: Key): Promise<void>;
  type(text: string): Promise<void>;
  readonly canRestart: boolean;
}

export interface HandsParts {
  input: Input;
  signal: AbortSignal;
  latestFrame(): Promise<Frame>;
  /** May throw to prevent them. */
  before(gestures: readonly Gesture[]): void;
  after(gesture: Gesture): void;
}

function requireOnScreen(gesture: Gesture, { width, height }: Frame): void {
  const stray = pointsOf(gesture).find((point) => !contains({ x: 0, y: 0, width, height }, point));
  if (stray)
    throw new BotError(
      "off-screen",
      `A ${gesture.kind} at ${stray.x},${stray.y} is outside the ${width}x${height} screen. Plan gestures in the frame's pixels.`,
    );
  if (gesture.kind === "drag" && gesture.path.length < 2)
    throw new BotError("short-drag", "A drag needs at least two points. Use a tap for one.");
}

export function makeHands({ input, signal, latestFrame, before, after }: HandsParts): Hands {
  async function perform(gestures: readonly Gesture[], { frame, verify }: PerformOptions = {}): Promise<boolean> {
    const plannedOn = frame ?? (await latestFrame());
    for (const gesture of gestures) requireOnScreen(gesture, plannedOn);
    if (gestures.length) before(gestures);
    for (const [index, batch] of (verify ? gestures.map((gesture) => [gesture]) : [gestures]).entries()) {
      signal.throwIfAborted();
      await input.perform(batch, plannedOn, signal);
      batch.forEach(after);
      if (verify && !(await verify(batch[0], index))) return false;
    }
    return true;
  }
  const one = async (gesture: Gesture): Promise<void> => void (await perform([gesture]));
  return {
    perform,
    tap: (at, options) => one({ kind: "tap", at, ...options }),
    longPress: (at, holdMs = 700) => one({ kind: "tap", at, holdMs }),
    drag: (path, options) => one({ kind: "drag", path, ...options }),
    scroll: (at, steps) => one({ kind: "scroll", at, steps }),
    press: (key) => one({ kind: "key", key }),
    type: (text) => one({ kind: "type", text }),
    canRestart: input.canRestart ?? false,
  };
}
