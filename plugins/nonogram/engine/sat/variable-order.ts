/** Variables in a heap by how much they took part in recent conflicts. */
export class VariableOrder {
  readonly #activity: Float64Array;
  readonly #heap: Int32Array;
  readonly #place: Int32Array;
  #size: number;
  #increment = 1;

  constructor(count: number) {
    this.#activity = new Float64Array(count);
    this.#heap = Int32Array.from({ length: count }, (_, i) => i);
    this.#place = this.#heap.slice();
    this.#size = count;
  }

  bump(variable: number): void {
    this.#activity[variable] += this.#increment;
    if (this.#place[variable] >= 0) this.#raise(variable, this.#place[variable]);
  }

  decay(factor: number): void {
    this.#increment /= factor;
    if (this.#increment < 1e100) return;
    for (let i = 0; i < this.#activity.length; i++) this.#activity[i] *= 1e-100;
    this.#increment *= 1e-100;
  }

  restore(variable: number): void {
    if (this.#place[variable] < 0) this.#raise(variable, this.#size++);
  }

  /** The most active, or -1. */
  take(): number {
    if (this.#size === 0) return -1;
    const heap = this.#heap;
    const activity = this.#activity;
    const top = heap[0];
    const size = --this.#size;
    const last = heap[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && activity[heap[child + 1]] > activity[heap[child]]) child++;
      if (activity[heap[child]] <= activity[last]) break;
      heap[at] = heap[child];
      this.#place[heap[at]] = at;
      at = child;
    }
    heap[at] = last;
    this.#place[last] = at;
    this.#place[top] = -1;
    return top;
  }

  #raise(variable: number, from: number): void {
    const heap = this.#heap;
    const own = this.#activity[variable];
    let at = from;
    while (at > 0 && this.#activity[heap[(at - 1) >> 1]] < own) {
      heap[at] = heap[(at - 1) >> 1];
      this.#place[heap[at]] = at;
      at = (at - 1) >> 1;
    }
    heap[at] = variable;
    this.#place[variable] = at;
  }
}
