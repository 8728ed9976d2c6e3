import type { Frame } from "../../base/frame.ts";
import type { Rect } from "../../base/geometry.ts";
import { isCentred } from "../../vision/panels.ts";
import { isMiss, type Locator, locator, refusal } from "../locator.ts";
import { linesOn } from "../text.ts";
import { ruleAllowing } from "./advice.ts";
import { approved } from "./game-bounds.ts";
import { judgeOn } from "./judge.ts";

/** What else is known of the screen that a button is on. */
export interface GuardOptions {
  /** A heading, which the button must be centred under. */
  under?: Locator<{ box: Rect }>;
  /** The locator knows this screen by several marks, so a shop or a banner elsewhere on it does not count. */
  known?: boolean;
}

/** Both are centred, the one above the other, as on a game's own screen. */
export function isUnder(frame: Frame, button: Rect, heading: Rect): boolean {
  return (
    heading.y < button.y &&
    (isCentred(frame, button, heading) || [button, heading].every((box) => isCentred(frame, box)))
  );
}

/**
 * A button, but only where there is evidence that a tap on it is safe: in our game, on the top layer, and with all
 * that the layer says understood and harmless. Otherwise it is a miss that says why.
 */
export function guarded<T extends { box: Rect }>(
  button: Locator<T>,
  { under, known = false }: GuardOptions = {},
): Locator<T> {
  return locator(`guarded ${button.description}`, async (frame, eyes) => {
    const heading = await under?.find(frame, eyes);
    if (isMiss(heading)) return heading;
    const found = await button.find(frame, eyes);
    if (isMiss(found)) return found;
    if (heading && !isUnder(frame, found.box, heading.box)) return refusal("it is not centred under its heading");
    const purpose = known ? "go on a known screen" : "go on";
    const lines = await linesOn(frame, eyes, known ? (quick) => quick.length > 0 : undefined);
    const verdict = await judgeOn(frame, eyes, lines, found, purpose);
    return typeof verdict === "string"
      ? refusal(verdict, ruleAllowing(lines, found.box, verdict))
      : approved(found, verdict);
  });
}
