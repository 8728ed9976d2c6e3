import type { Acted, Attempt, Bot, DigitClassifier, Frame, Match, Move, Rect, Turn } from "tapwright";
import { gridBox } from "tapwright/vision";
import type { SudokuOptions } from "../options.ts";
import { digitIn } from "../reader/cells.ts";
import { findPad, type Pad } from "../reader/pad.ts";
import type { SeenGrid } from "../reader/read-grid.ts";
import { gridRows } from "../reports.ts";
import { blanksIn, farApart, isNear, rotated } from "./cell-order.ts";
import type { Conventions } from "./conventions.ts";
import { FirstDigit } from "./first-digit.ts";
import { anyScreen, isDimmed } from "./locators.ts";
import { arming, choosing, entering, noKeyFor, picking, selecting, showing, tapping, whenCalm } from "./moves.ts";

/** A cell this far on is in another row and box. */
const FAR_CELLS = 40;

/** The grid in play, known by its answer. */
export class GridAttempt implements Attempt<SeenGrid> {
  #segmentsMade = 0;
  #last: Match<SeenGrid> | undefined;
  #digits: DigitClassifier | undefined;

  constructor(
    private readonly answer: string,
    private readonly conventionsOf: (bot: Bot) => Conventions,
    private readonly options: SudokuOptions,
  ) {}

  continuesIn({ givens }: SeenGrid): boolean {
    return [...givens].every((digit, cell) => digit === "0" || digit === this.answer[cell]);
  }

  /** Highlights can hide the grid's lines from the reader. Where it stood, every cell must be blank or right, and no digit lost. */
  follow(frame: Frame, reading?: SeenGrid): SeenGrid | undefined {
    const [last, digits] = [this.#last, this.#digits];
    if (reading || !last || !digits || frame.width !== last.frame.width || isDimmed(last, frame)) return undefined;
    let givens = "";
    for (const [cell, before] of [...last.givens].entries()) {
      const digit = String(digitIn(frame, last, cell, digits));
      if (digit !== this.answer[cell] && digit !== before) return undefined;
      givens += digit;
    }
    return { ...last, givens };
  }

  async nextTurn(bot: Bot, grid: Match<SeenGrid>, last?: Acted): Promise<Turn<SeenGrid>> {
    const conventions = this.conventionsOf(bot);
    conventions.picker.wanted = undefined;
    this.#last = grid;
    this.#digits = bot.eyes.digits;
    const pad = findPad(grid.frame, gridBox(grid.lattice), bot.eyes.digits);
    // Some games show their pad only once a cell is selected.
    const isPadMissing = conventions.entry.way === "pad" && !pad.size;
    if ((!conventions.shown.hasEntered || isPadMissing) && !bot.dryRun) {
      await new FirstDigit(bot, grid, this.answer, conventions, this.options.labels.notes).enter();
      return { moves: [] };
    }
    const blanks = blanksIn(grid);
    // A cell or key that is selected already would not show a tap, so each turn starts with another.
    const start = last ? ++this.#segmentsMade : 0;
    const way = bot.dryRun && !conventions.entry.isKnown && !pad.size ? "keys" : conventions.entry.way;
    const order = way === "digit-first" ? this.#byDigit(blanks, start) : farApart(rotated(blanks, start));
    const shown = [...grid.givens];
    const moves = order.flatMap((cell, i) => {
      const digit = Number(this.answer[cell]);
      const before: number | undefined = order[i - 1];
      const carefully = (move: Move): Move => (before !== undefined && isNear(before, cell) ? whenCalm(move) : move);
      const steps: Move[] = [];
      if (way === "picker") steps.push(...picking(grid, cell, digit, conventions, i === order.length - 1));
      else if (way === "digit-first") {
        if (before === undefined) steps.push(...this.#detour(grid, pad, digit));
        if (this.answer[before] !== this.answer[cell]) steps.push(choosing(grid, digit, keyOf(pad, digit)));
        steps.push(carefully({ ...tapping(grid, cell), until: showing(grid, cell, digit) }));
      } else {
        // With no other blank to start on, a far cell takes the selection off it.
        if (blanks.length === 1 && last)
          steps.push({ ...tapping(grid, (cell + FAR_CELLS) % 81), restMs: 100, until: anyScreen });
        steps.push(carefully(selecting(grid, cell, conventions.shown.selected, blanks.length === 1)));
        const key = way === "pad" ? keyOf(pad, digit) : undefined;
        if (conventions.presses.way === "twice") steps.push(arming(grid, cell, digit, key));
        steps.push(entering(grid, cell, digit, key));
      }
      shown[cell] = this.answer[cell];
      return steps.with(-1, { ...steps[steps.length - 1], shows: gridRows(shown.join("")) } as Move);
    });
    return { moves, finishes: true };
  }

  #byDigit(blanks: number[], start: number): number[] {
    const digits = rotated([...new Set(blanks.map((cell) => this.answer[cell]))].sort(), start);
    return digits.flatMap((digit) => farApart(blanks.filter((cell) => this.answer[cell] === digit)));
  }

  /** The digit may be chosen already, and then a tap on its key would not show, or would put it down. */
  #detour(grid: Match<SeenGrid>, pad: Pad, digit: number): Move[] {
    const others = [...pad].filter(([other]) => other !== digit);
    return others.length
      ? [{ ...choosing(grid, ...others[this.#segmentsMade % others.length]), until: anyScreen }]
      : [];
  }
}

function keyOf(pad: Pad, digit: number): Rect {
  const key = pad.get(digit);
  if (!key) throw noKeyFor(digit);
  return key;
}
