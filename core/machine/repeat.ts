import { BotError, codeOf } from "../base/errors.ts";
import { type Locator, locator } from "../screen/locator.ts";
import type { Action, Bot } from "./bot.ts";
import { describeAs } from "./outline.ts";
import { Ruts } from "./ruts.ts";
import { GiveWay, type Run, scopeOf, within } from "./scope.ts";
import { lastWordOf } from "./sequence.ts";
import { DEFAULT_PATIENCE_MS, MOST_REPEATS, Watchdog } from "./watchdog.ts";

export interface RepeatOptions {
  times?: number;
  /** Checked before each round, and whenever a machine in the round can go no further. */
  until?: Locator;
}

/** A round with no gesture that takes this long was waiting on purpose. */
const DELIBERATE_WAIT_MS = 1000;
/** Up to this many rounds are made as they were asked for, even if they seem to change nothing. */
const TRUSTED_ROUNDS = 100;
/** How long a screen that has not answered two rounds is given before the next. */
const LATE_ANSWER_MS = 1500;

/** Notices rounds that get nowhere. */
class RoundWatch {
  readonly #idleness: Watchdog;
  readonly #ruts = new Ruts();

  constructor(private readonly run: Run) {
    this.#idleness = new Watchdog(run.clock, DEFAULT_PATIENCE_MS);
  }

  async watch<T>(round: () => Promise<T>): Promise<T> {
    const { history, clock, screen, advances } = this.run;
    const before = { gestures: history.gestures, frame: history.latest?.id ?? 0, time: clock.now() };
    const { result, trail } = await history.trailOf(round);
    if (result === "done") return result;
    const hasGestured = history.gestures !== before.gestures;
    const hasAdvanced = this.run.advances !== advances;
    if (hasAdvanced || hasGestured || clock.now() - before.time >= DELIBERATE_WAIT_MS) this.#idleness.reset();
    else await screen.lookAgain();
    if (hasAdvanced) this.#ruts.clear();
    else if (hasGestured) await this.#requireEffect(trail, before.frame);
    const idle = this.#idleness.verdict("repeat");
    if (!idle) return result;
    const advice = "Give its final state something to do.";
    throw new BotError("stuck", `A repeated step keeps ending without a gesture: ${idle}. ${advice}`);
  }

  async #requireEffect(trail: string, frameBefore: number): Promise<void> {
    const { history, screen } = this.run;
    const frame = await screen.recent();
    const changes = (history.latest?.id ?? 0) - frameBefore;
    // A round that goes through several screens is a routine, which may well end where it began.
    if (changes > 1) return;
    const visits = this.#ruts.visit(trail, frame);
    if (visits >= MOST_REPEATS)
      throw new BotError(
        "stuck",
        `A repeated step is stuck: the same gesture led to the same screen ${visits} times. If that is right, call bot.progress() in it.`,
      );
    const another = locator("the screen to change", (now) => (now === frame ? undefined : {}));
    if (visits > 1 && !changes && (await screen.watchFor(another, { timeoutMs: LATE_ANSWER_MS }))) this.#ruts.clear();
  }
}

/** A round that is cut short by `until` is the last. */
async function playRound(bot: Bot, step: Action, until: Locator | undefined): Promise<"done" | undefined> {
  if (!until) return lastWordOf(step, bot);
  if (await bot.screen.find(until)) return "done";
  try {
    return await lastWordOf(step, within(bot, { outer: [until, ...scopeOf(bot).outer] }));
  } catch (error) {
    if (error instanceof GiveWay && error.to === until) return "done";
    if (codeOf(error) === "stuck" && (await bot.screen.find(until))) return "done";
    throw error;
  }
}

/** Again and again, until a limit, or the step returns "done", or the run ends. */
export function repeat(step: Action, { times = Number.POSITIVE_INFINITY, until }: RepeatOptions = {}): Action {
  const limits = [Number.isFinite(times) && `${times} times`, until && `until ${until.description}`].filter(Boolean);
  const rounds: Action = async (bot) => {
    const watch = times > TRUSTED_ROUNDS ? new RoundWatch(scopeOf(bot).run) : undefined;
    const round = (): Promise<"done" | undefined> => playRound(bot, step, until);
    for (let played = 0; played < times; played++)
      if ((await (watch ? watch.watch(round) : round())) === "done") return;
  };
  return describeAs(rounds, { kind: "repeat", step, note: limits.join(", ") || "again" });
}
