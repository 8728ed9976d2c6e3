import { type Action, machine, recoveryLadder, sequence, state } from "tapwright";
import type { NonogramOptions } from "../options.ts";
import { Common } from "./common.ts";
import { dailyMode } from "./daily.ts";
import { eventMode } from "./event.ts";
import { anyBoard } from "./sights.ts";

const BOARD_PATIENCE_MS = 10_000;

/** Plays the board that is on screen, and never leaves it. */
function boardMode(common: Common): Action {
  const { player, menus } = common;
  const states = {
    board: state({
      when: anyBoard,
      verifies: true,
      next: ["won"],
      do: async (bot) => ((await player.play(bot, bot.match)) || player.wins ? "done" : undefined),
    }),
    won: state({
      when: menus.screen("daily-won", "level-won", "event-won"),
      do: (bot) => player.won(bot),
      final: true,
    }),
    ...common.lastResorts(BOARD_PATIENCE_MS / 2),
  };
  return machine("board", states, { patienceMs: BOARD_PATIENCE_MS, recover: recoveryLadder().slice(0, 1) });
}

function levelsMode(common: Common): Action {
  const { menus } = common;
  return common.mode("levels", {
    home: common.tapping(menus.button(["home"], "level", "challenge"), "left", ["board"]),
    "level won": common.tapping(menus.button(["level-won"], "nextLevel", "challenge", "continue"), "won", [
      "board",
      "home",
    ]),
  });
}

export function nonogramMachines(options: NonogramOptions): Record<string, Action> {
  const common = new Common(options);
  const [today, event, levels] = [dailyMode(common, "today"), eventMode(common), levelsMode(common)];
  return {
    board: boardMode(common),
    levels,
    daily: dailyMode(common, "daily"),
    today,
    event,
    all: sequence(today, event, levels),
  };
}
