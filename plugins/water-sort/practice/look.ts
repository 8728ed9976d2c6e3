import type { Rect } from "tapwright";
import type { Random, Stage } from "tapwright/practice";

const LIQUIDS = [
  "#d92b2b",
  "#f58a1f",
  "#f7de3a",
  "#7fdc3f",
  "#1d8a45",
  "#38dede",
  "#3f8cf2",
  "#2b35c4",
  "#9032d6",
  "#f286c0",
  "#8f5a2c",
  "#a9b0b8",
];
const SCENES = [
  { paper: "#1b2238", streak: "#232c48", glass: "#dfe6f5", ink: "#ffffff" },
  { paper: "#f3ecdc", streak: "#ebe2cd", glass: "#3a3530", ink: "#2a2520" },
  { paper: "#3d1f18", streak: "#4a281e", glass: "#d8c8c0", ink: "#ffffff" },
];

export type Look = (typeof SCENES)[number] & {
  liquids: string[];
  width: number;
  roundness: number;
  hasGloss: boolean;
  hasLip: boolean;
};

export function randomLook(random: Random): Look {
  return {
    ...random.pick(SCENES),
    liquids: random.shuffled(LIQUIDS),
    width: random.int(84, 104),
    roundness: random.pick([0.5, 0.5, 0.15]),
    hasGloss: random.chance(0.6),
    hasLip: random.chance(0.5),
  };
}

export const LAYER_HEIGHT = 84;
export const HEADROOM = 56;

/** `layers` holds a colour's number, or undefined for a hidden layer. `space` is the colour of what is empty. */
export function drawTube(stage: Stage, look: Look, box: Rect, layers: (number | undefined)[], space?: string): void {
  const { x, y, width, height } = box;
  const radius = [0, 0, width * look.roundness, width * look.roundness];
  if (space) stage.add({ kind: "rect", ...box, radius, fill: space });
  layers.forEach((colour, layer) => {
    const top = y + height - (layer + 1) * LAYER_HEIGHT;
    stage.add({
      kind: "rect",
      x,
      y: top,
      width,
      height: LAYER_HEIGHT + (layer ? 1 : 0),
      radius: layer ? 0 : radius,
      fill: colour === undefined ? "#45484d" : look.liquids[colour],
    });
    if (colour === undefined) stage.text("?", { x: x + width / 2, y: top + LAYER_HEIGHT / 2 }, 58, "#ffffff", true);
  });
  if (look.hasGloss)
    stage.box({ x: x + width * 0.13, y: y + 30, width: width * 0.1, height: height * 0.6 }, "rgba(255,255,255,0.4)", 6);
  stage.add({ kind: "rect", ...box, radius, stroke: look.glass, lineWidth: 6 });
  if (look.hasLip) stage.box({ x: x - 10, y: y - 6, width: width + 20, height: 12 }, look.glass, 6);
}
