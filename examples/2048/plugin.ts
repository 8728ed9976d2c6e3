import { type Cells, definePlugin, gridGame, text } from "tapwright";
import { bestMove } from "./solver.ts";

const GOAL = "1024";
/** The colour of an empty cell, then of a 2, a 4 and so on. */
const COLOURS = "cdc1b4 eee4da ede0c8 f2b179 f59563 f67c5f f65e3b edcf72 edcc61 edc850 edc53f".split(" ");

const totalOf = ({ cells }: Cells): number => cells.reduce((total, name) => total + Number(name), 0);

const game = gridGame("2048", {
  columns: 4,
  rows: 4,
  tiles: Object.fromEntries(COLOURS.map((hex, rank) => [rank && 2 ** rank, `#${hex}`])),
  isValid: (board) => totalOf(board) > 0,
  isSolved: ({ cells }) => cells.includes(GOAL),
  plan(board) {
    const key = bestMove(board.cells.map(Number));
    // Each move brings one new tile, so the total tells that it is over.
    return key ? [{ key, until: (now) => [2, 4].includes(totalOf(now) - totalOf(board)) }] : [];
  },
  lost: text("Try again"),
  again: text("Try again"),
});

export default definePlugin({ name: "2048", machines: { game } });
