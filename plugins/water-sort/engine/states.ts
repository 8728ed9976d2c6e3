import type { Contents } from "./contents.ts";

const [HASH_LOW, HASH_HIGH, PARENT, MOVE, DEPTH, TUBES] = [0, 1, 2, 3, 4, 5];

/** Every state that a search has reached, packed into one array, and the best way to each. */
export class States {
  count = 0;
  readonly #stride: number;
  #data: Int32Array;
  /** Open addressing: a state's number plus one. */
  #slots = new Int32Array(1024);

  constructor(tubes: number) {
    this.#stride = TUBES + tubes;
    this.#data = new Int32Array(256 * this.#stride);
  }

  /** What it would hold while next growing. */
  get peakBytes(): number {
    return this.count * (this.#stride * 12 + 40);
  }

  depthOf(state: number): number {
    return this.#data[state * this.#stride + DEPTH];
  }

  load(state: number, all: readonly Contents[], into: Contents[]): void {
    for (let i = 0, at = state * this.#stride + TUBES; i < into.length; i++) into[i] = all[this.#data[at + i]];
  }

  /** Returns the state's number if it is new, or if `improves` and this way is shorter; else -1. */
  reach(tubes: readonly Contents[], parent: number, move: number, depth: number, improves: boolean): number {
    let [low, high] = [0, 0];
    for (const tube of tubes) {
      low = (low + tube.hashLow) | 0;
      high = (high + tube.hashHigh) | 0;
    }
    if ((this.count + 1) * this.#stride > this.#data.length) this.#grow();
    const slot = this.#slotOf(low, high);
    const known = this.#slots[slot] - 1;
    if (known >= 0 && !(improves && depth < this.depthOf(known))) return -1;
    const state = known >= 0 ? known : this.count++;
    const [data, at] = [this.#data, state * this.#stride];
    this.#slots[slot] = state + 1;
    data[at + HASH_LOW] = low;
    data[at + HASH_HIGH] = high;
    data[at + PARENT] = parent;
    data[at + MOVE] = move;
    data[at + DEPTH] = depth;
    for (let i = 0; i < tubes.length; i++) data[at + TUBES + i] = tubes[i].id;
    return state;
  }

  movesTo(state: number): number[] {
    const moves: number[] = [];
    for (let at = state * this.#stride; this.#data[at + PARENT] >= 0; at = this.#data[at + PARENT] * this.#stride)
      moves.push(this.#data[at + MOVE]);
    return moves.reverse();
  }

  #slotOf(low: number, high: number): number {
    const mask = this.#slots.length - 1;
    for (let slot = low & mask; ; slot = (slot + 1) & mask) {
      const at = (this.#slots[slot] - 1) * this.#stride;
      if (at < 0 || (this.#data[at + HASH_LOW] === low && this.#data[at + HASH_HIGH] === high)) return slot;
    }
  }

  #grow(): void {
    const data = new Int32Array(this.#data.length * 2);
    data.set(this.#data);
    this.#data = data;
    this.#slots = new Int32Array(this.#slots.length * 2);
    for (let state = 0; state < this.count; state++)
      this.#slots[this.#slotOf(data[state * this.#stride + HASH_LOW], data[state * this.#stride + HASH_HIGH])] =
        state + 1;
  }
}
