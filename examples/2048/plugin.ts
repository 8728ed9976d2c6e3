import { definePlugin, type Frame, locator, machine, miss, type Rect, text } from "tapwright";
import { cellsOf, colourDistance, findLattices, fromHex, medianColour, sum } from "tapwright/vision";
import { bestMove } from "./solver.ts";

const GOAL = 1024;
const LOST_MOVE_MS = 2000;
/** The colour of an empty cell, then of a 2, a 4 and so on. */
const COLOURS = "cdc1b4 eee4da ede0c8 f2b179 f59563 f67c5f f65e3b edcf72 edcc61 edc850 edc53f"
  .split(" ")
  .map((hex) => fromHex(`#${hex}`));
/** A tile that is fading in has no tile's colour yet. A large tile's glow tints the empty cells beside it. */
const TOLERANCE = { tile: 8, empty: 25 };

/** By the colour above its number. */
function tileIn(frame: Frame, { x, y, width, height }: Rect): number | undefined {
  const colour = medianColour(frame, {
    x: x + width * 0.4,
    y: y + height * 0.2,
    width: width * 0.2,
    height: height * 0.05,
  });
  const rank = COLOURS.findIndex((known, i) => colourDistance(known, colour) < (i ? TOLERANCE.tile : TOLERANCE.empty));
  return rank < 0 ? undefined : rank && 2 ** rank;
}

/** Undefined while they move. */
function tilesIn(frame: Frame, cells: Rect[]): number[] | undefined {
  const tiles = cells.map((cell) => tileIn(frame, cell));
  return tiles.every((tile) => tile !== undefined) ? tiles : undefined;
}

const board = locator("the board", (frame) => {
  const lattice = findLattices(frame).find(({ xs, ys }) => xs.length === 5 && ys.length === 5);
  const cells = lattice && cellsOf(lattice);
  return cells && tilesIn(frame, cells)?.some(Boolean) ? { cells } : miss("no grid of 4 by 4 tiles is at rest");
});

const game = machine("2048", {
  playing: {
    when: board,
    verifies: true,
    async do({ match, screen, input, progress, complete }) {
      let moved: { total: number; time: number } | undefined;
      for await (const { frame, time } of screen.frames()) {
        if (moved && time - moved.time > LOST_MOVE_MS) return;
        const tiles = tilesIn(frame, match.cells);
        // Each move brings one new tile, so the total tells that it is over.
        if (!tiles || (moved && ![2, 4].includes(sum(tiles) - moved.total))) continue;
        if (moved) progress();
        if (tiles.includes(GOAL)) break;
        const key = bestMove(tiles);
        if (key) await input.press(key);
        moved = { total: sum(tiles), time };
      }
      complete();
      return "done";
    },
  },
  lost: { when: text("Try again"), do: ({ match }) => match.tap() },
});

export default definePlugin({ name: "2048", machines: { game } });
