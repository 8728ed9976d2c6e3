import { type Bot, BotError, centreOf, type Match } from "tapwright";
import { solve } from "../engine/solve.ts";
import type { SudokuOptions } from "../options.ts";
import { cellBox, gridBox } from "../reader/mesh.ts";
import { findPad } from "../reader/pad.ts";
import type { SeenGrid } from "../reader/read-grid.ts";
import { gridRows } from "../reports.ts";
import { enter, gesturesFor } from "./enter.ts";
import { anyGrid } from "./sights.ts";

const REST_MS = 150;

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
    if (!blanks.length) {
      this.won(bot);
      return true;
    }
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
