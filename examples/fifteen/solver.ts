const apart = (a: number, b: number): number => Math.abs((a % 4) - (b % 4)) + Math.abs((a >> 2) - (b >> 2));

/** How far all the tiles are from home. */
const disorder = (numbers: number[]): number =>
  numbers.reduce((total, number, place) => total + (number ? apart(place, number - 1) : 0), 0);

/** A beam search: at each move, keep only the most orderly positions. */
export function placesToTap(start: number[]): number[] {
  const seen = new Set([String(start)]);
  let beam = [{ numbers: start, taps: [] as number[], cost: disorder(start) }];
  while (beam[0].cost > 0) {
    beam = beam
      .flatMap(({ numbers, taps }) => {
        const gap = numbers.indexOf(0);
        return [...numbers.keys()]
          .filter((place) => apart(place, gap) === 1)
          .flatMap((place) => {
            const next = numbers.with(gap, numbers[place]).with(place, 0);
            if (seen.has(String(next))) return [];
            seen.add(String(next));
            return { numbers: next, taps: [...taps, place], cost: disorder(next) };
          });
      })
      .sort((a, b) => a.cost - b.cost)
      .slice(0, 1000);
  }
  return beam[0].taps;
}
