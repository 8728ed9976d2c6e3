import {
  type Action,
  either,
  guarded,
  machine,
  menuState,
  recoveryLadder,
  surprises,
  text,
  together,
  unreadable,
} from "tapwright";
import type { SudokuOptions } from "../options.ts";
import { conventionsFor } from "./conventions.ts";
import { anyGrid } from "./locators.ts";
import { gridLoop } from "./loop.ts";
import { openPicker } from "./open-picker.ts";

const UNREADABLE_MS = 8000;

export function sudokuMachines(options: SudokuOptions): Record<"games" | "grid", Action> {
  const { labels } = options;
  const conventionsOf = conventionsFor(options);
  const loop = gridLoop(options, conventionsOf);
  const recover = recoveryLadder({ dismiss: labels.dismiss });
  const newGame = either(...labels.newGame.map((label) => text(label)));
  const lastResorts = {
    ...surprises(labels.dismiss),
    "open picker": openPicker(conventionsOf),
    "unreadable grid": unreadable(anyGrid, "Erase any wrong entry, or make the game larger on screen.", UNREADABLE_MS),
  };
  return {
    games: machine(
      "games",
      {
        grid: loop.eachBoard(["won"]),
        difficulty: menuState(guarded(together(text(labels.difficulty), text(["Medium", "Hard"]))), ["grid"]),
        won: loop.wonScreen(text(labels.won), newGame, ["difficulty", "grid"]),
        ...loop.betweenBoards(text(["Next Level", "Next"], { onButton: true })),
        home: menuState(guarded(newGame, { under: text(labels.title) }), ["difficulty", "grid"]),
        ...lastResorts,
      },
      { recover },
    ),
    grid: machine(
      "grid",
      {
        ...loop.oneBoard("grid", text(labels.won)),
        ...lastResorts,
      },
      { recover: recoveryLadder({ stay: true }), patienceMs: 15_000 },
    ),
  };
}
