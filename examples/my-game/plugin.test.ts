import { play } from "tapwright/testing";
import { expect, test } from "vitest";
import plugin from "./plugin.ts";
import { TinyGame } from "./practice.ts";

// For your real game, use { screenshots: ["menu.png"] } or { trace: "run.trace" } in place of { practice }.
test("wins two levels without a mistake", { timeout: 60_000 }, async () => {
  const game = new TinyGame({ seed: 1, surprises: false });
  const { error, states } = await play(plugin, { practice: game }, { count: 2 });
  expect(error).toBeUndefined();
  expect(states).toEqual(["menu", "playing", "won", "menu", "playing", "won"]);
  expect(game.score).toEqual({ solved: 2, mistakes: 0 });
});
