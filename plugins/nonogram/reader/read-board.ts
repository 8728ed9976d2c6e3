import { type DigitClassifier, type Frame, findLattices, isShaded, type Lattice } from "tapwright";
import { formatGrid } from "../engine/index.ts";
import { pitchOf, type Reading } from "./board.ts";
import { type CellLook, cellLooks, withoutClueBoxes } from "./cell-looks.ts";
import { cellStates } from "./cells.ts";
import { type Proven, proveWhole, proveWithHidden } from "./checksum.ts";
import { type SeenClues, seeClues } from "./clues.ts";

const MOST_LATTICES = 4;
const SMALLEST_SIDE = 4;
const LARGEST_SIDE = 100;

interface Candidate {
  lattice: Lattice;
  looks: CellLook[][];
  clues: SeenClues;
}

function boardOf(frame: Frame, { lattice, looks, clues }: Candidate, { rows, columns, verdict }: Proven): Reading {
  const solution = verdict.grids.length ? formatGrid(verdict.grids[0]) : rows.map(() => "");
  return {
    kind: "board",
    board: {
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

/** Finds a board anywhere in a picture. A reading is given only if the puzzle's own rules bear it out. */
export function readBoard(frame: Frame, digits: DigitClassifier): Reading {
  let first: (Candidate & { reason: string }) | undefined;
  for (const whole of findLattices(frame).slice(0, MOST_LATTICES)) {
    const { lattice, looks } = withoutClueBoxes(whole, cellLooks(frame, whole));
    const clues = isPlayable(lattice) ? seeClues(frame, lattice, digits) : undefined;
    if (!clues) continue;
    const proven = proveWhole(clues);
    if (typeof proven !== "string") return boardOf(frame, { lattice, looks, clues }, proven);
    first ??= { lattice, looks, clues, reason: proven };
  }
  if (!first) return { kind: "absent" };
  const partly = proveWithHidden(first.clues);
  if (partly) return boardOf(frame, first, partly);
  return {
    kind: "doubtful",
    reason: `A ${first.lattice.xs.length - 1}x${first.lattice.ys.length - 1} board shows, but ${first.reason}.`,
  };
}
