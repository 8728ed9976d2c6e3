import { centreOf, type DigitClassifier, type Frame } from "tapwright";
import { contains, findLattices, gridBox, type Lattice, pitchOf } from "tapwright/vision";
import { cellLooks } from "./cell-looks.ts";
import { withDigitsInBlack, withoutChips } from "./chips.ts";
import { type ClueSearch, type SeenClues, type SeenLines, seeClues } from "./clues.ts";
import { spacedOut } from "./crowded.ts";
import {
  beyondDottedLines,
  evenlySpaced,
  overFills,
  type SeenCells,
  without,
  withoutClueBoxes,
  withoutMargins,
} from "./playing-area.ts";

const MOST_LATTICES = 4;
const SMALLEST_SIDE = 3;
const LARGEST_SIDE = 100;
const FEWEST_CELLS = 15;
const SEARCHES: ClueSearch[] = [{}, { mayBePale: true }, { isAfter: true }];
/** In cells. */
const LEAST_ROOM_FOR_CLUES = 0.3;
const COARSER_PITCH_RATIO = 1.5;
/** A lattice may take in the boxes of the clues too. */
const MOST_LINES = 1.5 * LARGEST_SIDE;

export interface Candidate extends SeenCells {
  clues: SeenClues;
  /** Its clues were drawn anew, and are of no use in black and white. */
  isOnlyInColour?: boolean;
}

function isPlayable(lattice: Lattice, { isAfter }: ClueSearch): boolean {
  const sides = [lattice.xs.length - 1, lattice.ys.length - 1];
  const hasRoomForClues = isAfter || Math.min(lattice.xs[0], lattice.ys[0]) > pitchOf(lattice) * LEAST_ROOM_FOR_CLUES;
  const isSized = Math.min(...sides) >= SMALLEST_SIDE && Math.max(...sides) <= LARGEST_SIDE;
  return hasRoomForClues && isSized && sides[0] * sides[1] >= FEWEST_CELLS;
}

/** Clue tabs as deep as a cell pass for one more row or column, so a grid with no clues is tried without those. */
function withClues(frame: Frame, cells: SeenCells, digits: DigitClassifier, search: ClueSearch): Candidate | undefined {
  const isUsual = !search.isAfter && !search.mayBePale && !search.redrawn;
  const trims = isUsual
    ? [
        [0, 0],
        [0, 1],
        [1, 0],
        [1, 1],
      ]
    : [[0, 0]];
  for (const trimmed of trims.map(([top, left]) => without(cells, top, left))) {
    const clues = isPlayable(trimmed.lattice, search) ? seeClues(frame, trimmed.lattice, digits, search) : undefined;
    if (!clues) continue;
    const area = withoutMargins(trimmed, clues);
    const within = <Lines extends SeenLines>(lines: Lines): Lines => ({
      ...lines,
      rows: lines.rows.slice(0, area.looks.length),
      columns: lines.columns.slice(0, area.looks[0].length),
    });
    return { ...area, clues: { ...within(clues), colourings: clues.colourings.map(within) } };
  }
  return undefined;
}

/** What a lattice's playing area may be: without the lines that look like boxed clues, or if they were not, all of it. */
function playingAreas(frame: Frame, lattice: Lattice): SeenCells[] {
  if (Math.max(lattice.xs.length, lattice.ys.length) > MOST_LINES) return [];
  const whole = { lattice, looks: cellLooks(frame, lattice) };
  const isPart = ({ looks }: SeenCells): boolean => looks.flat().length < whole.looks.flat().length;
  return [
    ...[withoutClueBoxes(whole)].filter(isPart),
    whole,
    ...[evenlySpaced(whole), beyondDottedLines(whole)].filter(isPart),
  ];
}

/** A grid that has no border has a line more on each side than is drawn. */
function withBorder(lattice: Lattice): Lattice {
  const extended = (lines: number[]): number[] => [
    lines[0] - pitchOf(lattice),
    ...lines,
    lines[lines.length - 1] + pitchOf(lattice),
  ];
  return { xs: extended(lattice.xs), ys: extended(lattice.ys) };
}

/** A supposed line with no clue would add nothing to the totals, so nothing else would refute it. */
function hasOuterClues({ rows, columns }: SeenClues): boolean {
  return [rows, columns].every((side) =>
    [side[0], side[side.length - 1]].every(({ cover, readings }) => !cover && readings[0]?.cost < 1),
  );
}

function* withCrowdedClues(frame: Frame, found: Lattice, digits: DigitClassifier): Generator<Candidate> {
  const search = { isAfter: true };
  for (const lattice of [found, withBorder(found)].filter((other) => isPlayable(other, search))) {
    const spaced = spacedOut(frame, lattice);
    const candidate = spaced && withClues(spaced, { lattice, looks: cellLooks(frame, lattice) }, digits, search);
    if (candidate && hasOuterClues(candidate.clues)) yield candidate;
  }
}

function* inColour(
  frame: Frame,
  areas: SeenCells[],
  digits: DigitClassifier,
  redraw: typeof withoutChips,
): Generator<Candidate> {
  for (const cells of areas.filter(({ lattice }) => isPlayable(lattice, {}))) {
    const redrawn = redraw(frame, cells.lattice);
    const candidate = redrawn && withClues(redrawn.frame, cells, digits, { redrawn });
    if (candidate) yield { ...candidate, isOnlyInColour: true };
  }
}

/** The likeliest lattice is searched in every way, and last with a border that `isSupposed`. */
function gridsToTry([likeliest, ...others]: Lattice[]): {
  lattice: Lattice;
  searches: ClueSearch[];
  isSupposed?: boolean;
}[] {
  if (!likeliest) return [];
  return [
    { lattice: likeliest, searches: SEARCHES },
    ...others.map((lattice) => ({ lattice, searches: [{}] })),
    { lattice: withBorder(likeliest), searches: [{}, { isAfter: true }], isSupposed: true },
  ];
}

/** Each way to take the picture as a grid with clues, likeliest first. */
export function* candidatesIn(frame: Frame, digits: DigitClassifier): Generator<Candidate> {
  const lattices = findLattices(frame).slice(0, MOST_LATTICES);
  // Every second or third line of a grid makes a lattice too.
  const isCoarser = (lattice: Lattice): boolean =>
    pitchOf(lattice) > pitchOf(lattices[0]) * COARSER_PITCH_RATIO &&
    contains(gridBox(lattices[0]), centreOf(gridBox(lattice)));
  let hasOne = false;
  for (const { lattice, searches, isSupposed } of gridsToTry(lattices)) {
    if (hasOne && isCoarser(lattice)) continue;
    const areas = playingAreas(frame, lattice);
    const isLikeliest = lattice === lattices[0];
    if (isLikeliest) yield* inColour(frame, areas, digits, withoutChips);
    for (const search of searches) {
      for (const cells of areas) {
        const candidate = withClues(frame, cells, digits, search);
        if (!candidate || (isSupposed && !hasOuterClues(candidate.clues))) continue;
        hasOne = true;
        yield candidate;
      }
    }
    if (isLikeliest) yield* inColour(frame, areas, digits, withDigitsInBlack);
  }
  if (hasOne || !lattices.length) return;
  const whole = overFills(frame, lattices[0]);
  const filled = whole && withClues(frame, { lattice: whole, looks: cellLooks(frame, whole) }, digits, {});
  if (filled) yield filled;
  yield* withCrowdedClues(frame, lattices[0], digits);
}
