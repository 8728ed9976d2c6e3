// A literal is twice its variable, plus one if negated. A clause is stored as its size, its rank, then its literals.

export const HEADER = 2;
export const NONE = -1;

function grownTo(array: Int32Array, needed: number): Int32Array {
  const larger = new Int32Array(Math.max(needed, array.length * 2));
  larger.set(array);
  return larger;
}

/** Clauses, a partial assignment, and unit propagation. */
export class Formula {
  /** For each literal: 1 true, -1 false, 0 open. */
  readonly value: Int8Array;
  readonly level: Int32Array;
  /** For each variable, the clause that forced it. */
  readonly reason: Int32Array;
  readonly trail: Int32Array;
  trailSize = 0;
  head = 0;
  depth = 0;
  /** Literals propagated: the measure of work. */
  work = 0;
  arena: Int32Array;
  arenaSize: number;
  /** Where the learnt clauses begin. */
  readonly firstLearnt: number;
  /** The puzzle's clauses have two or three literals, and are listed under each: the other two, then the clause. */
  readonly #short: Int32Array;
  readonly #shortStart: Int32Array;
  /** Learnt clauses by the two literals that each watches: a count, then pairs of a blocking literal and the clause. */
  readonly #watches: Int32Array[];

  /** `triples` are the clauses; one of two literals repeats its last. */
  constructor(variables: number, triples: ArrayLike<number>) {
    this.value = new Int8Array(2 * variables);
    this.level = new Int32Array(variables);
    this.reason = new Int32Array(variables);
    this.trail = new Int32Array(variables);
    const nothing = new Int32Array(1);
    this.#watches = Array.from({ length: 2 * variables }, () => nothing);
    this.firstLearnt = this.arenaSize = (triples.length / 3) * (HEADER + 3);
    this.arena = new Int32Array(this.arenaSize + 4096);
    const start = new Int32Array(2 * variables + 1);
    const sizeAt = (i: number): number => (triples[i + 1] === triples[i + 2] ? 2 : 3);
    for (let i = 0; i < triples.length; i += 3) for (let k = sizeAt(i) - 1; k >= 0; k--) start[triples[i + k]] += 3;
    for (let literal = 1; literal < start.length; literal++) start[literal] += start[literal - 1];
    this.#short = new Int32Array(start[start.length - 1]);
    for (let i = 0, clause = 0; i < triples.length; i += 3, clause += HEADER + 3) {
      const size = sizeAt(i);
      this.arena[clause] = size;
      for (let k = 0; k < size; k++) {
        this.arena[clause + HEADER + k] = triples[i + k];
        start[triples[i + k]] -= 3;
        const at = start[triples[i + k]];
        this.#short[at] = triples[i + ((k + 1) % size)];
        // The literal itself is false whenever its list is read, so it fills the empty place in a clause of two.
        this.#short[at + 1] = triples[i + ((k + 2) % size)];
        this.#short[at + 2] = clause;
      }
    }
    this.#shortStart = start;
  }

  assign(literal: number, reason: number): void {
    this.value[literal] = 1;
    this.value[literal ^ 1] = -1;
    this.level[literal >> 1] = this.depth;
    this.reason[literal >> 1] = reason;
    this.trail[this.trailSize++] = literal;
  }

  /** Stores a clause that watches its first two literals. */
  add(literals: Int32Array, size: number, rank: number): number {
    const clause = this.arenaSize;
    this.arenaSize += HEADER + size;
    if (this.arenaSize > this.arena.length) this.arena = grownTo(this.arena, this.arenaSize);
    this.arena[clause] = size;
    this.arena[clause + 1] = rank;
    for (let k = 0; k < size; k++) this.arena[clause + HEADER + k] = literals[k];
    this.#watch(literals[0], literals[1], clause);
    this.#watch(literals[1], literals[0], clause);
    return clause;
  }

  /** Drops every learnt clause but these, given in order. Only with no decision made. */
  keepOnly(clauses: number[]): void {
    for (const list of this.#watches) list[0] = 0;
    this.arenaSize = this.firstLearnt;
    for (const clause of clauses) {
      const [size, rank] = [this.arena[clause], this.arena[clause + 1]];
      const literals = this.arena.slice(clause + HEADER, clause + HEADER + size);
      if (literals.some((literal) => this.value[literal] > 0)) continue;
      const open = literals.filter((literal) => this.value[literal] === 0);
      this.add(open, open.length, rank);
    }
  }

  /** Returns a clause that has become false, or `NONE`. */
  propagate(): number {
    const { value } = this;
    const short = this.#short;
    const start = this.#shortStart;
    const from = this.head;
    let conflict = NONE;
    while (conflict === NONE && this.head < this.trailSize) {
      const falsified = this.trail[this.head++] ^ 1;
      for (let i = start[falsified], end = start[falsified + 1]; i < end; i += 3) {
        const a = value[short[i]];
        const total = a + value[short[i + 1]];
        if (total >= 0) continue;
        if (total === -2) {
          conflict = short[i + 2];
          break;
        }
        this.assign(a === 0 ? short[i] : short[i + 1], short[i + 2]);
      }
      if (conflict === NONE) conflict = this.#visitWatchers(falsified);
    }
    this.work += this.head - from;
    return conflict;
  }

  #visitWatchers(falsified: number): number {
    const { value, arena } = this;
    const list = this.#watches[falsified];
    const end = list[0];
    let kept = 1;
    let conflict = NONE;
    for (let i = 1; i < end; i += 2) {
      let blocker = list[i];
      const clause = list[i + 1];
      if (value[blocker] <= 0 && conflict === NONE) {
        const first = clause + HEADER;
        blocker = arena[first] ^ arena[first + 1] ^ falsified;
        if (value[blocker] <= 0) {
          const last = first + arena[clause];
          let k = first + 2;
          while (k < last && value[arena[k]] < 0) k++;
          if (k < last && value[arena[k]] > 0) blocker = arena[k];
          else if (k < last) {
            arena[first] = blocker;
            arena[first + 1] = arena[k];
            arena[k] = falsified;
            this.#watch(arena[first + 1], blocker, clause);
            continue;
          } else if (value[blocker] < 0) conflict = clause;
          else this.assign(blocker, clause);
        }
      }
      list[kept++] = blocker;
      list[kept++] = clause;
    }
    list[0] = kept - 1;
    return conflict;
  }

  #watch(literal: number, blocker: number, clause: number): void {
    let list = this.#watches[literal];
    if (list[0] + 3 > list.length) {
      list = grownTo(list, 9);
      this.#watches[literal] = list;
    }
    list[++list[0]] = blocker;
    list[++list[0]] = clause;
  }
}
