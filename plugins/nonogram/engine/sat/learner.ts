import { Analysis, USED } from "./analysis.ts";
import { type Formula, HEADER, NONE } from "./formula.ts";
import { VariableOrder } from "./variable-order.ts";

const KEPT_FOR_GOOD = 2;
const KEPT_WHILE_USED = 6;
const FIRST_CLEAN_UP = 2000;
const FIRST_PHASE = 1000;
const STEADY_RESTART = 256;

/** 1, 1, 2, 1, 1, 2, 4, ... */
function luby(index: number): number {
  const power = 2 ** (32 - Math.clz32(index));
  return index === power - 1 ? power / 2 : luby(index - power / 2 + 1);
}

/**
 * Conflict-driven clause learning. It alternates between restless phases, which restart often and are good at proofs,
 * and steady ones, which keep returning to the largest consistent assignment and are good at finding solutions.
 */
export class Learner {
  readonly #order: VariableOrder;
  readonly #analysis: Analysis;
  readonly #levelStart: Int32Array;
  /** The sign that each variable had last, and in the largest consistent assignment. */
  readonly #saved: Uint8Array;
  readonly #best: Uint8Array;
  #bestSize = 0;
  #conflicts = 0;
  #isSteady = false;
  #phase = { length: FIRST_PHASE, endsAt: FIRST_PHASE };
  #restart = { at: 0, count: 0 };
  #cleanUp = { at: FIRST_CLEAN_UP, count: 0 };
  #recentLevels = 0;
  #usualLevels = 0;
  #isRefuted = false;

  constructor(
    readonly formula: Formula,
    units: number[],
  ) {
    const count = formula.level.length;
    this.#order = new VariableOrder(count);
    this.#analysis = new Analysis(formula, this.#order);
    this.#levelStart = new Int32Array(count + 1);
    this.#saved = new Uint8Array(count).fill(1);
    this.#best = this.#saved.slice();
    for (const unit of units) this.require([unit]);
  }

  /** Adds a clause for good. */
  require(literals: number[]): void {
    const { formula } = this;
    this.#backtrack(0);
    if (literals.some((literal) => formula.value[literal] > 0)) return;
    const open = Int32Array.from(literals.filter((literal) => formula.value[literal] === 0));
    if (open.length > 1) formula.add(open, open.length, 0);
    else if (open.length) formula.assign(open[0], NONE);
    else this.#isRefuted = true;
  }

  /** Searches for about this much work. After "satisfied", the formula holds the solution. */
  run(work: number): "satisfied" | "refuted" | "paused" {
    const { formula } = this;
    for (const limit = formula.work + work; !this.#isRefuted; ) {
      const conflict = formula.propagate();
      if (conflict !== NONE) this.#learnFrom(conflict);
      else if (formula.work > limit) return "paused";
      else if (this.#isRestartDue()) this.#startOver();
      else if (!this.#decide()) return "satisfied";
    }
    return "refuted";
  }

  #decide(): boolean {
    const { formula } = this;
    let variable = this.#order.take();
    while (variable >= 0 && formula.value[2 * variable] !== 0) variable = this.#order.take();
    if (variable < 0) return false;
    this.#levelStart[formula.depth++] = formula.trailSize;
    formula.assign(2 * variable + (this.#isSteady ? this.#best : this.#saved)[variable], NONE);
    return true;
  }

  #learnFrom(conflict: number): void {
    const { formula } = this;
    if (formula.depth === 0) {
      this.#isRefuted = true;
      return;
    }
    const consistent = this.#levelStart[formula.depth - 1];
    if (this.#isSteady && consistent > this.#bestSize) {
      this.#bestSize = consistent;
      for (let i = this.#levelStart[0]; i < consistent; i++) this.#best[formula.trail[i] >> 1] = formula.trail[i] & 1;
    }
    this.#analysis.analyse(conflict);
    const { learnt, size, levels, backTo } = this.#analysis;
    this.#backtrack(backTo);
    formula.assign(learnt[0], size > 1 ? formula.add(learnt, size, levels | USED) : NONE);
    this.#order.decay(this.#isSteady ? 0.95 : 0.92);
    this.#conflicts++;
    this.#recentLevels += (levels - this.#recentLevels) / 32;
    this.#usualLevels += (levels - this.#usualLevels) / Math.min(this.#conflicts, 5000);
  }

  #backtrack(depth: number): void {
    const { formula } = this;
    if (formula.depth <= depth) return;
    const { trail, value } = formula;
    const keep = this.#levelStart[depth];
    for (let i = formula.trailSize - 1; i >= keep; i--) {
      const literal = trail[i];
      value[literal] = 0;
      value[literal ^ 1] = 0;
      this.#saved[literal >> 1] = literal & 1;
      this.#order.restore(literal >> 1);
    }
    formula.trailSize = keep;
    formula.head = keep;
    formula.depth = depth;
  }

  #isRestartDue(): boolean {
    if (this.#conflicts >= this.#cleanUp.at) return true;
    return this.#conflicts > this.#restart.at && (this.#isSteady || this.#recentLevels > this.#usualLevels * 1.1);
  }

  #startOver(): void {
    this.#backtrack(0);
    const conflicts = this.#conflicts;
    if (conflicts >= this.#phase.endsAt) {
      this.#isSteady = !this.#isSteady;
      const length = Math.floor(this.#phase.length * (this.#isSteady ? 1 : 1.5));
      this.#phase = { length, endsAt: conflicts + length };
      this.#best.set(this.#saved);
      this.#bestSize = 0;
    }
    this.#restart.at = conflicts + (this.#isSteady ? STEADY_RESTART * luby(++this.#restart.count) : 20);
    if (conflicts >= this.#cleanUp.at) this.#forget();
  }

  /** Drops the worse part of the learnt clauses that have not been of use lately. */
  #forget(): void {
    const { arena, firstLearnt, arenaSize } = this.formula;
    const [kept, doubtful]: number[][] = [[], []];
    for (let clause = firstLearnt; clause < arenaSize; clause += HEADER + arena[clause]) {
      const [levels, wasUsed] = [arena[clause + 1] & ~USED, arena[clause + 1] >= USED];
      if (levels <= KEPT_FOR_GOOD || (wasUsed && levels <= KEPT_WHILE_USED)) kept.push(clause);
      else doubtful.push(clause);
    }
    const cost = (clause: number): number =>
      (arena[clause + 1] & ~USED) * (arena[clause + 1] >= USED ? 1 : 2) + arena[clause] / 1000;
    const survivors = kept
      .concat(doubtful.sort((a, b) => cost(a) - cost(b)).slice(0, doubtful.length >> 1))
      .sort((a, b) => a - b);
    for (const clause of survivors) arena[clause + 1] &= ~USED;
    this.formula.keepOnly(survivors);
    this.#cleanUp.at = this.#conflicts + FIRST_CLEAN_UP + 100 * ++this.#cleanUp.count;
  }
}
