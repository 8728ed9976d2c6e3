import { centreOf, type DigitClassifier, type Frame, type Reading } from "tapwright";
import { contains, findLattices, halved, isShaded, type Lattice } from "tapwright/vision";
import { formatGrid } from "../engine/index.ts";
import { type Board, gridBox, pitchOf, scaledLattice } from "./board.ts";
import { cellLooks, type SeenCells, without, withoutClueBoxes } from "./cell-looks.ts";
import { cellStates } from "./cells.ts";
import { type Proven, proveWhole, proveWithHidden } from "./checksum.ts";
import { type SeenClues, seeClues } from "./clues.ts";

const MOST_LATTICES = 4;
/** A frame this large is tried at half size first, which is enough while cells keep this many pixels. */
const LARGE_FRAME = 2_000_000;
const AMPLE_PITCH = 24;
const SMALLEST_SIDE = 4;
const LARGEST_SIDE = 100;

interface Candidate extends SeenCells {
  clues: SeenClues;
}

function boardOf(
  frame: Frame,
  { lattice, looks, clues }: Candidate,
  { rows, columns, verdict }: Proven,
): Reading<Board> {
  const solution = verdict.grids.length ? formatGrid(verdict.grids[0]) : rows.map(() => "");
  return {
    kind: "found",
    value: {
      lattice,
      rows,
      columns,
      ...cellStates(looks, clues, solution),
      dimmed: isShaded(frame, clues.paper, clues.ink),
    },
  };
}

function isPlayable(lattice: Lattice): boolean {
  const sides = [lattice.xs.length - 1, lattice.ys.length - 1];
  const hasRoomForClues = Math.min(lattice.xs[0], lattice.ys[0]) > pitchOf(lattice) * 0.3;
  return hasRoomForClues && Math.min(...sides) >= SMALLEST_SIDE && Math.max(...sides) <= LARGEST_SIDE;
}

/** Clue tabs as deep as a cell pass for one more row or column, so a grid with no clues is tried without those. */
function withClues(frame: Frame, cells: SeenCells, digits: DigitClassifier): Candidate | undefined {
  for (const trimmed of [cells, without(cells, 0, 1), without(cells, 1, 0), without(cells, 1, 1)]) {
    const clues = isPlayable(trimmed.lattice) ? seeClues(frame, trimmed.lattice, digits) : undefined;
    if (clues) return { ...trimmed, clues };
  }
  return undefined;
}

/** What a lattice's playing area may be: without the lines that look like boxed clues, or if they were not, all of it. */
function playingAreas(frame: Frame, whole: Lattice): SeenCells[] {
  if (Math.max(whole.xs.length, whole.ys.length) > 1.5 * LARGEST_SIDE) return [];
  const looks = cellLooks(frame, whole);
  const unboxed = withoutClueBoxes(whole, looks);
  return unboxed.looks.flat().length < looks.flat().length ? [unboxed, { lattice: whole, looks }] : [unboxed];
}

function readAtFullSize(frame: Frame, digits: DigitClassifier): Reading<Board> {
  let first: (Candidate & { reason: string }) | undefined;
  const lattices = findLattices(frame);
  // Every second or third line of a grid makes a lattice too.
  const isCoarser = (lattice: Lattice): boolean =>
    pitchOf(lattice) > pitchOf(lattices[0]) * 1.5 && contains(gridBox(lattices[0]), centreOf(gridBox(lattice)));
  for (const whole of lattices.slice(0, MOST_LATTICES)) {
    if (first && isCoarser(whole)) continue;
    for (const cells of playingAreas(frame, whole)) {
      const candidate = withClues(frame, cells, digits);
      if (!candidate) continue;
      const proven = proveWhole(candidate.clues);
      if (typeof proven !== "string") return boardOf(frame, candidate, proven);
      first ??= { ...candidate, reason: proven };
    }
  }
  if (!first) return { kind: "absent", reason: "No grid with clues shows." };
  const partly = proveWithHidden(first.clues);
  if (partly) return boardOf(frame, first, partly);
  return {
    kind: "doubtful",
    reason: `A ${first.lattice.xs.length - 1}x${first.lattice.ys.length - 1} board shows, but ${first.reason}.`,
  };
}

/** Finds a board anywhere in a picture. A reading is given only if the puzzle's own rules bear it out. */
export function readBoard(frame: Frame, digits: DigitClassifier): Reading<Board> {
  const quick = frame.width * frame.height >= LARGE_FRAME ? readBoard(halved(frame), digits) : undefined;
  if (quick?.kind !== "found") return readAtFullSize(frame, digits);
  const { lattice, rows, columns } = quick.value;
  const doubled = { ...quick, value: { ...quick.value, lattice: scaledLattice(lattice, 2) } };
  if (pitchOf(lattice) >= AMPLE_PITCH && ![...rows, ...columns].includes(null)) return doubled;
  const full = readAtFullSize(frame, digits);
  return full.kind === "found" ? full : doubled;
}
