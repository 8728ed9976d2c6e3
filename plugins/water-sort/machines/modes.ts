import {
  type Action,
  type Bot,
  machine,
  recoveryLadder,
  state,
  surprises,
  text,
  together,
  unreadable,
} from "tapwright";
import type { WaterSortOptions } from "../options.ts";
import { levelLoop } from "./loop.ts";
import { anyLevel } from "./sights.ts";

export function waterSortMachines(options: WaterSortOptions): Record<"levels" | "level", Action> {
  const { labels } = options;
  const loop = levelLoop(options);
  const recover = recoveryLadder({ dismiss: labels.dismiss });
  const onward = async (bot: Bot & { match: { tap(): Promise<void> } }): Promise<void> => {
    loop.movedOn(bot);
    await bot.match.tap();
  };
  return {
    levels: machine(
      "levels",
      {
        level: loop.eachBoard(["won"]),
        // "Next" alone could be an advert's.
        won: state({ when: together(text(labels.next), text(labels.won)), next: ["level", "menu"], do: onward }),
        menu: state({
          when: text(labels.start, { onButton: true, region: { x: 0, y: 0.4, width: 1, height: 0.6 } }),
          next: ["level"],
          do: onward,
        }),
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
      { recover: recover.slice(0, 1) },
    ),
  };
}
