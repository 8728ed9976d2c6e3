import { type Bot, type Convention, convention } from "tapwright";
import type { NonogramOptions } from "../options.ts";

const CONTROLS = {
  switch: "a switch chooses between fill and cross",
  touch: "no switch shows, so a touch fills",
  buttons: "the left button fills, and the right one crosses",
};
const SWIPES = {
  paint: "a swipe marks every cell that it crosses",
  ignored: "swipes do not mark cells, so each is tapped",
  "skip-first": "a swipe misses the cell that it starts on",
};
const GAPS = {
  crossed: "the game goes on after the last fill, so the gaps are crossed too",
  left: "the gaps need no crosses",
};

const COLOURING = {
  palette: "a palette chooses the colour",
  cycle: "each tap steps a cell to the next colour",
};

export type Swipes = keyof typeof SWIPES;

/** How one game takes its marks. */
export interface Conventions {
  controls: Convention<keyof typeof CONTROLS>;
  swipes: Convention<Swipes>;
  gaps: Convention<keyof typeof GAPS>;
  colouring: Convention<keyof typeof COLOURING>;
}

export function conventionsFor({ controls: given }: NonogramOptions): (bot: Bot) => Conventions {
  const controls = convention("controls", CONTROLS, given);
  const swipes = convention("swipes", SWIPES);
  // With buttons, the plan crosses the gaps by itself.
  const gaps = convention("gaps", GAPS, given && "left");
  const colouring = convention("colouring", COLOURING);
  return (bot) => ({ controls: controls(bot), swipes: swipes(bot), gaps: gaps(bot), colouring: colouring(bot) });
}
