import { type Bound, ballBound, pourBound } from "./bounds.ts";
import { type Contents, ContentsTable } from "./contents.ts";
import { capacityOf, colourCounts, type Level, MAX_TUBES, type Move } from "./level.ts";
import { States } from "./states.ts";

export interface SearchOptions {
  /** States are taken in order of `moves made * weights[0] + bound * weights[1]`. */
  weights: readonly [made: number, bound: number];
  /** Only solutions shorter than this are wanted. */
  shorterThan?: number;
  deadline?: number;
  maxBytes?: number;
  maxStates?: number;
  bound?: Bound;
}

export type SearchResult =
  { kind: "found"; moves: Move[] } | { kind: "exhausted" } | { kind: "gave-up"; limit: "time" | "memory" };

const CONTENTS_BYTES = 400;

/** Best-first search. Two states that differ only in the order of their tubes are one. */
export function search(level: Level, options: SearchOptions): SearchResult {
  const {
    weights,
    shorterThan = Number.POSITIVE_INFINITY,
    deadline = Number.POSITIVE_INFINITY,
    maxBytes = Number.POSITIVE_INFINITY,
    maxStates = Number.POSITIVE_INFINITY,
  } = options;
  const counts = colourCounts(level);
  const colours = [...counts.keys()];
  const smallest = Math.min(...[level.capacity].flat());
  const homes = [...counts.values()].map((count) => Math.max(1, Math.floor(count / smallest)));
  const bound = options.bound ?? (level.oneAtATime ? ballBound(homes) : pourBound(homes));
  const table = new ContentsTable();
  const tubes = level.tubes.map((tube, i) =>
    tube.reduce(
      (contents, colour) => table.pushed(contents, colours.indexOf(colour)),
      table.empty(capacityOf(level, i)),
    ),
  );
  const states = new States(tubes.length);
  // A shorter way to a state may list its tubes in another order, which is safe only before it has been expanded.
  const improves = weights[0] > 0 && weights[0] >= weights[1];
  /** Pairs of a state and its depth when queued, by priority. Last in, first out, so ties go deep. */
  const buckets: number[][] = [[states.reach(tubes, -1, 0, 0, false), 0]];
  let lowest = 0;

  function tryPour(state: number, depth: number, from: number, to: number): void {
    const [source, target] = [tubes[from], tubes[to]];
    for (
      let amount = Math.min(level.oneAtATime ? 1 : source.topRun, target.capacity - target.length);
      amount > 0;
      amount--
    ) {
      tubes[from] = tubes[from].below as Contents;
      tubes[to] = table.pushed(tubes[to], source.top);
    }
    const left = bound(tubes);
    const next = depth + left < shorterThan ? states.reach(tubes, state, from * MAX_TUBES + to, depth, improves) : -1;
    tubes[from] = source;
    tubes[to] = target;
    if (next < 0) return;
    const priority = depth * weights[0] + left * weights[1];
    buckets[priority] ??= [];
    buckets[priority].push(next, depth);
    lowest = Math.min(lowest, priority);
  }

  for (let expanded = 1; ; expanded++) {
    while (lowest < buckets.length && !buckets[lowest]?.length) lowest++;
    if (lowest >= buckets.length) return { kind: "exhausted" };
    const [depth, state] = [buckets[lowest].pop() as number, buckets[lowest].pop() as number];
    if (depth !== states.depthOf(state)) continue;
    states.load(state, table.all, tubes);
    if (tubes.every(({ length, topRun, capacity }) => !length || topRun === capacity)) {
      return {
        kind: "found",
        moves: states.movesTo(state).map((move) => [Math.floor(move / MAX_TUBES), move % MAX_TUBES]),
      };
    }
    if (states.count > maxStates || states.peakBytes + table.all.length * CONTENTS_BYTES > maxBytes)
      return { kind: "gave-up", limit: "memory" };
    if (expanded % 64 === 0 && performance.now() > deadline) return { kind: "gave-up", limit: "time" };
    for (let to = 0; to < tubes.length; to++) {
      const target = tubes[to];
      if (target.length === target.capacity || tubes.indexOf(target) < to) {
        // Of two tubes alike, the later is still a target for the earlier.
        if (target.length && target.length < target.capacity) tryPour(state, depth + 1, tubes.indexOf(target), to);
        continue;
      }
      for (let from = 0; from < tubes.length; from++) {
        const source = tubes[from];
        if (from === to || !source.length) continue;
        if (target.length ? target.top === source.top : source.boundaries || source.capacity !== target.capacity)
          tryPour(state, depth + 1, from, to);
      }
    }
  }
}
