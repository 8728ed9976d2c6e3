import { type Bot, type Convention, convention } from "tapwright";
import type { WaterSortOptions } from "../options.ts";

const POURING = { liquid: "a move takes all of the top colour", balls: "a move takes one ball" };
const SELECTION = { shown: "a tube that is picked up is marked", unseen: "a tube that is picked up is not marked" };
const READINESS = {
  prompt: "a tap is taken as soon as the tubes are at rest",
  slow: "taps are ignored until a while after a pour",
};

/** How one game takes its pours. */
export interface Conventions {
  pouring: Convention<keyof typeof POURING>;
  selection: Convention<keyof typeof SELECTION>;
  readiness: Convention<keyof typeof READINESS>;
}

export function conventionsFor({ balls }: WaterSortOptions): (bot: Bot) => Conventions {
  const given = balls ? "balls" : "liquid";
  const pouring = convention("pouring", POURING, balls === undefined ? undefined : given);
  const selection = convention("selection", SELECTION);
  const readiness = convention("readiness", READINESS);
  return (bot) => ({ pouring: pouring(bot), selection: selection(bot), readiness: readiness(bot) });
}
