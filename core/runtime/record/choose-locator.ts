import { BotError } from "../../base/errors.ts";
import { crop, type Frame } from "../../base/frame.ts";
import { centreOf, clipped, contains, distance, grown, type Point, type Rect } from "../../base/geometry.ts";
import type { Eyes } from "../../recognition/eyes.ts";
import type { TextLine } from "../../recognition/text/ocr.ts";
import { image } from "../../screen/image.ts";
import { isMiss, type Locator } from "../../screen/locator.ts";
import type { Placed } from "../../screen/placed.ts";
import { RELATIONS } from "../../screen/relations.ts";
import { text } from "../../screen/text.ts";
import { numbersIn } from "../../vision/text/numbers.ts";
import type { LocatorData } from "../profile/locator-schema.ts";

/** A locator as a profile writes it, or a picture that is still to be given a file. */
export type Choice = { data: LocatorData } | { template: Frame };

const NEIGHBOURS = ["sameRowAs", "below", "above"] as const;
const MOST_ANCHORS = 6;
const LEAST_CONFIDENCE = 0.8;
/** In shares of the screen's shorter side. */
const TEMPLATE_SIDES = [0.08, 0.13, 0.2];

const hasWords = ({ text: words, confidence, dimmed }: TextLine): boolean =>
  !dimmed && confidence >= LEAST_CONFIDENCE && /\p{L}{2}|\p{sc=Han}/u.test(words);

/** Numbers change from day to day, so the wording with `#` for each comes first. */
function wordingsOf(line: TextLine): string[] {
  const words = line.text.replace(/^[^\p{L}\p{N}]+/u, "").trim();
  let general = words;
  for (const number of numbersIn(words)) general = general.replace(number.text, "#");
  return [...new Set([general, words])];
}

/** The choice of a locator for one tap on one frame. */
class Chooser {
  constructor(
    private readonly frame: Frame,
    private readonly at: Point,
    private readonly eyes: Eyes,
  ) {}

  async byText(lines: TextLine[]): Promise<LocatorData | undefined> {
    const own = lines
      .filter(({ box, plate }) => contains(plate ?? grown(box, box.height / 2), this.at))
      .sort((a, b) => distance(centreOf(a.box), this.at) - distance(centreOf(b.box), this.at))[0];
    if (!own) return undefined;
    const wording = await this.#uniqueWording(own);
    if (wording) return { text: wording };
    const [general] = wordingsOf(own);
    for (const name of NEIGHBOURS) {
      const near = (line: TextLine): number => RELATIONS[name].distance(own.box, line.box) ?? Number.POSITIVE_INFINITY;
      const anchors = lines
        .filter((line) => line !== own && Number.isFinite(near(line)))
        .sort((a, b) => near(a) - near(b));
      for (const anchor of anchors.slice(0, MOST_ANCHORS)) {
        const beside = await this.#uniqueWording(anchor);
        if (beside && (await this.#finds(text(general)[name](text(beside)), own.box)))
          return { text: general, [name]: { text: beside } };
      }
    }
    return undefined;
  }

  async byTemplate(): Promise<Frame | undefined> {
    const { frame, at } = this;
    const room = Math.min(at.x, at.y, frame.width - at.x, frame.height - at.y);
    for (const share of TEMPLATE_SIDES) {
      const box = clipped(
        grown({ ...at, width: 0, height: 0 }, Math.min(room, (Math.min(frame.width, frame.height) * share) / 2)),
        frame,
      );
      const template = crop(frame, box);
      // The matcher refuses a template of one shade.
      if (await this.#isOnly(image(template, { scale: "any" }), box).catch(() => false)) return template;
    }
    return undefined;
  }

  /** For a tap on a blank place, such as a text field. */
  async byOffset(lines: TextLine[]): Promise<LocatorData | undefined> {
    const nearest = lines.toSorted((a, b) => distance(centreOf(a.box), this.at) - distance(centreOf(b.box), this.at));
    for (const line of nearest.slice(0, MOST_ANCHORS)) {
      const wording = await this.#uniqueWording(line);
      const along = (axis: "x" | "y"): number =>
        Math.round(((this.at[axis] - centreOf(line.box)[axis]) / line.box.height) * 10) / 10;
      if (wording) return { text: wording, offset: { x: along("x"), y: along("y") } };
    }
    return undefined;
  }

  async #uniqueWording(line: TextLine): Promise<string | undefined> {
    for (const wording of wordingsOf(line)) if (await this.#isOnly(text(wording), line.box)) return wording;
    return undefined;
  }

  async #isOnly(locator: Placed<{ box: Rect }>, box: Rect): Promise<boolean> {
    const all = await locator.all().find(this.frame, this.eyes);
    return !isMiss(all) && all.length === 1 && contains(grown(box, 2), centreOf(all[0].box));
  }

  async #finds(locator: Locator<{ box: Rect }>, box: Rect): Promise<boolean> {
    const found = await locator.find(this.frame, this.eyes);
    return !isMiss(found) && contains(grown(box, 2), centreOf(found.box));
  }
}

/** The sturdiest locator that finds only what was tapped: its text, its text by a neighbour, or a picture of it. */
export async function chooseLocator(frame: Frame, at: Point, eyes: Eyes): Promise<Choice> {
  const chooser = new Chooser(frame, at, eyes);
  const lines = (await eyes.ocr.read(frame)).filter(hasWords);
  const byText = await chooser.byText(lines);
  if (byText) return { data: byText };
  const template = await chooser.byTemplate();
  if (template) return { template };
  const byOffset = await chooser.byOffset(lines);
  if (byOffset) return { data: byOffset };
  throw new BotError(
    "no-locator",
    "The tap was made but not recorded, since nothing there could be found again. Tap a label or an icon.",
  );
}
