import { type Action, either, machine, recoveryLadder, state, surprises, text, together, unreadable } from "tapwright";
import type { SudokuOptions } from "../options.ts";
import { Player } from "./player.ts";
import { anyGrid } from "./sights.ts";

const UNREADABLE_MS = 8000;

export function sudokuMachines(options: SudokuOptions): Record<string, Action> {
  const { labels } = options;
  const player = new Player(options);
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
        grid: state({
          when: anyGrid,
          verifies: true,
          next: ["won"],
          do: async (bot) => void (await player.play(bot, bot.match)),
        }),
        difficulty: state({
          when: together(text(labels.difficulty), text(["Medium", "Hard"])),
          next: ["grid"],
          do: ({ match }) => match.tap(),
        }),
        won: state({
          when: together(newGame, text(labels.won)),
          next: ["difficulty", "grid"],
          async do(bot) {
            player.won(bot);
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
        grid: state({
          when: anyGrid,
          verifies: true,
          next: ["won"],
          do: async (bot) => ((await player.play(bot, bot.match)) ? "done" : undefined),
        }),
        won: state({ when: text(labels.won), final: true, do: (bot) => player.won(bot) }),
        ...lastResorts,
      },
      { recover: recover.slice(0, 1), patienceMs: 15_000 },
    ),
  };
}
