import { isDeepStrictEqual } from "node:util";
import { type Acted, type Attempt, type Bot, BotError, type Frame, type Match, type Rect, type Turn } from "tapwright";
import { hasGridMoved } from "tapwright/vision";
import type { Colour } from "../engine/index.ts";
import type { NonogramOptions } from "../options.ts";
import type { Board } from "../reader/board.ts";
import { findSwatches } from "../reader/swatches.ts";
import { ColourCycle, cellOn, chooseSwatch } from "./choosing-colours.ts";
import type { Conventions } from "./conventions.ts";
import { Marks, mapCells } from "./marks.ts";
import { cellsWhere, isFill, type Plan } from "./plan.ts";
import { type Cell, fewestStrokes } from "./strokes.ts";
import { Stroking } from "./stroking.ts";
import { awaitChange } from "./waiting.ts";

const NO_MOVES: Turn<Board> = { moves: [] };

/** A colour board in play. Its clues are read once, since finished ones lose their colours. */
export class ColourAttempt implements Attempt<Board> {
  readonly #stroking: Stroking;
  readonly #cycle: ColourCycle;
  #last: Match<Board>;
  /** The colour that the palette is known to be on, while no gesture but ours has been made. */
  #chosen: string | undefined;
  #palette: { swatches?: Map<string, Rect>; foundOn: Frame } | undefined;

  constructor(
    first: Match<Board>,
    private readonly colours: readonly Colour[],
    private readonly planOf: (board: Board) => Plan,
    private readonly conventionsOf: (bot: Bot) => Conventions,
    options: NonogramOptions,
  ) {
    this.#last = first;
    this.#stroking = new Stroking(conventionsOf, { ...options, controls: undefined }, new Marks());
    this.#cycle = new ColourCycle(colours);
  }

  continuesIn({ rows, columns }: Board): boolean {
    const agree = (read: Board["rows"], known: Board["rows"]): boolean =>
      read.length === known.length && read.every((clue, i) => !clue || isDeepStrictEqual(clue, known[i]));
    return agree(rows, this.#last.rows) && agree(columns, this.#last.columns);
  }

  follow(frame: Frame, reading?: Board): Board | undefined {
    const last = this.#last;
    if (!reading && hasGridMoved(last.lattice, last.frame, frame)) return undefined;
    const board = { ...last, lattice: reading?.lattice ?? last.lattice };
    const cells = mapCells(last.cells, (_, cell) => cellOn(frame, board, this.colours, cell));
    const lost = cellsWhere(last, cells, (was, now) => now === "?" || (isFill(was) && now !== was));
    // One cell may be on its way through the colours.
    return reading || lost.length <= 1 ? { ...board, cells } : undefined;
  }

  async nextTurn(bot: Bot, seen: Match<Board>, last?: Acted): Promise<Turn<Board>> {
    this.#stroking.learnFrom(bot, seen, last);
    const before = this.#last;
    this.#last = seen;
    if (last && last.outcome !== "expected") this.#chosen = undefined;
    const plan = this.planOf(seen);
    if (plan.kind !== "colours") {
      await awaitChange(bot, seen, plan.kind === "covered");
      return NO_MOVES;
    }
    const { colouring } = this.conventionsOf(bot);
    if (!this.#palette || hasGridMoved(seen.lattice, this.#palette.foundOn, seen.frame))
      this.#palette = { swatches: findSwatches(seen.frame, seen.lattice, this.colours), foundOn: seen.frame };
    const { swatches } = this.#palette;
    if (!swatches && !(colouring.isKnown && colouring.way === "palette")) return this.#cycling(bot, seen, plan);
    if (!swatches) throw new BotError("no-palette", "The palette is out of sight. Bring it into view, and run again.");
    colouring.learn("palette");
    const isWrong = ({ x, y }: Cell): boolean => isFill(seen.cells[y][x]);
    const spoilt = plan.wanted.find(
      (cell) =>
        isWrong(cell) &&
        (plan.answer[cell.y][cell.x] === "." || before.cells[cell.y][cell.x] !== seen.cells[cell.y][cell.x]),
    );
    if (spoilt)
      throw new BotError(
        "wrong-colour",
        `Row ${spoilt.y + 1}, column ${spoilt.x + 1} has the wrong colour. Clear it, then run again.`,
      );
    const letters = plan.wanted.map(({ x, y }) => plan.answer[y][x]);
    const letter = this.#chosen && letters.includes(this.#chosen) ? this.#chosen : letters[0];
    if (letter !== this.#chosen && !bot.dryRun) {
      this.#chosen = (await chooseSwatch(bot, swatches, letter)) ? letter : undefined;
      return NO_MOVES;
    }
    const own = plan.wanted.filter((_, i) => letters[i] === letter);
    const turn = this.#stroking.turn(
      bot,
      seen,
      fewestStrokes(seen.columns.length, seen.rows.length, own, () => false),
      letter,
    );
    return { ...turn, finishes: turn.finishes && plan.finishes && own.length === letters.length };
  }

  async #cycling(
    bot: Bot,
    seen: Match<Board>,
    { wanted, answer, finishes }: Extract<Plan, { kind: "colours" }>,
  ): Promise<Turn<Board>> {
    const letterOf = ({ x, y }: Cell): string => answer[y][x];
    if (!this.#cycle.isKnown) {
      // The darkest colour is the likeliest to come first.
      const [cell] = wanted
        .filter((other) => isFill(letterOf(other)))
        .sort((a, b) => letterOf(a).localeCompare(letterOf(b)));
      await this.#cycle.learn(bot, seen, cell ?? wanted[0], letterOf(cell ?? wanted[0]));
      if (this.#cycle.isKnown) this.conventionsOf(bot).colouring.learn("cycle");
      return NO_MOVES;
    }
    // A cell that was left on its way is finished first.
    const order = wanted.toSorted(
      (a, b) => Number(seen.cells[a.y][a.x] === ".") - Number(seen.cells[b.y][b.x] === "."),
    );
    const moves = order.map((cell) => this.#cycle.movesFor(seen, cell, letterOf(cell)));
    return { moves: moves.flat(), finishes: finishes && moves.every(({ length }) => length) };
  }
}
