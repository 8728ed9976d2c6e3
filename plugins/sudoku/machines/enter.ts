import { type Bot, centreOf, type Frame, type Gesture, type Locator, locator, type Match, type Rect } from "tapwright";
import { changedShare, colourDistance, greyOf, grown, medianColour } from "tapwright/vision";
import { chancesOf } from "../reader/cells.ts";
import { glyphIn, leaningOf, patchOf } from "../reader/glyphs.ts";
import { cellBox, gridBox } from "../reader/mesh.ts";
import type { SeenGrid } from "../reader/read-grid.ts";

/** A tap that shows no effect in this time was lost. */
const RESPONSE_MS = 1200;
/** A selected cell may differ from a highlighted one by as little as this. */
const SELECTION_TINT = 9;

function showing({ mesh }: SeenGrid, cell: number, digit: number): Locator {
  return locator(`a ${digit} in the cell`, (frame, { digits }) => {
    const patch = patchOf(greyOf(frame), mesh, cell);
    const glyph = glyphIn(patch, Math.sign(leaningOf(patch)));
    return glyph && glyph.box.height > patch.height * 0.3 && chancesOf(glyph, digits)[digit] > 0.6 ? {} : undefined;
  });
}

/** The gestures that enter a digit: the cell, then its key on the pad or, with no pad, the keyboard. */
export function gesturesFor({ mesh }: SeenGrid, cell: number, digit: number, key?: Rect): [Gesture, Gesture] {
  return [
    { kind: "tap", at: centreOf(cellBox(mesh, cell)) },
    key ? { kind: "tap", at: centreOf(key) } : { kind: "type", text: String(digit) },
  ];
}

/**
 * Enters one digit and checks it. The digit is given only once the cell is seen to be selected, since after a lost
 * tap it would land in the cell before.
 */
export async function enter(
  { screen, input }: Bot,
  grid: Match<SeenGrid>,
  cell: number,
  digit: number,
  key?: Rect,
): Promise<"entered" | "unselected" | "unseen" | "moved"> {
  const { x, y, width, height } = gridBox(grid.mesh);
  const landmarks = [
    { x, y: y - 3, width, height: 3 },
    { x, y: y + height, width, height: 3 },
    ...(key ? [grown(key, 2)] : []),
  ];
  const isInPlace = (frame: Frame): boolean =>
    landmarks.every((region) => changedShare(grid.frame, frame, region) < 0.1);
  const tint = (frame: Frame) => medianColour(frame, grown(cellBox(grid.mesh, cell), -width / 50));
  const [select, give] = gesturesFor(grid, cell, digit, key);
  const before = await screen.look();
  if (!isInPlace(before)) return "moved";
  await input.perform([select], { frame: before });
  const selection = locator("the cell to be selected", (frame) =>
    colourDistance(tint(frame), tint(before)) > SELECTION_TINT ? {} : undefined,
  );
  const selected = await screen.watchFor(selection, { timeoutMs: RESPONSE_MS });
  if (!selected) return "unselected";
  if (!isInPlace(selected.frame)) return "moved";
  await input.perform([give], { frame: selected.frame });
  return (await screen.watchFor(showing(grid, cell, digit), { timeoutMs: RESPONSE_MS })) ? "entered" : "unseen";
}
