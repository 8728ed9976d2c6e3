import { type Clue, spanOf } from "../puzzle.ts";
import type { LineSolver } from "./line-solver.ts";

let reached = new Uint8Array(1024);
let room = new Int32Array(1024);
let allowed = new Int32Array(64);

/**
 * Each block can slide by at most the line's slack. `reached[block][slide]` says that the blocks before it fit with
 * that much slack used up, forwards (1) and then also backwards (2); what lies on such a path is possible.
 */
function solve(clue: Clue, cells: Int32Array): boolean {
  const { length } = cells;
  const slides = length - spanOf(clue) + 1;
  if (slides < 1) return false;
  const size = (clue.length + 1) * slides;
  if (reached.length < size) [reached, room] = [new Uint8Array(size), new Int32Array(size)];
  if (allowed.length < length) allowed = new Int32Array(length);
  reached.fill(0, 0, size);
  allowed.fill(0, 0, length);

  reached[0] = 1;
  let base = 0;
  for (let b = 0; b <= clue.length; b++) {
    const row = b * slides;
    for (let s = 1; s < slides; s++) if (reached[row + s - 1] && cells[base + s - 1] & 1) reached[row + s] = 1;
    if (b === clue.length) break;
    const { length: size, colour } = clue[b];
    const gap = b + 1 < clue.length && clue[b + 1].colour === colour ? 1 : 0;
    for (let at = base + slides + size - 2, run = 0; at >= base; at--) {
      run = cells[at] & (1 << colour) ? run + 1 : 0;
      if (at - base >= slides) continue;
      room[row + at - base] = run >= size && (!gap || cells[at + size] & 1) ? 1 : 0;
      reached[row + slides + at - base] = reached[row + at - base] & room[row + at - base];
    }
    base += size + gap;
  }
  if (!reached[size - 1]) return false;

  reached[size - 1] = 2;
  for (let b = clue.length; b >= 0; b--) {
    const row = b * slides;
    const gap = b + 1 < clue.length && clue[b + 1].colour === clue[b].colour ? 1 : 0;
    if (b < clue.length) base -= clue[b].length + gap;
    for (let s = slides - 1, painted = length; s >= 0; s--) {
      if (!reached[row + s]) continue;
      const at = base + s;
      if (s + 1 < slides && reached[row + s + 1] === 2 && cells[at] & 1) {
        reached[row + s] = 2;
        allowed[at] |= 1;
      }
      if (b === clue.length || !room[row + s] || reached[row + slides + s] !== 2) continue;
      reached[row + s] = 2;
      for (let i = Math.min(painted, at + clue[b].length) - 1; i >= at; i--) allowed[i] |= 1 << clue[b].colour;
      if (gap) allowed[at + clue[b].length] |= 1;
      painted = at;
    }
  }
  for (let i = 0; i < length; i++) cells[i] = allowed[i];
  return true;
}

/** Finds everything, in time proportional to blocks times slack. */
export const complete: LineSolver = { name: "complete", complete: true, solve };
