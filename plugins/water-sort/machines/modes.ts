import { type Action, guarded, machine, recoveryLadder, state, surprises, text, unreadable } from "tapwright";
import type { WaterSortOptions } from "../options.ts";
import { anyLevel } from "./locators.ts";
import { levelLoop } from "./loop.ts";

export function waterSortMachines(options: WaterSortOptions): Record<"levels" | "level", Action> {
  const { labels } = options;
  const loop = levelLoop(options);
  const recover = recoveryLadder({ dismiss: labels.dismiss });
  return {
    levels: machine(
      "levels",
      {
        level: loop.eachBoard(["won"]),
        won: loop.wonScreen(text(labels.won), text(labels.next), ["level", "menu"]),
        menu: state({
          when: guarded(text(labels.start, { onButton: true, region: { x: 0.3, y: 0.4, width: 0.4, height: 0.6 } })),
          next: ["level"],
          do(bot) {
            loop.movedOn(bot);
            return bot.match.tap();
          },
        }),
        ...loop.betweenBoards(text(labels.next, { onButton: true })),
        ...surprises(labels.dismiss),
      },
      { recover },
    ),
    level: machine(
      "level",
      {
        ...loop.oneBoard("level", text(labels.won)),
        ...surprises(labels.dismiss),
        // Not in "levels": a game that hangs in mid-pour cannot be read either, and there a restart mends it.
        "unreadable level": unreadable(anyLevel, "Make the game larger on screen, or play this level by hand."),
      },
      { recover: recoveryLadder({ stay: true }) },
    ),
  };
}
