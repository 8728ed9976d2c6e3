import { BAND, COLUMN_OF, LONE, OBLIGED, PEERS, TRIADS, UNCLAIMED, USABLE } from "./tables.ts";

export interface Verdict {
  /** "unknown" when the time ran out. */
  solutions: 0 | 1 | "many" | "unknown";
  /** 81 digits: the solution, or one of them. */
  grid?: string;
}

// A position is, for each band and digit, the cells still open to that digit; then each band's unsolved cells.
// A guess copies it one stride further up the stack.
const UNSOLVED = 27;
const STRIDE = 32;
const BAND_OF = Int32Array.from({ length: 27 }, (_, i) => Math.floor(i / 9));
/** The same digit in the next band. */
const NEXT = Int32Array.from({ length: 27 }, (_, i) => (i + 9) % 27);
const stack = new Int32Array(STRIDE * 83);
const pairs = new Int32Array(3);
const answer = new Uint8Array(81);
const decoder = new TextDecoder();
let found = 0;
let guesses = 0;
let timeLimitMs = 0;
let deadline = 0;
/** More than `found` ever is by itself, so it ends the search. */
const OUT_OF_TIME = 3;
const GUESSES_A_LOOK_AT_CLOCK = 64;

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

function countBits(bits: number): number {
  const twos = bits - ((bits >> 1) & 0x55555555);
  const fours = (twos & 0x33333333) + ((twos >> 2) & 0x33333333);
  return Math.imul((fours + (fours >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

/** Hidden singles and locked candidates, for each digit and band that is `stale` (a bit each) or becomes so. False on a contradiction. */
function sweep(at: number, changed: number): boolean {
  for (let stale = changed; stale !== 0; ) {
    const which = lowestBit(stale);
    const band = BAND_OF[which];
    const i = at + which;
    const next = NEXT[which];
    const last = NEXT[next];
    let cells = stack[i];
    const inNext = stack[at + next];
    const inLast = stack[at + last];
    const others = inNext | inLast;
    cells &= OBLIGED[~(others | (others >> 9) | (others >> 18)) & 511];
    cells &= USABLE[TRIADS[cells & 511] | (TRIADS[(cells >> 9) & 511] << 3) | (TRIADS[cells >> 18] << 6)];
    if (cells === 0) return false;
    const left = UNCLAIMED[(cells | (cells >> 9) | (cells >> 18)) & 511];
    stack[at + next] = inNext & left;
    stack[at + last] = inLast & left;
    // The sign bit of a negated number says, without a branch, whether it was above zero.
    stale |= (((0 - (inNext & ~left)) >>> 31) << next) | (((0 - (inLast & ~left)) >>> 31) << last);
    const placed =
      (LONE[cells & 511] | (LONE[(cells >> 9) & 511] << 9) | (LONE[cells >> 18] << 18)) & stack[at + UNSOLVED + band];
    if (placed !== 0) {
      stack[at + UNSOLVED + band] ^= placed;
      for (let k = band * 9, end = k + 9; k < end; k++) {
        const lost = stack[at + k] & placed;
        stack[at + k] ^= lost;
        stale |= ((0 - lost) >>> 31) << k;
      }
    }
    stack[i] = cells;
    stale &= ~(1 << which);
  }
  return true;
}

/** Places each cell that has one digit left, and notes those with two. Returns what changed, or -1 on a contradiction. */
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
      placed |= 1 << (i - at);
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

/** The time counts from the first look at the clock, which most puzzles never need. */
function isTimeUp(): boolean {
  deadline ||= performance.now() + timeLimitMs;
  return performance.now() > deadline;
}

function explore(at: number, changed: number): void {
  for (let stale = changed; found < 2 && sweep(at, stale); ) {
    if ((stack[at + UNSOLVED] | stack[at + UNSOLVED + 1] | stack[at + UNSOLVED + 2]) === 0) {
      if (found++ === 0) record(at);
      return;
    }
    stale = placeSingles(at);
    if (stale < 0) return;
    if (stale > 0) continue;
    if (++guesses % GUESSES_A_LOOK_AT_CLOCK === 0 && isTimeUp()) found = OUT_OF_TIME;
    const guess = cellToGuess(at);
    const cell = guess % 27;
    let i = at + ((guess / 27) | 0) * 9;
    while ((stack[i] & (1 << cell)) === 0) i++;
    for (let k = at; k < at + UNSOLVED + 3; k++) stack[k + STRIDE] = stack[k];
    stack[i + STRIDE] &= ~PEERS[cell];
    stale = 1 << (i - at);
    explore(at + STRIDE, stale);
    stack[i] ^= 1 << cell;
  }
}

/** `givens` is 81 digits, 0 for a blank. */
export function solve(givens: string, timeoutMs: number = Number.POSITIVE_INFINITY): Verdict {
  stack.fill(BAND, 0, STRIDE);
  found = 0;
  guesses = 0;
  deadline = 0;
  timeLimitMs = timeoutMs;
  for (let at = 0; at < 81; at++) {
    const digit = givens.charCodeAt(at) - 49;
    if (digit < 0) continue;
    const i = ((at / 27) | 0) * 9 + digit;
    if ((stack[i] & (1 << (at % 27))) === 0) return { solutions: 0 };
    stack[i] &= ~PEERS[at % 27];
  }
  explore(0, BAND);
  if (found === OUT_OF_TIME) return { solutions: "unknown" };
  return found === 0 ? { solutions: 0 } : { solutions: found === 1 ? 1 : "many", grid: decoder.decode(answer) };
}
