import { repairsOf } from "tapwright/vision";
import { clashIn, describeClash, nameOfCell } from "../engine/rules.ts";
import { solve } from "../engine/solve.ts";
import type { Costs } from "./costs.ts";

const REPAIR = { budget: 8, lead: 2, mostTries: 6000 };
const DOUBTFUL = 3;

/** The one close reading that has exactly one solution, or which cells are in doubt. */
export function proveGivens(costs: Costs[]): { givens: string } | { doubt: string; isClear?: boolean } {
  const best = costs.map((own) => own.indexOf(0)).join("");
  const unexplained = costs.flatMap((own, cell) => (own.every((cost) => cost === 0) ? nameOfCell(cell) : []));
  if (unexplained.length)
    return { doubt: `the mark at ${unexplained.slice(0, 4).join("; ")} is no digit that can be read` };
  const [first, second] = repairsOf(
    costs.map((own) => own.map((cost, digit) => ({ cost, digit }))),
    (choice) => {
      const givens = choice.map(({ digit }) => digit).join("");
      return solve(givens).solutions === 1 ? givens : undefined;
    },
    REPAIR,
  );
  if (first && !second) return { givens: first };
  const isUnsure = (cell: number): boolean =>
    first ? first[cell] !== second[cell] : costs[cell].filter((cost) => cost < DOUBTFUL).length > 1;
  const unsure = [...costs.keys()].filter(isUnsure);
  const clash = first ? undefined : clashIn(best);
  if (clash) return { doubt: `as read, ${describeClash(best, clash)}`, isClear: !unsure.length };
  if (unsure.length) return { doubt: `these cells are doubtful: ${unsure.slice(0, 8).map(nameOfCell).join("; ")}` };
  return {
    doubt: `as read, it has ${solve(best).solutions === 0 ? "no solution" : "several solutions, so a digit may be hidden"}`,
    isClear: true,
  };
}
