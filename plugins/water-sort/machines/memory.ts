import { isDeepStrictEqual } from "node:util";
import type { Rgb } from "tapwright/vision";
import { type Appearance, unlikeness } from "tapwright/vision";
import { HIDDEN } from "../engine/level.ts";
import { difference } from "../reader/perception.ts";
import type { SeenLevel } from "../reader/read-level.ts";

const SAME_COLOUR = 4.5;

/** What has been seen of one level. A hidden layer never moves, so what it proved to be holds after an undo or restart. */
export class LevelMemory {
  readonly palette = new Map<string, Rgb>();
  readonly capacity: SeenLevel["capacity"];
  restarts = 0;
  /** Since the last restart. */
  hasPoured = false;
  /** For each tube, its layers that were ever hidden: their colours, once seen. */
  readonly #buried: string[][];
  readonly #layers: number;
  readonly #icons: Map<string, Appearance>;

  constructor(first: SeenLevel) {
    this.capacity = first.capacity;
    this.#buried = first.tubes.map(() => []);
    this.#layers = first.tubes.flat().length;
    this.#icons = first.icons ?? new Map();
    for (const name of this.#icons.keys()) this.palette.set(name, first.palette.get(name) as Rgb);
  }

  /** Whether this could still be the same level. */
  fits({ tubes, capacity }: SeenLevel): boolean {
    return (
      tubes.length === this.#buried.length &&
      isDeepStrictEqual(capacity, this.capacity) &&
      tubes.flat().length === this.#layers
    );
  }

  /** Takes in a reading. Returns its tubes under the names used so far, with hidden layers filled in where known. */
  recall(seen: SeenLevel): string[][] {
    const nameOf = (name: string): string => {
      const colour = seen.palette.get(name) as Rgb;
      const icon = seen.icons?.get(name);
      const gapTo = ([other, theirs]: [string, Rgb]): number => {
        const theirIcon = this.#icons.get(other);
        return icon && theirIcon ? unlikeness(icon, theirIcon) : difference(theirs, colour);
      };
      const [nearest] = [...this.palette]
        .filter(([other, theirs]) => other !== HIDDEN && name !== HIDDEN && difference(theirs, colour) < SAME_COLOUR)
        .sort((a, b) => gapTo(a) - gapTo(b));
      const known = nearest?.[0] ?? name;
      if (!this.palette.has(known)) this.palette.set(known, colour);
      return known;
    };
    return seen.tubes.map((tube, i) =>
      tube.map(nameOf).map((name, layer) => {
        const buried = this.#buried[i];
        if (name === HIDDEN) buried[layer] ??= HIDDEN;
        else if (buried[layer] === HIDDEN) buried[layer] = name;
        return name === HIDDEN ? buried[layer] : name;
      }),
    );
  }
}
