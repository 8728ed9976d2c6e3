import type { Frame } from "../../base/frame.ts";
import { centreOf, contains, distance, type Rect } from "../../base/geometry.ts";
import type { TextLine } from "../../recognition/text/ocr.ts";
import { findIcons, type Icon } from "../../vision/icons.ts";
import { findMarks } from "../../vision/marks.ts";
import { gameArea, gameColumns, isCentred } from "../../vision/panels.ts";
import { isShaded } from "../../vision/text/shade.ts";
import { type Locator, locator, type Miss, miss, refusal } from "../locator.ts";
import { linesOn } from "../text.ts";
import { approved } from "./game-bounds.ts";
import { harmsIn } from "./harms.ts";
import { Layer, textsOf } from "./layer.ts";

const LARGEST_MARK_SHARE = 0.07;
const CORNER_SHARE = 0.16;
/** A screen this much taller than wide is a phone's, which has no title bar. */
const PHONE_SHAPE = 1.5;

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

function isInCorner(box: Rect, game: Rect): boolean {
  const { x, y } = centreOf(box);
  const isNearEdge = Math.min(y, game.height - y) < game.height * CORNER_SHARE;
  return isNearEdge && Math.abs(x - centreOf(game).x) > Math.min(game.width, game.height / 2) * 0.25;
}

/** The cross is on the card that a line of the top layer is on. */
function closesDialog(frame: Frame, { box }: Icon, lines: TextLine[]): boolean {
  const lit = lines.filter((line) => !line.dimmed && contains(gameArea(frame), centreOf(line.box)));
  if (!lines.some((line) => line.dimmed) || !contains(gameArea(frame), centreOf(box))) return false;
  return (
    !isInCorner(box, gameColumns(frame)) || lit.slice(0, 3).some((line) => new Layer(frame, lines, line).holds(box))
  );
}

function asAdvertsMark(frame: Frame, cross: Icon, lines: TextLine[]): Icon | Miss {
  const { box } = cross;
  if (!isInCorner(box, gameColumns(frame))) return miss("the only cross is not in a corner");
  const isAdvert = harmsIn(textsOf(lines)).some((harm) => harm === "an advert" || harm === "another app");
  const isPhone = frame.height > frame.width * PHONE_SHAPE;
  const inRow = lines.filter(
    (line) => Math.abs(centreOf(line.box).y - centreOf(box).y) < box.height && line.text.length > 2,
  );
  const hasTitle = inRow.some(
    ({ text, box }) => !harmsIn([text]).length && !/\d/.test(text) && (!isAdvert || isCentred(frame, box)),
  );
  const isInBar = !contains(gameArea(frame), centreOf(box));
  if (hasTitle || (isInBar && !(isAdvert && isPhone))) return refusal("the only cross is in a title bar");
  return approved(cross, { corner: { box, needsGameSeen: !isAdvert && !isPhone } });
}

/** A lone cross that closes a dialog or an advert, and never a window. */
export function closeMark(): Locator<Icon> {
  return locator("a close mark", async (frame, eyes) => {
    const crosses = findIcons(frame).filter(
      (icon) =>
        icon.shape === "cross" &&
        icon.box.width < Math.min(frame.width, frame.height) * LARGEST_MARK_SHARE &&
        contains(gameColumns(frame), centreOf(icon.box)) &&
        !isShaded(frame, icon.paper, icon.ink) &&
        standsAlone(frame, icon),
    );
    // A title bar's cross shows beside a dialog's or an advert's.
    const inGame = crosses.filter(({ box }) => contains(gameArea(frame), centreOf(box)));
    const [cross, ...more] = inGame.length ? inGame : crosses;
    if (!cross || more.length) return miss(`${crosses.length} lone crosses show`);
    const lines = await linesOn(frame, eyes);
    return closesDialog(frame, cross, lines) ? approved(cross) : asAdvertsMark(frame, cross, lines);
  });
}
