import { abortable, realClock } from "../../base/clock.ts";
import { BotError, StaleFrameError } from "../../base/errors.ts";
import { type Frame, sameSize } from "../../base/frame.ts";
import type { Point, Size } from "../../base/geometry.ts";
import { type Gesture, pointsOf, STEP_MS } from "../../base/gestures.ts";
import { decodeImage } from "../../vision/image-file.ts";
import { type Device, type DialogAnswerer, type FastCapture, refuseIfResized } from "../device.ts";
import { strike, type Typist, typeText } from "../keyboard.ts";
import { unlessLost } from "../lost.ts";
import { type Pointer, step, stroke } from "../pointer.ts";
import type { DeviceSettings } from "../settings.ts";
import type { Tab, Tabs } from "./tabs.ts";

type Settings = DeviceSettings["browser"];
/** In the page's own pixels. `scale` is the frame's pixels to one of those. */
type Viewport = Size & { scale: number };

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
const ANSWER_MS = 15_000;

function nameOf(key: string): string {
  if (/^[a-z]$/.test(key)) return `Key${key.toUpperCase()}`;
  return KEY_NAMES[key] ?? key[0].toUpperCase() + key.slice(1);
}

/** A page seen only as pixels: no script runs in it and nothing is read from its DOM. */
export class BrowserDevice implements Device {
  readonly clock = realClock;
  readonly canRestart = true;
  #seen: { tab: Tab; frame: Size; viewport: Viewport } | undefined;
  #isFrozen = false;

  constructor(
    private readonly tabs: Tabs,
    private readonly settings: Settings,
    readonly close: () => Promise<void>,
  ) {}

  get hasMouse(): boolean {
    return !this.settings.touch;
  }

  answerNextDialog(answer: DialogAnswerer | undefined): void {
    this.tabs.answer = answer;
  }

  capture(signal: AbortSignal, fast?: FastCapture): Promise<Frame> {
    return this.#guarded(signal, async () => {
      // A capture that meets a navigation, or a tab that closes, fails. The next one succeeds.
      const attempt = async (): Promise<Frame> => this.#capture(await this.tabs.current(), fast);
      const again = (error: unknown): Promise<Frame> =>
        error instanceof BotError ? Promise.reject(error) : realClock.sleep(500).then(attempt);
      const frame = await abortable(attempt().catch(again), signal);
      this.#isFrozen = false;
      return frame;
    });
  }

  perform(gestures: readonly Gesture[], plannedOn: Size, signal: AbortSignal): Promise<void> {
    return this.#guarded(signal, async () => {
      for (const gesture of gestures) {
        signal.throwIfAborted();
        if (gesture.kind === "restart") {
          await abortable(this.tabs.restart(this.#isFrozen), signal);
          continue;
        }
        const [tab, seen] = [await this.tabs.current(), this.#seen];
        const isLettingGo = gesture.kind === "lift" || gesture.kind === "release";
        if (!seen) throw new StaleFrameError("Nothing has been captured yet.");
        if (tab !== seen.tab && gesture.kind === "hover") continue;
        if (tab !== seen.tab && !isLettingGo) throw new StaleFrameError("Another tab has come to the front.");
        // A key means the same at any size.
        if (pointsOf(gesture).length && !isLettingGo) {
          refuseIfResized(plannedOn, seen.frame);
          refuseIfResized(seen.viewport, await this.#viewport(tab));
        }
        await this.#make(tab, seen.viewport.scale, gesture, signal).catch((error: unknown) => {
          // A button may close its own tab.
          if (!tab.page.isClosed()) throw error;
        });
      }
    });
  }

  async #capture(tab: Tab, fast?: FastCapture): Promise<Frame> {
    const { screencast, session } = tab;
    const painted = await this.#answered(tab, fast ? screencast.latest() : screencast.stop().then(() => undefined));
    // At some scales the stream is of another size.
    if (painted && this.#seen?.tab === tab && sameSize(painted, this.#seen.frame)) return painted;
    const viewport = await this.#viewport(tab);
    const { data } = await this.#answered(
      tab,
      session.send("Page.captureScreenshot", { format: "png", optimizeForSpeed: true }),
    );
    const frame = await decodeImage(Buffer.from(data, "base64"), "The browser's screenshot");
    this.#seen = { tab, frame: { width: frame.width, height: frame.height }, viewport };
    return frame;
  }

  async #make(
    tab: Tab,
    scale: number,
    gesture: Exclude<Gesture, { kind: "restart" }>,
    signal: AbortSignal,
  ): Promise<void> {
    const inCss = ({ x, y }: Point): Point => ({ x: x / scale, y: y / scale });
    const mouse = this.#mouse(tab, inCss);
    const pointer = this.settings.touch ? this.#finger(tab, inCss) : mouse;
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
      case "scroll": {
        const pixels = gesture.steps * PIXELS_A_SCROLL_STEP;
        await mouse.move(gesture.at);
        return this.#answered(
          tab,
          gesture.sideways ? tab.page.mouse.wheel(pixels, 0) : tab.page.mouse.wheel(0, pixels),
        );
      }
      case "type":
        return typeText(this.#typist(tab), gesture.text, signal);
      default:
        return strike(this.#typist(tab).setKey, gesture);
    }
  }

  async #viewport(tab: Tab): Promise<Viewport> {
    const { cssLayoutViewport: css, layoutViewport: real } = await this.#answered(
      tab,
      tab.session.send("Page.getLayoutMetrics"),
    );
    const scale = this.tabs.emulates ? this.settings.scale : real.clientWidth / css.clientWidth;
    return { width: css.clientWidth, height: css.clientHeight, scale };
  }

  #mouse(tab: Tab, inCss: (point: Point) => Point): Pointer {
    const { mouse } = tab.page;
    const move = (to: Point): Promise<void> => this.#answered(tab, mouse.move(inCss(to).x, inCss(to).y));
    return {
      move,
      press: (at, button) => move(at).then(() => this.#answered(tab, mouse.down({ button }))),
      release: (_, button) => this.#answered(tab, mouse.up({ button })),
    };
  }

  #finger(tab: Tab, inCss: (point: Point) => Point): Pointer {
    const touch = async (type: "touchStart" | "touchMove" | "touchEnd", points: Point[]): Promise<void> => {
      await this.#answered(tab, tab.session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(inCss) }));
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

  #typist(tab: Tab): Typist {
    const set = (name: string, isDown: boolean): Promise<void> =>
      this.#answered(tab, tab.page.keyboard[isDown ? "down" : "up"](name));
    return {
      setKey: (key, isDown) => set(nameOf(key), isDown),
      setCharacter: async (key, isDown) => {
        // The library knows only the keys of a US keyboard.
        if (/[ -~]/.test(key)) return set(key, isDown);
        const event = isDown ? ({ type: "keyDown", key, text: key } as const) : ({ type: "keyUp", key } as const);
        await this.#answered(tab, tab.session.send("Input.dispatchKeyEvent", event));
      },
    };
  }

  /** A frozen page never answers, and nor does one that has crashed. */
  async #answered<T>(tab: Tab, call: Promise<T>): Promise<T> {
    const deadline = AbortSignal.timeout(tab.hasCrashed ? 0 : ANSWER_MS);
    try {
      return await abortable(call, deadline);
    } catch (error) {
      if (!deadline.aborted && !tab.hasCrashed) throw error;
      this.#isFrozen = true;
      const what = tab.hasCrashed ? "has crashed" : `is frozen: it has not answered for ${ANSWER_MS / 1000} s`;
      throw new BotError("unresponsive", `The page ${what}. Run again, or load it afresh with the step "startApp".`);
    }
  }

  #guarded<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    return unlessLost(signal, work, (cause) => `The browser's page was closed (${cause}). Run again to reopen it.`);
  }
}
