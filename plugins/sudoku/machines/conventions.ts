import { type Bot, type Convention, convention, type Match, perRun } from "tapwright";
import type { Appearance } from "tapwright/vision";
import type { SudokuOptions } from "../options.ts";
import type { SeenGrid } from "../reader/read-grid.ts";

/** The last two show themselves while the pad is tried. */
const ENTRY = {
  pad: "a digit is entered by its cell and then the pad",
  keys: "a digit is entered by its cell and then the keyboard",
  picker: "a cell opens a picker for its digit",
  "digit-first": "the digit is chosen first, and then its cells",
};
const SELECTION = { shown: "the selected cell is marked", unseen: "the selected cell is not marked" };
const NOTES = { off: "notes were off", on: "notes were left on, and are now off" };

export type Entry = keyof typeof ENTRY;

export interface OpenPicker {
  /** From the tap on a cell until its digit is entered. */
  wanted?: { cell: number; digit: number; grid: Match<SeenGrid>; wasSeenOpen: boolean };
}

/** How one game takes its digits. */
export interface Conventions {
  entry: Convention<Entry>;
  selection: Convention<keyof typeof SELECTION>;
  notes: Convention<keyof typeof NOTES>;
  picker: OpenPicker;
  /** What the first digit showed. */
  shown: { tries: number; hasEntered: boolean; selected?: Appearance };
}

export function conventionsFor(options: SudokuOptions): (bot: Bot) => Conventions {
  const entry = convention("entry", ENTRY, options.entry);
  const selection = convention("selection", SELECTION);
  const notes = convention("notes", NOTES);
  return perRun((bot) => ({
    entry: entry(bot),
    selection: selection(bot),
    notes: notes(bot),
    picker: {},
    shown: { tries: 0, hasEntered: false },
  }));
}
