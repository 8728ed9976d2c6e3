import { realClock } from "../../base/clock.ts";
import { BotError, messageOf, StaleFrameError } from "../../base/errors.ts";
import { type Frame, sameSize } from "../../base/frame.ts";
import type { Size } from "../../base/geometry.ts";
import type { Gesture } from "../../base/gestures.ts";
import { decodeImage } from "../../vision/image-file.ts";
import { claim } from "../claim.ts";
import { type Device, refuseIfResized } from "../device.ts";
import { PausingClock } from "../pausing-clock.ts";
import type { DeviceSettings } from "../settings.ts";
import type { TargetContext } from "../target.ts";
import { commandFor, launchCommand, parseInputSize } from "./commands.ts";
import { parseScreencap } from "./screencap.ts";
import { AdbServer, chooseDevice, troubleWith } from "./server.ts";

const RECONNECT_POLL_MS = 500;
/** Only a capture shows a rotation, so a gesture on an older one takes another first. */
const TRUSTED_FRAME_MS = 400;
/** Old devices take 4 KB a command. */
const GESTURES_A_BATCH = 20;
const SLOWEST_GESTURE_MS = 3000;
const DONE = "tapwright-done";

class AdbDevice implements Device {
  readonly clock: PausingClock;
  readonly canRestart: boolean;
  #usePng = false;
  #seen: { size: Size; at: number } | undefined;
  #inputSize: Size | undefined;

  constructor(
    private readonly server: AdbServer,
    private readonly serial: string,
    private readonly settings: DeviceSettings["adb"],
    { emit }: TargetContext,
    private readonly release: () => void,
  ) {
    this.clock = new PausingClock(emit);
    this.canRestart = settings.app !== undefined;
  }

  async capture(signal: AbortSignal): Promise<Frame> {
    for (let failures = 0; ; failures++) {
      try {
        const frame = await this.#screencap(signal);
        if (!this.#seen || !sameSize(this.#seen.size, frame))
          this.#inputSize = parseInputSize(String(await this.server.exec(this.serial, "wm size", signal)));
        this.#seen = { size: { width: frame.width, height: frame.height }, at: realClock.now() };
        return frame;
      } catch (error) {
        signal.throwIfAborted();
        if (await this.#waitIfLost(signal)) failures = 0;
        else if (failures >= 2)
          throw new BotError(
            "capture-failed",
            `${this.serial} gave no screenshot (${messageOf(error)}). Unlock it, and check that the app allows screenshots.`,
          );
      }
    }
  }

  async perform(gestures: readonly Gesture[], plannedOn: Size, signal: AbortSignal): Promise<void> {
    const seen =
      this.#seen && realClock.now() - this.#seen.at < TRUSTED_FRAME_MS ? this.#seen.size : await this.capture(signal);
    refuseIfResized(plannedOn, seen);
    const commands = gestures.map((gesture) => commandFor(gesture, plannedOn, this.#inputSize, this.settings.app));
    for (let first = 0; first < commands.length; first += GESTURES_A_BATCH) {
      const batch = commands.slice(first, first + GESTURES_A_BATCH);
      const reply = String(
        await this.server
          .exec(this.serial, `${batch.join(" && ")} && echo ${DONE}`, signal, batch.length * SLOWEST_GESTURE_MS)
          .catch(messageOf),
      );
      signal.throwIfAborted();
      if (reply.includes(DONE) && !/Exception|^Error/m.test(reply)) continue;
      // Never sent twice: part of the batch may have landed.
      if (await this.#waitIfLost(signal)) throw new StaleFrameError("The device was away.");
      const fix = reply.includes("INJECT_EVENTS")
        ? 'Turn on "USB debugging (Security settings)" in its developer options.'
        : "Check that it is unlocked; a bent drag needs Android 11.";
      throw new BotError("input-refused", `${this.serial} refused the input: ${reply.trim().split("\n")[0]}\n${fix}`);
    }
  }

  async close(): Promise<void> {
    this.release();
  }

  async #screencap(signal: AbortSignal): Promise<Frame> {
    const raw = this.#usePng
      ? undefined
      : parseScreencap(await this.server.exec(this.serial, "screencap 2>/dev/null", signal));
    if (raw) return raw;
    const png = await this.server.exec(this.serial, "screencap -p 2>/dev/null", signal);
    const frame = await decodeImage(png.subarray(Math.max(0, png.indexOf("\x89PNG", 0, "latin1"))), "its reply");
    this.#usePng = true;
    return frame;
  }

  /** Returns whether the device was away. */
  async #waitIfLost(signal: AbortSignal): Promise<boolean> {
    const deadline = realClock.now() + this.settings.reconnectSeconds * 1000;
    for (;;) {
      // The server notices a pulled cable a moment after the command fails.
      await realClock.sleep(RECONNECT_POLL_MS, signal);
      const entry = (await this.server.devices(signal).catch(() => [])).find(({ serial }) => serial === this.serial);
      if (entry?.state === "device") return this.clock.resume();
      const why =
        (entry && troubleWith(entry)?.message) ??
        `${this.serial} was disconnected. Check its cable, or run "adb connect" again.`;
      if (realClock.now() > deadline)
        throw new BotError("target-lost", `${why} It did not come back in ${this.settings.reconnectSeconds} s.`);
      this.clock.pause(why);
    }
  }
}

export async function openAdb(wanted: string | undefined, context: TargetContext): Promise<Device> {
  const settings = context.settings.adb;
  const server = new AdbServer(settings);
  const serial = chooseDevice(await server.devices(context.signal), wanted ?? process.env.ANDROID_SERIAL);
  const release = claim(`${serial} on the adb server ${server.host}:${server.port}`);
  try {
    if (settings.app && context.startApp) {
      const reply = String(
        await server.exec(serial, `input keyevent KEYCODE_WAKEUP; ${launchCommand(settings.app)}`, context.signal),
      );
      if (reply.includes("No activities found"))
        throw new BotError(
          "no-app",
          `${serial} does not have the app ${settings.app}. Install it, or change device.adb.app.`,
        );
    }
    return new AdbDevice(server, serial, settings, context, release);
  } catch (error) {
    release();
    throw error;
  }
}
