import type { Frame } from "../../base/frame.ts";
import { digestOf } from "../../vision/changes.ts";

const REMEMBERED = 2000;

/** Remembers what the pictures that were last asked about said. */
export class ByContent<T> {
  readonly #known = new Map<string, T>();

  async get(picture: Frame, read: () => Promise<T>): Promise<T> {
    const key = digestOf(picture);
    const answer = this.#known.get(key) ?? (await read());
    // Put back last, so that the picture unused for longest is the first key.
    this.#known.delete(key);
    this.#known.set(key, answer);
    if (this.#known.size > REMEMBERED) this.#known.delete(this.#known.keys().next().value as string);
    return answer;
  }
}
