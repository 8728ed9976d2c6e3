import { type Bot, definePlugin, gridGame, text } from "tapwright";
import { COVERED, isPossible, safeCells } from "./rules.ts";

/** The status bar says "Marked: 3 / 40", and near the end adds how many safe squares remain. */
async function mineCount({ screen }: Bot): Promise<number | undefined> {
  const marked = await screen.find(text(/Marked.*\/\s*\d+/));
  return marked && Number.parseInt(marked.text.split("/")[1], 10);
}

const game = gridGame("mines", {
  tiles: { [COVERED]: "#e6e6e6", 0: "#dadada" },
  numbers: "0",
  isValid: isPossible,
  async plan(board, bot) {
    const byNumbers = safeCells(board);
    // Only an ending needs the count, and reading it is slow.
    const safe = byNumbers.length ? byNumbers : safeCells(board, await mineCount(bot));
    // An earlier tap may open a cell before its turn.
    return safe.map((cell) => ({ tap: cell, onlyIf: ({ cells }) => cells[cell] === COVERED }));
  },
  won: text(/COMPLETED/),
  lost: text(/DEAD/),
});

export default definePlugin({ name: "mines", machines: { game } });
