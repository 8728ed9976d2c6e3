// Whether a gesture had an effect of its own, where nothing says what to expect.

import type { Frame } from "../base/frame.ts";
import { centreOf, contains, gapBetween, grown, overlapArea, type Rect, union } from "../base/geometry.ts";
import { isGreyed } from "../layout/greyed.ts";
import { isCoveredSince, isShadedSince } from "../layout/layers.ts";
import { allPanels, panelsOf } from "../layout/panels.ts";
import type { Eyes } from "../recognition/eyes.ts";
import { changedBounds, hasChanged } from "../vision/changes.ts";
import { printOf } from "../vision/text/print.ts";
import { isMiss, type Locator, type Miss, miss } from "./locator.ts";
import type { Seeing } from "./run-context.ts";

/** What a gesture is seen to have done. */
export interface Effect {
  /** All that shows is a dialog over the screen. The gesture may have opened it, or it may have taken the gesture. */
  isDialog?: boolean;
  /** Much of the screen changed. */
  isLarge?: boolean;
  /** The small changes that have lasted. */
  places?: Rect[];
}

/** What the same gesture did when it was recorded. */
export interface RecordedEffect {
  isLarge: boolean;
  /** Where its nearest small change would be now, if that moves with the target. */
  place?: Rect;
  /** Where that change was then, as for a counter above a list. */
  fixedPlace?: Rect;
}

/** What is known of a gesture before it is made. */
export interface Watch {
  /** The parts that were not changing by themselves. */
  watched?: Rect[];
  target?: Rect;
  /** It must show as well. */
  expected?: Locator;
  recorded?: RecordedEffect;
}

const PARTS_A_SIDE = 16;
/** Most counters and idle animations show themselves in this time. */
const WATCH_MS = 400;
/**
 * How long a change must last, and rest, to count: a new screen or a change of the target itself, one in the target's
 * row, and a small one elsewhere. A counter that ticks never rests, and a tooltip or a toast goes.
 */
const REST_MS = { plain: 250, near: 1300, far: 3000, longest: 6000 };
const NEW_SCREEN_SHARE = 0.08;
/** Well above that, so that it is still a new screen with fewer rows or in a larger window. */
const LARGE_SHARE = 0.25;

function partsOf({ width, height }: Frame): Rect[] {
  const size = { width: width / PARTS_A_SIDE, height: height / PARTS_A_SIDE };
  return Array.from({ length: PARTS_A_SIDE ** 2 }, (_, i) => ({
    x: (i % PARTS_A_SIDE) * size.width,
    y: Math.floor(i / PARTS_A_SIDE) * size.height,
    ...size,
  }));
}

/** Watches a screen for a moment, and gives the parts of it that are not changing by themselves. */
export async function stillParts({ screen, clock, history }: Seeing): Promise<Rect[]> {
  const earlier = await screen.capture("recent");
  const since = history.latest?.time ?? clock.now();
  await clock.sleep(Math.max(0, since + WATCH_MS - clock.now()));
  const later = await screen.capture("single");
  // Another screen says nothing of what ticks on it.
  if (isShadedSince(earlier, later) || isShadedSince(later, earlier)) return partsOf(later);
  const still = partsOf(later).filter(
    (part) => !hasChanged(earlier, later, "faint", grown(part, part.width / 4, part.height / 4)),
  );
  // On a screen that is all in motion, any change must do.
  return still.length ? still : partsOf(later);
}

/** A greyed button may light up by itself. */
function wasGreyedButton(before: Frame, change: Rect): boolean {
  return allPanels(panelsOf(before)).some(({ kind, box, marks }) => {
    if (kind !== "button") return false;
    const label = marks.reduce(union);
    const isWithin = contains(grown(box, 4), change);
    return isWithin && change.width < box.width + 8 && isGreyed(before, { box: label, ...printOf(before, label) });
  });
}

/** One gesture's effect, as it unfolds. It depends on the frames before, so it serves one wait only. */
export class OwnEffect implements Locator<Effect> {
  static readonly LONGEST_REST_MS = REST_MS.longest + REST_MS.plain;
  readonly description = "a change on screen";
  /** Each part that differs from before: when it first did, and when it last changed. */
  readonly #changes = new Map<Rect, { onset: number; restsSince: number }>();
  readonly #watched: Rect[];
  readonly #target: Rect | undefined;
  readonly #expected: Locator | undefined;
  readonly #recorded: RecordedEffect | undefined;
  #last: Frame;

  constructor(
    private readonly run: Seeing,
    private readonly before: Frame,
    { watched = partsOf(before), target, expected, recorded }: Watch = {},
  ) {
    this.#last = before;
    this.#watched = watched;
    this.#target = target;
    this.#expected = expected;
    this.#recorded = recorded;
  }

  /** Something has changed that may yet prove to be the effect. */
  get isPending(): boolean {
    const now = this.run.clock.now();
    return [...this.#changes.values()].some(({ onset }) => now - onset <= OwnEffect.LONGEST_REST_MS);
  }

  async find(frame: Frame, eyes: Eyes): Promise<Effect | Miss> {
    const change = this.#changeOn(frame);
    const expected = isMiss(change) ? undefined : await this.#expected?.find(frame, eyes);
    return isMiss(expected) ? expected : change;
  }

  #changeOn(frame: Frame): Effect | Miss {
    const now = this.run.clock.now();
    this.#follow(frame, now);
    const changes = [...this.#changes];
    if (!changes.length) return miss("nothing changed");
    const lastedMs = now - Math.min(...changes.map(([, { onset }]) => onset));
    const isLarge = changes.length >= LARGE_SHARE * PARTS_A_SIDE ** 2;
    if (this.#isNewScreen || this.#hasTargetChanged(frame) || this.#isAsRecorded(frame))
      return lastedMs >= REST_MS.plain
        ? { isDialog: isCoveredSince(this.before, frame, this.#target), isLarge }
        : miss("the change did not last");
    if (this.#recorded?.isLarge) return miss("little changed, where much did when it was recorded");
    const rested = changes.filter(([part, { onset, restsSince }]) => now - restsSince >= this.#restNeeded(part, onset));
    if (!rested.length) return miss("only something that changes by itself did");
    if (!rested.some(([part]) => this.#mayBeOwn(part)))
      return miss("nothing changed where it did when it was recorded");
    const bounds = changedBounds(this.before, frame, rested.map(([part]) => part).reduce(union));
    if (bounds && wasGreyedButton(this.before, bounds)) return miss("only another button lit up");
    return { places: rested.flatMap(([part]) => changedBounds(this.before, frame, part) ?? []) };
  }

  #isAsRecorded(frame: Frame): boolean {
    const place = this.#recorded?.place;
    const wasStill = place && this.#watched.some((part) => contains(part, centreOf(place)));
    return Boolean(wasStill) && hasChanged(this.before, frame, "large", place);
  }

  /** A screen with one counter that ticks may have a slower one too, so there a change must be where it was recorded. */
  #mayBeOwn(part: Rect): boolean {
    const { place, fixedPlace } = this.#recorded ?? {};
    if (!place || this.#watched.length === PARTS_A_SIDE ** 2) return true;
    const nearby = grown(part, part.width / 2, part.height / 2);
    return [place, fixedPlace, this.#target].some((box) => box && overlapArea(nearby, box) > 0);
  }

  #follow(frame: Frame, now: number): void {
    if (frame === this.#last) return;
    for (const part of this.#watched) {
      const known = this.#changes.get(part);
      if (!hasChanged(this.before, frame, "faint", part)) this.#changes.delete(part);
      else if (!known) this.#changes.set(part, { onset: now, restsSince: now });
      else if (hasChanged(this.#last, frame, "faint", part)) known.restsSince = now;
    }
    // A counter's next digit may lie in the next part.
    const all = [...this.#changes];
    for (const [part, change] of all)
      for (const [other, { restsSince }] of all)
        if (restsSince === now && !gapBetween(grown(part, 1), other, "x") && part.y === other.y)
          change.restsSince = now;
    this.#last = frame;
  }

  get #isNewScreen(): boolean {
    return this.#changes.size >= NEW_SCREEN_SHARE * PARTS_A_SIDE ** 2;
  }

  #hasTargetChanged(frame: Frame): boolean {
    const [target, watched] = [this.#target, this.#watched];
    const wasStill = target && watched.some((part) => contains(part, centreOf(target)));
    return Boolean(wasStill) && hasChanged(this.before, frame, "large", target);
  }

  /** The later a change comes, the likelier it is a slow counter's. */
  #restNeeded(part: Rect, onset: number): number {
    const isNear = !this.#target || gapBetween(part, this.#target, "y") === 0;
    const delayMs = onset - this.run.history.gesturedAt;
    return Math.max(isNear ? REST_MS.near : REST_MS.far, Math.min(2 * delayMs, REST_MS.longest));
  }
}
