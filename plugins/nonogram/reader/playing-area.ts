// A lattice may take in more than the cells that are played: boxes of clues on any side, or a patterned page.

import type { Frame } from "tapwright";
import { colourDistance, type Lattice, median, medianOfColours, pitchOf, runsWhere } from "tapwright/vision";
import type { CellLook } from "./cell-looks.ts";
import { cellLooks } from "./cell-looks.ts";
import type { SeenClues, SeenLine } from "./clues.ts";

export interface SeenCells {
  lattice: Lattice;
  looks: CellLook[][];
}

type Span = [from: number, to: number];

const CLUE_LINE_SHARE = 0.45;
const UNEVEN_SHARE = 0.1;
const OTHER_PAPER = 14;
const SOLID_FILL = 150;
const MOST_STRAY_MARKS = 0.2;
/** Of the cells that have clues. */
const RAREST_PAPER = 0.05;

function within({ lattice, looks }: SeenCells, [top, bottom]: Span, [left, right]: Span): SeenCells {
  return {
    lattice: { xs: lattice.xs.slice(left, right + 1), ys: lattice.ys.slice(top, bottom + 1) },
    looks: looks.slice(top, bottom).map((row) => row.slice(left, right)),
  };
}

const columnsOf = (looks: CellLook[][]): CellLook[][] => looks[0].map((_, x) => looks.map((row) => row[x]));

/** Less its first `top` rows and `left` columns. */
export function without(cells: SeenCells, top: number, left: number): SeenCells {
  return within(cells, [top, cells.looks.length], [left, cells.looks[0].length]);
}

/** Digits that line up in clue tabs pass for more lines of the grid, though not quite at its pitch. */
export function evenlySpaced(cells: SeenCells): SeenCells {
  const spanOf = (lines: number[]): Span => {
    const steps = lines.slice(1).map((at, i) => at - lines[i]);
    const isEven = (step: number): boolean => Math.abs(step / median(steps) - 1) < UNEVEN_SHARE;
    return [steps.findIndex(isEven), steps.findLastIndex(isEven) + 1];
  };
  return within(cells, spanOf(cells.lattice.ys), spanOf(cells.lattice.xs));
}

function spanBetweenClues(lines: CellLook[][]): Span {
  const isFull = (part: CellLook[]): boolean =>
    part.filter(({ mark }) => mark === "other").length > part.length * CLUE_LINE_SHARE;
  const longestWithout = (isClueLine: (line: CellLook[]) => boolean): Span => {
    const spans = runsWhere(lines.length, (i) => !isClueLine(lines[i]));
    return spans.sort((a, b) => b[1] - b[0] - (a[1] - a[0]) || b[0] - a[0])[0] ?? [0, lines.length];
  };
  // With clues on all sides only the middle of a line tells, and with clues on two, its far half.
  const third = Math.round(lines[0].length / 3);
  const [from, to] = longestWithout((line) => isFull(line.slice(third, -third)));
  return from > 0 && to < lines.length ? [from, to] : longestWithout((line) => isFull(line.slice(line.length >> 1)));
}

/** Where clues sit in boxes of the same grid, the lines that are full of them bound the playing area. */
export function withoutClueBoxes(cells: SeenCells): SeenCells {
  return within(cells, spanBetweenClues(cells.looks), spanBetweenClues(columnsOf(cells.looks)));
}

/**
 * Less the last rows and columns that have no clue and do not look like the cells that have. They add nothing to the
 * totals, so no checksum would tell that they are not the board's.
 */
export function withoutMargins(cells: SeenCells, { rows, columns }: SeenClues): SeenCells {
  const lengthOf = (lines: CellLook[][], clues: SeenLine[]): number => {
    const written = clues.findLastIndex(({ readings, cover }) => cover !== "obscured" && readings[0]?.cost < 1) + 1;
    const papers = lines
      .slice(0, written)
      .flat()
      .map(({ paper }) => paper);
    const isForeign = (line: CellLook[]): boolean => {
      const paper = medianOfColours(line.map((look) => look.paper));
      const isUsual =
        papers.filter((other) => colourDistance(other, paper) < OTHER_PAPER).length > papers.length * RAREST_PAPER;
      return !isUsual || line.filter(({ mark }) => mark === "other").length > line.length * CLUE_LINE_SHARE;
    };
    const foreign = lines.findIndex((line, i) => i >= written && !clues[i].readings[0]?.clue.length && isForeign(line));
    return written && foreign >= 0 ? foreign : lines.length;
  };
  return within(cells, [0, lengthOf(cells.looks, rows)], [0, lengthOf(columnsOf(cells.looks), columns)]);
}

/** Small digits in boxes pass for dots. The line of boxes next to the cells has one in each, out to the far edge. */
export function beyondDottedLines(cells: SeenCells): SeenCells {
  const firstAfter = (lines: CellLook[][]): number =>
    lines.findIndex((line) => line.slice(line.length >> 1).every(({ mark }) => mark !== "none")) + 1;
  const [top, left] = [firstAfter(cells.looks), firstAfter(columnsOf(cells.looks))];
  const leavesMost = top * 2 < cells.looks.length && left * 2 < cells.looks[0].length;
  return top && left && leavesMost ? without(cells, top, left) : cells;
}

/** Fills in the colour of the lines hide them, so the lattice is grown over rows and columns that have many. */
export function overFills(frame: Frame, found: Lattice): Lattice | undefined {
  const pitch = pitchOf(found);
  const blank = medianOfColours(cellLooks(frame, found).flatMap((row) => row.map(({ paper }) => paper)));
  const isPlayed = (line: Lattice): boolean => {
    const looks = cellLooks(frame, line).flat();
    const fills = looks.filter(({ paper }) => colourDistance(paper, blank) > SOLID_FILL);
    return fills.length > 0 && looks.filter(({ mark }) => mark === "other").length < looks.length * MOST_STRAY_MARKS;
  };
  const lattice = { xs: [...found.xs], ys: [...found.ys] };
  for (const [axis, limit] of [
    ["xs", frame.width],
    ["ys", frame.height],
  ] as const) {
    const lines = lattice[axis];
    const isPlayedFrom = (at: number): boolean =>
      at >= 0 && at + pitch <= limit && isPlayed({ ...lattice, [axis]: [at, at + pitch] });
    while (isPlayedFrom(lines[0] - pitch)) lines.unshift(lines[0] - pitch);
    while (isPlayedFrom(lines[lines.length - 1])) lines.push(lines[lines.length - 1] + pitch);
  }
  return lattice.xs.length + lattice.ys.length > found.xs.length + found.ys.length ? lattice : undefined;
}
