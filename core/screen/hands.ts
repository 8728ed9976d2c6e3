import type { Frame } from "../base/frame.ts";
import type { Point } from "../base/geometry.ts";
import { type Button, type Gesture, LONG_PRESS_MS } from "../base/gestures.ts";
import type { Key } from "../base/keys.ts";
import type { DialogAnswer } from "../device/device.ts";
import type { RunContext } from "./run-context.ts";

/** What `perform` may be told beside its gestures. */
export interface PerformOptions {
  /** The frame that the gestures were planned on. Default: the latest. */
  frame?: Frame;
}

/** Gestures with no check of their effect, which `act` adds. Positions are pixels of the frame. */
export interface Hands {
  perform(gestures: readonly Gesture[], options?: PerformOptions): Promise<void>;
  tap(at: Point, options?: { button?: Button }): Promise<void>;
  longPress(at: Point, holdMs?: number): Promise<void>;
  drag(path: Point[], options?: { button?: Button; stepMs?: number }): Promise<void>;
  scroll(at: Point, steps: number): Promise<void>;
  /** A key's name, a character, or a chord such as "control+s". */
  press(key: Key): Promise<void>;
  /** Keeps a key down until `release`, or the end of the run. Holding one that is down does nothing. */
  hold(key: Key): Promise<void>;
  release(key: Key): Promise<void>;
  /** Puts a finger down, or slides the one that is down, until `lift` or the end of the run. */
  touch(at: Point): Promise<void>;
  lift(): Promise<void>;
  type(text: string): Promise<void>;
  /** In a browser: true is OK to the page's next confirm or prompt, false is Cancel, and a text is what to give. */
  answerNextDialog(answer: DialogAnswer | undefined): void;
  readonly canRestart: boolean;
  /** Whether there is a pointer that hovers, and a right button. */
  readonly hasMouse: boolean;
}

export function makeHands({ capture, input, history, lifetime }: RunContext): Hands {
  async function perform(gestures: readonly Gesture[], { frame }: PerformOptions = {}): Promise<void> {
    const plannedOn = frame ?? history.latest?.frame ?? (await capture.capture(lifetime.signal));
    await input.perform(gestures, plannedOn, lifetime.signal);
  }
  const one = (gesture: Gesture): Promise<void> => perform([gesture]);
  return {
    perform,
    tap: (at, options) => one({ kind: "tap", at, ...options }),
    longPress: (at, holdMs = LONG_PRESS_MS) => one({ kind: "tap", at, holdMs }),
    drag: (path, options) => one({ kind: "drag", path, ...options }),
    scroll: (at, steps) => one({ kind: "scroll", at, steps }),
    press: (key) => one({ kind: "key", key }),
    async hold(key) {
      if (!history.held.has(key)) await one({ kind: "hold", key });
    },
    async release(key) {
      if (history.held.has(key)) await one({ kind: "release", key });
    },
    touch: (at) => one({ kind: history.held.finger ? "slide" : "touch", at }),
    async lift() {
      if (history.held.finger) await one({ kind: "lift", at: history.held.finger });
    },
    type: (text) => one({ kind: "type", text }),
    answerNextDialog: (answer) => input.answerNextDialog?.(() => answer),
    canRestart: input.canRestart ?? false,
    hasMouse: input.hasMouse ?? false,
  };
}
