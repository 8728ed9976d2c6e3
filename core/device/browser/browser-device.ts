import type { CDPSession, Page } from "playwright-core";
import { abortable, realClock } from "../../base/clock.ts";
import { BotError, firstLineOf, StaleFrameError } from "../../base/errors.ts";
import { type Frame, sameSize } from "../../base/frame.ts";
import type { Point, Size } from "../../base/geometry.ts";
import { type Gesture, pointsOf, STEP_MS } from "../../base/gestures.ts";
import { decodeImage } from "../../vision/image-file.ts";
import { type Device, type FastCapture, refuseIfResized } from "../device.ts";
import { strike } from "../keyboard.ts";
import { type Pointer, step, stroke } from "../pointer.ts";
import type { DeviceSettings } from "../settings.ts";
import { loaded } from "./loading.ts";
import { Screencast } from "./screencast.ts";

type Settings = DeviceSettings["browser"];

/** The browser's other names are ours with a capital. */
const KEY_NAMES: Record<string, string> = {
  back: "Escape",
  up: "ArrowUp",
  down: "ArrowDown",
  left: "ArrowLeft",
  right: "ArrowRight",
  pageup: "PageUp",
  pagedown: "PageDown",
};
const PIXELS_A_SCROLL_STEP = 100;

function nameOf(key: string): string {
  if (/^[a-z]$/.test(key)) return `Key${key.toUpperCase()}`;
  return KEY_NAMES[key] ?? key[0].toUpperCase() + key.slice(1);
}

/** A page seen only as pixels: no script runs in it and nothing is read from its DOM. */
export class BrowserDevice implements Device {
  readonly clock = realClock;
  readonly canRestart = true;
  readonly #screencast: Screencast;
  #seen: { frame: Size; viewport: Size } | undefined;

  constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
    private readonly settings: Settings,
    readonly close: () => Promise<void>,
  ) {
    this.#screencast = new Screencast(session);
  }

  get hasMouse(): boolean {
    return !this.settings.touch;
  }

  capture(signal: AbortSignal, fast?: FastCapture): Promise<Frame> {
    return this.#guarded(signal, async () => {
      const painted = fast ? await this.#screencast.latest() : await this.#screencast.stop();
      // At some scales the stream is of another size.
      if (painted && this.#seen && sameSize(painted, this.#seen.frame)) return painted;
      const viewport = await this.#viewport();
      // A capture that meets a navigation fails; the next one succeeds.
      const shoot = (): Promise<{ data: string }> =>
        abortable(
          this.session.send("Page.captureScreenshot", { format: "png", optimizeForSpeed: true }),
          AbortSignal.timeout(10_000),
        );
      const { data } = await abortable(
        shoot().catch(() => realClock.sleep(500).then(shoot)),
        signal,
      );
      const frame = await decodeImage(Buffer.from(data, "base64"), "The browser's screenshot");
      this.#seen = { frame: { width: frame.width, height: frame.height }, viewport };
      return frame;
    });
  }

  perform(gestures: readonly Gesture[], plannedOn: Size, signal: AbortSignal): Promise<void> {
    return this.#guarded(signal, async () => {
      if (!this.#seen) throw new StaleFrameError("Nothing has been captured yet.");
      for (const gesture of gestures) {
        signal.throwIfAborted();
        // A key means the same at any size, and a finger must be able to lift.
        if (pointsOf(gesture).length && gesture.kind !== "lift") {
          refuseIfResized(plannedOn, this.#seen.frame);
          refuseIfResized(this.#seen.viewport, await this.#viewport());
        }
        await this.#make(gesture, signal);
      }
    });
  }

  async #make(gesture: Gesture, signal: AbortSignal): Promise<void> {
    const { page, settings } = this;
    const inCss = ({ x, y }: Point): Point => ({ x: x / settings.scale, y: y / settings.scale });
    const mouse = this.#mouse(inCss);
    const pointer = settings.touch ? this.#finger(inCss) : mouse;
    switch (gesture.kind) {
      case "tap":
      case "drag":
        return stroke(pointer, gesture, realClock, signal);
      case "touch":
      case "slide":
      case "lift":
        return step(pointer, gesture);
      case "hover":
        // A game that polls its input must first see where the last click ended.
        await realClock.sleep(STEP_MS, signal);
        return mouse.move(gesture.at);
      case "scroll":
        await mouse.move(gesture.at);
        return gesture.sideways
          ? page.mouse.wheel(gesture.steps * PIXELS_A_SCROLL_STEP, 0)
          : page.mouse.wheel(0, gesture.steps * PIXELS_A_SCROLL_STEP);
      case "type":
        return page.keyboard.type(gesture.text);
      case "restart":
        return abortable(
          loaded(page, (options) => page.reload(options)),
          signal,
        );
      default:
        return strike((key, isDown) => page.keyboard[isDown ? "down" : "up"](nameOf(key)), gesture);
    }
  }

  async #viewport(): Promise<Size> {
    const { cssLayoutViewport } = await this.session.send("Page.getLayoutMetrics");
    return { width: cssLayoutViewport.clientWidth, height: cssLayoutViewport.clientHeight };
  }

  #mouse(inCss: (point: Point) => Point): Pointer {
    const { mouse } = this.page;
    const move = (to: Point): Promise<void> => mouse.move(inCss(to).x, inCss(to).y);
    return {
      move,
      press: (at, button) => move(at).then(() => mouse.down({ button })),
      release: (_, button) => mouse.up({ button }),
    };
  }

  #finger(inCss: (point: Point) => Point): Pointer {
    const touch = async (type: "touchStart" | "touchMove" | "touchEnd", points: Point[]): Promise<void> => {
      await this.session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(inCss) });
    };
    return {
      press(at, button) {
        if (button === "right")
          throw new BotError("unsupported", "A touch screen has no right button. Set device.browser.touch to false.");
        return touch("touchStart", [at]);
      },
      move: (to) => touch("touchMove", [to]),
      release: () => touch("touchEnd", []),
    };
  }

  async #guarded<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    try {
      signal.throwIfAborted();
      return await work();
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof BotError) throw error;
      throw new BotError(
        "target-lost",
        `The browser's page was closed or crashed (${firstLineOf(error)}). Run again to reopen it.`,
      );
    }
  }
}
