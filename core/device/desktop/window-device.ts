import { isDeepStrictEqual } from "node:util";
import { realClock } from "../../base/clock.ts";
import { BotError, StaleFrameError } from "../../base/errors.ts";
import type { Emit } from "../../base/events.ts";
import { type Frame, sameSize, withPatch } from "../../base/frame.ts";
import { clipped, distance, overlapArea, type Point, type Rect, type Size } from "../../base/geometry.ts";
import { type Gesture, pointsOf, STEP_MS } from "../../base/gestures.ts";
import { type Device, type FastCapture, refuseIfResized } from "../device.ts";
import { type KeyGesture, strike, type Typist, typeText } from "../keyboard.ts";
import { PausingClock } from "../pausing-clock.ts";
import { type Pointer, step, stroke } from "../pointer.ts";
import type { DesktopIo } from "./desk.ts";
import type { WindowInfo, WindowSystem } from "./window-system.ts";

const STILL_BEFORE_RESUMING_MS = 5000;
/** Less than this is a bumped desk or a rounding, not a hand. */
const DELIBERATE_MOVE = 4;
/** On macOS a move lands a moment after it is asked for. */
const ARRIVAL = { withinMs: 250, pollMs: 4 };
/** Android Studio's emulator passes Escape to the app, and has a shortcut of its own for Back. */
const STUDIO_EMULATOR = /^Android Emulator\b/;
const STUDIO_BACK = process.platform === "darwin" ? "meta+backspace" : "control+backspace";
/** It takes only real keys, and no input at all unless it is in front. */
const IPHONE = "iPhone Mirroring";
const POLL_MS = 100;
const RAISE_EVERY_MS = 1000;
/** A window that will not come clear in this long never will. */
const GIVE_UP_MS = 120_000;
const PROBES = [0.04, 0.27, 0.5, 0.73, 0.96];

/** A desktop window, played with the real mouse, which it gives up whenever a person wants it. */
export class WindowDevice implements Device {
  readonly clock: PausingClock;
  readonly hasMouse = true;
  #pointerLeftAt: Point | undefined;
  #personLastMoved = Number.NEGATIVE_INFINITY;
  #pixelsPerUnit = 1;
  #lastWhole: Frame | undefined;

  constructor(
    private readonly window: WindowInfo,
    private readonly system: WindowSystem,
    private readonly io: DesktopIo,
    emit: Emit,
    private readonly release: () => void,
  ) {
    this.clock = new PausingClock(emit);
  }

  async capture(signal: AbortSignal, { region }: FastCapture = {}): Promise<Frame> {
    const { area } = await this.#untilClear(signal);
    const whole = this.#lastWhole;
    if (region && whole && sameSize(whole, area)) {
      const part = clipped(region, whole);
      return withPatch(whole, await this.io.grab({ ...part, x: area.x + part.x, y: area.y + part.y }), part);
    }
    const frame = await this.io.grab(area);
    this.#lastWhole = frame;
    this.#pixelsPerUnit = frame.width / area.width;
    return frame;
  }

  async perform(gestures: readonly Gesture[], plannedOn: Size, signal: AbortSignal): Promise<void> {
    if (this.system.isElevated?.(this.window.id)) throw this.#blocked("runs as administrator, so Windows drops");
    for (const gesture of gestures) {
      // Letting go waits for nothing, wherever the window is.
      if (gesture.kind === "release") await this.#strike(gesture);
      if (gesture.kind === "lift") await this.io.setButton("left", false);
      if (gesture.kind === "release" || gesture.kind === "lift") continue;
      const { area, waited } = await this.#untilClear(signal, gesture);
      if (waited) throw new StaleFrameError("The bot had to wait, and the screen may have changed.");
      refuseIfResized(plannedOn, {
        width: Math.round(area.width * this.#pixelsPerUnit),
        height: Math.round(area.height * this.#pixelsPerUnit),
      });
      await this.#make(gesture, area, signal);
      if (gesture.kind !== "hold" && gesture.kind !== "hover") await realClock.sleep(STEP_MS, signal);
    }
  }

  async close(): Promise<void> {
    this.release();
    this.system.close();
  }

  async #make(gesture: Gesture, area: Rect, signal: AbortSignal): Promise<void> {
    if (gesture.kind === "tap" || gesture.kind === "drag")
      await stroke(this.#pointerIn(area, signal), gesture, realClock, signal);
    else if (gesture.kind === "touch" || gesture.kind === "slide") await step(this.#pointerIn(area, signal), gesture);
    else if (gesture.kind === "hover") await this.#moveTo(this.#onDesktop(gesture.at, area));
    else if ("key" in gesture) await this.#strike(gesture);
    else if (gesture.kind === "scroll") {
      await this.#moveTo(this.#onDesktop(gesture.at, area));
      await this.io.scroll(gesture.steps, gesture.sideways);
    } else if (gesture.kind === "type") {
      await typeText(this.#typist, gesture.text, signal);
    } else
      throw new BotError("unsupported", "A window's app cannot be restarted. Use an adb or browser target for that.");
  }

  #pointerIn(area: Rect, signal: AbortSignal): Pointer {
    const requireUndisturbed = async (): Promise<void> => {
      if (await this.#personMoved()) throw new StaleFrameError("The mouse was moved.");
      if (!isDeepStrictEqual(this.system.clientArea(this.window.id), area))
        throw new StaleFrameError("The window moved.");
    };
    return {
      press: async (at, button) => {
        const point = this.#onDesktop(at, area);
        await this.#moveTo(point);
        await realClock.sleep(STEP_MS, signal);
        await requireUndisturbed();
        if (this.system.coverOf(this.window.id, [point])) throw new StaleFrameError("Another window came in front.");
        await this.io.setButton(button, true);
      },
      move: async (to) => {
        await requireUndisturbed();
        await this.#moveTo(this.#onDesktop(to, area));
      },
      release: async (at, button) => {
        // Some games act where the button comes up, so that must not be where a person dragged the pointer.
        await this.#personMoved();
        await this.#moveTo(this.#onDesktop(at, area)).finally(() => this.io.setButton(button, false));
      },
    };
  }

  #onDesktop({ x, y }: Point, area: Rect): Point {
    return { x: area.x + Math.floor(x / this.#pixelsPerUnit), y: area.y + Math.floor(y / this.#pixelsPerUnit) };
  }

  async #moveTo(point: Point): Promise<void> {
    const from = await this.io.pointer();
    await this.io.moveTo(point);
    this.#pointerLeftAt = point;
    if (distance(from, point) < DELIBERATE_MOVE) return;
    // A pointer that is still where it was is late or blocked, and not in a person's hand.
    const deadline = realClock.now() + ARRIVAL.withinMs;
    while (distance(await this.io.pointer(), from) === 0) {
      if (realClock.now() > deadline) throw this.#blocked("or the system ignores");
      await realClock.sleep(ARRIVAL.pollMs);
    }
  }

  get #typist(): Typist {
    const { setKey } = this.io;
    if (this.window.title !== IPHONE) return this.io;
    const setCharacter: Typist["setCharacter"] = (character, isDown) => {
      const key = character === " " ? "space" : character.replace(/[A-Z]/, "shift+$&");
      return strike(setKey, { kind: isDown ? "hold" : "release", key });
    };
    return { setKey, setCharacter, only: { pattern: /[a-z\d \n\t]/i, words: "English letters, digits and spaces" } };
  }

  #strike({ kind, key }: KeyGesture): Promise<void> {
    const needsShortcut = key === "back" && STUDIO_EMULATOR.test(this.window.title);
    return strike(this.io.setKey, { kind, key: needsShortcut ? STUDIO_BACK : key });
  }

  #blocked(cause: string): BotError {
    const fix = "Run the game without administrator rights, or this terminal with them, or use --target adb.";
    return new BotError("input-blocked", `"${this.window.title}" ${cause} the bot's input. ${fix}`);
  }

  async #personMoved(): Promise<boolean> {
    const now = await this.io.pointer();
    const moved = this.#pointerLeftAt !== undefined && distance(now, this.#pointerLeftAt) >= DELIBERATE_MOVE;
    if (moved) this.#personLastMoved = realClock.now();
    if (moved || !this.#pointerLeftAt) this.#pointerLeftAt = now;
    return moved;
  }

  /** Why the window cannot be seen or played just now. */
  #obstacle(area: Rect, gesture?: Gesture): string | undefined {
    const { id, title } = this.window;
    if (overlapArea(area, this.system.screenArea()) < area.width * area.height) {
      return `"${title}" is partly off the ${process.platform === "darwin" ? "main display" : "screen"}. Move it or make it smaller.`;
    }
    const probes = PROBES.flatMap((across) =>
      PROBES.map((down) => ({
        x: Math.floor(area.x + across * area.width),
        y: Math.floor(area.y + down * area.height),
      })),
    );
    const cover = this.system.coverOf(id, [
      ...probes,
      ...(gesture ? pointsOf(gesture) : []).map((point) => this.#onDesktop(point, area)),
    ]);
    if (cover) return `"${title}" is covered by "${cover}". Move that aside.`;
    const needsFocus = gesture && (title === IPHONE || ["key", "hold", "type"].includes(gesture.kind));
    return needsFocus && !this.system.hasFocus(id) ? `"${title}" does not have the keyboard. Click on it.` : undefined;
  }

  async #untilClear(signal: AbortSignal, gesture?: Gesture): Promise<{ area: Rect; waited: boolean }> {
    const { id, title } = this.window;
    let raisedAt = Number.NEGATIVE_INFINITY;
    let advice: string | undefined;
    for (let blockedSince = realClock.now(); ; await realClock.sleep(POLL_MS, signal)) {
      signal.throwIfAborted();
      const area = this.system.clientArea(id);
      if (area === "closed")
        throw new BotError("target-lost", `The window "${title}" was closed. Open it and run again.`);
      await this.#personMoved();
      if (realClock.now() - this.#personLastMoved < STILL_BEFORE_RESUMING_MS) {
        this.clock.pause("You moved the mouse. The bot goes on after five still seconds.");
        blockedSince = realClock.now();
        continue;
      }
      const obstacle = area === "minimised" ? `"${title}" is minimised. Restore it.` : this.#obstacle(area, gesture);
      if (area !== "minimised" && !obstacle) return { area, waited: this.clock.resume() };
      const reason = [obstacle, advice].filter(Boolean).join(" ");
      if (realClock.now() - blockedSince > GIVE_UP_MS) throw new BotError("window-hidden", reason);
      this.clock.pause(reason);
      if (realClock.now() - raisedAt < RAISE_EVERY_MS) continue;
      advice = this.system.bringToFront(id);
      raisedAt = realClock.now();
    }
  }
}
