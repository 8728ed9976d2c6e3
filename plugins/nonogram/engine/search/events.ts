import { colourOf, isSettled } from "../grid.ts";
import { nameOfLine, type Puzzle } from "../puzzle.ts";

/** A cell, counted row by row, and the colours now left to it. */
export interface Change {
  cell: number;
  mask: number;
}

/** Lines are numbered rows first. */
export type SolverEvent =
  | { type: "queued" | "focus" | "settled"; line: number }
  | { type: "cells"; line: number; solver: string; changes: Change[] }
  /** The other colours of the cell led to a contradiction. */
  | ({ type: "probed" } & Change)
  | ({ type: "guess"; depth: number } & Change)
  | ({ type: "backtrack"; depth: number } & Change)
  | { type: "solution" };

/** 1: guesses and solutions. 2: each deduction too. 3: every line that is queued, looked at or settled. */
export type LogLevel = 1 | 2 | 3;

export const LEVEL_OF: Record<SolverEvent["type"], LogLevel> = {
  solution: 1,
  guess: 1,
  backtrack: 1,
  probed: 2,
  cells: 2,
  settled: 3,
  focus: 3,
  queued: 3,
};

export function explain(puzzle: Puzzle, event: SolverEvent): string {
  const { width, height, colours } = puzzle;
  const nameOf = (colour: number): string => {
    if (colour === 0) return "empty";
    return colours.length === 2 ? "filled" : (colours[colour].name ?? colours[colour].letter);
  };
  const state = (mask: number): string =>
    isSettled(mask)
      ? nameOf(colourOf(mask))
      : [...colours.keys()]
          .filter((colour) => mask & (1 << colour))
          .map(nameOf)
          .join(" or ");
  const place = (cell: number): string => `row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;
  switch (event.type) {
    case "cells": {
      const isRow = event.line < height;
      const clue = (isRow ? puzzle.rows[event.line] : puzzle.columns[event.line - height]) ?? [];
      const positions = (mask: number): number[] =>
        event.changes
          .filter((change) => change.mask === mask)
          .map(({ cell }) => 1 + (isRow ? cell % width : Math.floor(cell / width)));
      const findings = [...new Set(event.changes.map(({ mask }) => mask))].map(
        (mask) => `${positions(mask).join(", ")} must be ${state(mask)}`,
      );
      return `However ${clue.map(({ length }) => length).join(" ") || "0"} lies in ${nameOfLine(puzzle, event.line)}, cells ${findings.join("; ")}.`;
    }
    case "probed":
      return `The cell at ${place(event.cell)} must be ${state(event.mask)}: anything else leads to a contradiction.`;
    case "guess":
      return `Logic stalls. Guess ${event.depth}: ${place(event.cell)} is ${state(event.mask)}.`;
    case "backtrack":
      return `Taking back guess ${event.depth}: ${place(event.cell)} is ${state(event.mask)} instead.`;
    case "solution":
      return "Every clue is satisfied.";
    default:
      return `${nameOfLine(puzzle, event.line)} is ${event.type === "focus" ? "looked at" : event.type}.`;
  }
}
