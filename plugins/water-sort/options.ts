import { phrases } from "tapwright/options";
import { z } from "zod";
import { SOLVERS } from "./engine/solve.ts";

const share = z.number().min(0).max(1);

export const waterSortOptions = z.strictObject({
  solver: z.enum(SOLVERS).default("auto"),
  balls: z.boolean().optional().describe("In place of finding out: whether a move takes one ball"),
  restartAt: z
    .tuple([share, share])
    .optional()
    .describe("Where the restart button is, in shares of the screen, if it has no label"),
  labels: z
    .strictObject({
      won: phrases([
        "Victory",
        "Level Completed",
        "Level Complete",
        "Completed",
        "Well Done",
        "Awesome",
        "Congratulations",
        "Double",
        "You Win",
        "You Won",
        "Solved",
      ]),
      next: phrases(["Next", "Next Level", "Continue", "Collect"]),
      start: phrases(["Level #"]),
      restart: phrases(["Restart"]),
      dismiss: phrases([]),
    })
    .prefault({})
    .describe("The app's words, each a phrase or a list"),
});

export type WaterSortOptions = z.output<typeof waterSortOptions>;
