// Says what was tapped in two ways: a locator that a person can read and edit, and the evidence for a replay.
import { BotError } from "../base/errors.ts";
import { crop, type Frame, sameSize } from "../base/frame.ts";
import {
  areaOf,
  centreOf,
  clipped,
  contains,
  gapBetween,
  grown,
  inReadingOrder,
  type Point,
  type Rect,
} from "../base/geometry.ts";
import { groupOf } from "../layout/belonging.ts";
import { buttonUnder, isGreyed } from "../layout/greyed.ts";
import type { LocatorData } from "../profile/locator-schema.ts";
import { placeAmong, uniqueWording } from "../profile/naming.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { TextLine } from "../recognition/text/ocr.ts";
import { templateBoxOf } from "../screen/evidence/cues.ts";
import type { Evidence, Thing } from "../screen/evidence/format.ts";
import { isSighting, PlaceFinder, type Sighted, steadyPartOf } from "../screen/evidence/places.ts";
import { type Neighbour, neighboursInColumn, neighboursInRow } from "../screen/neighbours.ts";
import { distanceOn } from "../screen/relations.ts";
import { changedBounds, hasChanged } from "../vision/changes.ts";
import { colourDistance } from "../vision/colour.ts";
import { exactWording, generalWording, isLegible } from "../vision/text/steady-words.ts";
import { isNameLine, type Tapped, thingAt, writingAround, writingIn } from "./tapped-thing.ts";

/** The screen that the person saw, and the one that came of their gesture. */
export interface Screens {
  before: Frame;
  after: Frame;
}

export interface Description {
  locator: LocatorData;
  /** What a list is scrolled to: the name of its row, which stays when the button has gone. */
  goal: LocatorData;
  evidence: Omit<Evidence, "version" | "locator" | "effect">;
  isGreyed: boolean;
}

/** A thing, with the line that it is written in, and the others of its name or look. */
interface Subject {
  thing: Thing;
  line?: TextLine;
  others: Sighted[];
}

const MOST_NEIGHBOURS = 5;
/** In the larger one's heights: how near a label is to the only button or icon of its kind, if it is about it. */
const NEAR = { row: 4, column: 1.5 };
const TITLE_REACH_SHARE = 0.25;
/** A counter or a badge takes up less of its picture than this. */
const LARGEST_COUNTER_SHARE = 0.35;
const SAME_PAPER = 40;
const SURE = 0.9;
/** In heights of a label. Further from its middle, a tap may be on one of several controls that were read as one. */
const OFF_CENTRE = 2.5;

class Describer {
  readonly #frame: Frame;

  constructor(
    private readonly screens: Screens,
    private readonly eyes: Eyes,
    private readonly saveTemplate: (template: Frame) => Promise<string>,
  ) {
    this.#frame = screens.before;
  }

  async describe(at: Point, tapped: Tapped): Promise<Description> {
    const target = await this.#bestOf(tapped);
    const { thing, line, others } = target;
    const isRepeated = others.some((other) => this.#isOfOneKind(target, other));
    const isNamed = line !== undefined && isNameLine(line);
    const tie = isNamed && !others.length ? undefined : await this.#neighbourOf(target, others.length > 0);
    const changing = thing.kind === "picture" ? this.#counterOn(thing.box) : undefined;
    const neighbour = tie && (await this.#locatorOf(tie.subject.thing));
    const point = tapped.isWhole ? centreOf(thing.box) : at;
    const locator = {
      ...(await this.#locatorOf(thing, changing)),
      ...(tie && { [tie.relation]: neighbour }),
      ...this.#placeAmongOthers(target, tie),
      ...offsetOf(line && thing.text ? line.box : this.#templateBoxOf(thing), point),
    };
    // A name that is only repeated in another style, as a heading repeats its tab, needs no neighbour to stay.
    const anchor = tie && (isRepeated || !isNamed) ? tie : undefined;
    const axis = anchor?.relation === "sameRowAs" ? "x" : "y";
    const rivals = others.map(({ centre }) =>
      grown({ ...centre, width: 0, height: 0 }, thing.box.width / 2, thing.box.height / 2),
    );
    return {
      locator,
      goal: anchor && neighbour ? neighbour : locator,
      evidence: { at: point, target: thing, anchor: anchor && { ...anchor.subject.thing, axis }, rivals, changing },
      isGreyed: line !== undefined && isGreyed(this.#frame, line),
    };
  }

  /** The first way to take it that nothing else on the screen shares, or else the first. */
  async #bestOf(tapped: Tapped): Promise<Subject> {
    const subjects: Subject[] = [];
    for (const way of "lines" in tapped ? tapped.lines.slice(0, 3) : tapped.boxes.slice(0, 2)) {
      if (subjects.length && "text" in way && !isNameLine(way)) break;
      const subject = await ("text" in way ? this.#ofLine(way) : this.#withOthers({ kind: "picture", box: way }));
      if (!subject.others.length) return subject;
      subjects.push(subject);
      // A larger patch would take in the neighbours, which change.
      if (!("text" in way) && (await this.#neighbourOf(subject, true))) break;
    }
    return subjects[0];
  }

  async #ofLine(line: TextLine): Promise<Subject> {
    const wordingOf = (await this.#hasCounted(line)) ? generalWording : exactWording;
    // A search may use the quick reader, whose reading can differ.
    const quick = !line.unread ? await this.eyes.ocr.read(this.#frame, line.box, { isEnough: () => true }) : [];
    const readings = [...quick.filter(({ box }) => Math.abs(box.width - line.box.width) < line.box.height), line];
    for (const text of new Set(readings.filter(isLegible).map((reading) => wordingOf(reading.text))))
      if (text && (await placeAmong({ text }, line.box, this.#frame, this.eyes)).nth >= 0)
        return this.#ofWriting(line, text, text.includes("#"));
    return this.#ofWriting(line, undefined, wordingOf(line.text).includes("#"));
  }

  async #ofWriting(line: TextLine, text: string | undefined, hasChangingNumber: boolean): Promise<Subject> {
    const box = steadyPartOf(this.#frame, line, hasChangingNumber);
    const isUnsure = (text !== undefined && !/\d/.test(text) && line.confidence < SURE) || undefined;
    return { ...(await this.#withOthers({ kind: "writing", box, text, isUnsure })), line };
  }

  async #withOthers(thing: Thing): Promise<Subject> {
    const original = { ...thing, frame: this.#frame };
    const places = await new PlaceFinder(original, this.#frame, this.eyes).places("by its name");
    const others = places.filter((place) => isSighting(original, place) && !contains(thing.box, place.centre));
    return { thing, others };
  }

  /** Whether the gesture changed a number in the line, which is then a count or a price. */
  async #hasCounted({ text, box }: TextLine): Promise<boolean> {
    const { before, after } = this.screens;
    if (!/\d/.test(text) || !sameSize(before, after) || !hasChanged(before, after, "faint", box)) return false;
    const lines = await this.eyes.ocr.read(after, grown(box, box.height, box.height * 0.3));
    const digitsOf = (words: string): string => words.replace(/\D/g, "");
    return lines.some(
      (now) => generalWording(now.text) === generalWording(text) && digitsOf(now.text) !== digitsOf(text),
    );
  }

  #counterOn(box: Rect): Rect | undefined {
    const { before, after } = this.screens;
    const changed = sameSize(before, after) ? changedBounds(before, after, box) : undefined;
    return changed && areaOf(changed) < LARGEST_COUNTER_SHARE * areaOf(box) ? changed : undefined;
  }

  /** Whether another of its name is the same control again, as in the next row. */
  #isOfOneKind({ line }: Subject, other: Sighted): boolean {
    if (!line || !other.line) return true;
    const [isButton, isOtherButton] = [line, other.line].map((one) => buttonUnder(this.#frame, one) !== undefined);
    const isAlike = isButton || colourDistance(line.paper, other.line.paper) < SAME_PAPER;
    return isButton === isOtherButton && isAlike && Math.abs(other.scale - 1) < 0.15;
  }

  /** The name of its row, or else its title or caption. Where it has no twin, only one that is plainly its own. */
  async #neighbourOf(target: Subject, hasTwins: boolean): Promise<(Neighbour & { subject: Subject }) | undefined> {
    const frame = this.#frame;
    const { box } = target.line ?? target.thing;
    const isItsOwn = ({ relation, line }: Neighbour): boolean => {
      const [card, size] = [groupOf(frame, box), Math.max(box.height, line.box.height)];
      const isOnItsCard = card.kind !== "screen" && card === groupOf(frame, line.box) && card.box.height < 12 * size;
      const isInRow = relation === "sameRowAs";
      const isNear = gapBetween(box, line.box, isInRow ? "x" : "y") < NEAR[isInRow ? "row" : "column"] * size;
      // A word such as "Buy" is about whatever its row is.
      const isPeerOrNoise =
        target.thing.text !== undefined && (buttonUnder(frame, line) !== undefined || !isLegible(line));
      return !isPeerOrNoise && (isOnItsCard || isNear || (isInRow && target.line !== undefined));
    };
    const searches = [
      async () => neighboursInRow(frame, box, await writingAround(frame, this.eyes, box)),
      async () => {
        const top = box.y - TITLE_REACH_SHARE * frame.height;
        return neighboursInColumn(frame, box, await writingIn(frame, this.eyes, top, box.y + 2.5 * box.height));
      },
    ];
    for (const search of searches) {
      const neighbours = (await search()).filter(({ line }) => isNameLine(line) && !contains(box, centreOf(line.box)));
      for (const neighbour of neighbours.filter((one) => hasTwins || isItsOwn(one)).slice(0, MOST_NEIGHBOURS)) {
        const subject = await this.#asAnchor(neighbour, target);
        if (subject) return { ...neighbour, subject };
      }
    }
    return undefined;
  }

  /** Undefined if a twin of the target has such a neighbour too. */
  async #asAnchor({ relation, line }: Neighbour, target: Subject): Promise<Subject | undefined> {
    const read = isLegible(line) && ((await uniqueWording(line, this.#frame, this.eyes)) ?? generalWording(line.text));
    const wording =
      read && (await placeAmong({ text: read }, line.box, this.#frame, this.eyes)).nth >= 0 ? read : undefined;
    const subject = await this.#ofWriting(line, wording, wording?.includes("#") ?? true);
    const across = relation === "sameRowAs" ? "y" : "x";
    const [ours, size] = [centreOf(target.thing.box), Math.max(line.box.height, target.thing.box.height)];
    const standsSo = (anchor: Point, twin: Point): boolean =>
      Math.abs(twin[across] - anchor[across] - (ours[across] - centreOf(subject.thing.box)[across])) < size;
    const isShared = subject.others.some((anchor) =>
      target.others.some((twin) => standsSo(anchor.centre, twin.centre)),
    );
    return isShared ? undefined : subject;
  }

  /** The `nth` that the locator needs where it has to play without its evidence. */
  #placeAmongOthers({ thing, others }: Subject, tie?: Neighbour): Pick<LocatorData, "nth"> {
    const boxes = others
      .filter(({ line, look }) => line ?? look.verdict === "same")
      .map(({ centre }) => grown({ ...centre, width: 0, height: 0 }, thing.box.width / 2, thing.box.height / 2));
    if (tie) {
      const far = (box: Rect): number => distanceOn(this.#frame, tie.relation, box, tie.line.box);
      const nth = boxes.filter((box) => far(box) < far(thing.box)).length;
      return nth ? { nth } : {};
    }
    const nth = boxes.filter((box) => inReadingOrder({ box }, thing) < 0).length;
    return boxes.length ? { nth } : {};
  }

  #templateBoxOf({ box, kind }: Thing): Rect {
    return clipped(templateBoxOf({ box, kind }), this.#frame);
  }

  async #locatorOf(thing: Thing, changing?: Rect): Promise<LocatorData> {
    if (thing.text !== undefined) return { text: thing.text };
    const area = this.#templateBoxOf(thing);
    const template = crop(this.#frame, area);
    for (let i = 0; changing && i < areaOf(area); i++) {
      const pixel = { x: area.x + (i % area.width), y: area.y + Math.floor(i / area.width) };
      if (contains(grown(changing, 1), pixel)) template.data[4 * i + 3] = 0;
    }
    return { image: await this.saveTemplate(template), scale: "any" };
  }
}

function offsetOf(box: Rect, at: Point): Pick<LocatorData, "offset"> {
  const [x, y] = (["x", "y"] as const).map(
    // YAML keeps -0 and JSON does not, which would make the evidence seem to be about another locator.
    (axis) => Math.round(((at[axis] - centreOf(box)[axis]) / box.height) * 10) / 10 || 0,
  );
  return contains(grown(box, box.height / 4), at) && Math.abs(x) < OFF_CENTRE ? {} : { offset: { x, y } };
}

/** `saveTemplate` gives the path that a locator names a picture by. */
export async function describeTap(
  screens: Screens,
  at: Point,
  eyes: Eyes,
  saveTemplate: (template: Frame) => Promise<string>,
): Promise<Description> {
  const tapped = await thingAt(screens.before, at, eyes);
  if (tapped) return new Describer(screens, eyes, saveTemplate).describe(at, tapped);
  throw new BotError(
    "no-locator",
    "The gesture was made but not recorded, since nothing there could be found again. Aim at a label or an icon.",
  );
}
