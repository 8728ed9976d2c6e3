import { type End, endable } from "../base/ending.ts";
import { BotError } from "../base/errors.ts";
import { type Locator, locator } from "../screen/locator.ts";
import type { Action, Bot } from "./bot.ts";
import { describeAs } from "./outline.ts";
import { interruptible } from "./run-machine.ts";
import { type Exit, scopeOf, within } from "./scope.ts";
import { StuckDetector } from "./stuck.ts";

export interface RepeatOptions {
  times?: number;
  /** Checked before each round, and whenever a machine in the round can go no further. If it never shows, the repeat fails. */
  until?: Locator;
}

/** Up to this many rounds are made as they were asked for, even if they seem to change nothing. */
const TRUSTED_ROUNDS = 100;
/** How long a screen that has not answered two rounds is given before the next. */
const LATE_ANSWER_MS = 1500;

/** How long `until` may take to show after the last round. */
const LAST_LOOK_MS = 3000;

/** Plays a round, and throws if the rounds are getting nowhere. */
async function watchedRound(bot: Bot, detector: StuckDetector, round: () => Promise<void>): Promise<void> {
  const { screen, history } = scopeOf(bot).run;
  const firstFrame = history.latest?.id ?? 0;
  const { hasProgressed, gestures, ms } = await detector.watch(round);
  if (gestures && !hasProgressed) {
    const frame = await screen.capture("recent");
    const changes = (history.latest?.id ?? 0) - firstFrame;
    // A round that goes through several screens may well end where it began.
    const times = changes > 1 ? 0 : detector.count(gestures, frame);
    const another = locator("the screen to change", (now) => (now === frame ? undefined : {}));
    if (times > 1 && !changes && (await screen.watchFor(another, { timeoutMs: LATE_ANSWER_MS }))) detector.reset();
  } else if (!hasProgressed && !detector.excuseLongWait(ms)) await screen.lookAgain();
  const reason = detector.verdict("repeat");
  if (reason)
    throw new BotError("stuck", `A repeated step is stuck: ${reason}. If that is right, call bot.progress() in it.`);
}

/** `taken` says how soon a machine in a round ends once `until` shows. */
export function rounds(
  step: Action,
  { times = Number.POSITIVE_INFINITY, until }: RepeatOptions,
  taken: Exit["taken"],
): Action {
  const limits = [Number.isFinite(times) && `${times} times`, until && `until ${until.description}`].filter(Boolean);
  async function play(bot: Bot, end: End): Promise<void> {
    const { run, exits } = scopeOf(bot);
    const inner = until ? within(bot, { exits: [{ when: until, end, taken }, ...exits] }) : bot;
    const detector = times > TRUSTED_ROUNDS ? new StuckDetector(run) : undefined;
    const round = async (): Promise<void> => {
      if (until && (await bot.screen.find(until))) end();
      if ((await interruptible(inner, step)) === "done") end();
    };
    for (let played = 0; played < times; played++) await (detector ? watchedRound(bot, detector, round) : round());
    if (until && !(await bot.screen.watchFor(until, { timeoutMs: LAST_LOOK_MS })))
      throw new BotError(
        "until-never",
        `After ${times} rounds, ${until.description} has not shown. Allow more rounds, or check it.`,
      );
  }
  const action: Action = async (bot) => {
    await endable((end) => play(bot, end));
  };
  return describeAs(action, { kind: "repeat", step, note: limits.join(", ") || "again" });
}

/** Again and again, until a limit, or the step returns "done", or the run ends. */
export function repeat(step: Action, options: RepeatOptions = {}): Action {
  return rounds(step, options, "when stuck");
}
