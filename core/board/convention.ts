import type { Emit } from "../base/events.ts";
import type { Bot } from "../flow/bot.ts";
import { perRun } from "../flow/per-run.ts";
import { scopeOf } from "../flow/scope.ts";

/** One gesture may be lost, so a way is given up only when this many have had no effect. */
const TRIES_A_WAY = 2;

/** What a run has found out about one thing that games do differently. */
export interface Convention<Way extends string = string> {
  /** The way that holds, or else the next to try. */
  readonly way: Way;
  readonly isKnown: boolean;
  /** The game has shown that this way holds. Default: the one being tried. */
  learn(way?: Way): void;
  /** A move made this way had no effect. After two, the next way is tried. */
  missed(): void;
}

class LearnedConvention<Way extends string> implements Convention<Way> {
  #misses = 0;

  constructor(
    private readonly name: string,
    private readonly ways: Record<Way, string>,
    private known: Way | undefined,
    private readonly emit: Emit,
  ) {}

  get way(): Way {
    const all = Object.keys(this.ways) as Way[];
    return this.known ?? all[Math.floor(this.#misses / TRIES_A_WAY) % all.length];
  }

  get isKnown(): boolean {
    return this.known !== undefined;
  }

  learn(way: Way = this.way): void {
    if (this.isKnown) return;
    this.known = way;
    this.emit({ type: "learned", convention: this.name, way, message: this.ways[way] });
  }

  missed(): void {
    this.#misses++;
  }
}

/**
 * The ways that a game might take a move, safest first, each with the words that tell a person of it. Each run finds
 * out anew, unless an option has `given` the answer.
 */
export function convention<Way extends string>(
  name: string,
  ways: Record<Way, string>,
  given?: NoInfer<Way>,
): (bot: Bot) => Convention<Way> {
  return perRun((bot) => new LearnedConvention(name, ways, given, scopeOf(bot).run.emit));
}
