import type { Frame } from "../base/frame.ts";
import { centreOf, distance, type Rect } from "../base/geometry.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { findIcons, type Icon } from "../vision/icons.ts";
import { findMarks } from "../vision/marks.ts";
import { isShaded } from "../vision/text/shade.ts";
import { says } from "../vision/text/wording.ts";
import { type Locator, locator, miss } from "./locator.ts";
import { linesOn } from "./text.ts";

/** Labels that decline, spend nothing and agree to nothing. */
const DECLINES = [
  "Not now",
  "No thanks",
  "No, thank you",
  "Maybe later",
  "Later",
  "Remind me later",
  "Reject all",
  "Do not consent",
  "Decline",
  "Cancel",
  "Close",
  "Skip",
];
/** Labels that are safe only where nothing is on sale. */
const ACKNOWLEDGES = ["OK", "Got it"];
const SALES_TALK =
  /[$€£¥₹₽]|\d[.,]\d\d\b|\b(buy|purchase|pay|subscri\w+|trial|offer|watch|install|ads?|adverts?|consent|agree|delete|quit|exit)\b/i;

/** The harmless way out of a pop-up that dims the screen. */
export function popUpExit(extraLabels: readonly string[] = []): Locator<TextLine> {
  return locator("a pop-up's way out", async (frame, eyes) => {
    const lines = await linesOn(frame, eyes);
    if (!lines.some((line) => line.dimmed)) return miss("nothing is dimmed");
    const top = lines.filter((line) => !line.dimmed);
    const labels = [
      ...extraLabels,
      ...DECLINES,
      ...(top.some((line) => SALES_TALK.test(line.text)) ? [] : ACKNOWLEDGES),
    ];
    return (
      labels.flatMap((label) => top.filter((line) => says(line.text, label)))[0] ??
      miss("it has no label that is known to be harmless")
    );
  });
}

const LARGEST_MARK_SHARE = 0.07;
const CORNER_SHARE = 0.16;

/** A window's own close button has minimise and maximise beside it, and a letter x has letters. */
function standsAlone(frame: Frame, { box }: Icon): boolean {
  const centre = centreOf(box);
  return !findMarks(frame).some((mark) => {
    const other = centreOf(mark);
    const apart = distance(other, centre);
    return (
      apart > box.width * 0.7 &&
      apart < box.width * 4.5 + mark.width / 2 &&
      Math.abs(other.y - centre.y) < box.height * 0.6 &&
      mark.height < box.height * 1.8
    );
  });
}

/** A lone cross that closes what is on top: near the screen's top or bottom edge, or on a pop-up. */
export function closeMark(): Locator<Icon> {
  return locator("a close mark", async (frame, eyes) => {
    const isSmall = (box: Rect): boolean => box.width < Math.min(frame.width, frame.height) * LARGEST_MARK_SHARE;
    const crosses = findIcons(frame).filter(
      (icon) =>
        icon.shape === "cross" &&
        isSmall(icon.box) &&
        !isShaded(frame, icon.paper, icon.ink) &&
        standsAlone(frame, icon),
    );
    if (crosses.length !== 1) return miss(`${crosses.length} lone crosses show`);
    const { x, y } = centreOf(crosses[0].box);
    const nearEdge = (at: number, length: number): boolean => Math.min(at, length - at) < length * CORNER_SHARE;
    // Beside an emulator's side bars, the game's corner is not the window's.
    const inCorner =
      nearEdge(y, frame.height) && Math.abs(x - frame.width / 2) > Math.min(frame.width, frame.height / 2) * 0.25;
    return inCorner || (await linesOn(frame, eyes)).some((line) => line.dimmed)
      ? crosses[0]
      : miss("the only cross is not in a corner");
  });
}
