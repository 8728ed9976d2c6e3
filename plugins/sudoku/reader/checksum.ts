import { clashIn, describeClash, nameOfCell } from "../engine/rules.ts";
import { solve } from "../engine/solve.ts";
import type { Costs } from "./costs.ts";

/** A repair may be at most this unlikely, and must be this much likelier than any other that passes. */
const REPAIR_BUDGET = 8;
const CLEAR_LEAD = 2;
const MOST_TRIES = 6000;
const DOUBTFUL = 3;

/** The one close reading that has exactly one solution, or which cells are in doubt. */
export function proveGivens(costs: Costs[]): { givens: string } | { doubt: string; isClear?: boolean } {
  const best = costs.map((own) => own.indexOf(0)).join("");
  const unexplained = costs.flatMap((own, cell) => (own.every((cost) => cost === 0) ? nameOfCell(cell) : []));
  if (unexplained.length)
    return { doubt: `the mark at ${unexplained.slice(0, 4).join("; ")} is no digit that can be read` };
  const swaps = costs
    .flatMap((own, cell) => own.map((cost, digit) => ({ cell, digit: String(digit), cost })))
    .filter(({ cell, digit, cost }) => digit !== best[cell] && cost < REPAIR_BUDGET + CLEAR_LEAD)
    .sort((a, b) => a.cost - b.cost);
  const passing: { givens: string; cost: number }[] = [];
  let [tries, budget] = [0, 0];
  const visit = (givens: string, from: number, cost: number, floor: number): void => {
    if (cost >= floor && ++tries <= MOST_TRIES && solve(givens).solutions === 1) passing.push({ givens, cost });
    for (let i = from; i < swaps.length && cost + swaps[i].cost < budget && tries < MOST_TRIES; i++) {
      const { cell, digit } = swaps[i];
      if (givens[cell] === best[cell])
        visit(givens.slice(0, cell) + digit + givens.slice(cell + 1), i + 1, cost + swaps[i].cost, floor);
    }
  };
  const cheapest = (): number => Math.min(REPAIR_BUDGET, ...passing.map(({ cost }) => cost));
  // In rings of rising cost, so that a likely answer is settled before unlikely ones use up the tries.
  while (budget < cheapest() + CLEAR_LEAD && tries < MOST_TRIES) visit(best, 0, 0, budget++);
  const [first, second] = passing.sort((a, b) => a.cost - b.cost);
  if (first && first.cost <= REPAIR_BUDGET && tries < MOST_TRIES && !(second?.cost < first.cost + CLEAR_LEAD))
    return { givens: first.givens };
  const unsure =
    first && second
      ? [...first.givens].flatMap((digit, cell) => (digit === second.givens[cell] ? [] : cell))
      : [...new Set(swaps.filter(({ cost }) => cost < DOUBTFUL).map(({ cell }) => cell))];
  const clash = first ? undefined : clashIn(best);
  if (clash) return { doubt: `as read, ${describeClash(best, clash)}`, isClear: !unsure.length };
  if (unsure.length) return { doubt: `these cells are doubtful: ${unsure.slice(0, 8).map(nameOfCell).join("; ")}` };
  return {
    doubt: `as read, it has ${solve(best).solutions === 0 ? "no solution" : "several solutions, so a digit may be hidden"}`,
    isClear: true,
  };
}
