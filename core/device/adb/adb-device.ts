import { realClock } from "../../base/clock.ts";
import { BotError, codeOf, messageOf, StaleFrameError } from "../../base/errors.ts";
import { type Frame, sameSize } from "../../base/frame.ts";
import type { Size } from "../../base/geometry.ts";
import type { Gesture } from "../../base/gestures.ts";
import type { GestureCosts } from "../device.ts";
import { type Device, type FrontApp, refuseIfResized } from "../device.ts";
import type { PausingClock } from "../pausing-clock.ts";
import type { TargetContext } from "../target.ts";
import { launch, unlock } from "./apps.ts";
import { Screenshotter } from "./camera.ts";
import { commandsFor, type InputCommand, LEAST_MS_A_STEP, parseInputSize, type Surface } from "./commands.ts";
import { hasSeveralDisplays, physicalIdOf } from "./displays.ts";
import type { Link } from "./link.ts";
import { readWindowState, type WindowState } from "./windows.ts";

/** Only a capture shows a rotation, so a gesture after a longer silence takes one first. Where that is slow, less often. */
const TRUSTED = { leastMs: 400, dearCaptureMs: 200, dearCaptures: 4 };
const MOST_FAILURES = 2;
const LIFT_WITHIN_MS = 3000;
const DONE = "tapwright-done";
/** These have a next step of their own, and waiting for the device would not mend them. */
const FINAL_ERRORS = ["locked", "no-display"];

export class AdbDevice implements Device {
  readonly capturesDuringGestures = true;
  readonly canRestart: boolean;
  front: FrontApp | undefined;
  readonly #screenshotter: Screenshotter;
  #hasSeveralDisplays: boolean | undefined;
  #surface: Surface | undefined;
  /** When the last capture or gesture ended. */
  #touchedAt = 0;

  constructor(
    private readonly link: Link,
    readonly clock: PausingClock,
    private readonly context: TargetContext,
    private readonly release: () => void,
  ) {
    this.canRestart = context.settings.adb.app !== undefined;
    this.#screenshotter = new Screenshotter(link.shell);
  }

  async capture(signal: AbortSignal): Promise<Frame> {
    for (let failures = 0; ; failures++) {
      try {
        return await this.#capture(signal);
      } catch (error) {
        signal.throwIfAborted();
        if (FINAL_ERRORS.includes(codeOf(error))) throw error;
        if (await this.#waitIfLost(signal)) failures = 0;
        else if (failures >= MOST_FAILURES)
          throw new BotError(
            "capture-failed",
            `${this.link.serial} gave no screenshot (${messageOf(error)}). Unlock it, and check that the app allows screenshots.`,
          );
      }
    }
  }

  async perform(gestures: readonly Gesture[], plannedOn: Size, signal: AbortSignal): Promise<void> {
    if (!this.#surface || realClock.now() - this.#touchedAt > this.#trustedMs) await this.capture(signal);
    const surface = this.#surface as Surface;
    if (gestures.some(({ kind }) => kind !== "lift")) refuseIfResized(plannedOn, surface.frame);
    for (const gesture of gestures) {
      if (gesture.kind === "restart") await this.#restart(signal);
      else for (const command of commandsFor(gesture, surface)) await this.#send(command, signal);
      this.#touchedAt = realClock.now();
    }
  }

  /** By a key that means nothing, so that it does nothing. */
  async measure(signal: AbortSignal): Promise<GestureCosts> {
    const began = realClock.now();
    await this.#send({ line: "input keyevent KEYCODE_UNKNOWN", lastsMs: 0 }, signal);
    return {
      gestureMs: realClock.now() - began,
      stepMs: LEAST_MS_A_STEP,
      note: `by ${this.#screenshotter.choice?.name} screencap, the fastest way here`,
    };
  }

  async close(): Promise<void> {
    this.release();
  }

  get #trustedMs(): number {
    const captureMs = this.#screenshotter.choice?.ms ?? 0;
    return captureMs < TRUSTED.dearCaptureMs ? TRUSTED.leastMs : captureMs * TRUSTED.dearCaptures;
  }

  async #capture(signal: AbortSignal): Promise<Frame> {
    const { shell, serial } = this.link;
    const { settings, startApp } = this.context;
    const shot = await this.#shoot(signal);
    if (shot.state.isLocked && startApp) await unlock(shell, serial, signal);
    const { state, frame } = shot.state.isLocked && startApp ? await this.#shoot(signal) : shot;
    const { display } = state;
    if (!this.#surface || !sameSize(this.#surface.frame, frame) || this.#surface.display !== display) {
      const inputSize = parseInputSize(String(await shell(display ? `wm size -d ${display}` : "wm size", signal)));
      this.#surface = { frame: { width: frame.width, height: frame.height }, inputSize, display };
    }
    this.#noteFront(state.frontApp, settings.adb.app);
    this.#touchedAt = realClock.now();
    return frame;
  }

  async #shoot(signal: AbortSignal): Promise<{ state: WindowState; frame: Frame }> {
    const { shell } = this.link;
    this.#hasSeveralDisplays ??= await hasSeveralDisplays(shell, signal);
    const reading = readWindowState(shell, this.context.settings.adb, signal);
    if (!this.#hasSeveralDisplays) {
      const [state, frame] = await Promise.all([reading, this.#screenshotter.capture(undefined, signal)]);
      if (state.display === 0) return { state, frame };
      // An emulator may add a display as the game starts.
      this.#hasSeveralDisplays = true;
    }
    const state = await reading;
    return {
      state,
      frame: await this.#screenshotter.capture(await physicalIdOf(shell, state.display, signal), signal),
    };
  }

  #noteFront(name: string | undefined, game: string | undefined): void {
    const isNews = name !== this.front?.name;
    this.front = name === undefined ? undefined : { name, isGame: game === undefined ? undefined : name === game };
    if (isNews && this.front?.isGame === false)
      this.context.emit({ type: "log", message: `Another app is in front: ${name}.` });
  }

  async #send({ line, lastsMs, lift }: InputCommand, signal: AbortSignal): Promise<void> {
    const { shell, serial } = this.link;
    const reply = String(await shell(`${line} && echo ${DONE}`, signal, lastsMs).catch(messageOf));
    if (reply.includes(DONE) && !/Exception|^Error/m.test(reply) && !signal.aborted) return;
    const releaseAll = async (): Promise<unknown> =>
      lift && shell(lift, AbortSignal.timeout(LIFT_WITHIN_MS)).catch(() => undefined);
    await releaseAll();
    signal.throwIfAborted();
    // Never sent twice: it may have landed.
    if (await this.#waitIfLost(signal)) {
      await releaseAll();
      throw new StaleFrameError("The device was away.", true);
    }
    if (!/Exception|^Error|not found/m.test(reply))
      throw new StaleFrameError("The connection broke during a gesture.", true);
    const fix = reply.includes("INJECT_EVENTS")
      ? 'Turn on "USB debugging (Security settings)" in its developer options.'
      : "Check that it is unlocked; a bent drag needs Android 11.";
    throw new BotError("input-refused", `${serial} refused the input: ${reply.trim().split("\n")[0]}\n${fix}`);
  }

  async #restart(signal: AbortSignal): Promise<void> {
    const { shell, serial } = this.link;
    const { app } = this.context.settings.adb;
    if (!app) throw new BotError("unsupported", "The profile names no app to restart. Set device.adb.app.");
    try {
      await shell(`am force-stop ${app}`, signal);
      await launch(shell, serial, app, signal);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof BotError) throw error;
      await this.#waitIfLost(signal);
      throw new StaleFrameError("The connection broke during a restart.", true);
    }
  }

  async #waitIfLost(signal: AbortSignal): Promise<boolean> {
    const wasAway = await this.link.waitIfLost(signal);
    if (wasAway) this.#hasSeveralDisplays = undefined;
    return wasAway;
  }
}
