import type { DependencyContainer } from "tsyringe";
import { Ended, Lifetime } from "../base/ending.ts";
import type { BotEvent, Emit, Summary } from "../base/events.ts";
import { scoreOf } from "../base/events.ts";
import { HIDDEN_TYPING } from "../base/gestures.ts";
import type { Store } from "../base/store.ts";
import type { Device } from "../device/device.ts";
import type { Action, Bot } from "../flow/bot.ts";
import { interruptible } from "../flow/run-machine.ts";
import { type Run, within } from "../flow/scope.ts";
import type { NamedState } from "../flow/state.ts";
import { Progress } from "../flow/stuck.ts";
import { eyesIn } from "../plugin/container.ts";
import { type Replacements, tokens } from "../plugin/tokens.ts";
import { type Eyes, eyesReading } from "../recognition/eyes.ts";
import type { Language } from "../recognition/text/languages.ts";
import { RunStore } from "../routine/run-store.ts";
import { act } from "../screen/act.ts";
import { GameBounds } from "../screen/guard/game-bounds.ts";
import { makeHands } from "../screen/hands.ts";
import { History, type Look } from "../screen/history.ts";
import { Pace } from "../screen/pace.ts";
import type { RunContext } from "../screen/run-context.ts";
import { LiveScreen } from "../screen/screen.ts";
import { ReplayDevice } from "../trace/replay.ts";
import type { RunCapture } from "./run-capture.ts";
import type { Gate, RunClock } from "./run-clock.ts";
import type { RunInput } from "./run-input.ts";
import { runServices } from "./services.ts";

export interface SessionOptions {
  signal?: AbortSignal;
  count?: number;
  minutes?: number;
  dryRun?: boolean;
  gameMoney?: string;
  languages?: readonly Language[];
  interrupts?: readonly NamedState[];
  /** Each layer wins over those before it. */
  services?: readonly Replacements[];
  /** Default: one that lasts for the session. */
  store?: Store;
  gate?: Gate;
  /** Events say what is typed. Only a test may ask for that. */
  showsTyping?: boolean;
  onEvent?(event: BotEvent): void;
  onLook?(look: Look): void;
}

/** The time limit is also checked this often, for an action that is waiting on something of its own. */
const LIMIT_CHECK_MS = 100;

/** One bot on one open device, which it closes. */
export class Session {
  readonly bot: Bot;
  #isPaused = false;
  #closing: Promise<unknown> | undefined;
  readonly #services: DependencyContainer;
  readonly #run: Run;
  readonly #clock: RunClock;
  readonly #signal: AbortSignal;
  readonly #standardEyes: Eyes;
  /** Ends the action that is being played, if there is one. */
  #finishAction: ((why: string) => never) | undefined;

  constructor(
    readonly device: Device,
    private readonly options: SessionOptions = {},
  ) {
    const { signal = new AbortController().signal, minutes, dryRun = false, interrupts = [] } = options;
    this.#signal = signal;
    this.#standardEyes = eyesReading(options.languages ?? []);
    const own = {
      lifetime: new Lifetime(signal),
      history: new History(),
      pace: new Pace(),
      gameMoney: options.gameMoney,
      gameBounds: new GameBounds(device),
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
      onDryRunGesture: () => this.#finishAction?.("Dry run: no gesture was made."),
      isPaused: () => this.#isPaused,
    });
    this.#services = services;
    services.resolve(tokens.events).subscribe((event) => options.onEvent?.(event));
    this.#clock = services.resolve(tokens.clock) as RunClock;
    const context: RunContext = {
      ...own,
      clock: this.#clock,
      capture: services.resolve(tokens.capture) as RunCapture,
      input: services.resolve(tokens.input),
      eyes: eyesIn(services),
    };
    const run: Run = {
      ...context,
      screen: new LiveScreen(context),
      progress: new Progress(),
      wins: 0,
      losses: 0,
      count: options.count,
      counted: new Map(),
    };
    this.#run = run;
    const scope = { run, interrupts: interrupts.map(([name, state]) => ({ name, state })), exits: [] };
    this.bot = within(this.#botOn(run), scope);
  }

  readonly emit: Emit = (event) => {
    if (event.type === "paused" || event.type === "resumed") this.#isPaused = event.type === "paused";
    const isTyping = event.type === "gesture" && event.gesture.kind === "type" && !this.options.showsTyping;
    const shown = isTyping ? { ...event, gesture: HIDDEN_TYPING } : event;
    const time = Math.round(this.#services.resolve(tokens.clock).now());
    this.#services.resolve(tokens.events).next({ ...shown, time });
  };

  /** The profile's time limit ended it. */
  get isTimeUp(): boolean {
    return this.#clock.isTimeUp;
  }

  /** A limit or a fault has ended the run, so it can play nothing more. A dry run plays only once. */
  get isOver(): boolean {
    const { dryRun, count } = this.options;
    return Boolean(dryRun) || this.#run.wins === count || this.isTimeUp || this.#signal.aborted;
  }

  get totals(): Omit<Summary, "type" | "seconds"> {
    const { score } = this.device;
    return {
      ...scoreOf(this.#run.wins, this.#run.losses),
      gestures: this.#run.history.gestures,
      practice: score && { ...score },
    };
  }

  /** Ends when the action does, or the run is finished or cancelled, even if the action never returns. */
  async play(action: Action): Promise<void> {
    const { lifetime, input } = this.#run;
    const limitCheck = this.options.minutes && setInterval(() => this.#clock.endIfTimeIsUp(), LIMIT_CHECK_MS);
    try {
      const ending = await lifetime.cancelScope((finish) => {
        this.#finishAction = finish;
        return interruptible({ ...this.bot, signal: lifetime.signal }, action);
      });
      if (ending) throw ending;
    } catch (error) {
      if (!(error instanceof Ended)) throw error;
      if (error.message) this.emit({ type: "log", message: error.message });
    } finally {
      clearInterval(limitCheck);
      this.#finishAction = undefined;
      await (input as RunInput).untilIdle();
    }
  }

  /** Ends the action that is being played, from outside it. */
  stopPlaying(): void {
    try {
      this.#finishAction?.("");
    } catch (ending) {
      if (!(ending instanceof Ended)) throw ending;
    }
  }

  /** After the whole of a run, a replay must have nothing left over, unless a limit ended it. */
  requireReplayed(): void {
    if (this.device instanceof ReplayDevice && !this.isOver) this.device.requireAllMade();
  }

  async close(): Promise<void> {
    // Ending the run may call this again, so that waits until the first call is on record.
    this.#closing ??= Promise.resolve().then(() => this.#release());
    await this.#closing;
  }

  async #release(): Promise<void> {
    const { lifetime, input, eyes } = this.#run;
    lifetime.end(new Ended("The connection is closed."));
    await (input as RunInput).untilIdle();
    const holders = new Set([this.device, eyes.ocr, this.#standardEyes.ocr]);
    await Promise.allSettled([...holders].map(async (holder) => holder.close?.()));
  }

  #botOn(run: Run): Bot {
    const { screen, eyes, clock, lifetime, dryRun, emit } = run;
    return {
      screen,
      act: ((asked, options) => act(run, asked, options)) as Bot["act"],
      input: makeHands(run),
      eyes,
      clock,
      store: this.options.store ?? new RunStore(),
      signal: lifetime.signal,
      services: this.#services,
      dryRun,
      log: (message) => emit({ type: "log", message }),
      showBoard: (rows) => emit({ type: "board", rows }),
      progress: () => {
        run.progress.count++;
      },
      complete: () => {
        lifetime.signal.throwIfAborted();
        run.progress.count++;
        run.progress.startOver();
        emit({ type: "completed", completed: ++run.wins });
        if (run.wins === this.options.count) lifetime.end(new Ended());
        lifetime.signal.throwIfAborted();
      },
    };
  }
}
