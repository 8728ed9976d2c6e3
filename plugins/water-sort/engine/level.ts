/** A layer whose colour is not known yet. */
export const HIDDEN = "?";

export interface Level {
  /** One for all, or one for each tube. */
  capacity: number | readonly number[];
  /** Each from bottom to top. Any string names a colour. */
  tubes: readonly (readonly string[])[];
  /** Ball sort: a move takes one ball, not the whole run. */
  oneAtATime?: boolean;
}

export type Move = [from: number, to: number];

export const MAX_TUBES = 100;
export const MAX_CAPACITY = 32;

export function capacityOf({ capacity }: Level, tube: number): number {
  return typeof capacity === "number" ? capacity : capacity[tube];
}

export function colourCounts({ tubes }: Pick<Level, "tubes">): Map<string, number> {
  const counts = new Map<string, number>();
  for (const colour of tubes.flat()) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  return counts;
}

/** How many layers a pour would move; 0 if it is not allowed. */
export function pourable(level: Level, [from, to]: Move): number {
  const [source, target] = [level.tubes[from], level.tubes[to]];
  const colour = source.at(-1);
  if (from === to || colour === undefined || colour === HIDDEN || (target.length && target.at(-1) !== colour)) return 0;
  const run = level.oneAtATime ? 1 : source.length - 1 - source.findLastIndex((layer) => layer !== colour);
  return Math.min(run, capacityOf(level, to) - target.length);
}

export function poured(level: Level, move: Move): Level {
  const [from, to] = move;
  const left = level.tubes[from].length - pourable(level, move);
  return {
    ...level,
    tubes: level.tubes
      .with(from, level.tubes[from].slice(0, left))
      .with(to, [...level.tubes[to], ...level.tubes[from].slice(left)]),
  };
}

export function isSorted(level: Level): boolean {
  return level.tubes.every(
    (tube, i) =>
      !tube.length ||
      (tube.length === capacityOf(level, i) && tube.every((colour) => colour === tube[0] && colour !== HIDDEN)),
  );
}

/** Why a level with nothing hidden cannot be a real one, if it cannot. */
export function faultIn(level: Level): string | undefined {
  const overfull = level.tubes.findIndex((tube, i) => tube.length > capacityOf(level, i));
  if (overfull >= 0)
    return `Tube ${overfull + 1} has ${level.tubes[overfull].length} layers and holds ${capacityOf(level, overfull)}.`;
  const sizes = [...new Set([level.capacity].flat())];
  const odd = [...colourCounts(level)].filter(([, count]) =>
    sizes.length === 1 ? count % sizes[0] : !sizes.includes(count),
  );
  if (!odd.length) return undefined;
  return `Each colour must fill whole tubes of ${sizes.join(" or ")}, but ${odd.map(([colour, count]) => `"${colour}" has ${count}`).join(", ")}.`;
}
