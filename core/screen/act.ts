import { codeOf, messageOf } from "../base/errors.ts";
import { changedShare, differ, type Frame } from "../base/frame.ts";
import { grown, type Rect } from "../base/geometry.ts";
import { type Gesture, pointsOf } from "../base/gestures.ts";
import { isMiss, type Locator, locator, miss, together } from "./locator.ts";
import type { Match } from "./match.ts";
import type { Act, Acted, ActOptions, AimedTap, Move } from "./moves.ts";
import { LONGEST_BATCH_MS } from "./pace.ts";
import { withPointerAway } from "./parking.ts";
import type { Rig } from "./rig.ts";
import type { LiveScreen } from "./screen.ts";

/** A tap that has changed nothing after this long was lost. Sooner, a second one could land on the next screen. */
export const RESPONSE_MS = 5000;
/** A touch's surroundings reach this share of the screen's shorter side, and have moved if this share of them changed. */
const SURROUNDINGS = { reach: 0.04, movedShare: 0.1 };
/** Outside a move's region, this much may change by itself, as a timer does. More may be another board or screen. */
const BACKGROUND_SHARE = 0.002;
const LONGEST_CALM_WAIT_MS = 1000;

type Mishap = { outcome: "nothing" | "other" | "moved"; why: string };
/** A move that has been sent. */
type Sent = { move: Move; gestures: Gesture[]; effect: Locator };

function changeIn(region: Rect | undefined, before: Frame): Locator {
  return locator("a change on screen", (frame) => (differ(before, frame, region) ? {} : miss("nothing changed")));
}

export function effectOf({ until, region }: Move, before: Frame): Locator {
  return typeof until === "function" ? until(before) : (until ?? changeIn(region, before));
}

function unmovedSince(plannedOn: Frame, { gestures }: Move): Locator {
  const reach = Math.min(plannedOn.width, plannedOn.height) * SURROUNDINGS.reach;
  const places = gestures
    .flatMap((gesture) => (gesture.kind === "aimed-tap" || gesture.kind === "hover" ? [] : pointsOf(gesture)))
    .map((point) => grown({ ...point, width: 0, height: 0 }, reach));
  return locator("the screen as it was", (frame) =>
    places.some((place) => changedShare(plannedOn, frame, place) > SURROUNDINGS.movedShare)
      ? miss("it changed where the touch would land")
      : {},
  );
}

/** One call of `act`. */
class Acting {
  /** How many moves have been sent. */
  #made = 0;
  #frame: Frame;

  constructor(
    private readonly rig: Rig,
    private readonly screen: LiveScreen,
    private readonly moves: readonly Move[],
    private readonly timeoutMs: number,
    present: Frame,
  ) {
    this.#frame = present;
  }

  async run(): Promise<Acted> {
    let match: Match<object> = { frame: this.#frame };
    while (this.#made < this.moves.length) {
      const result = await this.#nextBatch().catch(movedIfStale);
      if ("mishap" in result) {
        this.rig.pace.wasSurprised();
        return { ...result.mishap, made: this.#made };
      }
      match = result.match;
    }
    return { outcome: "expected", made: this.#made, match };
  }

  /** Shows every gesture. Only a script goes on after that, since a dry run ends an action at its first gestures. */
  async rehearse(): Promise<Acted> {
    const gestures: Gesture[] = [];
    for (const gesture of this.moves.flatMap((move) => move.gestures)) gestures.push(await this.#aimed(gesture));
    await this.rig.input.perform(gestures, this.#frame, this.rig.lifetime.signal);
    return { outcome: "nothing", made: 0, why: "This is a dry run." };
  }

  async #nextBatch(): Promise<{ match: Match<object> } | { mishap: Mishap }> {
    const move = this.moves[this.#made];
    const { retry = true } = move;
    const why = (await this.#awaitGiven(move)) ?? (await this.#awaitCalm(move));
    if (why) return { mishap: { outcome: "moved", why } };
    const batch = await this.#send();
    const result = await this.#verify(batch);
    const wasLost = "mishap" in result && result.mishap.outcome === "nothing";
    if (!wasLost || !retry || batch.length > 1) return result;
    this.rig.pace.wasSurprised();
    await this.rig.input.perform(batch[0].gestures, this.#frame, this.rig.lifetime.signal);
    return this.#verify(batch);
  }

  /** Gives the reason if it does not come. */
  async #awaitGiven({ given, givenWithinMs = 0 }: Move): Promise<string | undefined> {
    if (!given) return undefined;
    const ready = await this.screen.poll(given, { timeoutMs: givenWithinMs, from: this.#frame });
    if (isMiss(ready)) return `Expected ${given.description}: ${ready.why}.`;
    this.#frame = ready.frame;
    return undefined;
  }

  async #awaitCalm(move: Move): Promise<string | undefined> {
    if (move.calmMs === undefined) return undefined;
    await this.screen.watchForRest({ region: move.region, stillMs: move.calmMs, timeoutMs: LONGEST_CALM_WAIT_MS });
    this.#frame = this.rig.history.latest?.frame ?? this.#frame;
    return this.#awaitGiven(move);
  }

  /** The next move, and as many independent ones after it as the pace allows. */
  async #send(): Promise<Sent[]> {
    const { clock, input, lifetime, pace } = this.rig;
    const batch: Sent[] = [];
    const began = clock.now();
    do {
      const move = this.moves[this.#made];
      const gestures: Gesture[] = [];
      for (const gesture of move.gestures) {
        gestures.push(pace.paced(await this.#aimed(gesture)));
        await input.perform(gestures.slice(-1), this.#frame, lifetime.signal);
      }
      batch.push({ move, gestures, effect: effectOf(move, this.#frame) });
      this.#made++;
    } while (await this.#hasRoomForNext(batch.length, clock.now() - began));
    return batch;
  }

  async #hasRoomForNext(moves: number, spentMs: number): Promise<boolean> {
    const next = this.moves[this.#made];
    if (!next?.independent || next.calmMs || moves >= this.rig.pace.batchSize) return false;
    if (spentMs + this.rig.pace.gestures.typical > LONGEST_BATCH_MS) return false;
    return !next.given || (await this.screen.find(next.given, this.#frame)) !== undefined;
  }

  async #aimed(gesture: Gesture | AimedTap): Promise<Gesture> {
    if (gesture.kind !== "aimed-tap") return gesture;
    const { box, frame: seenOn } = await this.screen.waitFor(gesture.on);
    const { at, frame } = await this.screen.aimAt(gesture.on, box, seenOn);
    this.#frame = frame;
    return { kind: "tap", at };
  }

  async #verify(batch: Sent[]): Promise<{ match: Match<object> } | { mishap: Mishap }> {
    const { clock, history, pace } = this.rig;
    const before = this.#frame;
    const last = batch[batch.length - 1];
    const effects = together(last.effect, ...batch.slice(0, -1).map(({ effect }) => effect));
    // A change that came and went was an answer too, so such a move is not made again.
    let hasStirred = false;
    const watched = locator(effects.description, (frame, eyes) => {
      hasStirred ||=
        changedShare(before, frame) > BACKGROUND_SHARE || batch.some(({ move }) => differ(before, frame, move.region));
      return effects.find(frame, eyes);
    });
    let match = await this.screen.poll(watched, { timeoutMs: this.timeoutMs });
    if (!isMiss(match)) pace.responses.add(clock.now() - history.gesturedAt);
    if (!isMiss(match) && last.move.restMs !== undefined) {
      const rested = await this.screen.watchForRest({ region: last.move.region, stillMs: last.move.restMs });
      match = rested ? await this.screen.locate(effects, rested) : miss("it never came to rest");
    }
    this.#frame = history.latest?.frame ?? before;
    for (const sent of batch) await this.#learnFrom(sent, before);
    if (isMiss(match))
      return {
        mishap: { outcome: hasStirred ? "other" : "nothing", why: `Expected ${effects.description}: ${match.why}.` },
      };
    pace.wentWell(batch.length);
    return { match };
  }

  async #learnFrom({ move, gestures, effect }: Sent, before: Frame): Promise<void> {
    if (await this.screen.find(effect, this.#frame)) return move.onSeen?.();
    const drag = gestures.find((gesture) => gesture.kind === "drag");
    if (drag && move.region && differ(before, this.#frame, move.region)) this.rig.pace.dragFellShort(drag.stepMs);
  }
}

function movedIfStale(error: unknown): { mishap: Mishap } {
  if (codeOf(error) !== "stale-frame") throw error;
  return { mishap: { outcome: "moved", why: messageOf(error) } };
}

function asMoves(asked: Parameters<Act>[0], { until, region, retry }: ActOptions): Move[] {
  const items = [asked].flat();
  if (items.every((item) => "gestures" in item)) return items;
  return [{ gestures: items as (Gesture | AimedTap)[], until, region, retry }];
}

export function makeAct(rig: Rig, screen: LiveScreen): Act {
  const act = async (asked: Parameters<Act>[0], options: ActOptions = {}): Promise<Acted> => {
    const { frame: plannedOn = rig.history.latest?.frame, timeoutMs = rig.pace.patience(RESPONSE_MS) } = options;
    const present = await screen.recent();
    const area = rig.input.hasMouse && !rig.dryRun ? options.pointerAwayFrom : undefined;
    const moves = asMoves(asked, options).map((move) => (area ? withPointerAway(move, area, present) : move));
    if (plannedOn && moves.length) moves[0] = { given: unmovedSince(plannedOn, moves[0]), ...moves[0] };
    const acting = new Acting(rig, screen, moves, timeoutMs, present);
    return rig.dryRun ? acting.rehearse() : acting.run();
  };
  return act as Act;
}
