import { type Bot, BotError, centreOf, type Locator, locator, type Match, medianColour, miss } from "tapwright";
import { solve } from "../engine/solve.ts";
import type { SudokuOptions } from "../options.ts";
import { findPad } from "../reader/pad.ts";
import { readGrid, type SeenGrid } from "../reader/read-grid.ts";
import { gridRows } from "../reports.ts";
import { cellBox, enter, gesturesFor, gridBox } from "./enter.ts";

const REST_MS = 150;

export const anyGrid: Locator<SeenGrid> = locator("a sudoku", (frame, { digits }) => {
  const reading = readGrid(frame, digits, true);
  if (reading.kind !== "grid") return miss(reading.kind === "doubtful" ? reading.reason : "no grid of digits shows");
  const isDimmed = reading.grid.sign < 0 && Math.max(...medianColour(frame, gridBox(reading.grid.mesh))) < 150;
  return isDimmed ? miss("it is dimmed behind something") : reading.grid;
});

export const doubtfulGrid: Locator<{ reason: string }> = locator(
  "a sudoku that cannot be read",
  (frame, { digits }) => {
    const reading = readGrid(frame, digits, true);
    return reading.kind === "doubtful" ? reading : undefined;
  },
);

/** Plays grids, and counts each win once. */
export class Player {
  #hasPlayed = false;

  constructor(private readonly options: SudokuOptions) {}

  won(bot: Bot): void {
    if (!this.#hasPlayed) return;
    this.#hasPlayed = false;
    bot.complete();
  }

  /** Fills cells for as long as each entry shows. Returns whether the grid is full. */
  async play(bot: Bot, sighted: Match<SeenGrid>): Promise<boolean> {
    const grid = await bot.screen.find(
      anyGrid,
      await bot.screen.waitUntilStill({ region: gridBox(sighted.mesh), stillMs: REST_MS }),
    );
    if (!grid) return false;
    const shown = [...grid.givens];
    const blanks = shown.flatMap((digit, cell) => (digit === "0" ? cell : []));
    if (!blanks.length) this.won(bot);
    if (!blanks.length) return true;
    const answer = [...(solve(grid.givens).grid as string)].map(Number);
    const pad = this.options.entry === "pad" ? findPad(grid.frame, gridBox(grid.mesh), bot.eyes.digits) : undefined;
    const keyless = blanks.find((cell) => pad && !pad.has(answer[cell]));
    if (keyless !== undefined)
      throw new BotError(
        "timeout",
        `No number pad with a ${answer[keyless]} shows. For a game that takes the keyboard, set the option entry: keys.`,
      );
    if (bot.dryRun)
      await bot.input.perform(blanks.flatMap((cell) => gesturesFor(grid, cell, answer[cell], pad?.get(answer[cell]))));
    for (const cell of blanks) {
      const outcome = await enter(bot, grid, cell, answer[cell], pad?.get(answer[cell]));
      this.#hasPlayed ||= outcome === "entered" || outcome === "unseen";
      // It may have been selected already. Selecting a far cell makes the next tap on it show.
      if (outcome === "unselected") await bot.input.tap(centreOf(cellBox(grid.mesh, (cell + 40) % 81)));
      if (outcome !== "entered") return false;
      shown[cell] = String(answer[cell]);
      bot.progress();
      bot.showBoard(gridRows(shown.join("")));
    }
    this.won(bot);
    return true;
  }
}
