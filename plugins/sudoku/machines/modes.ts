import { type Action, either, machine, recoveryLadder, state, surprises, text, together, unreadable } from "tapwright";
import type { SudokuOptions } from "../options.ts";
import { gridLoop } from "./loop.ts";
import { anyGrid } from "./sights.ts";

const UNREADABLE_MS = 8000;

export function sudokuMachines(options: SudokuOptions): Record<"games" | "grid", Action> {
  const { labels } = options;
  const loop = gridLoop(options);
  const recover = recoveryLadder({ dismiss: labels.dismiss });
  const newGame = either(...labels.newGame.map((label) => text(label)));
  const lastResorts = {
    ...surprises(labels.dismiss),
    "unreadable grid": unreadable(anyGrid, "Erase any wrong entry, or make the game larger on screen.", UNREADABLE_MS),
  };
  return {
    games: machine(
      "games",
      {
        grid: loop.eachBoard(["won"]),
        difficulty: state({
          when: together(text(labels.difficulty), text(["Medium", "Hard"])),
          next: ["grid"],
          do: ({ match }) => match.tap(),
        }),
        won: state({
          when: together(newGame, text(labels.won)),
          next: ["difficulty", "grid"],
          async do(bot) {
            loop.won(bot);
            await bot.match.tap();
          },
        }),
        home: state({
          when: together(newGame, text(labels.title)),
          next: ["difficulty", "grid"],
          do: ({ match }) => match.tap(),
        }),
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
      { recover: recover.slice(0, 1), patienceMs: 15_000 },
    ),
  };
}
