// Games of plain colours, which need no OCR.
import { colour } from "tapwright";
import { box, sceneOf } from "./pictures.js";

export const PAINT = { red: "#ff0000", green: "#00c000", blue: "#0000ff", yellow: "#ffe000" };
export const [red, green, blue, yellow] = Object.values(PAINT).map((hex) => colour(hex));
export const placeOf = (name) => ({ x: 150, y: 50 + Object.keys(PAINT).indexOf(name) * 100 });

/** `screens` is `{ name: { red: "next screen", enter: "another" } }`. Each colour shows as a patch; the rest are keys. */
export function gameOfColours(screens, first = Object.keys(screens)[0]) {
  const game = {
    screen: first,
    inputs: [],
    score: { solved: 0, mistakes: 0 },
    get taps() {
      return game.inputs.filter(({ kind }) => kind === "up").length;
    },
    draw() {
      const shown = Object.keys(screens[game.screen]).filter((name) => PAINT[name]);
      const patches = shown.map((name) => box(100, placeOf(name).y - 30, 100, 60, PAINT[name]));
      return sceneOf(patches, { width: 300, height: 400 });
    },
    take(input) {
      game.inputs.push(input);
      const name = input.kind === "up" ? Object.keys(PAINT)[Math.floor(input.at.y / 100)] : input.key;
      game.screen = screens[game.screen][name] || game.screen;
    },
  };
  return game;
}

export const tapping = (when, more) => ({ when, do: ({ match }) => match.tap(), ...more });
