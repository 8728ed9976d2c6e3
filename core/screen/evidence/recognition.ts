// Finds a recorded thing where its cues agree and no rival is close.
import { crop, type Frame } from "../../base/frame.ts";
import { centreOf, clipped, contains, distance, grown, type Point, type Rect, union } from "../../base/geometry.ts";
import { buttonUnder, isGreyed } from "../../layout/greyed.ts";
import type { Eyes } from "../../recognition/eyes.ts";
import { hasChanged } from "../../vision/changes.ts";
import { printOf } from "../../vision/text/print.ts";
import type { RecordedEffect } from "../effect.ts";
import { isMiss, type Locator, locator, type Miss, miss, Undecided } from "../locator.ts";
import { DIMMED } from "../text.ts";
import { boxAt, lookAt, nearnessOf, type Original, type Place, surroundingsAt, unitOf } from "./cues.ts";
import type { Anchor, Evidence } from "./format.ts";
import { isSighting, noteScale, PlaceFinder, SEARCHES, type Search, type Sighted } from "./places.ts";

/** Its box is centred on the point to tap. */
export interface RecordedMatch {
  box: Rect;
  text?: string;
  greyed?: boolean;
  recordedEffect?: RecordedEffect;
  /** Spares the guard from reading again what it passed when the tap was recorded. */
  isAsRecorded?(box: Rect): boolean;
}

interface Candidate extends Sighted {
  surroundings: number;
  nearness: number;
  isCovered: boolean;
  /** All the cues together, from 0 to 1. */
  score: number;
}

const WEIGHTS = { look: 0.3, surroundings: 0.45, nearness: 0.25 };
/** The best must lead the next by this much. */
const LEAD = 0.07;
/** With surroundings this alike, a quicker search is not followed by a fuller one. */
const FAMILIAR = { "where it was": 0.8, "at one size": 0.5, "by its name": 0.5, everywhere: 0 };
/** A name or a look alone may be on another screen. One of these must support it. */
const SUPPORT = { surroundings: 0.3, nearness: { writing: 0.45, picture: 0.8 } };
/** How far from its recorded place beside its anchor a thing may be: in heights across, and as a share of the way along. */
const DRIFT = { across: 0.6, along: 0.55 };

const at = ({ x, y }: Point): string => `${Math.round(x)},${Math.round(y)}`;

class Recognition {
  readonly #target: Original;
  readonly #anchor: (Original & Anchor) | undefined;
  /** The best that a thing known to be another one scores. */
  readonly #bestRival: number;

  constructor(
    private readonly evidence: Evidence,
    screen: Frame,
  ) {
    const { target, anchor, changing, rivals } = evidence;
    this.#target = { ...target, changing, frame: screen };
    this.#anchor = anchor && { ...anchor, frame: screen };
    const anchors = anchor && [{ centre: centreOf(anchor.box), scale: 1 }];
    const known = rivals.flatMap((box) => {
      const place = { centre: centreOf(box), scale: 1 };
      return this.#judged(screen, { ...place, look: lookAt(this.#target, screen, place) }, anchors) ?? [];
    });
    this.#bestRival = Math.max(0, ...known.map(({ score }) => score));
  }

  async find(frame: Frame, eyes: Eyes): Promise<RecordedMatch | Miss> {
    const finders = [this.#target, this.#anchor].map((thing) => thing && new PlaceFinder(thing, frame, eyes));
    let chosen: Candidate | Miss = miss("not on screen");
    for (const search of SEARCHES) {
      chosen = await this.#choose(frame, search, finders[0] as PlaceFinder, finders[1]);
      // Words that were read are not mistaken, so no look-alike is sought beside them.
      if (!isMiss(chosen) && (chosen.line || chosen.surroundings >= FAMILIAR[search])) break;
      if (isMiss(chosen) && chosen.why === DIMMED) break;
    }
    if (isMiss(chosen)) return chosen;
    if (!chosen.line) noteScale(this.#target.frame, frame, chosen.scale);
    return this.#matchAt(frame, chosen);
  }

  async #choose(
    frame: Frame,
    search: Search,
    ofTarget: PlaceFinder,
    ofAnchor?: PlaceFinder,
  ): Promise<Candidate | Miss> {
    const [target, anchor] = [this.#target, this.#anchor];
    const anchorPlaces = await ofAnchor?.places(search);
    const anchors = anchor && anchorPlaces?.filter((one) => isSighting(anchor, one));
    const [likeliest] = anchorPlaces ?? [];
    if (anchor && likeliest && !anchors?.length && surroundingsAt(anchor, frame, likeliest).isCovered)
      return miss(DIMMED);
    if (anchors && !anchors.length) return miss(`its neighbour${anchor.text ? ` "${anchor.text}"` : ""} does not show`);
    const area = anchors && clipped(anchors.map((one) => this.#zoneBeside(one)).reduce(union), frame);
    const all = (await ofTarget.places(search, area, anchors?.[0].scale))
      .flatMap((place) => this.#judged(frame, place, anchors) ?? [])
      .sort((a, b) => b.score - a.score);
    if (all[0]?.isCovered && all[0].surroundings >= SUPPORT.surroundings) return miss(DIMMED);
    const [best, next] = all.filter((place) => isSighting(target, place) && !place.isCovered);
    if (!best) return miss(anchor ? "its neighbour shows, but it is not there" : "nothing has its name or its look");
    if (next && best.score - next.score < LEAD) {
      const why = `two places are as likely, at ${at(best.centre)} and at ${at(next.centre)}. Name a neighbour, or record the step again`;
      return new Undecided(why, [boxAt(target, best), boxAt(target, next)]);
    }
    if (best.score < this.#bestRival + LEAD / 2)
      return miss(`what is like it at ${at(best.centre)} is no likelier than another that showed when it was recorded`);
    return this.#isSupported(frame, best)
      ? best
      : miss(`what is like it at ${at(best.centre)} is in another place, among other things`);
  }

  /** Undefined if it does not stand by any anchor as it did. */
  #judged(frame: Frame, place: Sighted, anchors?: Place[]): Candidate | undefined {
    const nearness = anchors
      ? Math.max(...anchors.map((anchor) => this.#nearnessBeside(anchor, place)))
      : nearnessOf(this.#target, frame, place);
    if (!nearness) return undefined;
    const { score: surroundings, isCovered } = surroundingsAt(this.#target, frame, place);
    const look = place.line ? (1 + place.look.score) / 2 : place.look.score;
    const score = WEIGHTS.look * look + WEIGHTS.surroundings * surroundings + WEIGHTS.nearness * nearness;
    return { ...place, surroundings, nearness, isCovered, score };
  }

  /** All that could hold the target, with the anchor at this place. */
  #zoneBeside(anchorPlace: Place): Rect {
    const anchor = this.#anchor as Original;
    const box = boxAt(anchor, anchorPlace, this.#target.box);
    const [across, down] = (["x", "y"] as const).map((axis) =>
      Math.abs(centreOf(box)[axis] - anchorPlace.centre[axis]),
    );
    const margin = 2 * Math.max(box.height, anchor.box.height);
    return grown(box, DRIFT.along * across + margin + box.width / 2, DRIFT.along * down + margin);
  }

  /** From 1 where it stood to 0 in another row or column. */
  #nearnessBeside(anchorPlace: Place, { centre, scale }: Place): number {
    const [target, anchor] = [this.#target, this.#anchor as Original & Anchor];
    const expected = centreOf(boxAt(anchor, { ...anchorPlace, scale }, target.box));
    const [along, across] = anchor.axis === "x" ? (["x", "y"] as const) : (["y", "x"] as const);
    const breadth = anchor.axis === "x" ? "height" : "width";
    const unit = unitOf(anchor) * scale;
    const reach = Math.abs(expected[along] - anchorPlace.centre[along]);
    const isInLine =
      Math.abs(centre[across] - expected[across]) <=
      DRIFT.across * scale * Math.max(target.box[breadth], anchor.box[breadth]);
    const isAsFar = Math.abs(centre[along] - expected[along]) <= DRIFT.along * reach;
    return isInLine && isAsFar ? 1 / (1 + distance(centre, expected) / (2 * unit)) : 0;
  }

  #isSupported(frame: Frame, { surroundings, nearness, line, look }: Candidate): boolean {
    if (this.#anchor || surroundings >= SUPPORT.surroundings) return true;
    if (!line && look.verdict !== "same") return false;
    const { frame: screen, box, kind } = this.#target;
    const isButtonStill = line && buttonUnder(frame, line) && buttonUnder(screen, { box, ...printOf(screen, box) });
    return nearness >= SUPPORT.nearness[kind] || Boolean(isButtonStill);
  }

  #matchAt(frame: Frame, place: Candidate): RecordedMatch | Miss {
    const { at: tapped, effect, passedGuard } = this.evidence;
    const target = this.#target;
    const { width, height } = target.box;
    const box = boxAt(target, place, grown({ ...tapped, width: 0, height: 0 }, width / 2, height / 2));
    if (!contains({ x: 0, y: 0, width: frame.width, height: frame.height }, centreOf(box)))
      return miss("it is partly off the screen");
    const isFamiliar = place.surroundings >= FAMILIAR["by its name"];
    const recordedEffect = effect && {
      isLarge: effect.isLarge,
      place: isFamiliar && effect.place ? boxAt(target, place, effect.place) : undefined,
      fixedPlace: effect.place,
    };
    const greyed = place.line?.greyed ?? this.#looksGreyed(frame, boxAt(target, place));
    const isAsRecorded = (now: Rect): boolean => {
      const [from, to] = [centreOf(target.box), place.centre];
      const part = clipped(now, frame);
      const then = { ...part, x: Math.round(part.x + from.x - to.x), y: Math.round(part.y + from.y - to.y) };
      return Boolean(passedGuard) && !hasChanged(crop(target.frame, then), crop(frame, part), "faint");
    };
    return {
      box,
      text: contains(target.box, tapped) ? (place.line?.text ?? target.text) : undefined,
      greyed,
      recordedEffect,
      isAsRecorded,
    };
  }

  #looksGreyed(frame: Frame, box: Rect): boolean {
    return this.#target.kind === "writing" && isGreyed(frame, { box, ...printOf(frame, box) });
  }
}

/** The thing that was tapped on `screen`, by all that the evidence says of it. */
export function recognised(description: string, evidence: Evidence, screen: Frame): Locator<RecordedMatch> {
  const recognition = new Recognition(evidence, screen);
  return locator(description, (frame, eyes) => recognition.find(frame, eyes));
}
