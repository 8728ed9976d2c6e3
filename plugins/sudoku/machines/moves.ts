import { centreOf, type Frame, type Locator, locator, type Match, type Move, miss, type Rect, tap } from "tapwright";
import { changedShare, colourDistance, greyOf, grown, medianColour, type Rgb } from "tapwright/vision";
import { chancesOf } from "../reader/costs.ts";
import { glyphIn, leaningOf, patchOf } from "../reader/glyphs.ts";
import { cellBox, gridBox } from "../reader/mesh.ts";
import type { SeenGrid } from "../reader/read-grid.ts";

/** A selected cell may differ from a highlighted one by as little as this. */
const SELECTION_TINT = 9;

function showing({ mesh }: SeenGrid, cell: number, digit: number): Locator {
  return locator(`a ${digit} in the cell`, (frame, { digits }) => {
    const patch = patchOf(greyOf(frame), mesh, cell);
    const glyph = glyphIn(patch, Math.sign(leaningOf(patch)));
    return glyph && glyph.box.height > patch.height * 0.3 && chancesOf(glyph, digits)[digit] > 0.6 ? {} : undefined;
  });
}

/** The grid's edges, and the key if there is one, look as they did. */
function inPlace(grid: Match<SeenGrid>, key?: Rect): Locator {
  const { x, y, width, height } = gridBox(grid.mesh);
  const landmarks = [
    { x, y: y - 3, width, height: 3 },
    { x, y: y + height, width, height: 3 },
    ...(key ? [grown(key, 2)] : []),
  ];
  return locator("the grid where it was", (frame) =>
    landmarks.every((region) => changedShare(grid.frame, frame, region) < 0.1) ? {} : miss("it has moved"),
  );
}

/** Selecting a cell does no harm, so it may follow the last digit with no look between. */
export function selecting(grid: Match<SeenGrid>, cell: number): Move {
  const box = cellBox(grid.mesh, cell);
  const tint = (frame: Frame): Rgb => medianColour(frame, grown(box, -box.width * 0.18));
  return {
    gestures: [tap(centreOf(box))],
    given: inPlace(grid),
    until: (before) =>
      locator("the cell to be selected", (frame) =>
        colourDistance(tint(frame), tint(before)) > SELECTION_TINT ? {} : undefined,
      ),
    // It may have been selected already, and then no tap on it will show.
    retry: false,
    independent: true,
  };
}

/** By its key on the pad or, with none, the keyboard. It waits to see the selection, or it could land in the cell before. */
export function entering(grid: Match<SeenGrid>, cell: number, digit: number, key?: Rect): Move {
  return {
    gestures: [key ? tap(centreOf(key)) : { kind: "type", text: String(digit) }],
    given: inPlace(grid, key),
    until: showing(grid, cell, digit),
    // Many games take a digit off when it is given twice.
    retry: false,
  };
}
