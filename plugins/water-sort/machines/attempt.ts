import {
  type Attempt,
  type Bot,
  BotError,
  centreOf,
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
import { median } from "tapwright/vision";
import { type Level, type Move as Pour, poured } from "../engine/level.ts";
import { filledIn, missingLayers, safestReveal } from "../engine/reveal.ts";
import { solve } from "../engine/solve.ts";
import type { WaterSortOptions } from "../options.ts";
import type { SeenLevel } from "../reader/read-level.ts";
import { tubeRows } from "../reports.ts";
import { LevelMemory } from "./memory.ts";
import { Rack } from "./moves.ts";
import { anyLevel } from "./sights.ts";

const MOST_RESTARTS = 25;
const SOLVE_MS = 20_000;
/** This many of the latest pours may be under way at once. */
const OVERLAPPING_POURS = 3;

/** A tube that stands higher than its row has been picked up. */
function liftedTube({ boxes }: SeenLevel): number {
  return boxes.findIndex((box) => {
    const drops = boxes.filter((other) => other !== box).map(({ y, height }) => y + height - box.y - box.height);
    return median(drops.filter((drop) => Math.abs(drop) < box.height / 2)) > box.height * 0.04;
  });
}

/** The same for any names of the colours. */
function patternOf({ tubes }: Level): string {
  const names = [...new Set(tubes.flat())];
  return tubes.map((tube) => tube.map((name) => names.indexOf(name))).join("|");
}

/** The level in play. Each turn pours until a layer is revealed or the level is sorted. */
export class LevelAttempt implements Attempt<SeenLevel> {
  readonly #memory: LevelMemory;
  /** The positions on the way to the end. In any of them, pours were lost and the level is still ours. */
  readonly #passed = new Set<string>();
  readonly #random = seededRandom(1);

  constructor(
    first: SeenLevel,
    private readonly options: WaterSortOptions,
  ) {
    this.#memory = new LevelMemory(first);
  }

  continuesIn(seen: SeenLevel, isFinished: boolean): boolean {
    return this.#memory.fits(seen) && (!isFinished || this.#passed.has(patternOf(seen)));
  }

  async nextTurn(bot: Bot, seen: Match<SeenLevel>): Promise<Turn<SeenLevel>> {
    const lifted = liftedTube(seen);
    if (lifted >= 0) {
      const region = seen.boxes[lifted];
      return { moves: [{ gestures: [tap(centreOf(region))], region }] };
    }
    const known = { capacity: seen.capacity, tubes: this.#memory.recall(seen), oneAtATime: this.options.balls };
    const { level, pours, sorts } = this.#plan(known);
    if (!pours) return this.#restart(bot, seen);
    return this.#turnOf(seen, level, pours, sorts);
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

  /** As far as the first pour of a colour that was worked out but never seen, which could not be checked. */
  #turnOf(seen: Match<SeenLevel>, start: Level, pours: Pour[], sorts: boolean): Turn<SeenLevel> {
    const memory = this.#memory;
    this.#passed.add(patternOf(seen));
    const rack = new Rack(seen, memory.palette);
    const moves: PuzzleMove<SeenLevel>[] = [];
    let level = start;
    for (const [index, pour] of pours.entries()) {
      if (!memory.palette.has(level.tubes[pour[0]].at(-1) as string)) break;
      const busy = pours.slice(Math.max(0, index - OVERLAPPING_POURS), index).flat();
      const [lifting, pouring] = rack.pouring(level, pour, busy);
      this.#passed.add(patternOf(level));
      level = poured(level, pour);
      moves.push(lifting, { ...pouring, shows: tubeRows(level), onSeen: () => (memory.hasPoured = true) });
    }
    // A sorted level may leave the screen before it can be seen at rest.
    if (sorts && moves.length === 2 * pours.length) return { moves, finishes: true };
    return { moves: [...moves, rack.settling(level, pours.slice(0, moves.length / 2).flat())] };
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
      return !isMiss(now) && String(now.tubes) !== String(seen.tubes) ? now : undefined;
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
