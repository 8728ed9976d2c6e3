import { BotError } from "../../base/errors.ts";
import { type Frame, pixelsOf } from "../../base/frame.ts";
import type { Point, Rect } from "../../base/geometry.ts";

export interface WindowInfo {
  id: number;
  title: string;
}

/** What libnut cannot tell. Positions are in the units that the pointer moves in. */
export interface WindowSystem {
  list(): WindowInfo[];
  /** The window without its frame. */
  clientArea(id: number): Rect | "minimised" | "closed";
  /** Restores, raises and focuses. Where the system forbids that, it gives a sentence that says how to allow it. */
  bringToFront(id: number): string | undefined;
  /** It runs with rights that this process lacks, so the system would drop our input to it. */
  isElevated?(id: number): boolean;
  hasFocus(id: number): boolean;
  /** The title of another window that would take a click at one of the points. */
  coverOf(id: number, points: Point[]): string | undefined;
  /** All that can be captured. */
  screenArea(): Rect;
  /** Where libnut falls short, the system's own way. */
  grab?(area: Rect): Frame | Promise<Frame>;
  movePointer?(to: Point): void;
  setCharacter?(character: string, isDown: boolean): Promise<void> | void;
  /** A left-handed user's buttons are swapped for injected input too. */
  areButtonsSwapped?(): boolean;
  close(): void;
}

/** How to name a window in `--target`: by title, or by number where that is not enough. */
export function targetFor(window: WindowInfo, all: WindowInfo[]): string {
  const isPlain =
    all.filter(({ title }) => title === window.title).length === 1 && !/["$`\\!%\p{Cc}]/u.test(window.title);
  return isPlain ? `window:${window.title}` : `window:#${window.id}`;
}

/** The window with that exact title, else the only one that contains it. */
export function chooseWindow(all: WindowInfo[], wanted: string): WindowInfo {
  const exact = all.filter(({ id, title }) => title === wanted || `#${id}` === wanted);
  const found = exact.length ? exact : all.filter(({ title }) => title.toLowerCase().includes(wanted.toLowerCase()));
  if (found.length === 1) return found[0];
  const listed = (windows: WindowInfo[]): string =>
    windows
      .map((window) => {
        const target = targetFor(window, all);
        return `  --target "${target}"${target.endsWith(window.title) ? "" : `  (${JSON.stringify(window.title)})`}`;
      })
      .join("\n");
  if (found.length)
    throw new BotError("several-windows", `${found.length} windows match "${wanted}". Choose one:\n${listed(found)}`);
  const next = all.length
    ? `Start the game, or choose one that is open now:\n${listed(all)}`
    : "No window is open. Start the game first.";
  throw new BotError("no-window", `No window's title contains "${wanted}".\n${next}`);
}

/** Systems hand over blue, green, red and a spare byte, in rows that may be padded. */
export function frameFromBgra(bytes: Uint8Array, width: number, height: number, rowBytes: number = width * 4): Frame {
  const from = pixelsOf({ data: bytes });
  const to = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let i = y * width, at = (y * rowBytes) >> 2, end = i + width; i < end; i++, at++) {
      const pixel = from[at];
      to[i] = 0xff000000 | ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
    }
  }
  return { width, height, data: new Uint8Array(to.buffer) };
}

/** A pixel's centre, on a scale of 0 to 65,535 across all the monitors, as Windows takes an absolute move. */
export function inSixteenBits({ x, y }: Point, desktop: Rect): Point {
  const scaled = (offset: number, length: number): number => Math.floor(((offset + 0.5) * 65_536) / length);
  return { x: scaled(x - desktop.x, desktop.width), y: scaled(y - desktop.y, desktop.height) };
}
