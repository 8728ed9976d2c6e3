import { play } from "tapwright/testing";
import { afterAll, expect, test } from "vitest";
import { IdleGame } from "#core/practice/idle-game";
import { loadProfile } from "#core/profile/load";
import { lastingOcr } from "../support/pictures.js";

const { ocr, close } = lastingOcr();
afterAll(close);

test("a second pop-up is not the effect of a tap that the first one took", async () => {
  const game = new IdleGame({ seed: 24, surprises: true });
  const { action } = await loadProfile("examples/idle/profile.yaml");
  const { completed, error } = await play(action, { practice: game }, { services: { ocr }, slow: true });
  expect([completed, game.score.solved]).toEqual([0, 0]);
  expect(error.message).toContain("A pop-up came over the gesture");
});
