// Finds out how a game takes digits. Every try is at one cell and that cell's own digit, so none can enter a wrong one.

import {
  type Bot,
  BotError,
  centreOf,
  either,
  type Frame,
  guarded,
  type Locator,
  type Match,
  type Move,
  probe,
  type Rect,
  tap,
  text,
} from "tapwright";
import { changedShare, gridBox, grown, unlikeness } from "tapwright/vision";
import { findPad, oddKeyOut } from "../reader/pad.ts";
import { boxOf } from "../reader/places.ts";
import type { SeenGrid } from "../reader/read-grid.ts";
import { blanksIn, rotated } from "./cell-order.ts";
import type { Conventions, Entry } from "./conventions.ts";
import {
  closingPicker,
  entering,
  FAINTEST_SELECTION,
  hasKeyChanged,
  lookOf,
  noKeyFor,
  pickerKey,
  showing,
  tapping,
  whenCalm,
} from "./moves.ts";
import { movedGrid } from "./place.ts";

/** Twice each way, and as often again for a game that was busy. */
const MOST_TRIES = 10;
const FEWEST_KEYS = 3;

/** One try at entering a digit. */
export class FirstDigit {
  readonly digit: number;
  readonly #cells: number[];
  readonly #key: Rect | undefined;

  constructor(
    private readonly bot: Bot,
    private readonly grid: Match<SeenGrid>,
    answer: string,
    private readonly conventions: Conventions,
    private readonly notesLabels: string[],
  ) {
    const blanks = blanksIn(grid);
    const all = [...new Set(blanks.map((cell) => Number(answer[cell])))].sort();
    const missing = all.filter((digit) => all.length === 1 || digit !== conventions.shown.pressedTwice);
    const pad = findPad(grid.frame, gridBox(grid.lattice), bot.eyes.digits);
    // Where the digit comes first, one may be chosen already, and a tap on a cell would enter it.
    this.digit = oddKeyOut(grid.frame, pad, missing) ?? missing[0];
    const cells = blanks.filter((cell) => Number(answer[cell]) === this.digit);
    // The cell of the last try may still be selected, and then a tap on it would not show.
    this.#cells = rotated(cells, conventions.shown.tries);
    this.#key = pad.size >= Math.min(FEWEST_KEYS, missing.length) ? pad.get(this.digit) : undefined;
  }

  async enter(): Promise<void> {
    const { entry, shown } = this.conventions;
    if (shown.tries++ >= MOST_TRIES)
      throw new BotError(
        "no-entry",
        "The game took no digit by pad, picker or keyboard. Check that it is not paused, or set the option entry.",
      );
    const way = await this.#tryWays();
    if (!way) return;
    entry.learn(way);
    shown.hasEntered = true;
    shown.tries = 0;
    this.bot.progress();
  }

  async #tryWays(): Promise<Entry | undefined> {
    const { grid, digit } = this;
    const { entry, selection, shown } = this.conventions;
    const [cell] = this.#cells;
    const picker = pickerKey(grid, digit, () => grid.frame);
    const mayPick = !entry.isKnown || entry.way === "picker";
    if (mayPick) this.conventions.picker.wanted = { cell, digit, grid, wasSeenOpen: false };
    const tapped = await this.#make({ ...tapping(grid, cell), region: undefined });
    if (!tapped) return undefined;
    if (await this.#shows(cell, tapped)) return "digit-first";
    if (mayPick && (await this.bot.screen.find(picker, tapped))) return this.#pick(cell, picker);
    const selected = lookOf(tapped, grid, cell);
    const isMarked = unlikeness(lookOf(grid.frame, grid, cell), selected) > FAINTEST_SELECTION;
    // The tap may have been lost, with another cell still selected.
    if (!isMarked && selection.way === "shown") {
      selection.missed();
      return undefined;
    }
    const way = await this.#give(cell, tapped);
    if (way === "pad" || way === "keys") {
      selection.learn(isMarked ? "shown" : "unseen");
      shown.selected = isMarked ? selected : undefined;
    }
    return way;
  }

  async #pick(cell: number, picker: Locator<{ box: Rect }>): Promise<Entry | undefined> {
    const { grid, digit } = this;
    const { closing } = this.conventions;
    let frame = await this.#make({ gestures: [tap(picker)], until: showing(grid, cell, digit) });
    const { wanted } = this.conventions.picker;
    if (wanted) wanted.wasPicked = true;
    const isStillOpen = frame !== undefined && (await this.bot.screen.find(picker, frame)) !== undefined;
    if (isStillOpen) frame = await this.#make(closingPicker(grid, cell, digit));
    if (!(await this.#shows(cell, frame))) return undefined;
    // Keys that stay beside the grid even so are a pad that came with the first selection. The next try will use it.
    if (isStillOpen && (await this.bot.screen.find(picker, frame))) return undefined;
    if (isStillOpen) closing.learn("on a tap");
    return "picker";
  }

  /** Gives the digit to the cell that was just tapped. */
  async #give(cell: number, tapped: Frame): Promise<Entry | undefined> {
    const { grid, digit } = this;
    const { entry } = this.conventions;
    const key = entry.way === "keys" ? undefined : this.#key;
    if (!key && entry.isKnown && entry.way !== "keys") {
      const hasPadAppeared = findPad(tapped, gridBox(grid.lattice), this.bot.eyes.digits).has(digit);
      if (hasPadAppeared) return undefined;
      throw noKeyFor(digit);
    }
    const given = await this.#make(entering(grid, cell, digit, key));
    if (!given) return undefined;
    if (await this.#shows(cell, given)) return key ? this.#afterPad(key, given) : "keys";
    if (this.#hasNote(cell, tapped, given)) {
      await this.#leaveNotes(given);
      return undefined;
    }
    if (key && (!entry.isKnown || entry.way === "digit-first") && (await this.#takesChosenDigit()))
      return "digit-first";
    const isArmed = !key || hasKeyChanged(key, tapped, given);
    if (isArmed && (await this.#shows(cell, await this.#make(entering(grid, cell, digit, key))))) {
      // The first press may only have been lost, so another digit must show the same.
      const { presses, shown } = this.conventions;
      shown.pressedTwice = digit;
      presses.missed();
      if (presses.way !== "twice") return undefined;
      presses.learn();
      return key ? "pad" : "keys";
    }
    entry.missed();
    return undefined;
  }

  /** A game may take either order and keep the digit chosen, so that a tap on the next cell would enter it there. */
  async #afterPad(key: Rect, given: Frame): Promise<Entry | undefined> {
    const { grid, digit } = this;
    const other = this.#cells[1];
    if (other !== undefined) {
      const tapped = await this.#make(whenCalm(tapping(grid, other)));
      if (await this.#shows(other, tapped)) return "digit-first";
      const wasTaken =
        tapped && unlikeness(lookOf(given, grid, other), lookOf(tapped, grid, other)) > FAINTEST_SELECTION;
      if (wasTaken) await this.#make(entering(grid, other, digit, key));
      // With that tap lost, nothing is known, unless this game never marks its selection.
      return wasTaken || this.conventions.selection.way === "unseen" ? "pad" : undefined;
    }
    const isUsedUp = !findPad(given, gridBox(grid.lattice), this.bot.eyes.digits).has(digit);
    if (isUsedUp || !hasKeyChanged(key, grid.frame, given)) return "pad";
    // It may be chosen, or greyed out. Another tap puts a chosen key down, and the next digit will tell more.
    await this.#make({ gestures: [tap(centreOf(key))], retry: false });
    return undefined;
  }

  /** Two cells, since the first could be the pad's own answer, come late. */
  async #takesChosenDigit(): Promise<boolean> {
    for (const cell of this.#cells.slice(0, 2)) {
      const frame = await this.#make({ ...tapping(this.grid, cell), until: showing(this.grid, cell, this.digit) });
      if (!(await this.#shows(cell, frame))) return false;
    }
    return true;
  }

  /** A little of the cell has changed, and the rest of the grid has not. */
  #hasNote(cell: number, before: Frame, after: Frame): boolean {
    const box = boxOf(this.grid.lattice, cell);
    const changed = changedShare(before, after, grown(box, -box.width * 0.06));
    return changed > 0.004 && changed < 0.1 && changedShare(before, after, gridBox(this.grid.lattice)) < 0.01;
  }

  async #leaveNotes(frame: Frame): Promise<void> {
    const button = await this.bot.screen.find(
      guarded(either(...this.notesLabels.map((label) => text(label))), { known: true }),
      frame,
    );
    if (!button)
      throw new BotError(
        "notes-on",
        "A digit went in as a note, and no Notes button shows. Turn notes off in the game, and run again.",
      );
    await this.#make({ gestures: [tap(centreOf(button.box))], retry: false });
    this.conventions.notes.learn("on");
  }

  /** The screen at rest after a move. Undefined if the grid moved, before or after, and so the move tells nothing. */
  async #make(move: Move): Promise<Frame | undefined> {
    const frame = await probe(this.bot, move, gridBox(this.grid.lattice));
    return frame && !movedGrid(this.grid, frame, this.bot.eyes.digits) ? frame : undefined;
  }

  async #shows(cell: number, frame: Frame | undefined): Promise<boolean> {
    return (
      frame !== undefined && (await this.bot.screen.find(showing(this.grid, cell, this.digit), frame)) !== undefined
    );
  }
}
