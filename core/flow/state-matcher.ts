import type { Frame } from "../base/frame.ts";
import type { Rect } from "../base/geometry.ts";
import { isApproved } from "../screen/guard/game-bounds.ts";
import { isMiss, type Miss, miss, Refusal } from "../screen/locator.ts";
import type { Match } from "../screen/match.ts";
import type { Bot } from "./bot.ts";
import type { Interrupt, Owner, Run } from "./scope.ts";
import type { State } from "./state.ts";

/** A state or an interrupt, with the machine that it belongs to. */
export type Candidate = Interrupt & { readonly owner: Owner };
export type StateMatch = Candidate & { match: Match<{ box?: Rect }> };

/** Transitions are over sooner, so a screen that is refused for this long is worth reporting. */
const REPORT_REFUSAL_MS = 3000;

/** Says which of a machine's states a frame shows, and tells each change as an event. */
export class StateMatcher {
  readonly #firstSeen = new Map<State, number>();
  #announced: string | undefined;
  #refused: { since: number; refusal: Refusal; isReported: boolean } | undefined;

  constructor(
    private readonly bot: Bot,
    private readonly run: Run,
    private readonly machine: string,
    private readonly candidates: readonly Candidate[],
  ) {}

  /** A state shows, and will count once it has shown for long enough. */
  get isAwaitingState(): boolean {
    return this.#firstSeen.size > 0;
  }

  /** Why the guard taps nothing on the screen that shows. */
  get refusal(): Refusal | undefined {
    return this.#refused?.refusal;
  }

  async recognise(frame: Frame): Promise<StateMatch | undefined> {
    const misses: { locator: string; why: string }[] = [];
    let refusal: Refusal | undefined;
    for (const [index, candidate] of this.candidates.entries()) {
      const match = await this.#match(candidate, frame);
      if (isMiss(match)) {
        const { description } = candidate.state.when;
        misses.push({
          locator: candidate.name === description ? description : `${description} (for "${candidate.name}")`,
          why: match.why,
        });
        if (match instanceof Refusal) refusal ??= match;
        continue;
      }
      this.#refused = undefined;
      if (!isApproved(match) && !candidate.state.afterMs) this.run.gameBounds.sawGame(frame);
      // Those above it go on waiting. Those below were not looked for.
      for (const { state } of this.candidates.slice(index)) this.#firstSeen.delete(state);
      this.#announce(misses, { ...candidate, match });
      return { ...candidate, match };
    }
    this.#announce(misses);
    this.#noteRefusal(refusal);
    return undefined;
  }

  /** Whether one of these states shows, with no event and no wait begun. */
  async showsOneOf(names: readonly string[], frame: Frame): Promise<boolean> {
    for (const { name, state } of this.candidates)
      if (names.includes(name) && (await this.run.screen.find(state.when, frame))) return true;
    return false;
  }

  async #match({ state, owner }: Candidate, frame: Frame): Promise<StateMatch["match"] | Miss> {
    const match = await this.run.screen.locate<{ box?: Rect }>(state.when, frame);
    if (isMiss(match) || state.onlyIf?.({ ...this.bot, context: owner.context, match }) === false) {
      this.#firstSeen.delete(state);
      return isMiss(match) ? match : miss("its onlyIf does not hold");
    }
    const now = this.run.clock.now();
    const since = this.#firstSeen.get(state) ?? now;
    this.#firstSeen.set(state, since);
    return now - since < (state.afterMs ?? 0) ? miss("it has not shown for long enough") : match;
  }

  #noteRefusal(refusal: Refusal | undefined): void {
    const { clock, emit, history } = this.run;
    const { since = clock.now(), isReported = false } = this.#refused ?? {};
    const isDue = clock.now() - since >= REPORT_REFUSAL_MS;
    this.#refused = refusal && { since, refusal, isReported: isDue };
    if (refusal && isDue && !isReported)
      emit({ type: "withheld", reason: refusal.why, frame: history.latest?.id ?? 0 });
  }

  #announce(misses: { locator: string; why: string }[], found?: StateMatch): void {
    const name = found?.name ?? "";
    if (name === this.#announced) return;
    this.#announced = name;
    const { emit, history } = this.run;
    const frame = history.latest?.id ?? 0;
    if (misses.length) emit({ type: "miss", frame, misses });
    if (found) emit({ type: "state", machine: this.machine, state: name, frame, box: found.match.box });
  }
}
