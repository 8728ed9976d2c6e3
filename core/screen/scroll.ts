import { BotError } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import { centreOf, clamp, contains, grown, type Point, type Rect } from "../base/geometry.ts";
import type { Gesture } from "../base/gestures.ts";
import { isShadedSince } from "../layout/layers.ts";
import { hasShifted, scrollablesAround, scrollablesOf } from "../layout/lists.ts";
import { changedBounds, changedShare, hasChanged } from "../vision/changes.ts";
import { currentInterrupts, type Interrupts } from "./interrupts.ts";
import { isMiss, type Locator, locator, type Miss, miss } from "./locator.ts";
import type { Match } from "./match.ts";
import { DEFAULT_TIMEOUT_MS } from "./observer.ts";
import { inPixels } from "./region.ts";
import type { Seeing } from "./run-context.ts";
import { stillFrame } from "./stillness.ts";

/** Where and how a list is scrolled. */
export interface ScrollOptions {
  /** The list, in shares of the screen. Default: each list on screen in turn. */
  region?: Rect;
  /** In place of `region`: something on the list, or its heading. */
  in?: Locator<{ box: Rect }>;
  /** Where the hidden part lies. Default "down". */
  direction?: "down" | "up" | "left" | "right";
  /** Default: the wheel where there is one and it moves the list, or else a finger. */
  by?: "wheel" | "finger";
  /** How long the list may take to load more at its end. Default 10,000. */
  timeoutMs?: number;
}

/** Of the list's length, so that whatever is half as long as the list shows whole at some step. */
const STEP_SHARE = 0.45;
/** The most that a notch of the wheel usually moves. */
const PIXELS_A_NOTCH = 120;
const MOST_NOTCHES = 5;
const SLIDES = 4;
const SLIDE_MS = 30;
/** A finger that rests for this long before it lifts leaves no speed to fling with. */
const REST_BEFORE_LIFT_MS = 200;
const SETTLING = { stillMs: 250, timeoutMs: 1500 };
/** One scroll may be lost. */
const TRIES_AT_END = 2;
/** A list's rows may be too alike to be followed, but one that so often changes without shifting only ticks. */
const MOST_CHANGES_IN_PLACE = 8;
const MOST_SCROLLS = 200;
const AXES = { down: ["y", 1], up: ["y", -1], right: ["x", 1], left: ["x", -1] } as const;

type Means = NonNullable<ScrollOptions["by"]>;

/** One search of a screen's lists for a goal. */
class ScrollSearch<T extends object> {
  #scrolls = 0;
  #hasMoved = false;
  #lastMiss: Miss = miss("not on screen");
  readonly #axis: "x" | "y";
  readonly #sign: number;

  constructor(
    private readonly run: Seeing,
    private readonly goal: Locator<T>,
    private readonly options: ScrollOptions,
    private readonly interrupt: Interrupts,
    private frame: Frame,
  ) {
    [this.#axis, this.#sign] = AXES[options.direction ?? "down"];
  }

  async find(): Promise<Match<T>> {
    const { by, direction = "down" } = this.options;
    const showing = await this.#look();
    if (showing) return showing;
    const lists = await this.#lists();
    const usual: Means[] = this.run.input.hasMouse ? ["wheel", "finger"] : ["finger"];
    // A drag could be taken for a tap, so it is tried only if the wheel moves nothing anywhere.
    for (const means of by ? [by] : usual) {
      for (const list of lists) {
        const found = await this.#searchList(list, means);
        if (found) return found;
      }
      if (this.#hasMoved) break;
    }
    const atRest = this.#hasMoved ? "to the end of the list" : "and nothing moved";
    const end = this.#scrolls < MOST_SCROLLS ? atRest : `${this.#scrolls} times`;
    throw new BotError(
      "end-of-list",
      `Scrolled ${direction} ${end}, without finding ${this.goal.description}: ${this.#lastMiss.why}.`,
    );
  }

  async #lists(): Promise<Rect[]> {
    const { region, in: member } = this.options;
    if (region) return [inPixels(region, this.frame)];
    if (!member) return scrollablesOf(this.frame, this.#axis);
    const found = await this.run.screen.poll(member, {
      timeoutMs: this.options.timeoutMs,
      from: this.frame,
      interrupt: this.interrupt,
    });
    if (isMiss(found))
      throw new BotError("timeout", `Waited for ${member.description}, on the list to scroll: ${found.why}.`);
    this.frame = found.frame;
    return scrollablesAround(found.frame, found.box, this.#axis);
  }

  async #look(): Promise<Match<T> | undefined> {
    const { screen, history } = this.run;
    const found = await screen.poll(this.goal, { timeoutMs: 0, from: this.frame, interrupt: this.interrupt });
    const readOn = history.latest?.frame ?? this.frame;
    // Reading takes time, and a drag must not land on something that has come since.
    this.frame = isMiss(found) ? await screen.capture("single") : readOn;
    if (isShadedSince(readOn, this.frame)) return this.#look();
    if (!isMiss(found)) return found;
    this.#lastMiss = found;
    return undefined;
  }

  async #searchList(guess: Rect, means: Means): Promise<Match<T> | undefined> {
    let list = guess;
    let loadsUntil: number | undefined;
    let changesInPlace = 0;
    for (let idleTries = 0; this.#scrolls < MOST_SCROLLS; this.#scrolls++) {
      if (idleTries >= TRIES_AT_END && !(loadsUntil && (await this.#loadsMore(list, loadsUntil)))) return undefined;
      const loaded = idleTries >= TRIES_AT_END ? await this.#look() : undefined;
      if (loaded) return loaded;
      const before = this.frame;
      await this.#scrollOnce(list, means);
      const hasMoved = await this.#settle(list, before);
      if (hasMoved) changesInPlace = hasShifted(before, this.frame, list, this.#axis) ? 0 : changesInPlace + 1;
      const found = hasMoved || hasChanged(before, this.frame, "clear") ? await this.#look() : undefined;
      if (found) return found;
      if (changesInPlace >= MOST_CHANGES_IN_PLACE) return undefined;
      idleTries = hasMoved ? 0 : idleTries + 1;
      if (hasMoved) {
        this.#hasMoved = true;
        loadsUntil = this.run.clock.now() + (this.options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
        if (list === guess && !this.options.region) list = this.#asItMoved(guess, before);
      }
    }
    return undefined;
  }

  /** What moved shows how long the list really is. */
  #asItMoved(guess: Rect, before: Frame): Rect {
    const { width, height } = before;
    const length = this.#axis === "y" ? "height" : "width";
    const lane = this.#axis === "y" ? { ...guess, y: 0, height } : { ...guess, x: 0, width };
    const moved = changedBounds(before, this.frame, lane);
    const isShorter = moved && moved[length] < 0.6 * guess[length] && contains(grown(moved, 10), centreOf(guess));
    return isShorter ? moved : { ...guess };
  }

  async #loadsMore(list: Rect, deadline: number): Promise<boolean> {
    const { screen, clock } = this.run;
    const atEnd = this.frame;
    const more = locator("more rows", (frame) => (hasChanged(atEnd, frame, "slight", list) ? {} : undefined));
    const found = clock.now() < deadline ? await screen.poll(more, { timeoutMs: deadline - clock.now() }) : miss("");
    if (!isMiss(found)) this.frame = found.frame;
    return !isMiss(found);
  }

  /** Waits for the list to rest. Gives whether it changed by more than it does by itself, as a timer does. */
  async #settle(list: Rect, before: Frame): Promise<boolean> {
    const { screen, clock } = this.run;
    const still = await stillFrame(this.run, { region: list, ...SETTLING });
    const earlier = still ?? (await screen.capture("settled"));
    if (!still) await clock.sleep(SETTLING.stillMs);
    this.frame = still ?? (await screen.capture("settled"));
    const restlessness = changedShare(earlier, this.frame, list);
    return hasChanged(before, this.frame, "slight", list) && changedShare(before, this.frame, list) > 2 * restlessness;
  }

  async #scrollOnce(list: Rect, means: Means): Promise<void> {
    const { input, clock, lifetime } = this.run;
    const make = (gesture: Gesture): Promise<void> => input.perform([gesture], this.frame, lifetime.signal);
    const [axis, sign, centre] = [this.#axis, this.#sign, centreOf(list)];
    const length = (axis === "y" ? list.height : list.width) * STEP_SHARE;
    if (means === "wheel") {
      const notches = length / PIXELS_A_NOTCH;
      const steps = sign * (notches < 1 ? Math.round(notches * 10) / 10 : clamp(Math.floor(notches), 1, MOST_NOTCHES));
      return make({ kind: "scroll", at: centre, steps, ...(axis === "x" && { sideways: true }) });
    }
    const at = (share: number): Point => ({ ...centre, [axis]: centre[axis] + sign * length * (0.5 - share) });
    await make({ kind: "touch", at: at(0) });
    for (let slide = 1; slide <= SLIDES; slide++) {
      await clock.sleep(SLIDE_MS);
      await make({ kind: "slide", at: at(slide / SLIDES) });
    }
    await clock.sleep(REST_BEFORE_LIFT_MS);
    await make({ kind: "lift", at: at(1) });
  }
}

export async function scrollUntil<T extends object>(
  run: Seeing,
  goal: Locator<T>,
  options: ScrollOptions,
  interrupts: Interrupts = currentInterrupts(),
): Promise<Match<T>> {
  return new ScrollSearch(run, goal, options, interrupts, await run.screen.capture("settled")).find();
}
