// A game's rules are a checksum: of the ways to read each part of a board, they pick the likeliest whole.

/** One way to read a part. `cost` is how unlikely it looks: minus the log of its probability. */
export interface Costed {
  cost: number;
}

/** A repair may cost at most `budget` more than the likeliest reading, and must be `lead` likelier than any other. */
export interface RepairLimits {
  budget: number;
  lead: number;
  mostTries: number;
}

interface Swap<Option> extends Costed {
  part: number;
  option: Option;
}

/** Costs that differ by less come in any order. */
const BUCKET_WIDTH = 1 / 32;

/** Every choice of one option for each part, from the likeliest up. */
function* choicesOf<Option extends Costed>(parts: Option[][], mostCost: number): Generator<[Option[], number]> {
  const likeliest = parts.map((options) => options.reduce((best, other) => (other.cost < best.cost ? other : best)));
  const swaps: Swap<Option>[] = parts
    .flatMap((options, part) => options.map((option) => ({ part, option, cost: option.cost - likeliest[part].cost })))
    .filter(({ part, option, cost }) => option !== likeliest[part] && cost <= mostCost)
    .sort((a, b) => a.cost - b.cost);
  // Sets of swaps wait in buckets by cost. Each leads to two more: with the next swap added, and with it in place of its last.
  const buckets: { chosen: number[]; cost: number }[][] = [[{ chosen: [], cost: 0 }]];
  const add = (chosen: number[], from: number): void => {
    let next = from;
    while (next < swaps.length && chosen.some((i) => swaps[i].part === swaps[next].part)) next++;
    const cost = chosen.reduce((total, i) => total + swaps[i].cost, swaps[next]?.cost ?? Number.POSITIVE_INFINITY);
    if (cost > mostCost) return;
    const bucket = Math.floor(cost / BUCKET_WIDTH);
    buckets[bucket] ??= [];
    buckets[bucket].push({ chosen: [...chosen, next], cost });
  };
  for (const bucket of buckets) {
    for (const { chosen, cost } of bucket ?? []) {
      const next = (chosen.at(-1) ?? -1) + 1;
      if (chosen.length) add(chosen.slice(0, -1), next);
      add(chosen, next);
      const choice = [...likeliest];
      for (const i of chosen) choice[swaps[i].part] = swaps[i].option;
      yield [choice, cost];
    }
  }
}

/**
 * The readings that `prove` accepts: the likeliest, and a second if one is close behind. A reading is to be believed
 * only if it is alone. There is none if the tries run out first.
 */
export function repairsOf<Option extends Costed, Proof>(
  parts: Option[][],
  prove: (choice: Option[], cost: number) => Proof | undefined,
  { budget, lead, mostTries }: RepairLimits,
): Proof[] {
  const proofs: Proof[] = [];
  let [tries, mostCost] = [0, budget];
  for (const [choice, cost] of choicesOf(parts, budget + lead)) {
    if (cost > mostCost) break;
    if (++tries > mostTries) return [];
    const proof = prove(choice, cost);
    if (proof === undefined) continue;
    if (proofs.push(proof) > 1) break;
    mostCost = cost + lead;
  }
  return proofs;
}
