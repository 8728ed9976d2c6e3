/** One possible filling of a tube. Each is made once, so a state is a list of small numbers. */
export interface Contents {
  id: number;
  capacity: number;
  length: number;
  /** Colour numbers; -1 when empty. */
  top: number;
  bottom: number;
  topRun: number;
  bottomRun: number;
  /** Places where the colour changes. */
  boundaries: number;
  below?: Contents;
  above: (Contents | undefined)[];
  /** A state's hash is the sum of its tubes', so the order of the tubes does not matter. */
  hashLow: number;
  hashHigh: number;
}

function scramble(seed: number): number {
  let value = Math.imul(seed ^ (seed >>> 16), 0x7feb352d);
  value = Math.imul(value ^ (value >>> 15), 0x846ca68b);
  return value ^ (value >>> 16);
}

export class ContentsTable {
  readonly all: Contents[] = [];
  readonly #empties = new Map<number, Contents>();

  empty(capacity: number): Contents {
    const empty = this.#empties.get(capacity) ?? this.#add(capacity, undefined, -1);
    this.#empties.set(capacity, empty);
    return empty;
  }

  pushed(contents: Contents, colour: number): Contents {
    contents.above[colour] ??= this.#add(contents.capacity, contents, colour);
    return contents.above[colour];
  }

  #add(capacity: number, below: Contents | undefined, top: number): Contents {
    const id = this.all.length;
    const length = below ? below.length + 1 : 0;
    const boundaries = below?.length ? below.boundaries + (below.top === top ? 0 : 1) : 0;
    this.all.push({
      id,
      capacity,
      length,
      top,
      bottom: below?.length ? below.bottom : top,
      topRun: below?.top === top ? below.topRun + 1 : Math.min(1, length),
      bottomRun: below && boundaries ? below.bottomRun : length,
      boundaries,
      below,
      above: [],
      hashLow: scramble(2 * id + 1),
      hashHigh: scramble(scramble(2 * id + 2)),
    });
    return this.all[id];
  }
}
