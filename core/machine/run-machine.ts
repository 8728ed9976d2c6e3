import { BotError, codeOf, messageOf } from "../errors.ts";
import { type Locator, locator, Miss } from "../screen/locator.ts";
import type { Match } from "../screen/screen.ts";
import type { Frame } from "../vision/frame.ts";
import { centreOf, distance, type Rect } from "../vision/geometry.ts";
import { type Bot, type Scope, scopeOf, within } from "./bot.ts";
import type { MachineOptions, State } from "./machine.ts";
import { DEFAULT_PATIENCE_MS, Watchdog } from "./watchdog.ts";

type Named = readonly [name: string, state: State];
type Sighting = { name: string; state: State; match: Match<object> & { box?: Rect } };

/** A tap that has changed nothing after this long was lost. Sooner, a second one could land on the next screen. */
const RESPONSE_MS = 5000;
const DRY_RUN_PATIENCE_MS = 3000;
const RUNG_WAIT_MS = 10_000;
/** Failures that only mean "look again". */
const SETBACKS = ["stale-frame", "timeout"];

/** The screen belongs to a machine further out. */
class Superseded extends Error {
  constructor(readonly by: Locator) {
    super();
  }
}

/** The state is no longer on screen, or not where it was. */
function departure({ state, match }: Sighting): Locator {
  return locator("the screen to change", async (frame, eyes) => {
    const found = await state.when.find(frame, eyes);
    const moved = match.box && found.box && distance(centreOf(match.box), centreOf(found.box)) > match.box.height / 2;
    return found instanceof Miss || moved ? {} : undefined;
  });
}

class MachineRun {
  readonly #scope: Scope;
  readonly #interrupts: Named[];
  readonly #watchdog: Watchdog;
  readonly #firstSeen = new Map<State, number>();
  #announced: string | undefined;
  #setback = "";
  #rung = 0;

  constructor(
    private readonly bot: Bot,
    private readonly name: string,
    private readonly states: Named[],
    private readonly options: MachineOptions,
  ) {
    this.#scope = scopeOf(bot);
    this.#interrupts = [...this.#scope.interrupts, ...Object.entries(options.interrupts ?? {})];
    this.#watchdog = new Watchdog(
      bot.clock,
      bot.dryRun ? DRY_RUN_PATIENCE_MS : (options.patienceMs ?? DEFAULT_PATIENCE_MS),
    );
  }

  async run(): Promise<void> {
    const { run } = this.#scope;
    for (let idle = false; ; ) {
      run.checkTime();
      const sighting = await this.#recognise(await (idle ? run.screen.lookAgain() : run.screen.look()));
      const { advances, gestures } = run;
      const outcome = sighting && (await this.#act(sighting));
      if (outcome === "done") return;
      idle = run.advances === advances && run.gestures === gestures;
      if (run.advances !== advances) {
        this.#watchdog.reset();
        this.#rung = 0;
        this.#setback = "";
      } else if (sighting && !idle) {
        this.#watchdog.acted(sighting.name, run.trail);
        if (outcome === "acted" && !sighting.state.verifies)
          await run.screen.watchFor(departure(sighting), { timeoutMs: RESPONSE_MS });
      }
      const stuck =
        outcome === "stuck" ? `"${sighting?.name}" could not go on` : this.#watchdog.verdict(sighting?.name);
      if (stuck) await this.#recover(stuck);
    }
  }

  async #recognise(frame: Frame): Promise<Sighting | undefined> {
    const { run, outer } = this.#scope;
    const id = run.screen.latest?.id ?? 0;
    const misses: { locator: string; why: string }[] = [];
    for (const [name, state] of [...this.#interrupts, ...this.states]) {
      const match = await run.screen.locate<object>(state.when, frame);
      const shownMs = this.#shownFor(state, !(match instanceof Miss));
      if (match instanceof Miss || shownMs < (state.afterMs ?? 0)) {
        misses.push({
          locator: `${name}: ${state.when.description}`,
          why: match instanceof Miss ? match.why : "it has not shown for long enough",
        });
        continue;
      }
      this.#firstSeen.clear();
      if (this.#announced !== name && misses.length) run.emit({ type: "miss", frame: id, misses });
      if (this.#announced !== name)
        run.emit({ type: "state", machine: this.name, state: name, frame: id, box: (match as Sighting["match"]).box });
      this.#announced = name;
      return { name, state, match };
    }
    if (this.#announced !== "") run.emit({ type: "miss", frame: id, misses });
    this.#announced = "";
    for (const other of outer) if (await run.screen.find(other, frame)) throw new Superseded(other);
    return undefined;
  }

  #shownFor(state: State, shown: boolean): number {
    const now = this.bot.clock.now();
    if (!shown) this.#firstSeen.delete(state);
    else if (!this.#firstSeen.has(state)) this.#firstSeen.set(state, now);
    return now - (this.#firstSeen.get(state) ?? now);
  }

  async #act({ state, match }: Sighting): Promise<"acted" | "done" | "setback" | "stuck"> {
    const { run, outer } = this.#scope;
    const others = this.states.filter(([, other]) => other !== state && !other.afterMs).map(([, other]) => other.when);
    const interrupts = this.#interrupts.filter(([, other]) => other !== state);
    run.trail = "";
    try {
      const result = await state.do?.(
        within({ ...this.bot, match }, { run, interrupts, outer: [...others, ...outer] }),
      );
      return state.final || result === "done" ? "done" : "acted";
    } catch (error) {
      if (error instanceof Superseded && others.includes(error.by)) return "setback";
      const isStuck = codeOf(error) === "stuck" && this.options.recover !== undefined;
      if (!isStuck && !SETBACKS.includes(codeOf(error))) throw error;
      this.#setback = ` ${messageOf(error)}`;
      return isStuck ? "stuck" : "setback";
    }
  }

  async #recover(reason: string): Promise<void> {
    const { run } = this.#scope;
    const ladder = this.bot.dryRun ? [] : (this.options.recover ?? []);
    const rung = ladder[this.#rung++];
    if (!rung) {
      const tried = ladder.length ? ` Tried: ${ladder.map(({ name }) => name).join(", ")}.` : "";
      throw new BotError("stuck", `"${this.name}" is stuck: ${reason}.${this.#setback}${tried}`);
    }
    run.emit({ type: "recovery", step: rung.name, reason });
    try {
      await rung.do(this.bot);
    } catch (error) {
      if (!SETBACKS.includes(codeOf(error))) throw error;
    }
    this.#watchdog.reset(rung.waitMs ?? RUNG_WAIT_MS);
  }
}

export function runMachine(bot: Bot, name: string, states: Named[], options: MachineOptions): Promise<void> {
  return new MachineRun(bot, name, states, options).run();
}
