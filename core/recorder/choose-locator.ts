import { BotError } from "../base/errors.ts";
import { crop, type Frame } from "../base/frame.ts";
import { centreOf, clipped, contains, distance, grown, type Point, type Rect } from "../base/geometry.ts";
import { elementsOf } from "../layout/layout.ts";
import type { LocatorData } from "../profile/locator-schema.ts";
import { Namer } from "../profile/naming.ts";
import type { Eyes } from "../recognition/eyes.ts";
import { image } from "../screen/image.ts";
import { isMiss } from "../screen/locator.ts";

/** A locator as a profile writes it, or a picture that is still to be given a file. */
export type Choice = ({ data: LocatorData } | { template: Frame }) & { isGreyed?: boolean };

const MOST_ANCHORS = 6;
/** In shares of the screen's shorter side. */
const TEMPLATE_SIDES = [0.08, 0.13, 0.2];

const nearestTo =
  (at: Point) =>
  (a: { box: Rect }, b: { box: Rect }): number =>
    distance(centreOf(a.box), at) - distance(centreOf(b.box), at);

async function templateAt(frame: Frame, at: Point, eyes: Eyes): Promise<Frame | undefined> {
  const room = Math.min(at.x, at.y, frame.width - at.x, frame.height - at.y);
  for (const share of TEMPLATE_SIDES) {
    const reach = Math.min(room, (Math.min(frame.width, frame.height) * share) / 2);
    const box = clipped(grown({ ...at, width: 0, height: 0 }, reach), frame);
    const template = crop(frame, box);
    // The matcher refuses a template of one shade.
    const all = await image(template, { scale: "any" })
      .all()
      .find(frame, eyes)
      .catch(() => []);
    if (!isMiss(all) && all.length === 1 && contains(grown(box, 2), centreOf(all[0].box))) return template;
  }
  return undefined;
}

/** For a tap on a blank place, such as a text field. */
async function offsetFromLabel(namer: Namer, at: Point): Promise<LocatorData | undefined> {
  for (const line of namer.anchors.sort(nearestTo(at)).slice(0, MOST_ANCHORS)) {
    const name = await namer.uniqueName(line);
    const along = (axis: "x" | "y"): number =>
      Math.round(((at[axis] - centreOf(line.box)[axis]) / line.box.height) * 10) / 10;
    if (name) return { ...name, offset: { x: along("x"), y: along("y") } };
  }
  return undefined;
}

/** The sturdiest locator that finds only what was tapped: its text, its text by a neighbour, or a picture of it. */
export async function chooseLocator(frame: Frame, at: Point, eyes: Eyes): Promise<Choice> {
  const elements = await elementsOf(frame, eyes);
  const namer = new Namer(frame, elements, eyes);
  const [tapped] = elements
    .filter(({ kind, box }) => contains(kind === "button" ? box : grown(box, box.height / 2), at))
    .sort(nearestTo(at));
  const named = tapped && (await namer.locatorFor(tapped));
  if (named?.text !== undefined && named.nth === undefined) return { data: named, isGreyed: tapped.greyed };
  const template = await templateAt(frame, at, eyes);
  if (template) return { template };
  const data = named ?? (await offsetFromLabel(namer, at));
  if (data) return { data, isGreyed: tapped?.greyed };
  throw new BotError(
    "no-locator",
    "The tap was made but not recorded, since nothing there could be found again. Tap a label or an icon.",
  );
}
