import { type Action, machine, recoveryLadder, sequence, state } from "tapwright";
import type { NonogramOptions } from "../options.ts";
import { AppFlow } from "./app-flow.ts";
import { dailyMode } from "./daily.ts";
import { eventMode } from "./event.ts";
import { anyBoard } from "./sights.ts";

const BOARD_PATIENCE_MS = 10_000;

/** Plays the board that is on screen, and never leaves it. */
function boardMode(flow: AppFlow): Action {
  const { player, menus } = flow;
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
    ...flow.lastResorts(BOARD_PATIENCE_MS / 2),
  };
  return machine("board", states, { patienceMs: BOARD_PATIENCE_MS, recover: recoveryLadder().slice(0, 1) });
}

function levelsMode(flow: AppFlow): Action {
  const { menus } = flow;
  return flow.mode("levels", {
    home: flow.tapping(menus.button(["home"], "level", "challenge"), ["board"]),
    "level won": flow.winning(menus.button(["level-won"], "nextLevel", "challenge", "continue"), ["board", "home"]),
  });
}

export function nonogramMachines(options: NonogramOptions): Record<string, Action> {
  const flow = new AppFlow(options);
  const [today, event, levels] = [dailyMode(flow, "today"), eventMode(flow), levelsMode(flow)];
  return {
    board: boardMode(flow),
    levels,
    daily: dailyMode(flow, "daily"),
    today,
    event,
    all: sequence(today, event, levels),
  };
}
