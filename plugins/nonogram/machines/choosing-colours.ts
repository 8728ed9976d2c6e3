// The two ways in which a game takes a colour: from a palette, or by taps that step a cell through them all.
import {
  type Bot,
  BotError,
  centreOf,
  type Frame,
  locator,
  type Match,
  type PuzzleMove,
  probe,
  type Rect,
  tap,
} from "tapwright";
import { cellBox, changedShare, gridBox, grown, hasGridMoved, middleOf } from "tapwright/vision";
import type { Colour } from "../engine/index.ts";
import type { Board } from "../reader/board.ts";
import { lookOfCell } from "../reader/cell-looks.ts";
import { colourCellOf } from "../reader/colour-cells.ts";
import type { Cell } from "./strokes.ts";

const LEAST_ANSWER = 0.01;

export function cellOn(frame: Frame, { lattice }: Board, colours: readonly Colour[], cell: Cell): string {
  return colourCellOf(lookOfCell(frame, cellBox(lattice, cell)), colours);
}

/** Chooses a colour, and gives whether that is sure. One that is chosen already shows no tap, so another is tapped between. */
export async function chooseSwatch(bot: Bot, swatches: Map<string, Rect>, letter: string): Promise<boolean> {
  const answers = async (box: Rect): Promise<boolean | undefined> => {
    const region = grown(box, box.height / 2);
    const before = await bot.screen.look();
    const after = await probe(bot, { gestures: [tap(centreOf(box))], region }, region);
    return after && changedShare(before, after, region) > LEAST_ANSWER;
  };
  const wanted = swatches.get(letter) as Rect;
  const first = await answers(wanted);
  if (first !== false) return first === true;
  const detour = await answers([...swatches.values()].find((box) => box !== wanted) as Rect);
  // A game that never marks its choice has now had two taps on it.
  return detour !== undefined && (await answers(wanted)) === detour;
}

/** What each tap on a cell makes of it. */
export class ColourCycle {
  readonly #next = new Map<string, string>();

  constructor(private readonly colours: readonly Colour[]) {}

  get isKnown(): boolean {
    return this.#next.size > 0;
  }

  /** Steps one cell right round and on to its own colour. In a game with no cycle, that only puts one mark on and off. */
  async learn(bot: Bot, board: Match<Board>, cell: Cell, letter: string): Promise<void> {
    const steps = new Map<string, string>();
    let now = board.cells[cell.y][cell.x];
    const isGoneRound = (): boolean => steps.has(now) && (now === letter || ![...steps.values()].includes(letter));
    for (let taps = 0; !isGoneRound() && taps < 3 * (this.colours.length + 1); taps++) {
      const after = await probe(bot, this.#tap(board, cell, now), gridBox(board.lattice));
      if (!after) return;
      const was = now;
      now = cellOn(after, board, this.colours, cell);
      if (now !== was) steps.set(was, now);
    }
    if (this.colours.some((colour) => ![...steps.values()].includes(colour.letter) && colour.letter !== "."))
      throw new BotError(
        "no-palette",
        "No palette shows, and taps do not step a cell through every colour. Bring the palette into view, and run again.",
      );
    for (const [from, to] of steps) this.#next.set(from, to);
  }

  /** The taps that bring a cell to a colour. */
  movesFor(board: Match<Board>, cell: Cell, letter: string): PuzzleMove<Board>[] {
    const moves: PuzzleMove<Board>[] = [];
    for (
      let now = board.cells[cell.y][cell.x];
      now !== letter && this.#next.has(now) && moves.length <= this.#next.size;
    ) {
      moves.push(this.#tap(board, cell, now));
      now = this.#next.get(now) as string;
    }
    return moves;
  }

  #tap(board: Match<Board>, cell: Cell, from: string): PuzzleMove<Board> {
    const { lattice } = board;
    const shown = (frame: Frame): string => cellOn(frame, board, this.colours, cell);
    const hasStepped = (now: string): boolean => now === (this.#next.get(from) ?? now) && now !== from;
    return {
      gestures: [tap(centreOf(cellBox(lattice, cell)))],
      given: locator("the cell as it was", (frame) =>
        shown(frame) === from && !hasGridMoved(lattice, board.frame, frame) ? {} : undefined,
      ),
      until: locator("the cell's next colour", (frame) => (hasStepped(shown(frame)) ? {} : undefined)),
      region: middleOf(lattice, cell),
      retry: false,
    };
  }
}
