import { expect, test } from "vitest";
import { start } from "../support/cli.js";
import { has, shared } from "../support/machine.js";

test.skipIf(!has.shared || !has.imageMagick).each([[], ["--jpeg", "70"]])(
  "the real screens are read right %j",
  async (...options) => {
    const { status, stdout } = await start(process.execPath, [shared("tools/score.mjs"), "water-sort", ...options])
      .ended;
    expect(status, stdout).toBe(0);
  },
);
