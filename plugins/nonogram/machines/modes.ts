import { type Action, machine, menuState, recoveryLadder, sequence } from "tapwright";
import type { NonogramOptions } from "../options.ts";
import { AppFlow } from "./app-flow.ts";
import { dailyMode } from "./daily.ts";
import { eventMode } from "./event.ts";

const BOARD_PATIENCE_MS = 10_000;

/** Plays the board that is on screen, and never leaves it. */
function boardMode(flow: AppFlow): Action {
  const { loop, menus } = flow;
  const states = {
    ...loop.oneBoard("board", menus.screen("daily-won", "level-won", "event-won")),
    ...flow.lastResorts(BOARD_PATIENCE_MS / 2),
  };
  return machine("board", states, { patienceMs: BOARD_PATIENCE_MS, recover: recoveryLadder({ stay: true }) });
}

function levelsMode(flow: AppFlow): Action {
  const { menus } = flow;
  return flow.mode("levels", {
    home: menuState(menus.button(["home"], "level", "challenge"), ["board"]),
    "level won": flow.winning(menus.button(["level-won"], "nextLevel", "challenge", "continue"), ["board", "home"]),
  });
}

export function nonogramMachines(
  options: NonogramOptions,
): Record<"board" | "levels" | "daily" | "today" | "event" | "all", Action> {
  // The app has a switch, and with that out of sight a touch could be a wrong cross.
  const flow = new AppFlow({ ...options, controls: options.controls ?? "switch" });
  const [today, event, levels] = [dailyMode(flow, "today"), eventMode(flow), levelsMode(flow)];
  return {
    board: boardMode(new AppFlow(options)),
    levels,
    daily: dailyMode(flow, "daily"),
    today,
    event,
    all: sequence(today, event, levels),
  };
}
