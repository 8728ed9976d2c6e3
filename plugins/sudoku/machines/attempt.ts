import {
  type Acted,
  type Attempt,
  type Bot,
  BotError,
  type DigitClassifier,
  type Frame,
  locator,
  type Match,
  type Move,
  type Rect,
  type Turn,
} from "tapwright";
import type { SudokuOptions } from "../options.ts";
import { digitIn } from "../reader/cells.ts";
import { gridBox } from "../reader/mesh.ts";
import { findPad, type Pad } from "../reader/pad.ts";
import type { SeenGrid } from "../reader/read-grid.ts";
import { gridRows } from "../reports.ts";
import type { Conventions } from "./conventions.ts";
import { FirstDigit } from "./first-digit.ts";
import { choosing, entering, picking, selecting, showing, tapping, whenCalm } from "./moves.ts";
import { isDimmed } from "./sights.ts";

/** A cell this far on is in another row and box. */
const FAR_CELLS = 40;

const placeOf = (cell: number): [row: number, column: number] => [Math.floor(cell / 9), cell % 9];

/** Within reach of a cell that swells, or lit by its highlight. */
function isNear(a: number, b: number): boolean {
  const [[rowA, columnA], [rowB, columnB]] = [placeOf(a), placeOf(b)];
  return rowA === rowB || columnA === columnB || Math.max(Math.abs(rowA - rowB), Math.abs(columnA - columnB)) < 3;
}

/** Each far from the one before, while any is. */
function farApart(cells: number[]): number[] {
  const left = [...cells];
  const order = left.splice(0, 1);
  while (left.length) {
    const far = left.findIndex((cell) => !isNear(cell, order[order.length - 1]));
    order.push(...left.splice(Math.max(0, far), 1));
  }
  return order;
}

/** The grid in play, known by its answer. */
export class GridAttempt implements Attempt<SeenGrid> {
  #turnsMade = 0;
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
    conventions.picker.digit = undefined;
    [this.#last, this.#digits] = [grid, bot.eyes.digits];
    if (!conventions.shown.hasEntered && !bot.dryRun) {
      await new FirstDigit(bot, grid, this.answer, conventions, this.options.labels.notes).enter();
      return {
        moves: conventions.shown.hasEntered ? [{ gestures: [], until: anything, shows: gridRows(grid.givens) }] : [],
      };
    }
    const blanks = [...grid.givens].flatMap((digit, cell) => (digit === "0" ? cell : []));
    // A cell or key that is selected already would not show a tap, so each turn starts with another.
    const start = last ? ++this.#turnsMade : 0;
    const pad = findPad(grid.frame, gridBox(grid.mesh), bot.eyes.digits);
    const way = bot.dryRun && !conventions.entry.isKnown && !pad.size ? "keys" : conventions.entry.way;
    const order = way === "digit-first" ? this.#byDigit(blanks, start) : farApart(rotated(blanks, start));
    const shown = [...grid.givens];
    const moves = order.flatMap((cell, i) => {
      const digit = Number(this.answer[cell]);
      const before: number | undefined = order[i - 1];
      const carefully = (move: Move): Move => (before !== undefined && isNear(before, cell) ? whenCalm(move) : move);
      const steps: Move[] = [];
      if (way === "picker") steps.push(...picking(grid, cell, digit, conventions.picker));
      else if (way === "digit-first") {
        if (before === undefined) steps.push(...this.#detour(grid, pad, digit));
        if (this.answer[before] !== this.answer[cell]) steps.push(choosing(grid, digit, keyOf(pad, digit)));
        steps.push(carefully({ ...tapping(grid, cell), until: showing(grid, cell, digit) }));
      } else {
        // With no other blank to start on, a far cell takes the selection off it.
        if (blanks.length === 1 && last)
          steps.push({ ...tapping(grid, (cell + FAR_CELLS) % 81), restMs: 100, until: anything });
        steps.push(carefully(selecting(grid, cell, conventions.shown.selected, blanks.length === 1)));
        steps.push(entering(grid, cell, digit, way === "pad" ? keyOf(pad, digit) : undefined));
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
    return others.length ? [{ ...choosing(grid, ...others[this.#turnsMade % others.length]), until: anything }] : [];
  }
}

const anything = locator("any screen", () => ({}));

function rotated<T>(items: T[], by: number): T[] {
  const first = by % items.length;
  return [...items.slice(first), ...items.slice(0, first)];
}

function keyOf(pad: Pad, digit: number): Rect {
  const key = pad.get(digit);
  if (key) return key;
  throw new BotError(
    "timeout",
    `No number pad with a ${digit} shows. For a game that takes the keyboard, set the option entry: keys.`,
  );
}
