import { type Bot, BotError, centreOf, locator, type Match, text } from "tapwright";
import { seededRandom } from "tapwright/practice";
import { median } from "tapwright/vision";
import { isSorted, type Level, type Move } from "../engine/level.ts";
import { filledIn, missingLayers, safestReveal } from "../engine/reveal.ts";
import { solve } from "../engine/solve.ts";
import type { WaterSortOptions } from "../options.ts";
import type { SeenLevel } from "../reader/read-level.ts";
import { tubeRows } from "../reports.ts";
import { LevelMemory } from "./memory.ts";
import { Pourer } from "./pour.ts";
import { anyLevel } from "./sights.ts";

const MOST_RESTARTS = 25;
const SOLVE_MS = 20_000;
const REST_MS = 250;

/** A tube that stands higher than its row has been picked up. */
function liftedTube({ boxes }: SeenLevel): number {
  return boxes.findIndex((box) => {
    const row = boxes.filter((other) => other !== box && Math.abs(other.y - box.y) < box.height / 2);
    return median(row.map(({ y }) => y)) - box.y > box.height * 0.04;
  });
}

/** Plays levels, and counts each win once. */
export class Player {
  #memory: LevelMemory | undefined;
  #madeLastPour = false;

  readonly #random = seededRandom(1);

  constructor(private readonly options: WaterSortOptions) {}

  won(bot: Bot): void {
    const isOurs = this.#madeLastPour;
    [this.#memory, this.#madeLastPour] = [undefined, false];
    if (isOurs) bot.complete();
  }

  /** Plans from the screen and pours, until a layer is revealed or the level is sorted. Returns whether it is. */
  async play(bot: Bot, sighted: Match<SeenLevel>): Promise<boolean> {
    const [top, bottom] = [
      Math.min(...sighted.boxes.map(({ y }) => y)),
      Math.max(...sighted.boxes.map(({ y, height }) => y + height)),
    ];
    const area = { x: 0, y: top, width: sighted.frame.width, height: bottom - top };
    const seen = await bot.screen.find(anyLevel, await bot.screen.waitUntilStill({ region: area, stillMs: REST_MS }));
    if (!seen) return false;
    if (isSorted(seen)) {
      this.won(bot);
      return true;
    }
    const lifted = liftedTube(seen);
    if (lifted >= 0) {
      await bot.input.perform([{ kind: "tap", at: centreOf(seen.boxes[lifted]) }], { frame: seen.frame });
      return false;
    }
    if (!this.#memory?.fits(seen) || (this.#madeLastPour && !this.#isNearlySorted(seen))) {
      this.won(bot);
      this.#memory = new LevelMemory(seen);
    }
    const memory = this.#memory;
    this.#madeLastPour = false;
    const { level, moves, sorts } = this.#plan({
      capacity: seen.capacity,
      tubes: memory.recall(seen),
      oneAtATime: this.options.balls,
    });
    if (!moves) return this.#restart(bot, seen, memory);
    if (bot.dryRun)
      await bot.input.perform(moves.flat().map((tube) => ({ kind: "tap", at: centreOf(seen.boxes[tube]) })));
    const pourer = new Pourer(bot, seen, memory.palette, level);
    for (const [i, move] of moves.entries()) {
      const showsNewColour = !memory.palette.has(pourer.level.tubes[move[0]].at(-1) as string);
      if (showsNewColour) return false;
      if (!(await pourer.pour(move))) return false;
      this.#madeLastPour = sorts && i === moves.length - 1;
      memory.hasPoured = true;
      bot.progress();
      bot.showBoard(tubeRows(pourer.level));
    }
    // A sorted level may leave the screen before it can be seen at rest.
    await (sorts ? bot.screen.waitUntilStill({ region: area, stillMs: REST_MS }) : pourer.finish());
    return false;
  }

  /** One pour from the end, as it would be if the last was lost. */
  #isNearlySorted({ tubes, capacity }: SeenLevel): boolean {
    return tubes.filter((tube) => tube.length && (tube.length < capacity || new Set(tube).size > 1)).length <= 2;
  }

  #plan(known: Level): { level: Level; moves?: Move[]; sorts: boolean } {
    const missing = missingLayers(known);
    if (new Set(missing).size > 1)
      return { level: known, moves: safestReveal(known, this.#random.shuffled), sorts: false };
    const level = filledIn(known, missing);
    const solution = solve(level, {
      solver: this.options.solver,
      timeoutMs: this.options.solver === "auto" ? undefined : SOLVE_MS,
    });
    return { level, moves: solution.solvable ? solution.moves : undefined, sorts: true };
  }

  async #restart({ screen, input, log, progress }: Bot, seen: Match<SeenLevel>, memory: LevelMemory): Promise<false> {
    const { restartAt, labels } = this.options;
    const button = restartAt ? undefined : await screen.find(text(labels.restart), seen.frame);
    if (!restartAt && !button)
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
    await (restartAt
      ? input.tap({ x: restartAt[0] * (seen.frame.width - 1), y: restartAt[1] * (seen.frame.height - 1) })
      : button?.tap());
    const changed = locator("the level to start over", async (frame, eyes) => {
      const now = await anyLevel.find(frame, eyes);
      return "tubes" in now && String(now.tubes) !== String(seen.tubes) ? now : undefined;
    });
    await screen.waitFor(changed, { timeoutMs: 5000 });
    memory.restarts++;
    memory.hasPoured = false;
    progress();
    return false;
  }
}
