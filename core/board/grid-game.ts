import { BotError } from "../base/errors.ts";
import { centreOf, type Point, type Rect } from "../base/geometry.ts";
import { type Button, dragBetween, type Gesture } from "../base/gestures.ts";
import type { Key } from "../base/keys.ts";
import type { Bot } from "../flow/bot.ts";
import { type Machine, machine } from "../flow/machine.ts";
import { surprises, unreadable } from "../flow/surprises.ts";
import { either, isMiss, type Locator, locator, miss } from "../screen/locator.ts";
import type { Match } from "../screen/match.ts";
import { cellsOf, gridBox } from "../vision/lattice/cells.ts";
import { type CellGridOptions, type Cells, cellGrid, type SeenCells } from "./cell-grid.ts";
import type { PuzzleMove, Turn } from "./puzzle.ts";
import { puzzleLoop } from "./puzzle-loop.ts";

/** A tap on a cell, a drag from one to another, or a key. Cells are counted from 0 in reading order. */
export type GridMove = ({ tap: number; button?: Button } | { drag: [from: number, to: number] } | { key: Key }) & {
  /** If this does not hold when its turn comes, the rest of the plan is dropped and a new one is asked for. */
  onlyIf?(board: Cells): boolean;
  /** What the board is like once it has worked. Default: any cell has changed, and the board is then left to rest. */
  until?(board: Cells): boolean;
};

/** A game on a grid, by its rules alone. */
export interface GridGame extends CellGridOptions {
  /** One move or many. They are made in turn, until one fails. */
  plan(board: Cells, bot: Bot): GridMove[] | Promise<GridMove[]>;
  /** Either this or `won` tells a win. */
  isSolved?(board: Cells): boolean;
  /** What the game shows once it is won, and once it is lost. */
  won?: Locator;
  lost?: Locator;
  /** The button that starts a new game after a loss. Without it, a loss ends the run with an error. */
  again?: Locator<{ box: Rect }>;
}

/** A game says that it is over within this time of its last move. */
const VERDICT_MS = 4000;
const UNREADABLE_MS = 10_000;
const nothing = locator("nothing", () => undefined);

function gestureOf(move: GridMove, centres: Point[]): Gesture {
  if ("key" in move) return { kind: "key", key: move.key };
  if ("drag" in move) return dragBetween(centres[move.drag[0]], centres[move.drag[1]]);
  return { kind: "tap", at: centres[move.tap], button: move.button };
}

function rowsOf({ columns, rows, cells }: Cells): string[] {
  const width = Math.max(...cells.map(({ length }) => length));
  const padded = cells.map((name) => name.padStart(width));
  return Array.from({ length: rows }, (_, y) => padded.slice(y * columns, (y + 1) * columns).join(" "));
}

/** A machine that plays a grid game until it is won. It finds the grid, names the cells, and makes and checks the moves. */
export function gridGame(name: string, game: GridGame): Machine {
  const { won = nothing, lost = nothing, again } = game;
  const board = cellGrid(game);

  const boardWhere = (description: string, holds: (now: SeenCells) => boolean): Locator =>
    locator(description, async (frame, eyes) => {
      const now = await board.find(frame, eyes);
      return isMiss(now) || holds(now) ? now : miss("it is otherwise");
    });

  function checked(moves: GridMove[], seen: Match<SeenCells>): PuzzleMove<SeenCells>[] {
    const centres = cellsOf(seen.lattice).map(centreOf);
    let before: Cells = seen;
    return moves.map((move) => ({
      gestures: [gestureOf(move, centres)],
      given: boardWhere("the board as planned", (now) => {
        before = now;
        return now.lattice === seen.lattice && move.onlyIf?.(now) !== false;
      }),
      until: boardWhere("the move to show", move.until ?? ((now) => String(now.cells) !== String(before.cells))),
      isBorneOutBy: move.until,
      // A move that was only late would be made twice, so a lost one is planned anew.
      retry: false,
    }));
  }

  async function nextTurn(bot: Bot, seen: Match<SeenCells>): Promise<Turn<SeenCells>> {
    bot.showBoard(rowsOf(seen));
    const moves = await game.plan(seen, bot);
    if (moves.length) return { moves: checked(moves, seen) };
    const verdict = await bot.screen.watchFor(either(won, lost), { timeoutMs: VERDICT_MS });
    if (!verdict) throw new BotError("no-move", "The plan has no move, and the game is not over. Play on by hand.");
    if (await bot.screen.find(won, verdict.frame)) return { moves: [], isWon: true };
    await afterLoss(bot);
    return { moves: [] };
  }

  async function afterLoss(bot: Bot): Promise<void> {
    loop.lost(bot);
    if (!again) throw new BotError("lost", "The game was lost. Start a new one, and run again.");
    await (await bot.screen.waitFor(again)).tap();
  }

  const loop = puzzleLoop<SeenCells>({
    board,
    areaOf: ({ lattice }) => gridBox(lattice),
    summaryOf: ({ cells }) => cells,
    isSolved: (seen) => game.isSolved?.(seen) ?? false,
    begin: (first) => ({
      continuesIn: ({ columns, rows }) => columns === first.columns && rows === first.rows,
      nextTurn,
    }),
  });
  return machine(name, {
    ...loop.oneBoard("board", won),
    lost: { when: lost, do: afterLoss },
    ...surprises(),
    "unreadable board": unreadable(board, "Add a tile for it, or finish this board by hand.", UNREADABLE_MS),
  });
}
