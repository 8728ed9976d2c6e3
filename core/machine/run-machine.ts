import { BotError, codeOf, messageOf } from "../base/errors.ts";
import { changedShare, type Frame } from "../base/frame.ts";
import { centreOf, distance } from "../base/geometry.ts";
import { RESPONSE_MS } from "../screen/act.ts";
import { isMiss, type Locator, locator } from "../screen/locator.ts";
import type { Bot } from "./bot.ts";
import { type Candidate, Recogniser, type Sighting } from "./recogniser.ts";
import { GiveWay, type Owner, type Run, type Scope, scopeOf, within } from "./scope.ts";
import type { MachineOptions, NamedState, State } from "./state.ts";
import { DEFAULT_PATIENCE_MS, Watchdog } from "./watchdog.ts";

interface Definition {
  name: string;
  states: readonly NamedState[];
  options: Pick<MachineOptions, "interrupts" | "recover" | "patienceMs">;
  context: unknown;
}

type Outcome = "acted" | "done" | "setback" | "stuck";

const DRY_RUN_PATIENCE_MS = 3000;
const RUNG_WAIT_MS = 10_000;
/** Failures that only mean "look again". */
const SETBACKS = ["stale-frame", "timeout"];
/** Less change than this is the same screen. */
const SAME_SCREEN_SHARE = 0.01;

/** The state is no longer on screen, or not where it was. */
function departure({ state, match }: Sighting): Locator {
  return locator("the screen to change", async (frame, eyes) => {
    const found = await state.when.find(frame, eyes);
    if (isMiss(found)) return {};
    const moved = match.box && found.box && distance(centreOf(match.box), centreOf(found.box)) > match.box.height / 2;
    return moved ? {} : undefined;
  });
}

class MachineRun implements Owner {
  readonly context: unknown;
  isOver = false;
  readonly #scope: Scope;
  readonly #run: Run;
  readonly #interrupts: Candidate[];
  readonly #recogniser: Recogniser;
  readonly #watchdog: Watchdog;
  #setback = "";
  #rung = 0;

  constructor(
    private readonly bot: Bot,
    private readonly definition: Definition,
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
    this.#recogniser = new Recogniser(bot, this.#run, name, [...this.#interrupts, ...states.map(own)]);
    const patienceMs = bot.dryRun ? DRY_RUN_PATIENCE_MS : (options.patienceMs ?? DEFAULT_PATIENCE_MS);
    this.#watchdog = new Watchdog(bot.clock, patienceMs);
  }

  async run(): Promise<void> {
    const { screen } = this.#run;
    let frame = await screen.look();
    while (!this.isOver) {
      const sighting = await this.#recognise(frame);
      const { isBusy, stuck } = sighting ? await this.#visit(sighting) : { isBusy: false, stuck: undefined };
      if (this.isOver) return;
      const reason = stuck ?? (this.#recogniser.isAwaitingState ? undefined : this.#watchdog.verdict(sighting?.name));
      if (reason) await this.#recover(reason);
      if (this.isOver) return;
      frame = await (sighting && isBusy ? this.#lookAfter(sighting) : screen.lookAgain());
    }
  }

  /** Where looks are dear, one that shows a state that was expected counts as the screen at rest. */
  async #lookAfter({ name, state }: Sighting): Promise<Frame> {
    const { screen, pace } = this.#run;
    const expected = [...(state.verifies ? [name] : []), ...(state.next ?? [])];
    if (!pace.looksAreDear || !expected.length) return screen.look();
    const frame = await screen.recent();
    return (await this.#recogniser.showsOneOf(expected, frame)) ? frame : screen.look();
  }

  async #recognise(frame: Frame): Promise<Sighting | undefined> {
    const sighting = await this.#recogniser.recognise(frame);
    for (const [name] of this.definition.states) if (name !== sighting?.name) this.#run.counted.delete(this.#key(name));
    if (!sighting?.state.final) await this.#giveWayTo(this.#scope.exits, frame);
    if (!sighting) await this.#giveWayTo(this.#scope.outer, frame);
    return sighting;
  }

  async #giveWayTo(locators: readonly Locator[], frame: Frame): Promise<void> {
    for (const other of locators) if (await this.#run.screen.find(other, frame)) throw new GiveWay(other);
  }

  /** Acts on a state, and tells the watchdog how it went. */
  async #visit(sighting: Sighting): Promise<{ isBusy: boolean; stuck?: string }> {
    const { history, screen, clock } = this.#run;
    const before = { advances: this.#run.advances, gestures: history.gestures, time: clock.now() };
    const { result: outcome, trail } = await history.trailOf(() => this.#act(sighting));
    if (outcome === "done") this.#end(sighting.owner);
    if (this.isOver) return { isBusy: true };
    const hasAdvanced = this.#run.advances !== before.advances;
    const hasGestured = history.gestures !== before.gestures;
    if (hasAdvanced) {
      this.#watchdog.reset();
      this.#rung = 0;
      this.#setback = "";
    } else if (hasGestured) {
      this.#watchdog.acted(sighting.name, trail);
      if (outcome === "acted" && !sighting.state.verifies)
        await screen.watchFor(departure(sighting), { timeoutMs: RESPONSE_MS });
    } else if (outcome === "acted") this.#watchdog.waited(clock.now() - before.time);
    const stuck = outcome === "stuck" ? `"${sighting.name}" could not go on` : undefined;
    return { isBusy: hasAdvanced || hasGestured, stuck };
  }

  #end(owner: Owner): void {
    owner.isOver = true;
    if (owner !== this) throw new GiveWay(owner);
  }

  #act(sighting: Sighting): Promise<Outcome> {
    const { state, match, owner } = sighting;
    const extras = { match, context: owner.context, complete: this.#completeOnce(sighting) };
    return this.#attempt(state, async (bot) => {
      const result = await state.do?.({ ...bot, ...extras });
      return state.final || result === "done" ? "done" : "acted";
    });
  }

  /** Runs the action of a state, or of a rung, so that the machines nested in it give way to this one. */
  async #attempt(acting: State | undefined, work: (bot: Bot) => Promise<Outcome>): Promise<Outcome> {
    const others = this.definition.states.flatMap(([, other]) => (other === acting || other.afterMs ? [] : other.when));
    const interrupts = this.#interrupts.filter(({ state }) => state !== acting);
    try {
      return await work(within(this.bot, { interrupts, outer: [...others, ...this.#scope.outer] }));
    } catch (error) {
      if (error instanceof GiveWay && [this, ...others].includes(error.to as Locator)) return "setback";
      const isStuck = codeOf(error) === "stuck" && this.definition.options.recover !== undefined;
      if (!isStuck && !SETBACKS.includes(codeOf(error))) throw error;
      this.#setback = ` ${messageOf(error)}`;
      return isStuck ? "stuck" : "setback";
    }
  }

  /** A won screen that stays, untouched, is still the one win. */
  #completeOnce({ name, match }: Sighting): () => void {
    const { counted, history } = this.#run;
    const countedAt = counted.get(this.#key(name));
    return () => {
      const isSameScreen = changedShare(match.frame, history.latest?.frame ?? match.frame) < SAME_SCREEN_SHARE;
      if (countedAt === history.gestures && isSameScreen) return;
      counted.set(this.#key(name), history.gestures);
      this.bot.complete();
    };
  }

  #key(state: string): string {
    return `${this.definition.name}: ${state}`;
  }

  async #recover(reason: string): Promise<void> {
    const ladder = this.bot.dryRun ? [] : (this.definition.options.recover ?? []);
    for (const rung of ladder.slice(this.#rung)) {
      this.#rung++;
      this.#run.emit({ type: "recovery", step: rung.name, reason });
      const outcome = await this.#attempt(undefined, async (bot) => {
        await rung.do(bot);
        return "acted";
      });
      if (outcome !== "stuck") return this.#watchdog.reset(rung.waitMs ?? RUNG_WAIT_MS);
    }
    const tried = ladder.length ? ` Tried: ${ladder.map(({ name }) => name).join(", ")}.` : "";
    const { refusal } = this.#recogniser;
    const withheld = refusal ? ` Nothing was tapped, because ${refusal}.` : "";
    throw new BotError("stuck", `"${this.definition.name}" is stuck: ${reason}.${withheld}${this.#setback}${tried}`);
  }
}

export function runMachine(bot: Bot, definition: Definition): Promise<void> {
  return new MachineRun(bot, definition).run();
}
