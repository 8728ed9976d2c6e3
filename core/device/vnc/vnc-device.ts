import { abortable, realClock } from "../../base/clock.ts";
import { BotError, firstLineOf } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import type { Point, Size } from "../../base/geometry.ts";
import { type Gesture, pointsOf, STEP_MS } from "../../base/gestures.ts";
import { type Device, refuseIfResized } from "../device.ts";
import { keysymOf, SHIFTED, strike, type Typist, typeText } from "../keyboard.ts";
import { unlessLost } from "../lost.ts";
import { type Pointer, step, stroke } from "../pointer.ts";
import type { TargetContext } from "../target.ts";
import { RfbClient, type Server } from "./rfb.ts";

const ANSWER_MS = 15_000;
/** Only a capture shows a resize, so a gesture after a longer silence takes one first. */
const TRUSTED_MS = 400;
const BUTTONS = { left: 1, right: 4 };
const WHEEL = { up: 8, down: 16, left: 32, right: 64 };
const KEYSYMS: Record<string, number> = {
  ...{ back: 0xff1b, escape: 0xff1b, enter: 0xff0d, backspace: 0xff08, delete: 0xffff, tab: 0xff09, space: 0x20 },
  ...{ home: 0xff50, left: 0xff51, up: 0xff52, right: 0xff53, down: 0xff54, pageup: 0xff55, pagedown: 0xff56 },
  ...{ end: 0xff57, insert: 0xff63, shift: 0xffe1, control: 0xffe3, alt: 0xffe9, meta: 0xffeb },
  ...Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`f${i + 1}`, 0xffbe + i])),
};

/** A whole remote desktop, with a pointer and a keyboard of its own. */
class VncDevice implements Device {
  readonly hasMouse = true;
  #buttons = 0;
  #usedAt = 0;
  /** A capture that was given up on must still be read to its end. */
  #reading: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly client: RfbClient,
    private readonly name: string,
    readonly close: () => Promise<void>,
  ) {}

  capture(signal: AbortSignal): Promise<Frame> {
    const capturing = this.#reading.then(() => this.client.capture());
    this.#reading = capturing.catch(() => undefined);
    return this.#guarded(signal, () => abortable(abortable(capturing, AbortSignal.timeout(ANSWER_MS)), signal));
  }

  async perform(gestures: readonly Gesture[], plannedOn: Size, signal: AbortSignal): Promise<void> {
    for (const gesture of gestures) {
      if (pointsOf(gesture).length && gesture.kind !== "lift") {
        if (realClock.now() - this.#usedAt > TRUSTED_MS) await this.capture(signal);
        refuseIfResized(plannedOn, this.client.size);
      }
      await this.#guarded(signal, () => this.#make(gesture, signal));
      await realClock.sleep(STEP_MS);
    }
  }

  async #make(gesture: Gesture, signal: AbortSignal): Promise<void> {
    switch (gesture.kind) {
      case "tap":
      case "drag":
        return stroke(this.#pointer, gesture, realClock, signal);
      case "touch":
      case "slide":
      case "lift":
        return step(this.#pointer, gesture);
      case "hover":
        return this.#pointer.move(gesture.at);
      case "scroll":
        return this.#turnWheel(gesture);
      case "type":
        return typeText(this.#typist, gesture.text, signal);
      case "restart":
        throw new BotError(
          "unsupported",
          "An app cannot be restarted over VNC. Use an adb or browser target for that.",
        );
      default:
        return strike(this.#typist.setKey, gesture);
    }
  }

  readonly #pointer: Pointer = {
    move: (to) => this.#setButtons(to, this.#buttons),
    press: async (at, button) => {
      await this.#setButtons(at, this.#buttons);
      await realClock.sleep(STEP_MS);
      await this.#setButtons(at, this.#buttons | BUTTONS[button]);
    },
    release: (at, button) => this.#setButtons(at, this.#buttons & ~BUTTONS[button]),
  };

  readonly #typist: Typist = {
    setKey: (key, isDown) =>
      KEYSYMS[key] ? this.client.setKey(KEYSYMS[key], isDown) : this.#typist.setCharacter(key, isDown),
    setCharacter: async (character, isDown) => {
      // Some servers press Shift by themselves, and some leave it to the viewer.
      const keysyms = [...(SHIFTED.test(character) ? [KEYSYMS.shift] : []), keysymOf(character)];
      for (const keysym of isDown ? keysyms : keysyms.toReversed()) await this.client.setKey(keysym, isDown);
    },
    // A server drops a character that its layout lacks, and does not say so.
    only: { pattern: /[ -~\n\t]/, words: "plain ASCII" },
  };

  #setButtons(at: Point, buttons: number): Promise<void> {
    this.#buttons = buttons;
    return this.client.setPointer(at, buttons);
  }

  async #turnWheel({ at, steps, sideways }: Extract<Gesture, { kind: "scroll" }>): Promise<void> {
    const [back, on] = sideways ? [WHEEL.left, WHEEL.right] : [WHEEL.up, WHEEL.down];
    await this.#pointer.move(at);
    for (let notch = 0; notch < Math.abs(steps); notch++) {
      await this.client.setPointer(at, this.#buttons | (steps > 0 ? on : back));
      await this.client.setPointer(at, this.#buttons);
    }
  }

  #guarded<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const lost = (cause: string): string => `The VNC server ${this.name} was lost (${cause}). Start it, and run again.`;
    return unlessLost(signal, work, lost).finally(() => {
      this.#usedAt = realClock.now();
    });
  }
}

export async function openVnc(server: Server, { signal, lock }: TargetContext): Promise<Device> {
  const name = `${server.host}:${server.port}`;
  const release = await lock(`the VNC server ${name.replace(/^localhost:/, "127.0.0.1:")}`);
  const connection = new AbortController();
  const close = async (): Promise<void> => {
    connection.abort();
    release();
  };
  try {
    const connecting = abortable(RfbClient.connect(server, connection.signal), AbortSignal.timeout(ANSWER_MS));
    return new VncDevice(await abortable(connecting, signal), name, close);
  } catch (error) {
    await close();
    signal.throwIfAborted();
    if (error instanceof BotError) throw error;
    throw new BotError(
      "no-vnc",
      `Cannot connect to ${name} (${firstLineOf(error)}). Check that its VNC server runs, and its port.`,
    );
  }
}
