import { centreOf, contains, type Rect } from "../base/geometry.ts";
import { elementsOf } from "../layout/layout.ts";
import type { IconShape } from "../vision/icons.ts";
import { miss } from "./locator.ts";
import { asCandidate, type Placed, placed } from "./placed.ts";
import { inPixels } from "./region.ts";

export const ICON_SHAPES = ["any", "cross", "chevron-left", "chevron-right", "square", "play"] as const;

/** An icon, or a button with no words, on the top layer. Where several show, name its neighbour. */
export function icon(
  shape: IconShape | "any" = "any",
  { region }: { region?: Rect } = {},
): Placed<{ box: Rect; greyed: boolean }> {
  return placed({
    description: shape === "any" ? "an icon" : `a ${shape} icon`,
    async search(frame, eyes) {
      const icons = (await elementsOf(frame, eyes))
        .filter((element) => !element.lines.length && !element.covered && (shape === "any" || element.shape === shape))
        .filter(({ box }) => !region || contains(inPixels(region, frame), centreOf(box)))
        .map(({ box, greyed }) => asCandidate({ box, greyed }));
      return icons.length ? icons : miss("none shows");
    },
  });
}
