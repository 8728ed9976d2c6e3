import koffi from "koffi";
import { BotError } from "../../base/errors.ts";
import type { Point, Rect } from "../../base/geometry.ts";
import type { WindowSystem } from "./window-system.ts";
import { X11Keyboard } from "./x11-keyboard.ts";

const CLIENT_MESSAGE = 33;
const SUBSTRUCTURE_NOTIFY_AND_REDIRECT = (1 << 19) | (1 << 20);
/** Window managers obey a pager where they would only flash an application's request. */
const FROM_A_PAGER = 2n;

const xlib = koffi.load("libX11.so.6");
const XOpenDisplay = xlib.func("void *XOpenDisplay(const char *)");
const XCloseDisplay = xlib.func("int XCloseDisplay(void *)");
const XDefaultRootWindow = xlib.func("ulong XDefaultRootWindow(void *)");
const XInternAtom = xlib.func("ulong XInternAtom(void *, const char *, int)");
const XFree = xlib.func("int XFree(void *)");
const XSync = xlib.func("int XSync(void *, int)");
const XSendEvent = xlib.func("int XSendEvent(void *, ulong, int, long, void *)");
const XGetWindowProperty = xlib.func(
  "int XGetWindowProperty(void *, ulong, ulong, long, long, int, ulong, _Out_ ulong *, _Out_ int *, _Out_ ulong *, _Out_ ulong *, _Out_ void **)",
);
const XGetGeometry = xlib.func(
  "int XGetGeometry(void *, ulong, _Out_ ulong *, _Out_ int *, _Out_ int *, _Out_ uint *, _Out_ uint *, _Out_ uint *, _Out_ uint *)",
);
const XTranslateCoordinates = xlib.func(
  "int XTranslateCoordinates(void *, ulong, ulong, int, int, _Out_ int *, _Out_ int *, _Out_ ulong *)",
);
// Xlib's own handler ends the process when asked about a window that has just closed. Any C function that ignores
// its arguments will do in its place.
xlib.func("void *XSetErrorHandler(void *)")(koffi.load("libc.so.6").symbol("getpid", "void *"));

/** Windows by the EWMH hints that every common window manager keeps. */
export function openX11(): WindowSystem {
  const display = XOpenDisplay(null);
  if (!display)
    throw new BotError(
      "no-display",
      `Cannot open the display "${process.env.DISPLAY}". Check DISPLAY, or use --target adb or browser:<url>.`,
    );
  const keyboard = new X11Keyboard(display);
  const root = Number(XDefaultRootWindow(display));
  const atom = (name: string): number => Number(XInternAtom(display, name, 0));

  function property(window: number, name: string): number[] {
    const [format, count, data] = [[0], [0], [null]];
    if (XGetWindowProperty(display, window, atom(name), 0, 4096, 0, 0, [0], format, count, [0], data) !== 0 || !data[0])
      return [];
    const values = count[0]
      ? Array.from(koffi.decode(data[0], format[0] === 8 ? "uint8" : "ulong", Number(count[0])), Number)
      : [];
    XFree(data[0]);
    return values;
  }

  function titleOf(window: number): string {
    return (
      Buffer.from(property(window, "_NET_WM_NAME")).toString() ||
      Buffer.from(property(window, "WM_NAME")).toString("latin1")
    );
  }

  function areaOf(window: number): Rect | undefined {
    const [x, y, width, height] = [[0], [0], [0], [0]];
    if (!XGetGeometry(display, window, [0], [0], [0], width, height, [0], [0])) return undefined;
    XTranslateCoordinates(display, window, root, 0, 0, x, y, [0]);
    return { x: x[0], y: y[0], width: width[0], height: height[0] };
  }

  /** The nested windows under a point, outermost first. */
  function windowsAt({ x, y }: Point): number[] {
    const nested: number[] = [];
    for (const child = [root]; XTranslateCoordinates(display, root, child[0], x, y, [0], [0], child) && child[0]; )
      nested.push(Number(child[0]));
    return nested;
  }

  return {
    list: () =>
      property(root, "_NET_CLIENT_LIST")
        .map((id) => ({ id, title: titleOf(id) }))
        .filter(({ title }) => title),
    clientArea(id) {
      const area = areaOf(id);
      if (!area) return "closed";
      return property(id, "_NET_WM_STATE").includes(atom("_NET_WM_STATE_HIDDEN")) ? "minimised" : area;
    },
    bringToFront(id) {
      // An XClientMessageEvent as 64-bit Xlib lays it out.
      const event = new BigUint64Array(24);
      event.set([
        BigInt(CLIENT_MESSAGE),
        0n,
        1n,
        0n,
        BigInt(id),
        BigInt(atom("_NET_ACTIVE_WINDOW")),
        32n,
        FROM_A_PAGER,
      ]);
      XSendEvent(display, root, 0, SUBSTRUCTURE_NOTIFY_AND_REDIRECT, event);
      XSync(display, 0);
      return undefined;
    },
    hasFocus: (id) => property(root, "_NET_ACTIVE_WINDOW")[0] === id,
    coverOf(id, points) {
      for (const point of points) {
        const nested = windowsAt(point);
        // The game's own dialogs and menus belong to it.
        const isOwn = (window: number): boolean => window === id || property(window, "WM_TRANSIENT_FOR")[0] === id;
        if (!nested.some(isOwn)) return nested.map(titleOf).find(Boolean) ?? "an untitled window";
      }
      return undefined;
    },
    screenArea: () => areaOf(root) as Rect,
    setCharacter: (character, isDown) => keyboard.setCharacter(character, isDown),
    close() {
      keyboard.close();
      XCloseDisplay(display);
    },
  };
}
