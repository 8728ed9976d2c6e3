// An agent's open game. Its steps are played as any profile's are, and recorded as a person's are.
import { BotError } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import { centreOf } from "../base/geometry.ts";
import { Recorder } from "../recorder/recorder.ts";
import type { Opening } from "../recorder/workspace.ts";
import type { PerformOptions } from "../recorder/written-steps.ts";
import { ElementIds, type View } from "./screen-view.ts";

const SETTLING = { stillMs: 300, timeoutMs: 2500 };

export class AgentSession {
  readonly #ids = new ElementIds();
  #recorder: Recorder | undefined;

  constructor(readonly signal: AbortSignal) {}

  get isOpen(): boolean {
    return this.#recorder !== undefined;
  }

  get recorder(): Recorder {
    if (this.#recorder) return this.#recorder;
    throw new BotError("not-connected", 'No game is open. Call "connect" first.');
  }

  async connect(opening: Opening): Promise<void> {
    await this.close();
    this.#recorder = await Recorder.open({ ...opening, sharesFolder: true }, this.signal);
  }

  async look(): Promise<{ frame: Frame; view: View }> {
    const { screen, eyes } = this.recorder.session.bot;
    const frame = await screen.waitUntilStill(SETTLING).catch(() => screen.look());
    return { frame, view: await this.#ids.viewOf(frame, eyes) };
  }

  /** An element becomes a point, which is tapped only while the element is still there. */
  async perform(steps: readonly object[], options: PerformOptions): Promise<void> {
    const checks: ((frame: Frame) => void)[][] = steps.map(() => []);
    const withPoints = (tree: unknown, index: number): unknown => {
      if (typeof tree !== "object" || !tree || Array.isArray(tree)) return tree;
      if (!("element" in tree))
        return Object.fromEntries(Object.entries(tree).map(([key, value]) => [key, withPoints(value, index)]));
      const { frame, box, requireFresh } = this.#ids.find(tree.element);
      checks[index].push(requireFresh);
      return { at: [centreOf(box).x / (frame.width - 1), centreOf(box).y / (frame.height - 1)] };
    };
    const written = steps.map(withPoints);
    const isFixed = (step: object): boolean => ["if", "optional", "repeat", "until"].some((key) => key in step);
    if (steps.some((step, index) => checks[index].length && isFixed(step)))
      throw new BotError(
        "usage",
        "An element's id serves for one plain gesture. With a condition or a repeat, name it by its text.",
      );
    const beforeGesture = (index: number, frame: Frame): void => {
      for (const check of checks[index]) check(frame);
    };
    await this.recorder.perform(written, { ...options, beforeGesture });
  }

  async close(): Promise<void> {
    const recorder = this.#recorder;
    this.#recorder = undefined;
    this.#ids.forget();
    await recorder?.close("discard");
  }
}
