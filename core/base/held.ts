import type { Point } from "./geometry.ts";
import type { Gesture } from "./gestures.ts";

/** The keys and the finger that gestures have left down. */
export class Held {
  finger: Point | undefined;
  readonly #keys = new Set<string>();

  has(key: string): boolean {
    return this.#keys.has(key.toLowerCase());
  }

  follow(gesture: Gesture): void {
    if (gesture.kind === "hold") this.#keys.add(gesture.key.toLowerCase());
    if (gesture.kind === "release") this.#keys.delete(gesture.key.toLowerCase());
    if (gesture.kind === "touch" || gesture.kind === "slide") this.finger = gesture.at;
    if (gesture.kind === "lift") this.finger = undefined;
  }

  /** The gestures that let go of everything. */
  get releases(): Gesture[] {
    const keys = [...this.#keys].map((key): Gesture => ({ kind: "release", key }));
    return this.finger ? [...keys, { kind: "lift", at: this.finger }] : keys;
  }
}
