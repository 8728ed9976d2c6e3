import type { Random } from "tapwright/practice";

const LIGHT = {
  page: "#ffffff",
  text: "#20283a",
  faint: "#b9c0cc",
  tabText: "#7d8595",
  accent: "#3f7fe0",
  cell: "#ffffff",
  thin: "#ccd1dc",
  thick: "#111111",
  fill: "#344a63",
  flash: "#8fc1ff",
  tab: "#e9ecf6",
  digit: "#2a2560",
  spent: "#a6afbe",
  track: "#e9edf3",
  knob: "#ffffff",
  idle: "#8791a1",
};

export const DARK: typeof LIGHT = {
  page: "#15171d",
  text: "#f2f4f8",
  faint: "#596072",
  tabText: "#b9c1d2",
  accent: "#4c8df0",
  cell: "#23262f",
  thin: "#3f4554",
  thick: "#aeb6c8",
  fill: "#8fb0e8",
  flash: "#2f5fa8",
  tab: "#2d3240",
  digit: "#eef1f8",
  spent: "#79829a",
  track: "#262a35",
  knob: "#4b5368",
  idle: "#8d96aa",
};

/** How one seeded phone draws the app. */
export type Look = typeof LIGHT & {
  gridLeft: number;
  gridTop: number;
  /** A clue digit's font size as a share of a cell. */
  digitSize: number;
  /** The space between two numbers of a row, in font sizes. */
  space: number;
  hasTabs: boolean;
};

export function randomLook(random: Random): Look {
  return {
    ...(random.chance(0.25) ? DARK : LIGHT),
    gridLeft: random.int(215, 245),
    gridTop: random.int(560, 620),
    digitSize: random.between(0.54, 0.62),
    space: random.between(0.3, 0.45),
    hasTabs: random.chance(0.85),
  };
}
