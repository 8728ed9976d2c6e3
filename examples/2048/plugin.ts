import { definePlugin, type Frame, isMiss, locator, machine, miss, type Rect, text } from "tapwright";
import { cellsOf, colourDistance, findLattices, fromHex, medianColour, sum } from "tapwright/vision";
import { bestMove } from "./solver.ts";

const GOAL = 1024;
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

function tilesIn(cells: Rect[], isWanted: (tiles: number[]) => boolean) {
  return locator("the tiles", (frame) => {
    const tiles = cells.map((cell) => tileIn(frame, cell));
    return tiles.every((tile) => tile !== undefined) && isWanted(tiles) ? { tiles } : miss("they are moving");
  });
}

const board = locator("the board", async (frame, eyes) => {
  const lattice = findLattices(frame).find(({ xs, ys }) => xs.length === 5 && ys.length === 5);
  if (!lattice) return miss("no grid of 4 by 4 shows");
  const cells = cellsOf(lattice);
  const found = await tilesIn(cells, (tiles) => sum(tiles) > 0).find(frame, eyes);
  return isMiss(found) ? found : { ...found, cells };
});

const game = machine("2048", {
  playing: {
    when: board,
    verifies: true,
    async do({ match, act, progress, complete }) {
      for (let { tiles } = match; !tiles.includes(GOAL); progress()) {
        const key = bestMove(tiles);
        if (!key) return;
        // Each move brings one new tile, so the total tells that it is over.
        const total = sum(tiles);
        const until = tilesIn(match.cells, (now) => [2, 4].includes(sum(now) - total));
        const acted = await act({ kind: "key", key }, { until, timeoutMs: 2000 });
        if (acted.outcome !== "expected") return;
        ({ tiles } = acted.match);
      }
      complete();
      return "done";
    },
  },
  lost: { when: text("Try again"), do: ({ match }) => match.tap() },
});

export default definePlugin({ name: "2048", machines: { game } });
