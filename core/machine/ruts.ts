import { createHash } from "node:crypto";
import { type Frame, perFrame } from "../base/frame.ts";

const REMEMBERED = 1000;

const digestOf = perFrame(({ data }: Frame): string => createHash("sha1").update(data).digest("base64"));

/** Counts how often the same thing has led to the very same screen. */
export class Ruts {
  readonly #visits = new Map<string, number>();

  /** Returns the count, this visit included. */
  visit(cause: string, frame: Frame): number {
    if (this.#visits.size >= REMEMBERED) this.clear();
    const key = `${cause} ${digestOf(frame)}`;
    const visits = (this.#visits.get(key) ?? 0) + 1;
    this.#visits.set(key, visits);
    return visits;
  }

  clear(): void {
    this.#visits.clear();
  }
}
