import { definePlugin, gridGame } from "tapwright";
import { placesToTap } from "./solver.ts";

const game = gridGame("fifteen", {
  columns: 4,
  rows: 4,
  numbers: true,
  // The game's own rule proves a reading: the gap and each number have a place to themselves.
  isValid: ({ cells }) => new Set(cells).size === 16 && cells.every((name) => Number(name) < 16),
  isSolved: ({ cells }) => cells.every((name, place) => Number(name) === (place + 1) % 16),
  plan: ({ cells }) => placesToTap(cells.map(Number)).map((place) => ({ tap: place })),
});

export default definePlugin({ name: "fifteen", machines: { game } });
