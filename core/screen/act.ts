// The action: wait for the target, guard it, make the gesture, and judge its effect.
import { codeOf, messageOf, StaleFrameError } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import { centreOf, grown, type Rect } from "../base/geometry.ts";
import { dragBetween, type Gesture, pointsOf } from "../base/gestures.ts";
import { isShadedSince } from "../layout/layers.ts";
import { hasChanged } from "../vision/changes.ts";
import { type Aim, awaitAim, type Waiting } from "./aim.ts";
import { OwnEffect, stillParts, type Watch } from "./effect.ts";
import { currentInterrupts, type Interrupts } from "./interrupts.ts";
import { isMiss, type Locator, locator, type Miss, miss, together } from "./locator.ts";
import type { Match } from "./match.ts";
import type { Act, Acted, ActOptions, AimedTap, Move, MoveOutcome } from "./moves.ts";
import { DEFAULT_TIMEOUT_MS } from "./observer.ts";
import { withPointerAway } from "./parking.ts";
import type { Seeing } from "./run-context.ts";
import { stillFrame } from "./stillness.ts";

/** A tap that has changed nothing after this long was lost. Sooner, a second one could land on the next screen. */
export const RESPONSE_MS = 5000;
/** A touch's surroundings reach this share of the screen's shorter side. */
const SURROUNDINGS_REACH = 0.04;
const LONGEST_CALM_WAIT_MS = 1000;

/** What a chore's step adds to `act`. */
export interface StepHooks extends Partial<Waiting> {
  /** If what is expected shows already, the screen must change too. */
  mustChange?: boolean;
  /** Hears of the target, and of the screen, just before the gesture. */
  onAimed?(aim: Partial<Aim> & { frame: Frame }): Promise<void>;
}

type Failure = { outcome: "nothing" | "other" | "moved"; why: string };
type Result = { match: Match<object> } | { failure: Failure };
/** A move that has been sent. */
type Sent = { index: number; move: Move; gestures: Gesture[]; effect: Locator };

const isAimed = (gesture: Gesture | AimedTap): gesture is AimedTap => gesture.kind === "aimed-tap";

/** The effect that a move names. Undefined if it names none. */
export function effectOf({ until, region }: Move, before: Frame): Locator | undefined {
  if (until || !region) return typeof until === "function" ? until(before) : until;
  return locator("a change on screen", (frame) =>
    hasChanged(before, frame, "faint", region) ? {} : miss("nothing changed"),
  );
}

function unmovedSince(plannedOn: Frame, { gestures }: Move): Locator {
  const reach = Math.min(plannedOn.width, plannedOn.height) * SURROUNDINGS_REACH;
  const places = gestures
    .flatMap((gesture) => (isAimed(gesture) || gesture.kind === "hover" ? [] : pointsOf(gesture)))
    .map((point) => grown({ ...point, width: 0, height: 0 }, reach));
  return locator("the screen as it was", (frame) =>
    places.some((place) => hasChanged(plannedOn, frame, "large", place))
      ? miss("it changed where the touch would land")
      : {},
  );
}

/** One call of `act`. */
class Acting {
  /** How many moves have been sent. */
  #made = 0;
  /** The device failed in the middle of the last move. */
  #wasCutShort = false;
  /** The latest frame, and the one from before the present batch. */
  #frame: Frame;
  #before: Frame;
  readonly #outcomes: MoveOutcome[];
  readonly #interrupts: Interrupts;

  constructor(
    private readonly run: Seeing,
    private readonly moves: readonly Move[],
    private readonly timeoutMs: number,
    private readonly hooks: StepHooks,
    present: Frame,
  ) {
    [this.#frame, this.#before] = [present, present];
    this.#outcomes = moves.map(() => "unsent");
    this.#interrupts = hooks.interrupts ?? currentInterrupts();
  }

  async play(): Promise<Acted> {
    let match: Match<object> = { frame: this.#frame };
    while (this.#made < this.moves.length) {
      const result = await this.#nextBatch().catch(movedIfStale);
      if ("failure" in result) {
        this.run.pace.wasSurprised();
        if (result.failure.outcome === "moved") this.#outcomes[this.#made] = "moved";
        return { ...result.failure, made: this.#made, outcomes: this.#outcomes.slice(0, this.moves.length) };
      }
      match = result.match;
    }
    return { outcome: "expected", made: this.#made, outcomes: this.#outcomes, match };
  }

  /** Shows every gesture. Only a script goes on after that, since a dry run ends an action at its first gestures. */
  async showOnly(): Promise<Acted> {
    const gestures: Gesture[] = [];
    for (const gesture of this.moves.flatMap((move) => move.gestures))
      gestures.push((await this.#aimed(gesture)).gesture);
    await this.run.input.perform(gestures, this.#frame, this.run.lifetime.signal);
    return { outcome: "nothing", made: 0, outcomes: this.#outcomes, why: "This is a dry run." };
  }

  async #nextBatch(): Promise<Result> {
    const move = this.moves[this.#made];
    const { retry = true } = move;
    const batch = await this.#send();
    if (typeof batch === "string") return { failure: { outcome: "moved", why: batch } };
    const result = await this.#verify(batch);
    const wasLost = "failure" in result && result.failure.outcome === "nothing";
    if (!wasLost || !retry || batch.length > 1 || this.#wasCutShort) return result;
    this.run.pace.wasSurprised();
    // If this fails too, the look that follows tells.
    await this.run.input.perform(batch[0].gestures, this.#frame, this.run.lifetime.signal).catch(movedIfStale);
    return this.#verify(batch);
  }

  /** Gives the reason if it does not come. */
  async #awaitGiven({ given, givenWithinMs = 0 }: Move): Promise<string | undefined> {
    if (!given) return undefined;
    const ready = await this.run.screen.poll(given, { timeoutMs: givenWithinMs, from: this.#frame });
    if (isMiss(ready)) return `Expected ${given.description}: ${ready.why}.`;
    this.#frame = ready.frame;
    return undefined;
  }

  async #awaitCalm(move: Move): Promise<string | undefined> {
    if (move.calmMs === undefined) return undefined;
    if (move.given && this.run.pace.isCalmAfterOneLook(move.calmMs)) return undefined;
    await stillFrame(this.run, { region: move.region, stillMs: move.calmMs, timeoutMs: LONGEST_CALM_WAIT_MS });
    this.#frame = this.run.history.latest?.frame ?? this.#frame;
    return this.#awaitGiven(move);
  }

  /** The next move, and as many independent ones after it as the pace allows. Or else why none was made. */
  async #send(): Promise<Sent[] | string> {
    const first = this.moves[this.#made];
    const isBlind = !first.until && !first.region && !first.gestures.some(isAimed);
    const plannedOn = this.#frame;
    const watched = isBlind ? await this.#watch() : undefined;
    if (isShadedSince(plannedOn, this.#frame)) return "Something came over the screen.";
    const why = (await this.#awaitGiven(first)) ?? (await this.#awaitCalm(first));
    if (why) return why;
    const batch: Sent[] = [];
    for (let isNextSafe = true; isNextSafe; ) {
      const next = this.moves[this.#made + 1];
      const mayFollow = next?.independent && !next.calmMs && batch.length + 1 < this.run.pace.batchSize;
      batch.push(await this.#sendMove(this.moves[this.#made], !batch.length, Boolean(mayFollow), watched));
      isNextSafe = Boolean(mayFollow) && !this.#wasCutShort && (await this.#isSafe(next));
    }
    return batch;
  }

  async #watch(): Promise<Rect[]> {
    const parts = await stillParts(this.run);
    this.#frame = this.run.history.latest?.frame ?? this.#frame;
    return parts;
  }

  /** `looksAlong`: another move is to follow at once, so the screen is captured while this one is made. */
  async #sendMove(move: Move, isFirst: boolean, looksAlong: boolean, still?: Rect[]): Promise<Sent> {
    const { input, capture, lifetime, pace } = this.run;
    const gestures: Gesture[] = [];
    let aimed: Omit<Watch, "expected"> = {};
    for (const [i, asked] of move.gestures.entries()) {
      const isWatching = i === 0 && !move.until && !move.region;
      const { gesture, box, recordedEffect, watched = still } = await this.#aimed(asked, isWatching);
      if (i === 0) {
        if (isFirst) this.#before = this.#frame;
        await this.hooks.onAimed?.({ frame: this.#frame, box });
        aimed = { watched, target: box, recorded: recordedEffect };
      }
      gestures.push(pace.paced(gesture));
      const making = input.perform(gestures.slice(-1), this.#frame, lifetime.signal);
      try {
        if (looksAlong && i === move.gestures.length - 1) this.#frame = await capture.captureDuring(making);
        else await making;
      } catch (error) {
        // A move that may have touched the game counts as made, or it could be made twice.
        if (!(error instanceof StaleFrameError) || (i === 0 && !error.mayHaveLanded)) throw error;
        this.#wasCutShort = true;
        break;
      }
    }
    const effect = await this.#effectOf(move, aimed);
    this.#outcomes[this.#made] = "other";
    return { index: this.#made++, move, gestures, effect };
  }

  async #effectOf(move: Move, watch: Watch): Promise<Locator> {
    const named = effectOf(move, this.#before);
    const provesNothing = named && this.hooks.mustChange && !isMiss(await this.run.screen.locate(named, this.#before));
    return named && !provesNothing ? named : new OwnEffect(this.run, this.#before, { ...watch, expected: named });
  }

  /** By the look that was taken along with the move before it. */
  async #isSafe(next: Move): Promise<boolean> {
    if (isShadedSince(this.#before, this.#frame)) return false;
    return !isMiss(await this.run.screen.locate(next.given ?? unmovedSince(this.#before, next), this.#frame));
  }

  async #aimed(
    asked: Gesture | AimedTap,
    isWatching = false,
  ): Promise<Partial<Aim> & { gesture: Gesture; watched?: Rect[] }> {
    if (!isAimed(asked)) return { gesture: asked };
    let watched: Rect[] | undefined;
    const { timeoutMs = DEFAULT_TIMEOUT_MS, whenBlocked } = this.hooks;
    const onFound = async ({ recordedEffect }: Aim): Promise<void> => {
      // No counter could pass for a whole new screen.
      watched = isWatching && !recordedEffect?.isLarge ? await stillParts(this.run) : undefined;
    };
    const waiting = { timeoutMs, whenBlocked, onFound, interrupts: this.#interrupts };
    const { on, dragTo, holdMs, button } = asked;
    const aim = await awaitAim(this.run, dragTo ? together(on, dragTo) : on, asked, waiting);
    this.#frame = aim.frame;
    const at = centreOf(aim.box);
    if (!dragTo)
      return { ...aim, watched, gesture: { kind: "tap", at, ...(holdMs && { holdMs }), ...(button && { button }) } };
    const end = await this.run.screen.locate(dragTo, aim.frame);
    if (isMiss(end)) throw new StaleFrameError(`${dragTo.description} has gone: ${end.why}.`);
    return { ...aim, watched, gesture: dragBetween(at, centreOf(end.box)) };
  }

  async #verify(batch: Sent[]): Promise<Result> {
    const { clock, history, pace, screen } = this.run;
    const before = this.#before;
    const last = batch[batch.length - 1];
    const effects =
      batch.length > 1 ? together(last.effect, ...batch.slice(0, -1).map(({ effect }) => effect)) : last.effect;
    // A change that came and went was an answer too, so such a move is not made again.
    let hasAnswered = false;
    const note = (frame: Frame): void => {
      hasAnswered ||=
        hasChanged(before, frame, "slight") ||
        batch.some(({ move }) => hasChanged(before, frame, "faint", move.region));
    };
    let match = await this.#awaitEffect(effects, last.move, note);
    if (!isMiss(match) && !(effects instanceof OwnEffect)) pace.responses.add(clock.now() - history.gesturedAt);
    if (!isMiss(match) && last.move.restMs !== undefined) {
      const rested = await stillFrame(this.run, { region: last.move.region, stillMs: last.move.restMs });
      match = rested ? await screen.locate(effects, rested) : miss("it never came to rest");
    }
    this.#frame = history.latest?.frame ?? before;
    const outcome = hasAnswered ? "other" : "nothing";
    for (const sent of batch) {
      const isSeen =
        batch.length > 1 || last.move.restMs !== undefined
          ? !isMiss(await screen.locate(sent.effect, this.#frame))
          : !isMiss(match);
      this.#outcomes[sent.index] = isSeen ? "expected" : outcome;
      if (isSeen) sent.move.onSeen?.();
      else this.#learnFromMiss(sent);
    }
    if (isMiss(match)) return { failure: { outcome, why: `Expected ${effects.description}: ${match.why}.` } };
    pace.wentWell(batch.length);
    return { match };
  }

  /** What is expected comes before the interrupts. A dialog that nobody named comes after them. */
  async #awaitEffect(effect: Locator, move: Move, note: (frame: Frame) => void): Promise<Match<object> | Miss> {
    const { screen } = this.run;
    // A planned move's caller plans afresh after a surprise, and reading each frame for one would slow play down.
    const mayInterrupt = move.gestures.some(isAimed) || this.hooks.interrupts !== undefined;
    const interrupt: Interrupts = async (frame) => {
      note(frame);
      if (!mayInterrupt || !hasChanged(this.#before, frame, "slight")) return false;
      if (!(effect instanceof OwnEffect) && !isMiss(await screen.locate(effect, frame))) return false;
      return this.#interrupts(frame);
    };
    let match = await screen.poll(effect, { timeoutMs: this.timeoutMs, interrupt });
    if (isMiss(match) && effect instanceof OwnEffect && effect.isPending)
      match = await screen.poll(effect, { timeoutMs: OwnEffect.LONGEST_REST_MS, interrupt });
    return match;
  }

  #learnFromMiss({ move, gestures }: Sent): void {
    if (move.calmMs) this.run.pace.cameTooEarly();
    const drag = gestures.find((gesture) => gesture.kind === "drag");
    if (drag && move.region && hasChanged(this.#before, this.#frame, "faint", move.region))
      this.run.pace.dragFellShort(drag.stepMs);
  }
}

function movedIfStale(error: unknown): { failure: Failure } {
  if (codeOf(error) !== "stale-frame") throw error;
  return { failure: { outcome: "moved", why: messageOf(error) } };
}

function asMoves(asked: Parameters<Act>[0], { until, region, retry }: ActOptions): Move[] {
  const items = [asked].flat();
  if (items.every((item) => "gestures" in item)) return items;
  return [{ gestures: items as (Gesture | AimedTap)[], until, region, retry }];
}

export async function act(
  run: Seeing,
  asked: Parameters<Act>[0],
  options: ActOptions = {},
  hooks: StepHooks = {},
): Promise<Acted> {
  const { frame: plannedOn = run.history.latest?.frame, timeoutMs = run.pace.patience(RESPONSE_MS) } = options;
  const present = await run.screen.capture("recent");
  const area = run.input.hasMouse && !run.dryRun ? options.pointerAwayFrom : undefined;
  const moves = asMoves(asked, options).map((move) => (area ? withPointerAway(move, area, present) : move));
  if (plannedOn && moves.length) moves[0] = { given: unmovedSince(plannedOn, moves[0]), ...moves[0] };
  const acting = new Acting(run, moves, timeoutMs, hooks, present);
  return run.dryRun ? acting.showOnly() : acting.play();
}
