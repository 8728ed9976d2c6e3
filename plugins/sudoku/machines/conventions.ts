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

const PRESSES = {
  once: "a key enters its digit",
  twice: "a key is armed by one press, and enters its digit on the next",
};
const CLOSING = {
  itself: "the picker closes by itself",
  "on a tap": "the picker stays open until another cell is tapped",
};

export type Entry = keyof typeof ENTRY;

export interface OpenPicker {
  /** From the tap on a cell until its digit is entered. */
  wanted?: { cell: number; digit: number; grid: Match<SeenGrid>; wasSeenOpen: boolean; wasPicked?: boolean };
}

/** How one game takes its digits. */
export interface Conventions {
  entry: Convention<Entry>;
  selection: Convention<keyof typeof SELECTION>;
  notes: Convention<keyof typeof NOTES>;
  presses: Convention<keyof typeof PRESSES>;
  closing: Convention<keyof typeof CLOSING>;
  picker: OpenPicker;
  /** What the first digit showed. */
  shown: { tries: number; hasEntered: boolean; selected?: Appearance; pressedTwice?: number };
}

export function conventionsFor(options: SudokuOptions): (bot: Bot) => Conventions {
  const entry = convention("entry", ENTRY, options.entry);
  const selection = convention("selection", SELECTION);
  const notes = convention("notes", NOTES);
  const presses = convention("presses", PRESSES);
  const closing = convention("closing", CLOSING);
  return perRun((bot) => ({
    entry: entry(bot),
    selection: selection(bot),
    notes: notes(bot),
    presses: presses(bot),
    closing: closing(bot),
    picker: {},
    shown: { tries: 0, hasEntered: false },
  }));
}
