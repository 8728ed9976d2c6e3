import { capacityOf, colourCounts, HIDDEN, type Level, type Move, pourable, poured } from "./level.ts";
import { search } from "./search.ts";

const SAMPLES = 10;
const MOST_CANDIDATES = 14;
const MOST_POSITIONS = 20_000;
const STATES_A_TRIAL = 2500;

/** The colours that must lie in the hidden layers. Those not seen yet get made-up names. */
export function missingLayers(level: Level): string[] {
  const capacity = capacityOf(level, 0);
  const counts = colourCounts(level);
  const missing = [...counts].flatMap(([colour, count]) =>
    colour === HIDDEN ? [] : Array<string>((capacity - (count % capacity)) % capacity).fill(colour),
  );
  for (let unseen = 1; missing.length < (counts.get(HIDDEN) ?? 0); unseen++)
    missing.push(...Array<string>(capacity).fill(`unseen ${unseen}`));
  return missing;
}

export function filledIn(level: Level, layers: readonly string[]): Level {
  let next = 0;
  return {
    ...level,
    tubes: level.tubes.map((tube) => tube.map((colour) => (colour === HIDDEN ? layers[next++] : colour))),
  };
}

/** The shortest ways to uncover a hidden layer, by breadth-first search. */
function waysToReveal(start: Level): { level: Level; moves: Move[] }[] {
  const keyOf = ({ tubes }: Level): string => tubes.map(String).sort().join("|");
  const queue = [{ level: start, moves: [] as Move[] }];
  const seen = new Set([keyOf(start)]);
  const found: typeof queue = [];
  for (const { level, moves } of queue) {
    if (found.length >= MOST_CANDIDATES || seen.size > MOST_POSITIONS) break;
    for (const from of level.tubes.keys()) {
      for (const to of level.tubes.keys()) {
        const next = pourable(level, [from, to]) ? poured(level, [from, to]) : undefined;
        if (!next || seen.has(keyOf(next))) continue;
        seen.add(keyOf(next));
        const way = { level: next, moves: [...moves, [from, to] satisfies Move] };
        if (next.tubes[from].at(-1) === HIDDEN) found.push(way);
        else queue.push(way);
      }
    }
  }
  return found;
}

/** The reveal that stays solvable for the most fillings of the hidden layers; undefined when none can be reached. */
export function safestReveal(level: Level, shuffled: (layers: string[]) => string[]): Move[] | undefined {
  const fillings = Array.from({ length: SAMPLES }, () => shuffled(missingLayers(level)));
  let best: { moves: Move[]; failures: number } | undefined;
  for (const way of waysToReveal(level)) {
    let failures = 0;
    for (const layers of fillings) {
      if (search(filledIn(way.level, layers), { weights: [0, 1], maxStates: STATES_A_TRIAL }).kind !== "found")
        failures++;
      if (best && failures >= best.failures) break;
    }
    if (!best || failures < best.failures) best = { moves: way.moves, failures };
    if (!failures) break;
  }
  return best?.moves;
}
