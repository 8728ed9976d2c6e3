import { type End, Ended, endable } from "../base/ending.ts";
import { BotError, codeOf, messageOf } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import { centreOf, distance } from "../base/geometry.ts";
import { RESPONSE_MS } from "../screen/act.ts";
import { type Interrupts, withInterrupts } from "../screen/interrupts.ts";
import { isMiss, type Locator, locator } from "../screen/locator.ts";
import { hasChanged } from "../vision/changes.ts";
import type { Bot } from "./bot.ts";
import { type Exit, type Owner, type Run, type Scope, scopeOf, within } from "./scope.ts";
import type { MachineOptions, NamedState, State } from "./state.ts";
import { type Candidate, type StateMatch, StateMatcher } from "./state-matcher.ts";
import { StuckDetector } from "./stuck.ts";

interface Definition {
  name: string;
  states: readonly NamedState[];
  options: Pick<MachineOptions, "interrupts" | "recover" | "patienceMs">;
  context: unknown;
}

/** "retry": it was cut short, and the machine looks again. */
type Outcome = "acted" | "retry" | "stuck";

const DRY_RUN_PATIENCE_MS = 3000;
const RUNG_WAIT_MS = 10_000;
/** Failures that only mean "look again". */
const RETRYABLE = ["stale-frame", "timeout"];

/** The state is no longer on screen, or not where it was. */
function departure({ state, match }: StateMatch): Locator {
  return locator("the screen to change", async (frame, eyes) => {
    const found = await state.when.find(frame, eyes);
    if (isMiss(found)) return {};
    const moved = match.box && found.box && distance(centreOf(match.box), centreOf(found.box)) > match.box.height / 2;
    return moved ? {} : undefined;
  });
}

class MachineRun implements Owner {
  readonly context: unknown;
  #isOver = false;
  readonly #scope: Scope;
  readonly #run: Run;
  readonly #interrupts: Candidate[];
  readonly #matcher: StateMatcher;
  readonly #detector: StuckDetector;
  #lastFailure = "";
  #rung = 0;
  #tried: string[] = [];

  constructor(
    private readonly bot: Bot,
    private readonly definition: Definition,
    private readonly unwind: End,
  ) {
    const { name, states, options, context } = definition;
    const own = ([name, state]: NamedState): Candidate => ({ name, state, owner: this });
    this.context = context;
    this.#scope = scopeOf(bot);
    this.#run = this.#scope.run;
    this.#interrupts = [
      ...this.#scope.interrupts.map((interrupt) => ({ ...interrupt, owner: interrupt.owner ?? this })),
      ...Object.entries(options.interrupts ?? {}).map(own),
    ];
    this.#matcher = new StateMatcher(bot, this.#run, name, [...this.#interrupts, ...states.map(own)]);
    this.#detector = new StuckDetector(this.#run, bot.dryRun ? DRY_RUN_PATIENCE_MS : options.patienceMs);
  }

  /** It stays over even if an action catches the ending. */
  readonly end: End = () => {
    this.#isOver = true;
    return this.unwind();
  };

  async run(): Promise<void> {
    for (;;) {
      await this.#play().catch((error: unknown) => {
        if (codeOf(error) !== "unresponsive" || !this.definition.options.recover) throw error;
        this.#lastFailure = ` ${messageOf(error)}`;
        return this.#recover("the game does not answer");
      });
    }
  }

  async #play(): Promise<never> {
    const { screen } = this.#run;
    for (let frame = await screen.look(); ; ) {
      const found = await this.#recognise(frame);
      const isBusy = found && (await this.#visit(found));
      if (!this.#matcher.isAwaitingState) await this.#recoverIfStuck(found?.name, frame);
      frame = await (found && isBusy ? this.#lookAfter(found) : screen.lookAgain());
    }
  }

  /** Acts on a state if one shows on this frame. Gives whether one did. */
  async actOnce(frame: Frame): Promise<boolean> {
    const found = await this.#matcher.recognise(frame);
    await this.#leaveBy(
      this.#scope.exits.filter(({ taken }) => taken === "at once"),
      frame,
    );
    if (!found) return false;
    await this.#visit(found);
    await this.#recoverIfStuck(found.name, frame);
    return true;
  }

  /** Where a capture is slow, one that shows a state that was expected counts as the screen at rest. */
  async #lookAfter({ name, state }: StateMatch): Promise<Frame> {
    const { screen, pace } = this.#run;
    const expected = [...(state.verifies ? [name] : []), ...(state.next ?? [])];
    if (!pace.hasSlowCapture || !expected.length) return screen.look();
    const frame = await screen.capture("recent");
    return (await this.#matcher.showsOneOf(expected, frame)) ? frame : screen.look();
  }

  async #recognise(frame: Frame): Promise<StateMatch | undefined> {
    const found = await this.#matcher.recognise(frame);
    for (const [name] of this.definition.states) if (name !== found?.name) this.#run.counted.delete(this.#key(name));
    const exits = this.#scope.exits.filter(({ taken }) => !found || (taken === "at once" && !found.state.final));
    await this.#leaveBy(exits, frame);
    return found;
  }

  async #leaveBy(exits: readonly Exit[], frame: Frame): Promise<void> {
    for (const { when, end } of exits) if (await this.#run.screen.find(when, frame)) end();
  }

  /** Acts on a state. Gives whether that made a gesture or progress. */
  async #visit(found: StateMatch): Promise<boolean> {
    const { result: outcome, hasProgressed, gestures, ms } = await this.#detector.watch(() => this.#act(found));
    if (hasProgressed) {
      this.#rung = 0;
      this.#tried = [];
      this.#lastFailure = "";
    } else if (gestures) {
      this.#detector.count(gestures, found.name);
      if (outcome === "acted" && !found.state.verifies)
        await this.#run.screen.watchFor(departure(found), { timeoutMs: RESPONSE_MS });
    } else if (outcome === "acted") this.#detector.discountWait(ms);
    if (outcome === "stuck") await this.#recover(`"${found.name}" could not go on`);
    return hasProgressed || gestures !== undefined;
  }

  #act(found: StateMatch): Promise<Outcome> {
    const { state, match, owner } = found;
    const extras = { match, context: owner.context, complete: this.#completeOnce(found) };
    return this.#attempt(state, async (bot) => {
      const result = await state.do?.({ ...bot, ...extras });
      if (state.final || result === "done") owner.end();
    });
  }

  /** Runs the action of a state, or of a rung, so that the machines nested in it hand this one's screens back. */
  async #attempt(acting: State | undefined, work: (bot: Bot) => unknown): Promise<Outcome> {
    const others = this.definition.states.filter(([, other]) => other !== acting && !other.afterMs);
    const interrupts = this.#interrupts.filter(({ state }) => state !== acting);
    try {
      const preemption = await endable((end) => {
        const exits = [...others.map(([, { when }]) => ({ when, end })), ...this.#scope.exits];
        return interruptible(within(this.bot, { interrupts, exits }), work);
      });
      if (this.#isOver) this.end();
      return preemption ? "retry" : "acted";
    } catch (error) {
      const isStuck =
        ["stuck", "unresponsive"].includes(codeOf(error)) && this.definition.options.recover !== undefined;
      if (!isStuck && !RETRYABLE.includes(codeOf(error))) throw error;
      this.#lastFailure = ` ${messageOf(error)}`;
      return isStuck ? "stuck" : "retry";
    }
  }

  /** A won screen that stays, untouched, is still the one win. */
  #completeOnce({ name, match }: StateMatch): () => void {
    const { counted, history } = this.#run;
    const countedAt = counted.get(this.#key(name));
    return () => {
      const isSameScreen = !hasChanged(match.frame, history.latest?.frame ?? match.frame, "clear");
      if (countedAt === history.gestures && isSameScreen) return;
      counted.set(this.#key(name), history.gestures);
      this.bot.complete();
    };
  }

  #key(state: string): string {
    return `${this.definition.name}: ${state}`;
  }

  async #recoverIfStuck(state: string | undefined, frame: Frame): Promise<void> {
    const reason = this.#detector.verdict(state);
    if (!reason) return;
    await this.#leaveBy(
      this.#scope.exits.filter(({ taken }) => taken),
      frame,
    );
    await this.#recover(reason);
  }

  async #recover(reason: string): Promise<void> {
    const ladder = this.bot.dryRun ? [] : (this.definition.options.recover ?? []);
    for (const rung of ladder.slice(this.#rung)) {
      this.#rung++;
      if (rung.onlyIf && !(await rung.onlyIf(this.bot))) continue;
      this.#tried.push(rung.name);
      this.#run.emit({ type: "recovery", step: rung.name, reason });
      if ((await this.#attempt(undefined, rung.do)) !== "stuck")
        return this.#detector.reset(rung.waitMs ?? RUNG_WAIT_MS);
    }
    const tried = this.#tried.length ? ` Tried: ${this.#tried.join(", ")}.` : "";
    const { refusal } = this.#matcher;
    const advice = refusal?.allowedBy ? `\nIf that tap is safe, add this to the profile:\n${refusal.allowedBy}` : "";
    const withheld = refusal ? ` The next tap was withheld, because ${refusal.why}.` : "";
    throw new BotError(
      "stuck",
      `"${this.definition.name}" is stuck: ${reason}.${withheld}${this.#lastFailure}${tried}${advice}`,
    );
  }
}

export async function runMachine(bot: Bot, definition: Definition): Promise<void> {
  await endable((end) => new MachineRun(bot, definition, end).run());
}

/** Deals with the bot's interrupts, outside any machine of its own. A final one of the profile's ends the run. */
function interruptsOf(bot: Bot): Interrupts {
  const machine = new MachineRun(bot, { name: "steps", states: [], options: {}, context: undefined }, () => {
    throw new Ended("An interrupt ended the steps.");
  });
  return (frame) => machine.actOnce(frame);
}

/** Runs `work` so that its gestures and waits deal with this bot's interrupts. */
export function interruptible<T>(bot: Bot, work: (bot: Bot) => T): T {
  return withInterrupts(
    () => interruptsOf(bot),
    () => work(bot),
  );
}
