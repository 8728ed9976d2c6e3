import { BAND, COLUMN_OF, LONE, OBLIGED, PEERS, TRIADS, UNCLAIMED, USABLE } from "./tables.ts";

export interface Verdict {
  solutions: 0 | 1 | "many";
  /** 81 digits: the solution, or one of them. */
  grid?: string;
}

// A position is, for each band and digit, the cells still open to that digit; then each band's unsolved cells; then
// the first part again as it was when last examined. A guess copies it one stride further up the stack.
const UNSOLVED = 27;
const EXAMINED = 32;
const STRIDE = 64;
const stack = new Int32Array(STRIDE * 83);
const pairs = new Int32Array(3);
const answer = new Uint8Array(81);
const decoder = new TextDecoder();
let found = 0;

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

function countBits(bits: number): number {
  const twos = bits - ((bits >> 1) & 0x55555555);
  const fours = (twos & 0x33333333) + ((twos >> 2) & 0x33333333);
  return Math.imul((fours + (fours >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

/** Hidden singles and locked candidates, a digit and band at a time, until nothing changes. False on a contradiction. */
function sweep(at: number): boolean {
  for (let changed = true; changed; ) {
    changed = false;
    for (let band = 0; band < 3; band++) {
      const first = at + band * 9;
      const [next, last] = [band === 2 ? -18 : 9, band === 0 ? 18 : -9];
      for (let i = first; i < first + 9; i++) {
        let cells = stack[i];
        if (cells === stack[i + EXAMINED]) continue;
        const others = stack[i + next] | stack[i + last];
        cells &= OBLIGED[~(others | (others >> 9) | (others >> 18)) & 511];
        cells &= USABLE[TRIADS[cells & 511] | (TRIADS[(cells >> 9) & 511] << 3) | (TRIADS[cells >> 18] << 6)];
        if (cells === 0) return false;
        const left = UNCLAIMED[(cells | (cells >> 9) | (cells >> 18)) & 511];
        stack[i + next] &= left;
        stack[i + last] &= left;
        const placed =
          (LONE[cells & 511] | (LONE[(cells >> 9) & 511] << 9) | (LONE[cells >> 18] << 18)) &
          stack[at + UNSOLVED + band];
        if (placed !== 0) {
          stack[at + UNSOLVED + band] ^= placed;
          for (let k = first; k < first + 9; k++) stack[k] &= ~placed;
        }
        stack[i] = cells;
        stack[i + EXAMINED] = cells;
        changed = true;
      }
    }
  }
  return true;
}

/** Places each cell that has one digit left, and notes those with two. Returns how many, or -1 on a contradiction. */
function placeSingles(at: number): number {
  let placed = 0;
  for (let band = 0; band < 3; band++) {
    const first = at + band * 9;
    let once = 0;
    let twice = 0;
    let thrice = 0;
    for (let i = first; i < first + 9; i++) {
      const cells = stack[i];
      thrice |= twice & cells;
      twice |= once & cells;
      once |= cells;
    }
    if (once !== BAND) return -1;
    pairs[band] = twice & ~thrice;
    for (let singles = ~twice & stack[at + UNSOLVED + band]; singles !== 0; singles &= singles - 1) {
      let i = first;
      while (i < first + 9 && (stack[i] & singles & -singles) === 0) i++;
      if (i === first + 9) return -1;
      stack[i] &= ~PEERS[lowestBit(singles)];
      placed++;
    }
  }
  return placed;
}

/** The two-digit cell with most unsolved neighbours, where a guess tells most; or failing one, any unsolved cell. */
function cellToGuess(at: number): number {
  let best = -1;
  let bestWorth = -1;
  const unsolved = at + UNSOLVED;
  for (let band = 0; band < 3; band++) {
    for (let cells = pairs[band]; cells !== 0; cells &= cells - 1) {
      const cell = lowestBit(cells);
      const column = COLUMN_OF[cell];
      const inColumn =
        (stack[unsolved + ((band + 1) % 3)] & column) |
        (((stack[unsolved + ((band + 2) % 3)] & column) >> (cell % 9)) << ((cell + 1) % 9));
      const worth =
        countBits(stack[unsolved + band] & PEERS[cell]) + countBits(inColumn) + countBits(pairs[band] & PEERS[cell]);
      if (worth > bestWorth) {
        best = band * 27 + cell;
        bestWorth = worth;
      }
    }
  }
  for (let band = 0; best < 0; band++)
    if (stack[unsolved + band] !== 0) best = band * 27 + lowestBit(stack[unsolved + band]);
  return best;
}

function record(at: number): void {
  for (let i = 0; i < 27; i++)
    for (let cells = stack[at + i]; cells !== 0; cells &= cells - 1)
      answer[((i / 9) | 0) * 27 + lowestBit(cells)] = 49 + (i % 9);
}

function explore(at: number): void {
  while (found < 2 && sweep(at)) {
    if ((stack[at + UNSOLVED] | stack[at + UNSOLVED + 1] | stack[at + UNSOLVED + 2]) === 0) {
      if (found++ === 0) record(at);
      return;
    }
    const placed = placeSingles(at);
    if (placed < 0) return;
    if (placed > 0) continue;
    const guess = cellToGuess(at);
    const cell = guess % 27;
    let i = at + ((guess / 27) | 0) * 9;
    while ((stack[i] & (1 << cell)) === 0) i++;
    for (let k = at; k < at + STRIDE - 5; k++) stack[k + STRIDE] = stack[k];
    stack[i + STRIDE] &= ~PEERS[cell];
    explore(at + STRIDE);
    stack[i] ^= 1 << cell;
  }
}

/** `givens` is 81 digits, 0 for a blank. */
export function solve(givens: string): Verdict {
  stack.fill(BAND, 0, 30).fill(-1, 30, STRIDE);
  found = 0;
  for (let at = 0; at < 81; at++) {
    const digit = givens.charCodeAt(at) - 49;
    if (digit < 0) continue;
    const i = ((at / 27) | 0) * 9 + digit;
    if ((stack[i] & (1 << (at % 27))) === 0) return { solutions: 0 };
    stack[i] &= ~PEERS[at % 27];
  }
  explore(0);
  return found === 0 ? { solutions: 0 } : { solutions: found === 1 ? 1 : "many", grid: decoder.decode(answer) };
}
