import { createHash } from "node:crypto";

const REMEMBERED = 2000;

/** Remembers what the pictures that were last asked about said. */
export class ByContent<T> {
  readonly #known = new Map<string, T>();

  async get({ width, data }: { width: number; data: Uint8Array }, read: () => Promise<T>): Promise<T> {
    const key = createHash("sha1").update(`${width} `).update(data).digest("base64");
    const answer = this.#known.get(key) ?? (await read());
    // Put back last, so that the picture unused for longest is the first key.
    this.#known.delete(key);
    this.#known.set(key, answer);
    if (this.#known.size > REMEMBERED) this.#known.delete(this.#known.keys().next().value as string);
    return answer;
  }
}
