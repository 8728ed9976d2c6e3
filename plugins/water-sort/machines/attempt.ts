import { isDeepStrictEqual } from "node:util";
import {
  type Acted,
  type Attempt,
  type Bot,
  BotError,
  centreOf,
  type Frame,
  guarded,
  isMiss,
  locator,
  type Match,
  type PuzzleMove,
  type Turn,
  tap,
  text,
} from "tapwright";
import { seededRandom } from "tapwright/practice";
import { HIDDEN, isSorted, type Level, type Move as Pour, pourable, poured } from "../engine/level.ts";
import { filledIn, missingLayers, safestReveal } from "../engine/reveal.ts";
import { solve } from "../engine/solve.ts";
import type { WaterSortOptions } from "../options.ts";
import type { SeenLevel } from "../reader/read-level.ts";
import { tubeRows } from "../reports.ts";
import type { Conventions } from "./conventions.ts";
import { anyLevel } from "./locators.ts";
import { LevelMemory } from "./memory.ts";
import { TubeLayout } from "./moves.ts";
import { hasSameHeights, hasShifted, liftedTube, patternOf } from "./positions.ts";

const MOST_RESTARTS = 25;
/** One tap may be lost. */
const MOST_PROBES = 2;
const SOLVE_MS = 20_000;
/** How long the tubes must be still before the next is picked up. */
const CALM_MS = { prompt: 120, slow: 450 };

/** One tap of a pour, and the level before that pour. */
interface Step {
  kind: "lift" | "pour";
  pour: Pour;
  level: Level;
}

/** The level in play. Each turn pours until a layer is revealed or the level is sorted. */
export class LevelAttempt implements Attempt<SeenLevel> {
  readonly #memory: LevelMemory;
  /** The positions on the way to the end. In any of them, pours were lost and the level is still ours. */
  readonly #passed = new Set<string>();
  readonly #random = seededRandom(1);
  /** The last turn: the positions that it should pass through, and its first pour if it began with a lift. */
  #last: { seen: SeenLevel; layout: TubeLayout; levels: Level[]; first?: Pour } | undefined;
  /** What each move of the last turn was for, until the next turn has seen how they went. */
  #sent: Step[] = [];
  /** How many taps in a row have asked whether a tube is held. */
  #probes = 0;
  /** What the last pour leaves, by the way that this game pours. */
  #trial: { liquid: Level; balls: Level } | undefined;

  constructor(
    first: SeenLevel,
    private readonly conventionsOf: (bot: Bot) => Conventions,
    private readonly options: WaterSortOptions,
  ) {
    this.#memory = new LevelMemory(first);
  }

  continuesIn(seen: Match<SeenLevel>, isFinished: boolean): boolean {
    if (this.#memory.fits(seen)) return !isFinished || this.#passed.has(patternOf(seen));
    // Layers of any height may come to be read in another unit, and a new attempt would not know that a tube is held.
    return Boolean(this.#last?.layout.heldIn(seen.frame) && this.follow(seen.frame));
  }

  /** A ball that is picked up leaves its colour short, and a tube that is sorted may be decked out. */
  follow(frame: Frame, reading?: SeenLevel): SeenLevel | undefined {
    if (!this.#last || (reading && this.#memory.fits(reading))) return undefined;
    const { seen, layout, levels } = this.#last;
    const level = layout.heldIn(frame)?.level ?? levels.findLast((other) => layout.isShowing(frame, other));
    const isKnown = level && !seen.palette.has(HIDDEN);
    return isKnown
      ? { ...seen, tubes: level.tubes.map((tube) => [...tube]), palette: this.#memory.palette }
      : undefined;
  }

  async nextTurn(bot: Bot, seen: Match<SeenLevel>, last?: Acted): Promise<Turn<SeenLevel>> {
    // A probe that was never sent has settled nothing.
    const lastSent: Step | undefined = last && this.#sent[this.#probes ? 0 : last.made - 1];
    const doubtfulPour = this.#pourInDoubt(seen, lastSent, last);
    this.#sent = [];
    const lowering = this.#lowering(seen);
    // A tube that is away pouring looks like one that is held.
    if (lowering) return { moves: [lowering], isSuspect: true };
    const conventions = this.conventionsOf(bot);
    const unseenPour = this.#learnFrom(conventions, seen, lastSent, last);
    const tubes = this.#memory.recall(seen);
    const known = { capacity: seen.capacity, tubes, oneAtATime: conventions.pouring.way === "balls" };
    if (unseenPour) return this.#finishUnseen(seen, known, unseenPour);
    if (doubtfulPour) return this.#probe(seen, known, doubtfulPour);
    this.#probes = 0;
    const { level, pours, sorts } = this.#plan(known);
    if (!pours) return this.#restart(bot, seen);
    return this.#turnOf(bot, seen, level, pours, sorts);
  }

  /** Takes in how the last turn went. Gives its first pour, if that tube may be held with nothing to show it. */
  #learnFrom(
    { pouring, selection, readiness }: Conventions,
    seen: SeenLevel,
    lastSent?: Step,
    last?: Acted,
  ): Pour | undefined {
    const isAs = (level: Level): boolean => hasSameHeights(level, seen);
    const [trial, turn] = [this.#trial, this.#last];
    this.#trial = undefined;
    for (const way of ["liquid", "balls"] as const) if (trial && isAs(trial[way])) pouring.learn(way);
    if (!last || !turn || this.#probes) return undefined;
    const hasPoured = !isAs(turn.levels[0]);
    if (hasPoured) selection.learn(turn.first ? "shown" : "unseen");
    const endedOnLift = last.outcome !== "expected" && lastSent?.kind === "lift";
    if (turn.first && last.outcome !== "expected" && selection.way === "unseen")
      throw new BotError(
        "doubtful",
        "A pour did not happen, and this game does not show which tube is held. Put it down, and run again.",
      );
    if (!endedOnLift || hasShifted(turn.seen, seen)) return undefined;
    if (last.made > 1) readiness.missed();
    if (readiness.way === "slow") readiness.learn();
    return !selection.isKnown && turn.first && !seen.tubes[turn.first[1]].length ? turn.first : undefined;
  }

  /** A pour that was begun and not made. Once the tubes have moved, no earlier frame tells whether its tube is held. */
  #pourInDoubt(seen: SeenLevel, lastSent?: Step, last?: Acted): Pour | undefined {
    if (!this.#last || !last || last.outcome === "expected" || this.#probes >= MOST_PROBES) return undefined;
    if (!this.#probes && !hasShifted(this.#last.seen, seen)) return undefined;
    return lastSent && hasSameHeights(lastSent.level, seen) ? lastSent.pour : undefined;
  }

  #probe(seen: Match<SeenLevel>, level: Level, pour: Pour): Turn<SeenLevel> {
    const layout = new TubeLayout(seen, this.#memory.palette, true);
    const after = poured(level, pour);
    this.#last = { seen, layout, levels: [level, after] };
    for (const passed of [seen, after]) this.#passed.add(patternOf(passed));
    this.#sent = [{ kind: "pour", pour, level }];
    this.#probes++;
    return { moves: [layout.probing(level, pour)], finishes: isSorted(after) };
  }

  /** A tap on an empty tube pours the one that is held, and does nothing if none is. */
  #finishUnseen(seen: Match<SeenLevel>, level: Level, pour: Pour): Turn<SeenLevel> {
    const layout = new TubeLayout(seen, this.#memory.palette, false);
    this.#last = { seen, layout, levels: [level] };
    return { moves: [{ ...layout.pouring(level, pour), shows: tubeRows(poured(level, pour)) }] };
  }

  /** With a tube still held, the next tap would be a pour. */
  #lowering(seen: Match<SeenLevel>): PuzzleMove<SeenLevel> | undefined {
    const held = this.#last?.layout.heldIn(seen.frame);
    if (held && patternOf(held.level) === patternOf({ ...seen, tubes: this.#memory.recall(seen) }))
      return this.#last?.layout.lowering(held.tube);
    const region = seen.boxes[liftedTube(seen)];
    return region && { gestures: [tap(centreOf(region))], region };
  }

  #plan(known: Level): { level: Level; pours?: Pour[]; sorts: boolean } {
    const missing = missingLayers(known);
    if (new Set(missing).size > 1)
      return { level: known, pours: safestReveal(known, this.#random.shuffled), sorts: false };
    const level = filledIn(known, missing);
    const { solver } = this.options;
    const solution = solve(level, { solver, timeoutMs: solver === "auto" ? undefined : SOLVE_MS });
    return { level, pours: solution.solvable ? solution.moves : undefined, sorts: true };
  }

  /**
   * As far as the first pour of a colour that was worked out but never seen, which could not be checked. Until the
   * game's way to pour is known, as far as the first that would tell, which is legal either way.
   */
  #turnOf(bot: Bot, seen: Match<SeenLevel>, start: Level, pours: Pour[], sorts: boolean): Turn<SeenLevel> {
    const { pouring, selection, readiness } = this.conventionsOf(bot);
    const knowsWay = pouring.isKnown || bot.dryRun;
    const memory = this.#memory;
    const layout = new TubeLayout(seen, memory.palette, selection.way === "shown");
    const moves: PuzzleMove<SeenLevel>[] = [];
    const levels = [start];
    let level = start;
    for (const pour of pours) {
      if (this.#trial || !memory.palette.has(level.tubes[pour[0]].at(-1) as string)) break;
      const after = poured(level, pour);
      const onSeen = (): void => {
        memory.hasPoured = true;
      };
      moves.push(layout.lifting(level, pour[0], CALM_MS[readiness.way]), {
        ...layout.pouring(level, pour),
        shows: tubeRows(after),
        onSeen,
      });
      this.#sent.push({ kind: "lift", pour, level }, { kind: "pour", pour, level });
      if (!knowsWay && pourable(level, pour) > 1)
        this.#trial = { liquid: after, balls: poured({ ...level, oneAtATime: true }, pour) };
      level = after;
      levels.push(level);
    }
    const outcomes = this.#trial ? [this.#trial.balls, level] : [level];
    this.#last = { seen, layout, levels: [...levels, ...outcomes], first: pours[0] };
    for (const passed of [seen, ...this.#last.levels]) this.#passed.add(patternOf(passed));
    // A sorted level may leave the screen before it can be seen at rest.
    if (sorts && levels.length > pours.length) return { moves, finishes: true };
    return { moves: [...moves, layout.settling(...outcomes)] };
  }

  async #restart({ screen, log, progress }: Bot, seen: Match<SeenLevel>): Promise<Turn<SeenLevel>> {
    const { restartAt, labels } = this.options;
    const memory = this.#memory;
    const button = guarded(text(labels.restart), { known: true });
    if (!restartAt && !(await screen.find(button, seen.frame)))
      throw new BotError(
        "dead-end",
        'No way forward is left, and no Restart button shows. Restart the level by hand, or set the option "restartAt".',
      );
    if (memory.restarts >= MOST_RESTARTS || (memory.restarts > 0 && !memory.hasPoured))
      throw new BotError(
        "unsolvable",
        "This level cannot be solved without another tube, and the bot never buys one. Play it by hand.",
      );
    log("A dead end. Restarting the level, with what was seen remembered.");
    const { width, height } = seen.frame;
    const until = locator("the level to start over", async (frame, eyes) => {
      const now = await anyLevel.find(frame, eyes);
      return !isMiss(now) && !isDeepStrictEqual(now.tubes, seen.tubes) ? now : undefined;
    });
    const onSeen = (): void => {
      memory.restarts++;
      memory.hasPoured = false;
      progress();
    };
    const restart = tap(restartAt ? { x: restartAt[0] * (width - 1), y: restartAt[1] * (height - 1) } : button);
    return { moves: [{ gestures: [restart], until, onSeen }] };
  }
}
