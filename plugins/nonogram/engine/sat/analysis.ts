import { type Formula, HEADER, NONE } from "./formula.ts";
import type { VariableOrder } from "./variable-order.ts";

/** Set in a clause's rank when it takes part in a conflict. The rest of the rank is how many levels it spans. */
export const USED = 1 << 20;
const [IN_CLAUSE, IMPLIED, NEEDED] = [1, 2, 3];
const DEEPEST = 200;

/** Turns a conflict into a clause that explains it: cut at the first unique implication point, then shortened. */
export class Analysis {
  /** The literal to assert comes first, and one from the level to go back to second. */
  readonly learnt: Int32Array;
  size = 0;
  levels = 0;
  backTo = 0;
  readonly #seen: Uint8Array;
  readonly #touched: Int32Array;
  #touchedCount = 0;
  readonly #levelStamp: Int32Array;
  #stamp = 0;

  constructor(
    private readonly formula: Formula,
    private readonly order: VariableOrder,
  ) {
    const count = formula.level.length + 1;
    this.learnt = new Int32Array(count);
    this.#touched = new Int32Array(count);
    this.#levelStamp = new Int32Array(count);
    this.#seen = new Uint8Array(count);
  }

  analyse(conflict: number): void {
    const { arena, level, reason, trail, depth } = this.formula;
    const seen = this.#seen;
    const { learnt } = this;
    const stamp = ++this.#stamp;
    let size = 1;
    let levels = 0;
    for (let clause = conflict, open = 0, at = this.formula.trailSize; ; clause = reason[trail[at] >> 1]) {
      arena[clause + 1] |= USED;
      for (let k = clause + HEADER, end = k + arena[clause]; k < end; k++) {
        const variable = arena[k] >> 1;
        if (seen[variable] !== 0 || level[variable] === 0) continue;
        this.#mark(variable, IN_CLAUSE);
        this.order.bump(variable);
        if (level[variable] === depth) open++;
        else learnt[size++] = arena[k];
        if (this.#levelStamp[level[variable]] !== stamp) levels++;
        this.#levelStamp[level[variable]] = stamp;
      }
      do at--;
      while (seen[trail[at] >> 1] === 0);
      learnt[0] = trail[at] ^ 1;
      if (--open === 0) break;
    }
    let kept = 1;
    for (let i = 1; i < size; i++) {
      const literal = learnt[i];
      if (this.#follows(literal >> 1, 0)) continue;
      const isDeepest = kept > 1 && level[literal >> 1] > level[learnt[1] >> 1];
      learnt[kept++] = isDeepest ? learnt[1] : literal;
      if (isDeepest) learnt[1] = literal;
    }
    this.size = kept;
    this.levels = levels;
    this.backTo = kept > 1 ? level[learnt[1] >> 1] : 0;
    while (this.#touchedCount > 0) seen[this.#touched[--this.#touchedCount]] = 0;
  }

  #mark(variable: number, state: number): void {
    this.#seen[variable] = state;
    this.#touched[this.#touchedCount++] = variable;
  }

  /** Whether the clause's other literals already imply this one. */
  #follows(variable: number, depth: number): boolean {
    const { arena, level, reason } = this.formula;
    const clause = reason[variable];
    if (clause === NONE || depth > DEEPEST) return false;
    for (let k = clause + HEADER, end = k + arena[clause]; k < end; k++) {
      const other = arena[k] >> 1;
      if (other === variable || level[other] === 0) continue;
      if (this.#seen[other] === 0)
        this.#mark(
          other,
          this.#levelStamp[level[other]] === this.#stamp && this.#follows(other, depth + 1) ? IMPLIED : NEEDED,
        );
      if (this.#seen[other] === NEEDED) return false;
    }
    return true;
  }
}
