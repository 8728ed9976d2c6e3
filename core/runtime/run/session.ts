import type { DependencyContainer } from "tsyringe";
import { Finished } from "../../base/errors.ts";
import type { BotEvent, Emit, Summary } from "../../base/events.ts";
import { Lifetime } from "../../base/lifetime.ts";
import type { Store } from "../../base/store.ts";
import type { Device } from "../../device/device.ts";
import type { Action, Bot } from "../../machine/bot.ts";
import { type Run, within } from "../../machine/scope.ts";
import type { NamedState } from "../../machine/state.ts";
import { type Eyes, eyesReading } from "../../recognition/eyes.ts";
import type { Language } from "../../recognition/text/languages.ts";
import { makeAct } from "../../screen/act.ts";
import { Territory } from "../../screen/guard/territory.ts";
import { makeHands } from "../../screen/hands.ts";
import { History, type Look } from "../../screen/history.ts";
import { Pace } from "../../screen/pace.ts";
import type { Rig } from "../../screen/rig.ts";
import { LiveScreen } from "../../screen/screen.ts";
import { eyesIn } from "../container.ts";
import { Memory } from "../schedule/memory.ts";
import { type Replacements, tokens } from "../tokens.ts";
import { ReplayDevice } from "../trace/replay.ts";
import type { Gate, RunClock } from "./run-clock.ts";
import type { RunInput } from "./run-input.ts";
import { runServices } from "./services.ts";

export interface SessionOptions {
  signal?: AbortSignal;
  count?: number;
  minutes?: number;
  dryRun?: boolean;
  lookAfterEveryMove?: boolean;
  languages?: readonly Language[];
  interrupts?: readonly NamedState[];
  /** Each layer wins over those before it. */
  services?: readonly Replacements[];
  /** Default: one that lasts for the session. */
  store?: Store;
  gate?: Gate;
  onEvent?(event: BotEvent): void;
  onLook?(look: Look): void;
}

/** The time limit is also checked this often, for an action that is waiting on something of its own. */
const LIMIT_CHECK_MS = 100;

/** One bot on one open device, which it closes. */
export class Session {
  readonly bot: Bot;
  #isHeldUp = false;
  #closing: Promise<unknown> | undefined;
  readonly #services: DependencyContainer;
  readonly #run: Run;
  readonly #clock: RunClock;
  readonly #standardEyes: Eyes;
  /** Ends the action that is being played, if there is one. */
  #finishAction: ((why: string) => never) | undefined;

  constructor(
    readonly device: Device,
    private readonly options: SessionOptions = {},
  ) {
    const { signal = new AbortController().signal, minutes, dryRun = false, interrupts = [] } = options;
    this.#standardEyes = eyesReading(options.languages ?? []);
    const own = {
      lifetime: new Lifetime(signal),
      history: new History(),
      pace: new Pace(options.lookAfterEveryMove),
      territory: new Territory(device),
      emit: this.emit,
      dryRun,
    };
    const services = runServices({
      ...own,
      device,
      standardEyes: this.#standardEyes,
      replacements: options.services ?? [],
      limitMs: minutes === undefined ? undefined : minutes * 60_000,
      gate: options.gate,
      onLook: (look) => options.onLook?.({ ...look, front: device.front }),
      onRehearsed: () => this.#finishAction?.("Dry run: no gesture was made."),
      isHeldUp: () => this.#isHeldUp,
    });
    this.#services = services;
    services.resolve(tokens.events).subscribe((event) => options.onEvent?.(event));
    this.#clock = services.resolve(tokens.clock) as RunClock;
    const rig: Rig = {
      ...own,
      clock: this.#clock,
      capture: services.resolve(tokens.capture),
      input: services.resolve(tokens.input),
      eyes: eyesIn(services),
    };
    const run: Run = {
      ...rig,
      screen: new LiveScreen(rig),
      advances: 0,
      wins: 0,
      count: options.count,
      counted: new Map(),
    };
    this.#run = run;
    const scope = { run, interrupts: interrupts.map(([name, state]) => ({ name, state })), outer: [], exits: [] };
    this.bot = within(this.#botOn(run), scope);
  }

  readonly emit: Emit = (event) => {
    if (event.type === "paused" || event.type === "resumed") this.#isHeldUp = event.type === "paused";
    const time = Math.round(this.#services.resolve(tokens.clock).now());
    this.#services.resolve(tokens.events).next({ ...event, time });
  };

  /** The profile's time limit ended it. */
  get isTimeUp(): boolean {
    return this.#clock.isTimeUp;
  }

  get totals(): Omit<Summary, "type" | "seconds"> {
    const { score } = this.device;
    return { completed: this.#run.wins, gestures: this.#run.history.gestures, practice: score && { ...score } };
  }

  /** Ends when the action does, or the run is finished or cancelled, even if the action never returns. */
  async play(action: Action): Promise<void> {
    const { lifetime, input } = this.#run;
    const limitCheck = this.options.minutes && setInterval(() => this.#clock.endIfTimeIsUp(), LIMIT_CHECK_MS);
    try {
      const ending = await lifetime.stretch((finish) => {
        this.#finishAction = finish;
        return action({ ...this.bot, signal: lifetime.signal });
      });
      if (ending) throw ending;
    } catch (error) {
      if (!(error instanceof Finished)) throw error;
      if (error.message) this.emit({ type: "log", message: error.message });
    } finally {
      clearInterval(limitCheck);
      this.#finishAction = undefined;
      await (input as RunInput).untilIdle();
    }
  }

  /** Plays an action that is the whole of a run, so a replay must have nothing left over unless a limit ended it. */
  async playWhole(action: Action): Promise<void> {
    await this.play(action);
    const wasCutShort = this.options.dryRun || this.#run.wins === this.options.count || this.#clock.isTimeUp;
    if (this.device instanceof ReplayDevice && !wasCutShort) this.device.requireAllMade();
  }

  async close(): Promise<void> {
    // Ending the run may call this again, so that waits until the first call is on record.
    this.#closing ??= Promise.resolve().then(() => this.#release());
    await this.#closing;
  }

  async #release(): Promise<void> {
    const { lifetime, input, eyes } = this.#run;
    lifetime.end(new Finished("The connection is closed."));
    await (input as RunInput).untilIdle();
    const holders = new Set([this.device, eyes.ocr, this.#standardEyes.ocr]);
    await Promise.allSettled([...holders].map(async (holder) => holder.close?.()));
  }

  #botOn(run: Run): Bot {
    const { screen, eyes, clock, lifetime, dryRun, emit } = run;
    return {
      screen,
      act: makeAct(run, screen),
      input: makeHands(run),
      eyes,
      clock,
      store: this.options.store ?? new Memory(),
      signal: lifetime.signal,
      services: this.#services,
      dryRun,
      log: (message) => emit({ type: "log", message }),
      showBoard: (rows) => emit({ type: "board", rows }),
      progress: () => {
        run.advances++;
      },
      complete: () => {
        lifetime.signal.throwIfAborted();
        run.advances++;
        emit({ type: "completed", completed: ++run.wins });
        if (run.wins === this.options.count) lifetime.end(new Finished());
        lifetime.signal.throwIfAborted();
      },
    };
  }
}
