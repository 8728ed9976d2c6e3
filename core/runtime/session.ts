import { Subject } from "rxjs";
import { abortable, type Clock } from "../clock.ts";
import { type Device, type Gesture, pointsOf } from "../device/device.ts";
import { StaleFrameError } from "../errors.ts";
import type { BotEvent, Emit } from "../events.ts";
import { type Action, type Bot, Finished, type Run, within } from "../machine/bot.ts";
import type { State } from "../machine/machine.ts";
import { makeHands } from "../screen/hands.ts";
import { LiveScreen, type Look } from "../screen/screen.ts";
import { eyesIn, runContainer } from "./container.ts";
import { standardEyes } from "./eyes.ts";
import { type Replacements, tokens } from "./tokens.ts";

export interface SessionOptions {
  signal?: AbortSignal;
  count?: number;
  minutes?: number;
  dryRun?: boolean;
  interrupts?: [string, State][];
  services?: Replacements[];
  /** Awaited before each capture and gesture, to pause a run. Resolves to whether it waited. */
  gate?(): Promise<boolean>;
}

/** Taps within this many pixels are the same tap. */
const SAME_PLACE = 12;
const TRAIL_LENGTH = 200;

const roughly = (gesture: Gesture): string =>
  gesture.kind +
  pointsOf(gesture)
    .map(({ x, y }) => ` ${Math.round(x / SAME_PLACE)},${Math.round(y / SAME_PLACE)}`)
    .join("");

/** Time spent at the gate is left out, so that a pause runs out no deadline. */
function pausable(source: Clock, pause: SessionOptions["gate"]): { clock: Clock; gate(): Promise<boolean> } {
  let pausedMs = 0;
  return {
    clock: { now: () => source.now() - pausedMs, sleep: (ms, signal) => source.sleep(ms, signal) },
    async gate() {
      const from = source.now();
      const waited = (await pause?.()) ?? false;
      if (waited) pausedMs += source.now() - from;
      return waited;
    },
  };
}

/** One bot on one device: its container, its events, and its counts. */
export class Session {
  readonly events: Subject<BotEvent>;
  readonly looks = new Subject<Look>();
  readonly emit: Emit;
  completed = 0;
  readonly #run: Run;
  readonly #bot: Bot;
  readonly #standardEyes = standardEyes();
  #gestureInHand: Promise<unknown> = Promise.resolve();

  constructor(
    device: Device,
    {
      signal = new AbortController().signal,
      count,
      minutes,
      dryRun = false,
      interrupts = [],
      services: layers = [],
      gate: pause,
    }: SessionOptions = {},
  ) {
    const services = runContainer(
      { capture: device, input: device, clock: device.clock, events: new Subject(), ...this.#standardEyes },
      layers,
    );
    const [capture, input] = [services.resolve(tokens.capture), services.resolve(tokens.input)];
    const { clock, gate } = pausable(services.resolve(tokens.clock), pause);
    const eyes = eyesIn(services);
    const began = clock.now();
    this.events = services.resolve(tokens.events);
    this.emit = (event) => this.events.next({ ...event, time: Math.round(clock.now() - began) });
    const emit = this.emit;
    const screen = new LiveScreen({
      capture: { capture: () => gate().then(() => capture.capture(signal)) },
      eyes,
      clock,
      signal,
      emit,
      onLook: (look) => this.looks.next({ ...look, time: look.time - began }),
      tap: async (at, frame) => void (await hands.perform([{ kind: "tap", at }], { frame })),
    });
    const frameId = (): number => screen.latest?.id ?? 0;
    const hands = makeHands({
      input: {
        canRestart: input.canRestart,
        perform: async (...args) => {
          if (await gate()) throw new StaleFrameError("The run was paused, and the screen may have changed.");
          this.#gestureInHand = input.perform(...args);
          await this.#gestureInHand;
        },
      },
      signal,
      latestFrame: async () => screen.latest?.frame ?? screen.look(),
      before(gestures) {
        if (!dryRun) return;
        for (const gesture of gestures) emit({ type: "gesture", gesture, frame: frameId(), dryRun });
        throw new Finished("Dry run: no gesture was made.");
      },
      after(gesture) {
        run.gestures++;
        run.trail = (run.trail + roughly(gesture)).slice(-TRAIL_LENGTH);
        screen.expectChange();
        emit({ type: "gesture", gesture, frame: frameId() });
      },
    });
    const checkTime = (): void => {
      if (minutes !== undefined && clock.now() - began >= minutes * 60_000)
        throw new Finished("The time limit is reached.");
    };
    const run: Run = { screen, emit, advances: 0, gestures: 0, trail: "", checkTime };
    const bot: Bot = {
      screen,
      input: hands,
      eyes,
      clock,
      signal,
      services,
      dryRun,
      log: (message) => emit({ type: "log", message }),
      showBoard: (rows) => emit({ type: "board", rows }),
      progress: () => void run.advances++,
      complete: () => {
        run.advances++;
        emit({ type: "completed", completed: ++this.completed });
        if (this.completed === count) throw new Finished();
      },
    };
    this.#run = run;
    this.#bot = within(bot, { run, interrupts, outer: [] });
  }

  get gestures(): number {
    return this.#run.gestures;
  }

  /** Ends when the action does, or the run is finished or cancelled, even if the action never returns. */
  async play(action: Action): Promise<void> {
    try {
      await abortable((async () => action(this.#bot))(), this.#bot.signal);
    } catch (error) {
      if (!(error instanceof Finished)) throw error;
      if (error.message) this.emit({ type: "log", message: error.message });
    } finally {
      // A cancelled gesture still has to let go of its button.
      await this.#gestureInHand.catch(() => undefined);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...new Set([this.#bot.eyes.ocr, this.#standardEyes.ocr])].map((ocr) => ocr.close?.()));
  }
}
